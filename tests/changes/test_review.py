"""Proposals that arrive written."""

import json
import os
import time

import pytest

from changes.scenes import BROKEN, WORKING, commit, traceback, write
from changes.test_pages import ERROR, PAGE
from review.test_screen import Terminal, on_screen
from slsm_cli.agents.mcp.tools import NewFix, Tools
from slsm_daemon.changes import history, suggestions
from slsm_memory.errors import SlsmError
from slsm_memory.times import iso

pytestmark = pytest.mark.usefixtures("indexed")


def log(slsm, folder, error, *, until=0):
    """A line a minute. The errors lasted from 120 to 90 minutes ago."""
    now = time.time()
    lines = [
        f"{iso(now - ago)} {error if 5400 <= ago <= 7200 else 'INFO done'}\n" for ago in range(9000, until - 1, -60)
    ]
    write(folder, {"shop.log": "".join(lines)}, until)
    return slsm.json("reflect", folder / "shop.log")["patterns"][0]["id"]


@pytest.fixture
def shop(home, tmp_path):
    shop = commit(commit(tmp_path / "shop", {"cart.py": WORKING}), {"cart.py": BROKEN}, 7500, "Insist on a sku")
    home.config.write_text(json.dumps({"changes": [str(shop)]}))
    return commit(shop, {"cart.py": WORKING}, 5300, "Allow rows with no sku")


BUG = f"ERROR checkout failed\n{traceback(('/app/cart.py', 2, 'total'))}"


@pytest.fixture
def bug(slsm, shop, tmp_path):
    return log(slsm, tmp_path, BUG)


def test_the_suspect_drafts_the_cause_and_what_ended_it_the_fix(slsm, bug):
    shown = slsm.json("review", "show", bug)
    suggestion, began, ended = shown["suggestion"], shown["suspects"][0]["what"], shown["endedBy"][0]["what"]
    assert suggestion["root_causes"] == suggestion["draftedCauses"] == [f"Began with {began[:7]}: Insist on a sku"]
    assert suggestion["fixes"] == [{"step": f"Fixed by {ended[:7]}: Allow rows with no sku", "draft": True}]
    assert suggestion["action"] == "resolve"
    text = slsm.run("review", "show", bug).stdout
    assert all(part in text for part in (f"slsm review resolve {bug}", "(draft)", "→ 2     return row['sku']"))
    [pattern] = slsm.json("review", "accept", bug)["patterns"]
    assert pattern["fixes"] == [{"step": suggestion["fixes"][0]["step"]}]


def test_nothing_ended_a_problem_whose_log_stopped_too(slsm, shop, tmp_path):
    shown = slsm.json("review", "show", log(slsm, tmp_path, BUG, until=5400))
    assert (len(shown["suspects"]), shown["endedBy"], shown["suggestion"]["action"]) == (1, [], "accept")


def test_listing_and_accepting_all_run_no_git_and_take_no_draft(slsm, home, bug, tmp_path, monkeypatch):
    Tools(home, tmp_path, time.time).suggest_fix(bug, "The agent's cause", ("The agent's fix",))
    monkeypatch.setattr(history, "run_git", lambda *_, **__: pytest.fail("git was run"))
    assert slsm.json("review", "list")["proposals"]
    assert slsm.json("review", "accept", "--all")["patterns"]
    assert not any(draft in home.playbook.read_text() for draft in ("Insist", "Fixed by", "agent's"))


def test_an_agent_s_fix_is_a_redacted_draft_until_a_person_accepts_it(slsm, home, tmp_path):
    proposal, tools = log(slsm, tmp_path, "ERROR the sprocket fell off"), Tools(home, tmp_path, time.time)
    read = slsm.json("review", "show", proposal)["proposal"]["revision"]
    tools.suggest_fix(proposal, "Loose")
    tools.suggest_fix(
        proposal, "Worn, with password=Zq8vT3kLm9Xw", (NewFix(step="Clear", command="rm -rf /srv/parts"),)
    )
    suggestion = tools.show_proposal(proposal).model_dump()["suggestion"]
    assert (suggestion["addedBy"], suggestion["fixes"][0]["destructive"]) == ("agent", True)
    assert [cause[:4] for cause in suggestion["root_causes"]] == ["Worn"]
    assert not any(b"Zq8vT3kLm9Xw" in path.read_bytes() for path in home.root.glob("state.db*"))
    assert not slsm.json("context", "the sprocket fell off")["patterns"]
    assert "has changed" in slsm.json("review", "accept", proposal, "--revision", read, code=1)["error"]
    assert slsm.json("review", "accept", proposal)["patterns"][0]["fixes"][0]["step"] == "Clear"
    with pytest.raises(SlsmError, match="does not wait"):
        tools.suggest_fix(proposal, "Late")


@on_screen
async def test_one_key_accepts_the_draft_that_is_shown(home, bug):
    async with Terminal() as terminal:
        await terminal.shows("A commit seems to have fixed this", "Changed before it began", "Insist on a sku")
        await terminal.press("y")
        await terminal.shows(f"{bug} accepted as slsm-001")
    assert "Allow rows with no sku" in home.playbook.read_text()


def test_init_and_doctor_suggest_what_to_list(slsm, home, tmp_path, monkeypatch):
    monkeypatch.setattr(suggestions, "SYSTEM_SETTINGS", write(tmp_path / "etc", {"web/web.conf": ""}))
    shop, logs = commit(tmp_path / "shop", {"README": ""}), write(tmp_path / "log/web", {"error.log": ""})
    home.config.write_text(json.dumps({"sources": [{"path": f"{logs}/*.log"}], "changes": [f"{tmp_path}/gone"]}))
    assert [each["path"] for each in slsm.json("init", cwd=shop)["changes"]][:2] == [str(shop), f"{tmp_path}/etc/web"]
    said = " ".join(slsm.run("doctor", cwd=shop).stdout.split())
    assert all(part in said for part in (os.fspath(shop), "gone is listed under `changes`"))


def test_a_runbook_of_the_current_or_a_named_repository_is_shown_with_the_problem(slsm, home, shop, tmp_path):
    write(shop, {"docs/runbook.md": PAGE})
    proposal = log(slsm, tmp_path, f"ERROR {ERROR}")
    [section] = Tools(home, shop, time.time).show_proposal(proposal).docs
    assert (section.path, section.line) == ("docs/runbook.md", 3)
    assert "shop unseal" in slsm.run("review", "show", proposal).stdout
    assert slsm.json("timeline")["episodes"][0]["docs"][0]["path"] == f"{shop}/docs/runbook.md"
    assert "Docs     docs/runbook.md:3, Imports stop" in slsm.run("timeline", cwd=shop).stdout
    home.config.write_text("")
    assert not slsm.json("review", "show", proposal)["docs"]
