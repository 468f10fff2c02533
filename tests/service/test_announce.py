import json
import sys

import pytest
from structlog.testing import capture_logs

from slsm_daemon.service.announcer import Announcer
from slsm_memory.config.notifications import NotifySettings
from slsm_memory.drafts.proposals import load_proposal, pending_ids
from slsm_memory.store.database import open_state

RECORD = """import json, sys
with open("calls", "a") as calls:
    print(json.dumps({"arguments": sys.argv[1:], **json.load(sys.stdin)}), file=calls)"""


@pytest.fixture
def db(home):
    with open_state(home) as db:
        yield db


@pytest.fixture
def propose(cli, db, tmp_path):
    def add(message):
        before = set(pending_ids(db))
        with (tmp_path / "shop.log").open("a") as log:
            log.write(f"2026-01-05T10:00:00Z ERROR {message}\n" * 3)
        cli.json("reflect", "shop.log")
        (new,) = set(pending_ids(db)) - before
        return new

    return add


@pytest.fixture
def calls(tmp_path, eventually):
    def wait_for(number):
        eventually(lambda: (tmp_path / "calls").read_text().count("\n") >= number)
        return [json.loads(line) for line in (tmp_path / "calls").read_text().splitlines()]

    (tmp_path / "calls").touch()
    return wait_for


def recorder(*arguments):
    return Announcer(NotifySettings((sys.executable, "-c", RECORD, *arguments), min_interval_seconds=10))


def test_a_title_reaches_the_command_as_one_argument_and_as_text(db, propose, calls, tmp_path):
    new = propose("@args $(touch made); `touch made` {id} jammed")
    title = load_proposal(db, new).title
    assert title.startswith("@args $(touch made)")
    recorder("{count} new: {id}", "{title}").announce(db, [new], now=0)
    (call,) = calls(1)
    assert call["arguments"] == [f"1 new: p-{new}", f" {title}"]
    assert [(each["id"], each["occurrences"]) for each in call["proposals"]] == [(f"p-{new}", 3)]
    assert not (tmp_path / "made").exists()


def test_what_arrives_within_the_interval_goes_out_together_unless_it_was_decided(
    cli, db, propose, calls, eventually, tmp_path
):
    first, second, rejected, third = map(
        propose, ("till is jammed", "no paper left", "door open", "scale drifts badly")
    )
    announcer = recorder()
    announcer.announce(db, [first], now=0)
    calls(1)
    for now, new in enumerate((second, rejected, third), 7):
        announcer.announce(db, [new], now)
    cli.json("review", "reject", f"p-{rejected}")
    eventually(lambda: announcer.announce(db, [], now=10) or (tmp_path / "calls").read_text().count("\n") == 2)
    assert [{each["id"] for each in call["proposals"]} for call in calls(2)] == [
        {f"p-{first}"},
        {f"p-{second}", f"p-{third}"},
    ]


@pytest.mark.parametrize(
    ("command", "logged"),
    [
        (["no-such-program"], "could not be run: No such file or directory"),
        (["false"], "exited with 1"),
        (["sleep", "600"], "was ended after 1 seconds"),
    ],
    ids=["missing", "failing", "hanging"],
)
def test_a_command_that_does_not_work_is_logged(db, propose, eventually, monkeypatch, command, logged):
    monkeypatch.setattr("slsm_daemon.service.courier.PATIENCE_SECONDS", 1)
    announcer, new = Announcer(NotifySettings(tuple(command))), propose("till is jammed")
    with capture_logs() as logs:
        announcer.announce(db, [new], now=0)
        eventually(lambda: announcer.announce(db, [], now=1) or logs)
    (entry,) = logs
    assert entry.items() >= {"event": "notify_failed", "reason": f"The command {logged}"}.items()
