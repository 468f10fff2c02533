"""Logs whose times name no zone, or do not show whether the day or the month comes first."""

import gzip
import os
import time
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from slsm_memory.times import iso

HOUR, DAY = 3600, 86400
THEN = datetime(2025, 11, 3, 15, 7, 9, tzinfo=UTC).timestamp()  # the day after New York's clocks went back

pytestmark = pytest.mark.usefixtures("indexed")


def jams(zone, *times, spelling="%F %T", what="kiln jammed"):
    return "".join(f"{datetime.fromtimestamp(each, ZoneInfo(zone)):{spelling}} ERROR {what}\n" for each in times)


@pytest.fixture
def write(tmp_path):
    """With no time, the file is as a copy would be: made just now, in one go."""

    def write(text, written=None, name="app.log", mode="a"):
        path = tmp_path / name
        with path.open(mode) as file:
            file.write(text)
        if written:
            os.utime(path, (written, written))
        return path

    return write


@pytest.fixture
def seen(slsm):
    def first_and_last(*args, **options):
        (row,) = slsm.json("reflect", *args, "--min-count", 1, "--days", 9999, **options)["patterns"]
        return row["firstSeen"], row["lastSeen"]

    return first_and_last


@pytest.mark.parametrize(
    ("machine", "log"),
    [
        ("America/New_York", "UTC"),
        ("Europe/Berlin", "UTC"),
        ("America/Sao_Paulo", "UTC"),
        ("UTC", "Asia/Kolkata"),
        ("Asia/Tokyo", "Asia/Kathmandu"),
        ("UTC", "America/St_Johns"),
        ("America/Los_Angeles", "Pacific/Auckland"),
    ],
)
@pytest.mark.parametrize("spelling", ["%F %T", "%b %d %T", "%T"])
def test_a_files_time_shows_its_offset(machine_in, write, seen, machine, log, spelling):
    machine_in(machine)
    path = write(jams(log, *(THEN - hours * HOUR for hours in (4, 3, 2, 1, 0)), spelling=spelling), THEN + 1)
    assert seen(path) == (iso(THEN - 4 * HOUR), iso(THEN))


def test_a_local_log_stays_local_across_a_change_of_daylight_saving(machine_in, write, seen):
    machine_in("America/New_York")
    assert seen(write(jams("America/New_York", THEN - 3 * DAY, THEN), THEN)) == (iso(THEN - 3 * DAY), iso(THEN))


SET_BACK = datetime(2025, 11, 2, 6, tzinfo=UTC).timestamp()  # in New York


def autumn_night(errors, step=20, hours=2):
    times = range(int(SET_BACK) - 2 * HOUR, int(SET_BACK + hours * HOUR), step)
    said = {at: "ERROR kiln jammed" if at in errors else f"INFO {at} " + "all is well " * 5 for at in times}
    return "".join(f"{datetime.fromtimestamp(at, ZoneInfo('America/New_York')):%F %T} {said[at]}\n" for at in times)


@pytest.mark.parametrize(
    ("way", "step"),
    [
        ("file", 600),
        ("file", 20),
        ("dense", 1),
        ("pipe", 20),
        ("stated", 20),
        ("utf-16", 20),
        ("gz", 20),
        ("recent", 20),
    ],
)
def test_the_order_of_the_lines_tells_the_two_passes_of_the_repeated_hour(machine_in, slsm, tmp_path, seen, way, step):
    machine_in("UTC" if way == "stated" else "America/New_York")
    errors, hours = (SET_BACK - 1200, SET_BACK + 600), 0.5 if way == "recent" else 2
    text = autumn_night(errors, step, hours).replace("well", "well" * (10 if way == "dense" else 1))
    path = tmp_path / ("app.log.gz" if way == "gz" else "app.log")
    path.write_bytes(gzip.compress(text.encode()) if way == "gz" else text.encode(way if way == "utf-16" else "utf-8"))
    os.utime(path, (SET_BACK + hours * HOUR - step,) * 2)
    zone = ["--timezone", "America/New_York"] * (way == "stated")
    assert seen("-" if way == "pipe" else path, *zone, stdin=text) == tuple(map(iso, errors))
    for error in errors if way not in ("pipe", "stated") else ():
        lines = slsm.json("timeline", "--around", iso(error))["lines"]
        assert [line["at"] for line in lines if line["level"] == "error"] == [iso(error)]
        assert all(line["at"] == iso(int(line["text"].split()[0])) for line in lines if line["level"] == "info")


