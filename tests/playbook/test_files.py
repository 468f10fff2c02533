"""Playbooks as people, editors and sls-memory leave them."""

import json

import pytest
import yaml

from playbook.books import HAND_WRITTEN, entries
from slsm_memory.errors import SlsmError
from slsm_memory.patterns import Fix


def test_omitted_fields_get_defaults_and_a_title_stays_text(slsm, book):
    reply = slsm.json("playbook", "list", "--category", "General")
    [pattern] = reply["patterns"]
    assert (reply["total"], pattern["title"], pattern["severity"], pattern["fixes"]) == (1, "no", "medium", [])
    assert pattern["feedback"] == {"helpful": 0, "harmful": 0}


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + HAND_WRITTEN,
        HAND_WRITTEN.replace("\n", "\r\n"),
        HAND_WRITTEN.replace("\n", "\n\n"),
        HAND_WRITTEN.replace("\n", "  \n").rstrip(),
        HAND_WRITTEN.replace("high", "HIGH"),
        f"---\n{HAND_WRITTEN}...\n",
    ],
    ids=["BOM", "CRLF", "blank rows", "trailing blanks", "letter case", "document marks"],
)
def test_an_ordinary_file_reads_as_a_clean_one_and_keeps_its_form(store, book, saved):
    clean = store.read()
    book.write_bytes(saved.encode())
    assert store.read() == clean
    store.vote("slsm-001", helpful=True)
    assert book.read_bytes() == saved.replace("helpful: 2", "helpful: 3").encode()


def test_latin_1_bytes_are_reported_and_survive_a_write(store, book):
    saved = HAND_WRITTEN.replace("is down", "est arrêté").encode("latin-1")
    book.write_bytes(saved)
    patterns, faults, _ = store.read()
    assert (len(patterns), faults) == (2, [f"{book}, line 6: some text is not UTF-8. Save the file as UTF-8."])
    store.vote("slsm-001", helpful=True)
    assert book.read_bytes() == saved.replace(b"helpful: 2", b"helpful: 3")


def test_lists_may_be_written_loosely(store):
    store.path.write_text(
        "patterns:\n- id: a\n  pattern: disk full\n  symptoms:\n  - Error: disk full\n  fixes: Prune it\n"
    )
    [pattern], faults, _ = store.read()
    assert (pattern.symptoms, pattern.fixes, faults) == (("Error: disk full",), (Fix("Prune it"),), [])


def test_a_playbook_in_json_form_with_duplicate_ids_works_and_is_repaired(slsm, home):
    def written(*ids):
        regexes = ("ledger is locked", "quota exceeded", "licence expired")
        patterns = [{"id": name, "title": regex, "pattern": regex} for name, regex in zip(ids, regexes, strict=True)]
        return json.dumps({"patterns": patterns}, indent=2)

    home.playbook.write_text(written("slsm-001", "slsm-002", "slsm-001"))
    assert slsm.json("context", "ERROR licence expired")["patterns"][0]["id"] == "slsm-001.2"
    [fault] = slsm.json("playbook", "validate", code=1)["faults"]
    assert "line 14: slsm-001.2: the id slsm-001 is used twice. Run `slsm playbook repair`" in fault
    assert "slsm-001.2 is now slsm-003" in slsm.run("playbook", "repair").stdout
    assert home.playbook.read_text() == written("slsm-001", "slsm-002", "slsm-003")
    slsm.json("mark", "slsm-003", "helpful")
    assert json.loads(home.playbook.read_text())["patterns"][2]["feedback"] == {"helpful": 1, "harmful": 0}
    assert slsm.run("playbook", "validate").stdout == "3 patterns, no faults.\n"


def test_one_bad_pattern_is_reported_and_can_be_mended_while_the_rest_work(slsm, book):
    book.write_text(HAND_WRITTEN.replace("quota of", "(quota of"))
    done = slsm.run("playbook", "list")
    assert (done.returncode, "slsm-001" in done.stdout, "slsm-002" in done.stdout) == (0, True, False)
    assert "line 18: slsm-002: skipped, as the regex" in done.stderr
    slsm.json("playbook", "edit", "slsm-002", "--pattern", r"quota of \d+ exceeded")
    mended = yaml.safe_load(book.read_text())
    assert mended["patterns"][1].pop("drafted") is False  # a person typed it
    assert mended == yaml.safe_load(HAND_WRITTEN)


