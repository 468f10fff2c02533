import os
import time
from datetime import UTC, datetime

import pytest

from slsm_daemon.service import liveness
from slsm_daemon.service.liveness import claim_home
from slsm_daemon.sources.base import Health
from slsm_memory.store.database import open_state
from slsm_memory.store.sources import save_health
from slsm_memory.times import iso

NOW = int(time.time())
HOUR, DAY = 3600, 86400


def errors(*ages):
    return "".join(f"{datetime.fromtimestamp(NOW - age, UTC).isoformat()} ERROR the till is jammed\n" for age in ages)


@pytest.fixture
def log(cli, tmp_path):
    (tmp_path / "shop.log").write_text(errors(5 * HOUR, 4 * HOUR, 3 * HOUR))
    cli.json("watch", "add", "shop.log")
    return tmp_path / "shop.log"


def test_a_fresh_home_says_what_to_do_next(cli):
    said = cli.text("status")
    assert "not running. Start it with `slsm service install`" in said
    assert "`slsm watch add PATH`" in said


def test_with_no_daemon_the_sources_are_tried_and_old_reports_are_not_believed(cli, home, log, tmp_path):
    cli.json("reflect")
    cli.json("watch", "add", "--sls")
    with open_state(home) as db:
        save_health(db, [each[:4] for each in [Health(str(log), 500, "Permission denied.")]])
    status = cli.json("status")
    assert (status["running"], status["pendingProposals"]) == (False, 1)
    missing, shop = status["sources"]
    assert "There is no sls database" in missing["fault"]
    assert shop == {
        "name": str(log),
        "lagBytes": None,
        "lastEvent": iso(NOW - 3 * HOUR),
        "lastLine": iso(NOW - 3 * HOUR),
        "fault": None,
        "notice": None,
        "timezone": None,
    }


def test_a_daemons_lag_faults_and_pause_are_shown_with_the_troubled_first(cli, home, log):
    cli.json("reflect")
    os.truncate(log, log.stat().st_size + 1_200_000)  # since the daemon was last able to report
    with claim_home(home) as claim, open_state(home) as db:
        claim.note("The disk is full.")
        quiet = [Health(f"/logs/{number}.log") for number in range(20)]
        save_health(
            db,
            [each[:4] for each in [*quiet, Health(str(log), 0), Health("/z\x1b[2J.log", fault="Permission denied.")]],
        )
        running, *lines = [" ".join(line.split()) for line in cli.text("status").splitlines() if line]
        assert cli.text("status", "--all").count("/logs/") == 20
    assert running.startswith("The daemon is running")
    assert lines[:5] == [
        "The disk is full.",
        "LAG LAST LINE LAST ERROR SOURCE",
        r"0 B none none /z\x1b[2J.log",
        "Permission denied.",
        "1.2 MB 3 h ago 3 h ago ~/shop.log",
    ]
    assert lines[-2:] == ["and 7 more: `slsm status --all`", "Waiting for `slsm review`: 1 proposal."]


def test_a_daemon_that_makes_no_progress_is_hung_and_every_sources_lag_is_measured(
    cli, home, log, journal, monkeypatch
):
    journal.write("read already")
    cli.json("watch", "add", "--journal")
    cli.json("reflect")
    with claim_home(home) as claim, open_state(home) as db:
        claim.beat()
        save_health(db, [each[:4] for each in [Health(str(log)), Health("journal")]])
        log.write_text(log.read_text() + "INFO unread\n")
        journal.write("x" * 5000)
        assert cli.json("status")["hung"] is False
        monkeypatch.setattr(liveness, "HUNG_SECONDS", 0)
        status = cli.json("status")
        assert "made no progress" in str(cli.json("doctor", code=1)["checks"])
    lag = {source["name"]: source["lagBytes"] for source in status["sources"]}
    assert (status["hung"], lag[str(log)]) == (True, 12)
    assert 5000 < lag["journal"] < 6000
    assert "made no progress" in status["faults"][0]


def service_fault(cli):
    """What `status` and `doctor` both say."""
    (fault,) = cli.json("status")["faults"]
    assert {"check": "service", "status": "fault", "message": fault} in cli.json("doctor", code=1)["checks"]
    return fault


@pytest.mark.parametrize("note", ["", '{"pid": 4182}', '{"pid": 4182, "version": "9.0.0 3"}'])
def test_a_daemon_of_another_version_is_a_fault(cli, home, note):
    with claim_home(home):
        (home.root / "daemon.lock").write_text(f"4182\n{note}")
        assert "(pid 4182) is of another version" in service_fault(cli)


def test_a_daemon_whose_database_was_removed_is_a_fault(cli, home):
    with claim_home(home) as claim, open_state(home):
        claim.opened(home)
        assert cli.json("status")["faults"] == []
        for path in home.root.glob("state.db*"):
            path.unlink()
        assert "still writes to the old one" in service_fault(cli)


def test_a_daemon_that_was_not_told_of_a_source_is_a_fault(cli, home, log):
    with claim_home(home) as claim:
        claim.follow([])
        assert "slsm service reload" in service_fault(cli)


def test_a_daemon_that_leaves_lines_unread_for_long_is_a_fault(cli, home, log, monkeypatch):
    cli.json("reflect")
    monkeypatch.setattr("slsm_daemon.diagnostics.status.NEGLECT_SECONDS", -1)
    with claim_home(home), open_state(home) as db, log.open("a", buffering=1) as file:
        save_health(db, [Health(str(log))[:4]])
        print("INFO half a", end="", file=file, flush=True)
        assert cli.json("status")["faults"] == []
        print(" line", file=file)
        assert f"left lines of {log} unread" in service_fault(cli)


def test_a_proposal_stops_waiting_once_a_pattern_covers_it(cli, log):
    cli.json("reflect")
    cli.json("playbook", "add", "--title", "Till jam", "--pattern", "till is jammed")
    assert cli.text("status").endswith("Nothing waits for review.\n")


def test_an_error_that_is_back_after_a_quiet_spell_is_a_regression(cli, log):
    log.write_text(errors(20 * DAY + HOUR, 20 * DAY, 2 * HOUR, HOUR))
    pattern_id = cli.json("playbook", "add", "--title", "Till jam", "--pattern", "till is jammed")["id"]
    cli.json("reflect", log)
    (regression,) = cli.json("status")["regressions"]
    assert (regression["patternId"], regression["occurrences"]) == (pattern_id, 2)
    assert f"{pattern_id} Till jam: back 2 h ago after 19 quiet days" in cli.text("status")


@pytest.mark.parametrize("broken", ["playbook", "state"])
def test_a_broken_file_is_reported_once_and_hides_no_source(cli, home, log, broken):
    getattr(home, broken).write_text("patterns: [\n" * 99)
    status = cli.json("status")
    (fault,) = status["faults"]
    assert str(getattr(home, broken)) in fault
    assert [source["name"] for source in status["sources"]] == [str(log)]
    assert status["pendingProposals"] is None


def test_a_broken_config_is_reported_once(cli, home):
    home.config.write_text("min_cuont: 2\n")
    (fault,) = cli.json("status")["faults"]
    assert "Did you mean `min_count`?" in fault