def test_a_reading_that_resumes_in_the_repeated_hour_knows_its_pass(machine_in, write, seen):
    machine_in("America/New_York")
    errors = SET_BACK + 600, SET_BACK + 3000
    early, whole = autumn_night(errors, hours=0.5), autumn_night(errors, hours=9)
    seen(write(early, SET_BACK + 1780))
    assert seen(write(whole.removeprefix(early), SET_BACK + 9 * HOUR - 20)) == tuple(map(iso, errors))


def test_a_slow_request_in_the_repeated_hour_is_no_second_pass(machine_in, write, seen):
    machine_in("America/New_York")
    times = [SET_BACK - ago for ago in (3000, 2000, 2100, 1000)]
    assert seen(write(jams("America/New_York", *times))) == (iso(times[0]), iso(times[-1]))


def test_the_last_timed_line_may_be_quiet_and_followed_by_a_trace(machine_in, write, seen):
    machine_in("Europe/Berlin")
    quiet = jams("UTC", THEN).replace("ERROR kiln jammed", "INFO state") + "  of the kiln\n" * 60
    assert seen(write(jams("UTC", THEN - DAY) + quiet, THEN))[1] == iso(THEN - DAY)


@pytest.mark.parametrize("age", [3 * HOUR, 5.5 * HOUR, 2 * HOUR + 999, 3 * DAY + HOUR])
def test_the_time_of_a_copy_leads_to_no_guess(machine_in, write, seen, age):
    machine_in("Europe/Berlin")
    then = int(time.time() - age)
    assert seen(write(jams("Europe/Berlin", then)))[1] == iso(then)


def test_one_stray_line_from_the_future_moves_no_other(write, seen):
    assert seen(write(jams("UTC", THEN - HOUR, THEN, THEN + 7777), THEN))[0] == iso(THEN - HOUR)


@pytest.mark.parametrize(("machine", "age"), [("America/New_York", 1234), ("Asia/Kolkata", 20)])
def test_piped_utc_is_neither_piled_onto_now_nor_set_back(machine_in, seen, machine, age):
    machine_in(machine)
    then = int(time.time()) - age
    assert seen("-", stdin=jams("UTC", then - 2 * HOUR, then)) == (iso(then - 2 * HOUR), iso(then))


def test_an_offset_is_kept_for_the_log_and_shown(machine_in, slsm, write, seen):
    machine_in("Europe/Berlin")
    slsm.json("watch", "add", write(jams("Asia/Kolkata", THEN), THEN))
    seen()
    write(jams("Asia/Kolkata", THEN + HOUR), THEN + 9 * DAY)
    assert seen()[1] == iso(THEN + HOUR)
    assert slsm.json("status")["sources"][0]["timezone"] == "UTC+05:30"
    assert "app.log  (times in UTC+05:30)" in slsm.run("status").stdout
    write(jams("Asia/Kolkata", THEN + 2 * HOUR).replace("ERROR", "WARN"), THEN + 10 * DAY)
    warning = slsm.json("reflect", "app.log", "--level", "warning", "--min-count", 1)["patterns"][-1]
    assert warning["lastSeen"] == iso(THEN + 2 * HOUR)


def test_utc_is_found_in_summer_although_it_was_local_time_in_winter(machine_in, write, seen):
    machine_in("Europe/London")
    seen(write(jams("UTC", THEN), THEN))
    assert seen(write(jams("UTC", THEN + 200 * DAY), THEN + 200 * DAY))[1] == iso(THEN + 200 * DAY)


def test_rotated_files_keep_their_logs_clock(machine_in, write, seen, tmp_path):
    machine_in("Europe/Berlin")
    paths = [write(jams("UTC", THEN - DAY), THEN - 9999, "app.log.1"), write(jams("UTC", THEN), THEN)]
    (tmp_path / "app.log.2.gz").write_bytes(gzip.compress(jams("UTC", THEN - 2 * DAY).encode()))
    assert seen(*paths) == (iso(THEN - DAY), iso(THEN))
    assert seen("app.log.2.gz")[0] == iso(THEN - 2 * DAY)


