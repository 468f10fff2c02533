import shlex
import sys
from pathlib import Path

import pytest

from playbook.books import HAND_WRITTEN, entries
from slsm_memory.errors import SlsmError
from slsm_memory.patterns import Fix, Pattern
from slsm_memory.playbook.history import UNDO_STEPS

ADD_REDIS = ("playbook", "add", "--title", "1:30", "--pattern", "ECONNREFUSED.*:6379", "--fix", "Start Redis")


def editor(tmp_path, script):
    """An $EDITOR that runs Python on `path`."""
    program = tmp_path / "editor.py"
    program.write_text(f"import pathlib, subprocess, sys\npath = pathlib.Path(sys.argv[1])\n{script}\n")
    return {"EDITOR": shlex.join([sys.executable, str(program)]), "TMPDIR": str(tmp_path)}


def test_an_added_pattern_goes_last_and_is_found_at_once(slsm, book):
    reply = slsm.json(*ADD_REDIS)
    assert (reply["id"], reply["title"], reply["pattern"]) == ("slsm-003", "1:30", "ECONNREFUSED.*:6379")
    assert book.read_text().startswith(HAND_WRITTEN)
    assert entries(book)["slsm-003"]["title"] == "1:30"
    assert slsm.json("context", "connect ECONNREFUSED 10.0.0.2:6379")["patterns"][0]["id"] == "slsm-003"


def test_adding_a_pattern_again_says_that_it_is_there(slsm, home):
    slsm.json(*ADD_REDIS)
    assert "This is slsm-001 already" in slsm.run(*ADD_REDIS).stdout
    assert "slsm-001 has the same regex" in slsm.run(*ADD_REDIS, "--cause", "It crashed").stderr
    assert list(entries(home.playbook)) == ["slsm-001", "slsm-002"]
    assert home.playbook.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(("regex", "message"), [("(open", "is invalid"), (".*", "matches everything")])
def test_an_unfit_regex_is_refused_on_entry(slsm, book, regex, message):
    assert message in slsm.json("playbook", "add", "--title", "Bad", "--pattern", regex, code=1)["error"]
    assert book.read_text() == HAND_WRITTEN


def test_a_secret_in_a_regex_is_widened_and_one_in_text_is_redacted(store):
    line = "login failed: password=hunter2hunter2"
    [pattern] = store.add([Pattern("", "Login", line, symptoms=(line,))])
    assert (pattern.pattern, pattern.symptoms) == (
        r"login failed: password=\S+",
        ("login failed: password=<redacted>",),
    )
    assert "hunter2" not in store.path.read_text()


def test_flags_change_only_their_fields(slsm, book):
    slsm.json("playbook", "edit", "slsm-001", "--severity", "low", "--fix", "Check the VPN")
    expected = HAND_WRITTEN.replace("high", "low").replace("linux}\n", "linux}\n      - step: Check the VPN\n")
    assert book.read_text() == expected
    reply = slsm.json("playbook", "edit", "slsm-001", "--clear", "fixes", "--command", "docker compose up db")
    assert reply["pattern"]["fixes"] == [{"step": "Run", "command": "docker compose up db"}]


def test_a_vote_cast_while_the_editor_is_open_is_kept(slsm, book, tmp_path):
    script = (
        "subprocess.run([pathlib.Path(sys.executable).with_name('slsm'), 'mark', 'slsm-001', 'helpful'], check=True)\n"
        "path.write_text(path.read_text().replace('is down', 'is away'))"
    )
    assert slsm.run("playbook", "edit", "slsm-001", env=editor(tmp_path, script)).returncode == 0
    assert book.read_text() == HAND_WRITTEN.replace("is down", "is away").replace("helpful: 2", "helpful: 3")


def test_a_refused_edit_keeps_the_typed_text(slsm, book, tmp_path):
    env = editor(tmp_path, "path.write_text(path.read_text().replace('severity: high', 'severity: dire'))")
    reply = slsm.json("playbook", "edit", "slsm-001", env=env, code=1)
    assert "must be low, medium or high" in reply["error"]
    assert Path(reply["file"]).read_text().splitlines()[reply["line"] - 1] == "severity: dire"
    assert book.read_text() == HAND_WRITTEN


def test_adding_to_a_list_that_cannot_be_read_does_not_overwrite_it(store, book):
    book.write_text(HAND_WRITTEN.replace("sudo systemctl start postgresql", "[ -f pid ]"))
    with pytest.raises(SlsmError, match="`fixes` must be text"):
        store.update("slsm-001", lambda pattern: pattern._replace(fixes=(*pattern.fixes, Fix("Wait"))))
    assert "[ -f pid ]" in book.read_text()


