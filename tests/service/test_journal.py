import json
import os
import time

import pytest

from slsm_daemon.sources import journalctl
from slsm_daemon.sources.journal import JournalSource
from slsm_memory.config.sources import JournalSettings
from slsm_memory.times import iso

TRACEBACK = [
    "Traceback (most recent call last):",
    '  File "/srv/shop/cart.py", line 31, in total',
    "    return prices[sku]",
    "KeyError: 'sku-9'",
]


@pytest.fixture
def reading(journal, ingest):
    return ingest(JournalSource(JournalSettings()))


def test_each_entry_is_read_once_across_restarts_and_boots(journal, reading):
    journal.write("disk one is gone", PRIORITY=3)
    journal.write("all is well")
    assert reading.messages() == ["disk one is gone"]
    journal.write("disk two is gone", PRIORITY=3)
    journal.write("disk three is gone", PRIORITY=2, boot=2)
    reading.source = JournalSource(JournalSettings())
    assert [(event.line, event.message) for event in reading.drain()] == [
        (3, "disk two is gone"),
        (4, "disk three is gone"),
    ]
    assert reading.messages() == []
    assert len(reading.cursors) == 1


def test_the_two_words_that_version_1_0_stored_as_its_cursor_are_read(journal, reading):
    journal.write("counted then", PRIORITY=3)
    reading.drain()
    reading.cursors["journal"] = f"1 {json.loads(reading.cursors['journal'])['cursor']}"
    journal.write("written since", PRIORITY=3)
    assert [(event.line, event.message) for event in reading.drain()] == [(2, "written since")]


def test_an_event_has_the_time_of_its_entry(journal, reading):
    journal.write("disk is gone", PRIORITY=3, at=1_700_000_000)
    assert [round(event.time) for event in reading.drain()] == [1_700_000_000]


def test_a_traceback_on_stderr_is_one_event_although_another_service_interrupts(journal, reading):
    journal.write(*TRACEBACK[:2])
    journal.write("GET /health 200", SYSLOG_IDENTIFIER="web", _PID=8, _SYSTEMD_UNIT="web.service")
    journal.write("ERROR source_failed", SYSLOG_IDENTIFIER="slsm", _PID=9, _SYSTEMD_UNIT="user@1000.service")
    journal.write(*TRACEBACK[2:])
    assert reading.messages() == ["\n".join(TRACEBACK)]


def test_a_traceback_that_arrives_in_two_parts_is_awaited(journal, reading):
    journal.write(*TRACEBACK[:2])
    assert reading.turn() + reading.turn(after=2) == []
    journal.write(*TRACEBACK[2:])
    events = [event for _ in range(4) for event in reading.turn(after=2)]
    assert [event.message for event in events] == ["\n".join(TRACEBACK)]
    assert reading.health.lag == 0


def test_the_last_error_is_not_held_for_ever_while_other_services_chatter(journal, reading):
    journal.write("ERROR payment was declined")
    events = []
    for _ in range(3):
        events += reading.turn(after=0.6)
        journal.write("GET /health 200", SYSLOG_IDENTIFIER="web", _PID=8, _SYSTEMD_UNIT="web.service")
    assert ["payment was declined" in event.message for event in events] == [True]


def test_a_batch_that_was_not_stored_comes_again(journal, reading):
    journal.write("disk is gone", PRIORITY=3)
    assert len(reading.turn(final=True, keep=False)) == 1
    assert len(reading.turn() + reading.turn(after=2)) == 1


def test_no_entry_is_skipped_after_the_saved_one_was_vacuumed(journal, reading):
    journal.write("old failure", PRIORITY=3, file="system@old")
    reading.drain()
    (journal.folder / "system@old.journal").unlink()
    journal.write("first unread", "second unread", PRIORITY=3)
    assert reading.messages() == ["first unread", "second unread"]


def test_a_saved_position_in_the_future_does_not_silence_the_journal(journal, reading):
    journal.write("from a wrong clock", PRIORITY=3, at=time.time() + 10**6)
    reading.drain()
    (journal.folder / "system.journal").unlink()
    journal.write("after the clock was set", PRIORITY=3, boot=2)
    assert reading.messages() == ["after the clock was set"]
    assert "future" in reading.health.notice