def test_a_misspelt_field_is_reported_but_a_key_of_the_users_own_is_not(store, book):
    book.write_text(HAND_WRITTEN.replace("fixes:", "Fixes:"))
    assert store.read().faults == [f"{book}, line 11: slsm-001: `Fixes` is not read. Did you mean `fixes`?"]


def test_a_broken_file_is_reported_with_its_line_and_never_overwritten(slsm, book):
    broken = HAND_WRITTEN.replace("title: no", "title: Error: no")
    book.write_text(broken)
    for command in (
        ["mark", "slsm-001", "helpful"],
        ["playbook", "add", "--title", "A", "--pattern", "a b"],
        ["playbook", "validate"],
    ):
        assert slsm.json(*command, code=1)["error"].startswith(f"{book}, line 17: ")
    listed = slsm.run("playbook", "list", "--starters")
    assert (listed.returncode, f"{book}, line 17: " in listed.stderr) == (0, True)
    assert book.read_text() == broken


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("- pattern: a b\n", "line 1: a playbook starts with `patterns:`"),
        ("Patterns:\n- pattern: a b\n", "under `patterns:`, not `Patterns:`"),
        ("patterns:\n  pattern: a b\n", "`patterns` must be a list"),
        ("patterns: []\nversion: 2\n", "line 2: this slsm reads playbooks up to version 1"),
    ],
)
def test_other_yaml_is_not_taken_for_an_empty_playbook(store, text, message):
    store.path.write_text(text)
    with pytest.raises(SlsmError, match=message):
        store.read()


def test_an_alias_bomb_is_refused_on_import(slsm, book):
    levels = [f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]" for n in range(20)]
    bomb = "\n".join(["a0: &a0 [x]", *levels, "patterns: [{pattern: a b, symptoms: *a20}]"])
    assert "aliases expand to more than" in slsm.json("playbook", "import", stdin=bomb, code=1)["error"]
    assert book.read_text() == HAND_WRITTEN


def test_an_export_comes_back_whole_through_import(slsm, store, book, tmp_path):
    store.vote("slsm-002", helpful=False, reason="1:30")
    store.switch_starter("starter-postgres-refused", enabled=False)
    elsewhere = {"SLSM_HOME": str(tmp_path / "elsewhere")}
    exported = slsm.run("playbook", "export").stdout
    slsm.json("playbook", "import", stdin=exported, env=elsewhere)
    assert slsm.run("playbook", "export", env=elsewhere).stdout == exported
    assert entries(tmp_path / "elsewhere/playbook.yaml")["slsm-001"]["ticket"] == "OPS-12"
    before = book.read_text()
    assert slsm.json("playbook", "import", stdin=exported)["unchanged"] == ["slsm-001", "slsm-002"]
    assert book.read_text() == before


def test_an_import_renumbers_clashes_merges_twins_and_names_what_it_skips(slsm, book, tmp_path):
    (tmp_path / "theirs.yaml").write_text(
        "patterns:\n"
        "- {id: slsm-001, title: Disk full, pattern: ENOSPC}\n"
        "- {id: slsm-003, title: Slow, pattern: timed out}\n"
        "- {id: slsm-007, title: PostgreSQL is down, pattern: 'ECONNREFUSED.*:5432', root_causes: [VPN]}\n"
        "- {id: slsm-008, title: Bad, pattern: '('}\n"
    )
    done = slsm.run("playbook", "import", "theirs.yaml")
    assert "2 added, 1 merged, 0 there already.\n  slsm-001 is now slsm-004: Disk full" in done.stdout
    assert "theirs.yaml, line 5: skipped" in done.stderr
    merged = entries(book)
    assert list(merged) == ["slsm-001", "slsm-002", "slsm-004", "slsm-003"]
    assert (merged["slsm-001"]["root_causes"], merged["slsm-001"]["feedback"]["helpful"]) == (["VPN"], 2)