def test_an_archive_on_its_own_is_dated_by_its_end(machine_in, seen, tmp_path):
    machine_in("Europe/Berlin")
    (tmp_path / "old.gz").write_bytes(gzip.compress(jams("UTC", *range(int(THEN) - 2000, int(THEN) + 1)).encode()))
    os.utime("old.gz", (THEN, THEN))
    assert seen("old.gz")[1] == iso(THEN)


def test_a_stated_zone_holds_however_the_log_is_named(slsm, home, write, seen):
    path = write(jams("America/New_York", THEN - 3 * DAY, THEN))
    slsm.json("watch", "add", path)
    slsm.json("watch", "add", path, "--timezone", "america/new_york")
    assert slsm.json("status")["sources"][0]["timezone"] == "america/new_york"
    expected = iso(THEN - 3 * DAY), iso(THEN)
    assert seen(path, "--dry-run") == seen("--dry-run") == expected
    assert seen("-", "--timezone", "America/New_York", stdin=path.read_text()) == expected
    assert seen(path, "--dry-run", "--timezone", "local")[1] == iso(THEN - 5 * HOUR)


@pytest.mark.parametrize("stated", ["+05:30", "+0530", "UTC+5:30", "'+05:30'", "Asia/Kolkata"])
def test_a_zone_may_be_spelled_as_people_do(home, write, seen, stated):
    home.config.write_text(f"sources:\n  - path: {write(jams('Asia/Kolkata', THEN))}\n    timezone: {stated}\n")
    assert seen()[1] == iso(THEN)


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("path: /a\n    timezone: CEST", "line 3: `CEST` is no time zone. Write UTC, local, +05:30 or Europe/Berlin."),
        ("path: /a\n    timezone: Berlin", "line 3: `Berlin` is no time zone. Did you mean `Europe/Berlin`?"),
        ("path: /a\n    timezone: ../../etc", "is no time zone"),
        ("path: /a\n    encoding: base64", "line 3: `base64` is no encoding"),
        ("path: /a\n    encoding: cp037", "is no encoding"),
        ("path: /a\n  - timezone: UTC", "belong to a `path`"),
        ("path: /a\ntimezone: UTC", "below its `path`"),
    ],
)
def test_a_mistaken_zone_or_encoding_is_explained(slsm, home, entry, words):
    home.config.write_text(f"sources:\n  - {entry}\n")
    assert words in slsm.json("reflect", code=1)["error"]


@pytest.mark.parametrize("spelling", ["%d/%m/%Y %T", "%m/%d/%Y %T", "%d.%m.%y %T", "%d/%m/%y %T", "%m.%d.%Y %T"])
@pytest.mark.parametrize(
    ("days", "written"), [((-4, 0), None), ((0, 11), None), ((-1, 0, 1), None), ((0,), THEN)], ids=str
)
def test_the_rest_of_a_log_settles_the_order_of_day_and_month(write, seen, spelling, days, written):
    lines = (jams("UTC", THEN + day * DAY, spelling=spelling) for day in days)
    text = "".join(line.replace("ERROR", "INFO") if day else line for day, line in zip(days, lines, strict=True))
    assert seen(write(text, written))[1] == iso(THEN)


def test_the_order_outlasts_a_rotation(write, seen):
    seen(write(jams("UTC", THEN - 4 * DAY, spelling="%d/%m/%Y %T")))
    assert seen(write(jams("UTC", THEN, spelling="%d/%m/%Y %T"), mode="w"))[1] == iso(THEN)


def test_the_daemon_dates_lines_by_their_arrival(machine_in, daemon, slsm):
    machine_in("Europe/Berlin")
    daemon.log.touch()
    daemon.start()
    time.sleep(0.3)  # or the file is made in one go
    now = int(time.time())
    daemon.log.write_text(jams("America/New_York", now, now, now))
    daemon.counts(3)
    assert slsm.json("reflect")["patterns"][0]["lastSeen"] == iso(now)
