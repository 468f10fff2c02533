"""What a receiver with a URL is sent."""

import json

import apprise
import pytest
import requests

from slsm_daemon.changes.wording import suspect_json
from slsm_daemon.service.apprise_sender import fitted, send
from slsm_reflect.changes.change import Change, Suspect, Tie

BREAK = "\N{ZERO WIDTH SPACE}"
DISCORD, JSON = f"discord://{'1' * 18}/{'a' * 64}", "json://127.0.0.1"


def problem(title="The kiln is jammed", fixes=(), **more):
    known = {"reason": "known", "id": "slsm-001", "pattern": "slsm-001", "root_causes": [], "fixes": list(fixes)}
    known |= {"sample": title}
    return known | {"title": title, "services": ["api"], "occurrences": 3, "since": "2026-03-02T09:41:07.000Z"} | more


def alert(others=(), **details):
    return problem(**details) | {"cause": problem(**details), "others": list(others), "suspects": [], "docs": []}


def message(url, *alerts):
    """Nothing is sent."""
    return fitted(apprise.Apprise.instantiate(url), alerts, len(alerts))


@pytest.mark.parametrize(
    ("url", "limit"), [(DISCORD, 2000), ("mmost://127.0.0.1/hook", 4000), (f"pover://{'u' * 30}@{'a' * 30}", 1024)]
)
def test_a_message_fits_and_keeps_every_heading_and_no_half_command(url, limit):
    fixes = [{"step": f"Check burner {n}. " + "Let it cool. " * 8, "command": f"kiln check {n} end"} for n in range(60)]
    title, body = message(url, alert(fixes=fixes), alert(title="The loom is jammed", fixes=fixes))
    assert limit / 2 < len(body) + len(title) * (url == DISCORD) <= limit
    assert "The loom is jammed" in body
    assert body.count("Check burner") == body.count(" end\n") > 2
    assert body.endswith("More: slsm status")


def test_a_heading_that_is_too_long_by_itself_is_cut():
    _, body = message("mmost://127.0.0.1/hook", alert(title="é" * 2500))
    assert body.endswith("é…")
    assert len(body.encode()) <= 4000


@pytest.mark.parametrize("url", [JSON, DISCORD])
@pytest.mark.parametrize(
    "command",
    ["npm i @acme/kiln @here/maps && curl -d @body.json $URL", "rm -r __pycache__ *.pyc `x`", "cat <<E\n[a](b) <#\nE"],
)
def test_a_command_arrives_as_it_was_written(url, command):
    _, body = message(url, alert(fixes=[{"step": "Run it", "command": command}]))
    assert body.endswith(f"\n```\n{command}\n```" if url == DISCORD else f"\n  $ {command}")


def test_log_text_pages_nobody_and_makes_no_link_even_inside_a_command():
    text = "@everyone <!here> <@U123> see [this](there)"
    title, body = message(
        JSON, alert(title=text, fixes=[{"step": "Run it", "command": "id '@everyone <!here> <@U1>'"}])
    )
    assert text in title.replace(BREAK, "")
    assert not any(live in title + body for live in ("@everyone", "<!here", "<@U", "]("))


def test_a_symptom_s_fix_is_labelled():
    symptom = problem("Upstream is slow", [{"step": "Restart the proxy"}], id="slsm-002")
    _, body = message(JSON, alert([symptom], reason="new", id="p-4", pattern=None))
    assert body.splitlines()[2:] == [
        "No fix is known. See: slsm timeline --around p-4",
        "A symptom: Upstream is slow (slsm-002, in api)",
        "For the symptom only: Restart the proxy",
    ]


def test_a_change_is_named_with_its_versions():
    upgrade = Change("package", "tariff", 0, "1.4.2", "2.0.0")
    suspect = Suspect(upgrade, Tie.NAMED, "The error names it.")
    _, body = message(JSON, alert(reason="new", id="p-4", pattern=None) | {"suspects": [suspect_json(suspect)]})
    assert body.splitlines()[2].startswith("Changed: tariff 1.4.2 → 2.0.0, at ")


@pytest.mark.parametrize(
    ("url", "key", "action", "actions"),
    [
        ("pagerduty://key@token?region=eu", "dedup_key", "event_action", ["trigger", "trigger", "resolve"]),
        ("pagertree://int_abcdefghijk", "id", "event_type", ["create", "create", "resolve"]),
        ("splunk://route@token", "entity_id", "message_type", ["CRITICAL", "CRITICAL", "RECOVERY"]),
    ],
)
def test_a_recovery_resolves_its_own_incident_and_no_other(monkeypatch, url, key, action, actions):
    posted, accepted = [], requests.Response()
    accepted.status_code = 200

    def post(*_, data, **__):
        posted.append(json.loads(data))
        return accepted

    monkeypatch.setattr("requests.Session.request", post)
    over = alert(episode=7, reason="recovered", until="2026-03-02T09:45:00.000Z", endedBy=[])
    assert send(url, [alert(episode=7), alert(episode=8), over], 3) is None
    assert [each[action] for each in posted] == actions
    assert posted[0][key] == posted[2][key] != posted[1][key]


def test_a_refusal_is_told_by_its_status_alone(receiver):
    assert send(f"json://{receiver.address}/secret-topic", [alert()], 1) == "answered 401"
