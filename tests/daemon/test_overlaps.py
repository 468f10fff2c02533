"""Texts that overlap: timed lines that were counted once are not counted again, and no other line is lost."""

import os
import time
from contextlib import closing

import pytest

from slsm_daemon.service.tailer import Tailer
from slsm_memory.config.settings import Settings
from slsm_memory.config.sources import FileSettings
from slsm_memory.store import repeats
from slsm_memory.store.database import open_state

pytestmark = pytest.mark.usefixtures("indexed")


def lines(first, end, what="kiln jammed", each=1):
    """An error in each minute, and a quiet line before it."""
    minutes = (f"2026-03-02T10:{minute:02}" for minute in range(first, end))
    return "".join(f"{minute}:00Z INFO fine\n" + f"{minute}:30Z ERROR {what}\n" * each for minute in minutes)


@pytest.fixture
def total(slsm):
    return lambda: slsm.json("stats")["errors"]["total"]


@pytest.fixture
def pipe(slsm):
    return lambda text: slsm.json("reflect", "-", stdin=text)["events"]


@pytest.mark.parametrize(
    "windows",
    [
        [(0, 6), (2, 9)],
        [(2, 9), (0, 6)],
        [(0, 9), (3, 5)],
        [(3, 5), (0, 9)],
        [(0, 5), (4, 9)],
        [(0, 3), (6, 9), (1, 8)],
        [(0, 4), (0, 6), (2, 8), (4, 9), (2, 8)],
    ],
    ids=str,
)
def test_overlapping_pipes_count_each_error_once(pipe, total, windows):
    assert all(pipe(lines(*window, each=2)) for window in windows)
    assert total() == 18


def untimed(first, end):
    return "".join(f"INFO order {number} came\nERROR kiln jammed\n" for number in range(first, end))


@pytest.mark.parametrize(
    "windows",
    [[(0, 20), (10, 30)], [(10, 30), (0, 20)], [(0, 30), (10, 20)], [(10, 20), (0, 30)], [(0, 9), (21, 30), (4, 26)]],
    ids=str,
)
def test_overlapping_pipes_with_no_times_count_each_error_once(pipe, total, windows):
    assert all(pipe(untimed(*window)) for window in windows * 2)
    assert total() == 30


def test_the_end_of_a_long_pipe_with_no_times_is_remembered(pipe, total):
    pipe(untimed(0, 40_000))
    pipe(untimed(39_900, 40_100))
    assert total() == 40_100


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("INFO one\n" + untimed(0, 9), "INFO two\n" + untimed(0, 9)),
        (untimed(0, 9) + "INFO one\n", untimed(4, 9) + "INFO two\n"),
        ("INFO one\n" + "ERROR kiln jammed\n" * 9, "ERROR kiln jammed\n" * 9 + "INFO two\n"),
    ],
    ids=["begin differently", "end differently", "share one line"],
)
def test_runs_with_no_times_that_only_say_much_the_same_both_count(pipe, total, first, second):
    pipe(first)
    pipe(second)
    assert total() == (first + second).count("ERROR")


def test_a_pipe_that_was_forgotten_hides_no_later_one(slsm, pipe, total):
    pipe(untimed(0, 20))
    slsm.json("forget", "stdin:*", "--yes")
    pipe(untimed(10, 30))
    assert total() == 20


def test_a_window_may_end_within_a_second(pipe, total):
    pipe(lines(0, 2, each=3).rsplit("\n", 3)[0] + "\n")
    pipe(lines(1, 3, each=3))
    assert total() == 9


def test_a_pipe_of_part_of_a_file_adds_nothing_and_still_shows_its_errors(slsm, pipe, total, tmp_path):
    (tmp_path / "app.log").write_text(lines(0, 9))
    slsm.json("reflect", "app.log")
    assert pipe("".join(line for line in lines(3, 7).splitlines(True) if "ERROR" in line))
    assert total() == 9


def test_a_file_does_not_count_what_was_piped_from_it_meanwhile(slsm, pipe, total, tmp_path):
    for end in (3, 6):
        (tmp_path / "app.log").write_text(lines(0, end))
        pipe(lines(0, end))
        slsm.json("reflect", "app.log")
    assert total() == 6


def test_replicas_that_share_some_errors_are_both_counted(pipe, total):
    for own in ("loom jammed", "lift jammed"):
        pipe(lines(0, 2) + lines(2, 3, own) + lines(3, 5))
    assert total() == 10


def test_lines_with_no_time_are_never_taken_for_repeats(pipe, total):
    pipe("INFO one\n" + "ERROR kiln jammed\n" * 3)
    pipe("INFO two\n" + "ERROR kiln jammed\n" * 3)
    assert total() == 6


def test_a_zone_that_only_one_window_shows_makes_no_difference(machine_in, slsm, pipe, total):
    machine_in("Europe/Berlin")
    now = time.time()
    text = [time.strftime("%F %T ERROR kiln jammed\n", time.gmtime(now - age)) for age in (4000, 3000, 2000, 0)]
    pipe("".join(text[:3]))
    pipe("".join(text[1:]))
    assert total() == 4


@pytest.mark.parametrize("in_place", [True, False])
def test_a_log_that_is_trimmed_at_its_head_is_read_on(slsm, total, tmp_path, in_place):
    path = tmp_path / "app.log"
    for window in ((0, 5), (2, 5), (4, 7), (5, 9)):
        (written := path if in_place else tmp_path / "new").write_text(lines(*window))
        written.rename(path)
        slsm.json("reflect", path)
    assert total() == 9


@pytest.mark.parametrize("in_place", [True, False])
def test_the_daemon_counts_once_the_last_record_that_it_held_when_a_log_was_trimmed(home, tmp_path, in_place):
    path, now, counted = tmp_path / "app.log", time.time(), 0
    with open_state(home) as db, closing(Tailer(home, db, Settings(sources=(FileSettings(str(path)),)))) as tailer:
        for window, pauses in (((0, 5), [0.3]), ((3, 6), [0.3, 0.3, 3, 3, 3, 70])):
            (written := path if in_place else tmp_path / "new").write_text(lines(*window))
            os.utime(written, (now, now))
            written.rename(path)
            for pause in pauses:
                tailer.files.wake(now := now + pause)
                counted += sum(len(stored.batch.events) for stored in tailer.turn(now))
    assert counted == 6


def test_the_same_error_in_the_second_of_a_rotation_is_another(slsm, total, tmp_path):
    path, error = tmp_path / "app.log", lines(4, 5).partition("\n")[2]
    for text in (lines(0, 5), error + lines(5, 6)):
        path.write_text(text)
        slsm.json("reflect", path)
    assert total() == 7


def test_two_files_are_two_logs(slsm, log, total):
    slsm.json("reflect", log(lines(0, 6), name="a.log"), log(lines(2, 8), name="b.log"))
    assert total() == 12


def test_only_the_latest_events_are_remembered(pipe, total, monkeypatch):
    monkeypatch.setattr(repeats, "MAX_REMEMBERED", 10)
    for window in ((0, 3), (10, 13), (1, 3)):
        pipe(lines(*window))
    assert total() == 8
