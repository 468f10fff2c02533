"""The step that stores a batch: cursors, counts and proposals."""

from contextlib import ExitStack, closing
from unittest import mock

import pytest

from slsm_daemon.ingest import BANDS, ERRORS, Ingest
from slsm_daemon.sources.base import Batch, Move
from slsm_memory.config.settings import Settings
from slsm_memory.drafts.proposals import load_proposal, pending_ids
from slsm_memory.store import counts, retention, samples
from slsm_memory.store.coverage import CombinedCoverage
from slsm_memory.store.database import open_state
from slsm_reflect.events import Event, Level

NOW = 2e9


class Once:
    """A source with one batch, which goes on from the stored cursor."""

    def __init__(self, *events):
        self._events = events

    def poll(self, reader, cursors, now, *, final):
        before = cursors.get("a")
        yield Batch("a.log", self._events, [Move("a", before, f"{before}+")])


def event(message="tray empty", time=NOW - 100, level=Level.ERROR, **more):
    return Event(1, 1, time, level, message, **more)


@pytest.fixture
def db(home):
    with open_state(home) as db:
        yield db


@pytest.fixture
def ingest(home, db):
    with ExitStack() as stack:
        yield lambda band=ERRORS, **settings: Ingest(
            db, Settings(**settings), stack.enter_context(closing(CombinedCoverage(home))), band
        )


def turn(ingest, *events):
    [stored] = ingest.turn(Once(*events), NOW, final=True)
    return stored


def test_a_batch_is_dropped_whole_if_any_of_its_cursors_has_moved(ingest, db):
    step = ingest()
    step.store(Batch("a.log", [event()], [Move("a", None, "10")]), NOW)
    late = step.store(Batch("a.log", [event()], [Move("b", None, "5"), Move("a", None, "10")]), NOW)
    assert (late.batch.events, step.cursors.under(""), counts.events_by_share(db)) == (
        (),
        {"a": "10"},
        {"unexplained": 1},
    )


def test_events_that_no_cursor_accounts_for_are_not_counted(ingest, db):
    assert not ingest().store(Batch("a.log", [event()], []), NOW).batch.events
    assert counts.events_by_share(db) == {}


def test_a_move_to_nothing_deletes_the_cursor(ingest):
    step = ingest()
    for moves in ([Move("a", None, "1"), Move("b", None, "2")], [Move("a", "1", None)]):
        step.store(Batch("a.log", [], moves), NOW)
    assert step.cursors.under("") == {"b": "2"}


def test_a_problem_is_proposed_once_by_the_batch_that_reaches_the_count(ingest):
    step = ingest()
    assert [list(turn(step, event()).proposed) for _ in range(4)] == [[], [], [1], []]


def test_a_lower_minimum_proposes_what_was_counted_before(ingest):
    turn(ingest(), event(), event())
    assert ingest().reconsider(["a.log"], NOW) == []
    assert ingest(min_count=2).reconsider(["a.log"], NOW) == [1]


def test_a_shape_that_once_ended_a_program_is_proposed_at_once(ingest):
    step = ingest()
    assert [list(turn(step, event(ends_program=ends)).proposed) for ends in (False, True)] == [[], [1]]


def test_each_band_keeps_its_own_levels_under_its_own_cursor(ingest):
    levels = [Level.FATAL, Level.ERROR, Level.WARNING, Level.INFO]
    kept = [turn(ingest(band), *(event(level=level) for level in levels if level >= band.lowest)) for band in BANDS]
    assert [[each.level for each in stored.batch.events] for stored in kept] == [levels[:2], levels[2:3], levels[3:]]
    assert [stored.batch.moves[0].before for stored in kept] == [None] * 3
    assert len({stored.shape_ids[0] for stored in kept}) == 3