def test_undo_steps_back_to_the_very_bytes(slsm, book):
    slsm.json("mark", "slsm-002", "helpful")
    assert "Removed slsm-001: PostgreSQL is down" in slsm.run("playbook", "remove", "slsm-001").stdout
    assert list(entries(book)) == ["slsm-002"]
    assert [slsm.json("playbook", "undo")["undone"] for _ in range(2)] == ["remove slsm-001", "mark slsm-002 helpful"]
    assert book.read_text() == HAND_WRITTEN
    assert "no change to undo" in slsm.json("playbook", "undo", code=1)["error"]


def test_undo_does_not_lose_a_hand_edit(store, book):
    store.remove("slsm-001")
    book.write_text(book.read_text() + "# later\n")
    with pytest.raises(SlsmError, match="was edited after"):
        store.undo()
    assert book.read_text().endswith("# later\n")


def test_only_the_latest_changes_are_kept_for_undo(store, book):
    for _ in range(UNDO_STEPS + 3):
        store.vote("slsm-002", helpful=True)
    for _ in range(UNDO_STEPS):
        store.undo()
    assert store.get("slsm-002").helpful == 3
    with pytest.raises(SlsmError, match="no change to undo"):
        store.undo()


def test_an_editor_that_saves_during_a_change_wins(store, book):
    def change(pattern):
        book.write_text(HAND_WRITTEN + "# saved meanwhile\n")
        return pattern._replace(title="Other")

    with pytest.raises(SlsmError, match="saved by another program"):
        store.update("slsm-001", change)
    assert book.read_text() == HAND_WRITTEN + "# saved meanwhile\n"


def test_the_id_of_a_removed_pattern_goes_to_no_other(store, book):
    [removed] = store.remove("slsm-002")
    assert store.add([Pattern("", "Disk full", "ENOSPC")])[0].id == "slsm-003"
    assert store.add([removed._replace(id="")])[0].id == "slsm-002"


def test_one_unknown_id_removes_nothing(store, book):
    with pytest.raises(SlsmError, match="no pattern slsm-009"):
        store.remove("slsm-001", "slsm-009")
    assert book.read_text() == HAND_WRITTEN


def test_a_fix_that_only_names_a_secret_is_kept_and_a_typed_secret_is_reported(slsm, home):
    commands = ["export GITHUB_TOKEN=$(gh auth token)", "PGPASSWORD=swordfish psql"]
    flags = [part for command in commands for part in ("--fix", "Run", "--command", command)]
    done = slsm.run("playbook", "add", "--title", "Kiln", "--pattern", "kiln jammed", *flags)
    kept = [fix["command"] for fix in entries(home.playbook)["slsm-001"]["fixes"]]
    assert kept == [commands[0], "PGPASSWORD=<redacted> psql"]
    assert "replaced a value of a key (9 characters) in `PGPASSWORD=<redacted> psql`" in done.stderr
    assert "swordfish" not in done.stderr + done.stdout


def test_a_place_and_services_are_set_and_lifted(slsm, home):
    slsm.json("playbook", "add", "--title", "No sku", "--pattern", "KeyError: 'sku'", "--place", "cart.total")
    pattern = slsm.json("playbook", "edit", "slsm-001", "--service", "api")["pattern"]
    assert (pattern["place"], pattern["services"]) == ("cart.total", ["api"])
    slsm.json("playbook", "edit", "slsm-001", "--place", "", "--clear", "services")
    assert not entries(home.playbook)["slsm-001"].keys() & {"place", "services"}


def test_validate_reports_duplicates_and_warns_of_a_shared_regex(slsm, home):
    home.playbook.write_text(
        "patterns:\n- {id: a, title: Kiln, pattern: kiln jammed}\n- {id: b, title: Oven, pattern: kiln jammed}\n"
        "- {id: c, title: Kiln, pattern: kiln jammed, place: kiln.fire, service: mine}\n"
    )
    [warning] = slsm.json("playbook", "validate")["warnings"]
    assert "line 3: b has the regex of a" in warning
    home.playbook.write_text(home.playbook.read_text().replace("Oven", "Kiln"))
    [fault] = slsm.json("playbook", "validate", code=1)["faults"]
    assert "line 3: b is a duplicate of a" in fault
