"""Services that stopped as errors began, or came back as they ended."""

import json
import time

import pytest

from changes.scenes import write
from slsm_memory.times import iso

pytestmark = pytest.mark.usefixtures("indexed")

REFUSED = "dial tcp 127.0.0.1:{}: connect: connection refused".format
STOP, READY = "Shutting down", "Ready to accept connections"


@pytest.fixture
def outage(slsm, tmp_path):
    """The errors in api.log last from 1,800 to 1,700 seconds ago. Each service's lines are by their age."""

    def stage(error, *, until=0, api=None, **services):
        now = int(time.time())
        own = {ago: f"ERROR {error}" if 1700 <= ago <= 1800 else "INFO served" for ago in range(3000, until - 1, -4)}
        logs = {name: {ago: f"INFO {text}" for ago, text in lines.items()} for name, lines in services.items()}
        logs["api"] = own | {ago: f"INFO {text}" for ago, text in (api or {}).items()}
        for name, lines in logs.items():
            text = "".join(f"{iso(now - ago)} {lines[ago]}\n" for ago in sorted(lines, reverse=True))
            write(tmp_path / "logs", {f"{name}.log": text})
        slsm.run("reflect", tmp_path / "logs")
        [episode] = slsm.json("timeline")["episodes"]
        return episode

    return stage


def named(episode):
    return [[each["what"] for each in episode[key]] for key in ("suspects", "endedBy")]


def test_a_service_that_was_down_drafts_the_cause_and_the_fix(slsm, outage):
    episode = outage(REFUSED(6379), redis={1802: STOP, 1698: READY}, postgres={1803: STOP, 1699: READY})
    assert named(episode) == [["redis stopped"], ["redis started"]]
    assert episode["suspects"][0]["why"] == "The error names the port of redis."
    suggestion = slsm.json("review", "show", episode["cause"]["id"])["suggestion"]
    assert (suggestion["root_causes"][0], suggestion["fixes"][0]["step"]) == ("redis was stopped", "Start redis")
    for command in (["timeline"], *(["report", "--format", form] for form in ("terminal", "markdown", "html"))):
        assert all(part in slsm.run(*command).stdout for part in ("redis stopped", "Ended by", "redis started"))


def test_the_port_that_a_service_announced_long_ago_tells_it_from_its_twin(outage):
    def lines(port):
        return {90_000: f"Listening on port {port}", 1802: STOP, 1698: READY}

    assert named(outage(REFUSED(6379), redis=lines(6380), cache=lines(6379))) == [["cache stopped"], ["cache started"]]


@pytest.mark.parametrize(
    ("lines", "suspects"),
    [
        ({2900: STOP}, ["redis stopped"]),
        ({2900: STOP, 2890: READY}, []),
        ({1805: READY}, []),
        ({1750: STOP}, []),
    ],
)
def test_a_stop_counts_until_the_service_is_back(outage, lines, suspects):
    assert named(outage(REFUSED(6379), redis=lines)) == [suspects, []]


def test_nothing_ended_it_if_its_log_stopped_too(outage):
    assert named(outage(REFUSED(6379), until=1700, redis={1802: STOP, 1698: READY})) == [["redis stopped"], []]


@pytest.mark.parametrize(
    ("error", "fix"), [("the sprocket fell off", None), ("timed out waiting for a sprocket", "Restart api")]
)
def test_a_restart_is_a_fix_only_for_a_service_that_was_stuck(slsm, outage, error, fix):
    episode = outage(error, api={1811: STOP, 1805: READY, 1699: STOP, 1697: READY})
    assert named(episode) == [["api restarted"], ["api restarted"]]
    suggestion = slsm.json("review", "show", episode["cause"]["id"])["suggestion"]
    assert suggestion["draftedCauses"] == []
    assert [each["step"] for each in suggestion["fixes"] if each.get("draft")] == ([fix] if fix else [])


def test_the_edit_comes_before_the_reload_that_brought_it_into_effect(home, outage, tmp_path):
    etc = write(tmp_path / "etc", {"pool.ini": "dbname=shop_prod\n"}, ago=1830)
    home.config.write_text(json.dumps({"changes": [str(etc)]}))
    episode = outage('database "shop_prod" does not exist', api={1801: "Reloading configuration"})
    assert named(episode)[0] == [f"{etc}/pool.ini", "api reloaded"]
