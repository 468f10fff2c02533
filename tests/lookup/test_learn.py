import json
import sys

import pytest

from slsm_memory.repo import team_playbook
from slsm_memory.store import failures

pytestmark = pytest.mark.usefixtures("indexed")

JAMMED = "building\nerror: the flux capacitor 12 is jammed, token=ghp_0123456789abcdefghijABCDEFGHIJ012345\n"


def own(slsm, text, key="patterns"):
    return [match["id"] for match in slsm.json("context", "-", stdin=text)[key] if match["origin"] != "starter"]


def test_run_mentions_it_and_gives_the_lesson_the_next_time(home, slsm):
    failing = ["run", "--", sys.executable, "-c", f"raise SystemExit({JAMMED!r})"]
    assert "slsm learn" in slsm.run(*failing).stderr
    assert "It will match: " in slsm.run("learn", "--fix", "Kick it", "--command", "kick --hard").stdout
    again = slsm.run(*failing).stderr
    assert "$ kick --hard" in again
    assert "slsm learn" not in again
    assert not [file for file in home.root.rglob("*") if file.is_file() and b"ghp_0123" in file.read_bytes()]


def test_it_learns_from_the_last_failure_that_the_hook_saw_in_this_folder(tmp_path, slsm):
    (tmp_path / "other").mkdir()
    for folder, error in ((".", "error: the old news"), (".", JAMMED), ("other", "error: the loom is tangled")):
        call = {"tool_name": "Bash", "tool_input": {"command": "make"}, "error": f"Exit code 2\n{error}"}
        event = {"session_id": "s", "cwd": str(tmp_path / folder), "hook_event_name": "PostToolUseFailure"}
        slsm.run("hook", stdin=json.dumps(event | call))
    assert "flux capacitor" in slsm.json("learn", "--fix", "Kick it")["cause"]


def test_a_lesson_from_a_pipe_answers_the_same_problem_and_no_other(slsm):
    reply = slsm.json("learn", "-", "--fix", "Kick it", "--cause", "Dust", "--title", "Jam", stdin=JAMMED)
    assert (reply["title"], reply["root_causes"], reply["added"]) == ("Jam", ["Dust"], True)
    assert own(slsm, JAMMED.replace("12", "7")) == ["slsm-001"]
    assert own(slsm, "error: the loom is tangled") == []


def test_a_bug_is_learned_with_its_place(slsm):
    trace = "Traceback (most recent call last):\n  File \"/srv/cart.py\", line 2, in total\nKeyError: 'sku'\n"
    assert slsm.json("learn", "-", "--fix", "Default it", stdin=trace)["place"] == "cart.total"
    assert own(slsm, trace.replace("line 2", "line 9")) == ["slsm-001"]
    assert own(slsm, trace.replace("total", "empty")) == []


def test_a_second_lesson_joins_the_first_in_the_chosen_playbook(tmp_path, slsm):
    (tmp_path / ".git").mkdir()
    slsm.json("learn", "-", "--repo", "--fix", "Kick it", stdin=JAMMED)
    reply = slsm.json("learn", "-", "--repo", "--fix", "Oil it", stdin=JAMMED)
    assert ([fix["step"] for fix in reply["fixes"]], reply["added"]) == (["Kick it", "Oil it"], False)
    assert reply["playbookPath"] == str(team_playbook(tmp_path))


@pytest.mark.parametrize(
    ("arguments", "stdin", "code", "remedy"),
    [
        (["--fix", "x"], "", 1, "slsm run"),
        (["-", "--fix", "x"], " \n", 1, "2>&1"),
        (["-"], JAMMED, 2, "--fix"),
        (["-", "--fix", "x", "--pattern", "loom is tangled"], JAMMED, 1, "does not match"),
        (["-", "--fix", "x", "--pattern", "flux ("], JAMMED, 1, "invalid"),
        (["-", "--fix", "x"], "compiling\nlinking\nall done\n", 1, "only the line"),
    ],
)
def test_with_nothing_to_learn_it_says_what_to_do_and_saves_nothing(home, slsm, arguments, stdin, code, remedy):
    assert remedy in slsm.json("learn", *arguments, stdin=stdin, code=code)["error"]
    assert not home.playbook.exists()


def test_the_record_of_failures_is_bounded(tmp_path, home, monkeypatch):
    monkeypatch.setattr(failures, "MAX_FOLDERS", 2)
    for time, name in enumerate("abc", 1):
        failures.record_failure(home, tmp_path / name, [failures.KeptCause(name, f"<{'x' * 50_000}>")], time)
    oldest, *kept = (failures.last_failure(home, tmp_path / name, 4) for name in "abc")
    assert (oldest, [(each.text[0], each.text[-1]) for [each] in kept]) == ([], [("<", ">")] * 2)
    assert len(kept[0][0].text) < 10_000
    assert not failures.last_failure(home, tmp_path / "c", 4 + failures.KEEP_DAYS * 86400)


@pytest.mark.parametrize("way", ["learn", "review"])
@pytest.mark.parametrize(
    ("error", "holds_elsewhere"), [("TypeError: cannot pickle '_thread.lock' object", True), ("KeyError: 'sku'", False)]
)
def test_a_lesson_on_a_stock_problem_is_not_tied_to_a_place(slsm, way, error, holds_elsewhere):
    here, there = (
        f'Traceback (most recent call last):\n  File "/srv/{name}.py", line 2, in run\n{error}\n'
        for name in ("cart", "tax")
    )
    if way == "learn":
        slsm.json("learn", "-", "--fix", "Kick it", stdin=here)
    else:
        slsm.json("reflect", "-", "--min-count", 1, stdin=here)
        slsm.json("review", "accept", slsm.json("review")["proposals"][0]["id"], "--fix", "Kick it")
    assert own(slsm, here)
    assert bool(own(slsm, there)) is holds_elsewhere


def test_a_lesson_does_not_answer_for_a_likeness_that_a_starter_fixes_differently(slsm):
    def failure(detail):
        error = f"UnicodeDecodeError: 'utf-8' codec can't decode byte {detail} byte"
        return f'Traceback (most recent call last):\n  File "/srv/cart.py", line 2, in load\n{error}\n'

    slsm.json("learn", "-", "--fix", "Read it as Latin-1", stdin=failure("0xe9 in position 3: invalid continuation"))
    assert own(slsm, failure("0xfc in position 40: invalid start"))
    assert not own(slsm, failure("0xff in position 0: invalid start"))