def test_binary_coloured_and_long_messages_are_read(journal, reading):
    journal.write(b"caf\xe9 is closed", "\x1b[31mtill is jammed\x1b[0m", "queue is stuck " + "x " * 2500, PRIORITY=3)
    assert [message[:14] for message in reading.messages()] == [
        "café is closed",
        "till is jammed",
        "queue is stuck",
    ]


def test_an_entry_past_the_limit_is_skipped_and_reported(journal, reading):
    journal.write("x" * (2 << 20), "the next one", PRIORITY=3)
    assert reading.messages() == ["the next one"]
    assert "1 MiB" in reading.health.notice


def test_a_backlog_is_read_in_bounded_turns_with_its_tracebacks_whole(journal, reading):
    journal.write(*(TRACEBACK * 4000))
    first = reading.turn()
    assert 0 < len(first) < 4000
    assert reading.health.lag > 0
    assert [event.message for event in first + reading.drain()] == ["\n".join(TRACEBACK)] * 4000


def test_slsm_does_not_learn_from_its_own_entries(journal, reading):
    journal.write("source_failed", PRIORITY=3, SYSLOG_IDENTIFIER="slsm")
    journal.write('cannot parse "SYSLOG_IDENTIFIER":"slsm"', PRIORITY=3)
    assert reading.messages() == ['cannot parse "SYSLOG_IDENTIFIER":"slsm"']


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        (JournalSettings(), ["of the shop", "of the web", "of the user"]),
        (JournalSettings(system=True), ["of the shop", "of the web"]),
        (JournalSettings(user=True), ["of the user"]),
        (JournalSettings(units=("web", "sync")), ["of the web", "of the user"]),
        (JournalSettings(system=True, units=("sh*",)), ["of the shop"]),
        (JournalSettings(units=("later*",)), []),
    ],
    ids=lambda value: getattr(value, "label", ""),
)
def test_scope_and_units_choose_the_entries(journal, ingest, settings, expected):
    journal.write("of the shop", PRIORITY=3)
    journal.write("of the web", PRIORITY=3, _PID=8, _SYSTEMD_UNIT="web.service")
    own = {"_UID": os.getuid(), "_PID": 9, "_SYSTEMD_USER_UNIT": "sync.service", "_SYSTEMD_UNIT": "user.service"}
    journal.write("of the user", PRIORITY=3, file=f"user-{os.getuid()}", **own)
    reading = ingest(JournalSource(settings))
    assert reading.messages() == expected
    assert reading.health.fault is None


@pytest.mark.parametrize("unit", ["sync", "sy*"])
def test_another_users_unit_is_found(journal, ingest, unit):
    journal.write("of the shop", PRIORITY=3)
    journal.write("of a colleague", PRIORITY=3, _UID=os.getuid() + 1, _PID=9, _SYSTEMD_USER_UNIT="sync.service")
    assert ingest(JournalSource(JournalSettings(units=(unit,)))).messages() == ["of a colleague"]


def test_two_views_of_the_journal_count_their_common_entries_once(journal, cli):
    journal.write("till is jammed", "till is jammed", PRIORITY=3)
    journal.write("web is down", PRIORITY=3, _PID=8, _SYSTEMD_UNIT="web.service")
    cli.json("watch", "add", "--unit", "shop")
    assert cli.json("reflect")["events"] == 2
    assert cli.json("reflect", "--journal")["events"] == 3
    assert cli.json("stats")["errors"]["total"] == 3


def test_journalctl_is_asked_to_complain_in_english(program, ingest, monkeypatch):
    monkeypatch.setenv("LC_ALL", "de_DE.UTF-8")
    program("journalctl", '[ "$LC_ALL" = C ] && echo "Permission denied" >&2 || echo "Keine Berechtigung" >&2; exit 1')
    reading = ingest(JournalSource(JournalSettings()))
    reading.drain()
    assert "usermod" in reading.health.fault