@pytest.mark.parametrize(
    ("times", "expected"),
    [
        ([9e11, 5.0, -1.0, NOW + 60, NOW + 61], [5.0, 5.0, 5.0, NOW + 60, NOW + 60]),
        ([-1.0, 7.0], [7.0, 7.0]),
        ([9e11], [NOW]),
    ],
)
def test_an_impossible_time_becomes_its_neighbours(ingest, times, expected):
    assert [each.time for each in turn(ingest(), *(event(time=time) for time in times)).batch.events] == expected


def test_one_error_in_two_services_is_one_problem(ingest, db):
    stored = turn(ingest(), event(service="api"), event(service="worker"), event())
    assert len(set(stored.shape_ids)) == 3
    assert [sorted(load_proposal(db, each).services) for each in pending_ids(db)] == [["a", "api", "worker"]]


def test_a_shape_is_covered_only_while_all_its_samples_are(ingest, home, db, indexed):
    home.playbook.write_text("patterns: [{id: slsm-001, pattern: 'tray 7 empty'}]")
    step = ingest()
    turn(step, event("tray 7 empty"))
    assert counts.events_by_share(db) == {"explained": 1}
    turn(step, event("tray 8 empty"))
    assert counts.events_by_share(db) == {"unexplained": 2}


def test_an_error_in_a_new_service_goes_where_a_person_put_it(ingest, db, slsm, indexed):
    turn(ingest(), *[event("tray empty"), event("ledger is closed")] * 3)
    slsm.json("review", "merge", "p-1", "p-2")
    turn(ingest(), event("ledger is closed", service="api"))
    assert [load_proposal(db, each).occurrences for each in pending_ids(db)] == [7]


def test_spans_are_thinned_while_a_large_backlog_is_read(ingest, db, monkeypatch):
    monkeypatch.setattr(retention, "MAX_SPANS", 4000)
    turn(ingest(), *(event(time=number * 600.0) for number in range(5000)))
    assert len(counts.latest_spans(db, 0, NOW, 9999)) <= 4000


def test_only_a_sample_that_is_too_long_has_its_library_frames_folded(ingest, db):
    def trace(name, frames):
        return f"{name}: no\n" + "    at call (/srv/node_modules/pg/a.js:1:2)\n" * frames + "    at pay (/srv/a.js:3:4)"

    turn(ingest(), *[event(trace("TypeError", 9)), event(trace("RangeError", 300))] * 3)
    short, long = (load_proposal(db, each).samples[0].text for each in (1, 2))
    assert (short, "library frames" in long, len(long) < 500) == (trace("TypeError", 9), True, True)


def test_errors_that_differ_only_in_a_secret_are_one_sample_and_are_not_each_redacted(db, ingest):
    said = "sign-in with password=Zq{}xK9w was refused for /srv/{}".format
    messages = [said(number, "tiles" if number % 4 else "tiles/b") for number in range(1000, 1400)]
    with mock.patch.object(samples, "redact", wraps=samples.redact) as redact:
        for half in (messages[:200], messages[200:]):
            turn(ingest(), *map(event, half))
    assert redact.call_count < 10
    assert db.execute("SELECT cause, events FROM samples ORDER BY 2").fetchall() == [
        ("sign-in with password=<redacted> was refused for /srv/tiles/b", 100),
        ("sign-in with password=<redacted> was refused for /srv/tiles", 300),
    ]


def test_a_secret_with_spaces_is_counted_when_there_is_no_room_for_more_samples(db, ingest):
    said = 'sign-in {} was refused: password="Zq{}x Zq9w"'.format
    turn(ingest(), *(event(said(number % 10, number)) for number in range(100)))
    assert db.execute("SELECT events FROM samples").fetchall() == [(10,)] * 8


@pytest.mark.parametrize("rests", [(" 7", " 8 9"), ("&page=1", "&page=2")])
def test_more_after_a_secret_makes_another_sample(db, ingest, rests):
    messages = [f"sign-in was refused: /in?password=Zq7xK9wT{rest}" for rest in ("", *rests)]
    turn(ingest(), *map(event, messages))
    assert db.execute("SELECT count(*) FROM samples").fetchone() == (3,)