def test_a_host_whose_upload_is_late_or_whose_clock_is_fast_costs_no_entries(journal, ingest):
    reading = ingest(JournalSource(JournalSettings(directory=str(journal.folder))))
    journal.write("booted", file="remote-b", boot=2)
    journal.write("of the quick host", PRIORITY=3, file="remote-a", at=reading.now - 1)
    journal.write("of the fast clock", PRIORITY=3, file="remote-c", at=reading.now + 100, boot=3)
    events = reading.turn() + reading.turn(after=1.5)
    journal.write("of the late host", PRIORITY=3, file="remote-b", at=reading.now - 3, boot=2)
    events += [event for wait in (6, 2, 100, 2) for event in reading.turn(after=wait)]
    assert [event.message for event in events] == ["of the late host", "of the quick host", "of the fast clock"]


def test_an_idle_journal_starts_no_journalctl(journal, reading, monkeypatch):
    journal.write("all is well")
    reading.drain()
    monkeypatch.setenv("PATH", "")
    reading.turn(after=5)
    assert reading.health.fault is None
    reading.turn(after=60)
    assert "journalctl is not on PATH" in reading.health.fault


def test_a_missing_journal_is_a_fault_that_ends_when_it_appears(journal, ingest, tmp_path):
    reading = ingest(JournalSource(JournalSettings(directory=str(tmp_path / "remote"))))
    assert reading.turn() == []
    assert "No such file or directory" in reading.health.fault
    journal.folder = tmp_path / "remote"
    journal.folder.mkdir()
    reading.turn(after=60)
    assert "no journal files" in reading.health.fault
    journal.write("disk is gone", PRIORITY=3)
    assert len(reading.turn(after=1) + reading.turn(after=2)) == 1
    assert reading.health.fault is None


@pytest.mark.parametrize(
    ("script", "remedy"),
    [
        ("echo 'No journal files were opened due to insufficient permissions.' >&2; exit 1", "usermod -aG"),
        ("exec sleep 60", "took too long"),
    ],
)
def test_a_journalctl_that_refuses_or_hangs_is_a_fault(machine, ingest, program, monkeypatch, script, remedy):
    program("journalctl", script)
    monkeypatch.setattr(journalctl, "_PATIENCE_SECONDS", 0.2 if "sleep" in script else 60)
    reading = ingest(JournalSource(JournalSettings()))
    assert reading.turn() == []
    assert remedy in reading.health.fault
    assert reading.cursors == {}


def test_reflect_reads_the_journal_with_no_configuration(journal, slsm):
    journal.write(*(TRACEBACK * 3))
    for _ in range(2):
        (pattern,) = slsm.json("reflect", "--journal")["patterns"]
        assert pattern["occurrences"] == 3
        assert "KeyError" in pattern["template"]


@pytest.mark.parametrize("field", ["USER_UNIT", "UNIT", "COREDUMP_USER_UNIT"])
def test_what_the_manager_says_about_slsms_own_unit_is_left_out(journal, reading, field):
    manager = {"PRIORITY": 3, "SYSLOG_IDENTIFIER": "systemd", "_SYSTEMD_UNIT": "init.scope"}
    journal.write("slsm.service: Watchdog timeout (limit 3min)!", **manager, **{field: "slsm.service"})
    journal.write("shop.service: Watchdog timeout (limit 3min)!", **manager, **{field: "shop.service"})
    assert [event.line for event in reading.drain()] == [2]


def test_the_lines_around_a_moment_are_read_from_the_journal_again(journal, cli, home):
    home.config.write_text("sources: [{journal: {}}]\n")
    moment = int(time.time()) - 600
    for ago, message in ((200, "all is well"), (20, "all is well"), (10, "the lock is held"), (-10, "all is well")):
        journal.write(message, at=moment - ago)
    lines = cli.json("timeline", "--around", iso(moment))["lines"]
    assert [(line["service"], line["text"], line["isNew"]) for line in lines] == [
        ("shop", "all is well", False),
        ("shop", "the lock is held", True),
        ("shop", "all is well", False),
    ]
