"""The index is a cache: whatever happens to it, the answers are the playbook's."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slsm_memory.files import locked
from slsm_memory.home import Home
from slsm_memory.lookup import cache
from slsm_memory.lookup.library import Library
from slsm_memory.lookup.sieve import anchor_of, anchors_in, required_literals
from slsm_memory.playbook.regexes import compile_pattern
from slsm_memory.repo import team_playbook

ALPHA, OMEGA = {"pattern": "alpha jammed"}, {"pattern": "omega jammed"}


def test_an_edit_that_keeps_the_size_and_the_time_takes_effect(home, write_playbook, own_matches):
    write_playbook(ALPHA)
    assert own_matches("ERROR: alpha jammed") == ["slsm-001"]
    before = home.playbook.stat()
    write_playbook(OMEGA)
    os.utime(home.playbook, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert own_matches("ERROR: omega jammed") == ["slsm-001"]
    assert own_matches("ERROR: alpha jammed") == []


def test_an_unchanged_playbook_is_not_indexed_again(home, write_playbook, look_up):
    write_playbook(ALPHA)
    look_up("alpha jammed")
    (index,) = home.cache.glob("index-*")
    inode = index.stat().st_ino
    look_up("something else")
    assert index.stat().st_ino == inode


@pytest.mark.parametrize("name", ["100%41", "what?", "#1", "a b é", os.fsdecode(b"\xff")])
def test_the_saved_index_is_found_whatever_its_folder_is_called(tmp_path, name):
    home, inodes = Home(tmp_path / name), set()
    for _ in range(2):
        with Library.open(home, None):
            inodes |= {index.stat().st_ino for index in home.cache.glob("index-*")}
    assert len(inodes) == 1


@pytest.mark.parametrize("kept", [0, 0.02, 0.5])
def test_a_damaged_index_is_made_again(home, write_playbook, own_matches, kept):
    write_playbook(ALPHA)
    own_matches("alpha jammed")
    (index,) = home.cache.glob("index-*")
    content = index.read_bytes()
    index.write_bytes(content[: int(kept * len(content))].ljust(len(content), b"\xff"))
    assert own_matches("alpha jammed") == ["slsm-001"]


def test_a_cache_that_cannot_be_written_costs_only_time(home, write_playbook, own_matches):
    write_playbook(ALPHA)
    shutil.rmtree(home.cache)
    home.cache.write_text("in the way")
    assert own_matches("alpha jammed") == ["slsm-001"]


def test_processes_that_index_at_once_all_answer(write_playbook, slsm):
    write_playbook(ALPHA)
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda _: slsm.json("context", "alpha jammed", env={}), range(4)))
    assert [reply["patterns"][0]["id"] for reply in replies] == ["slsm-001"] * 4


def test_a_team_playbook_answers_only_for_its_repo(tmp_path, write_playbook, own_matches):
    write_playbook(ALPHA)
    write_playbook(OMEGA | {"id": "team-omega"}, path=team_playbook(tmp_path / "repo"))
    assert own_matches("ERROR: omega jammed", repo=tmp_path / "repo") == ["team-omega"]
    assert own_matches("ERROR: alpha jammed", repo=tmp_path / "repo") == ["slsm-001"]
    assert own_matches("ERROR: omega jammed") == []


def test_a_broken_playbook_is_not_answered_from_the_index(home, write_playbook, own_matches):
    write_playbook(ALPHA)
    assert own_matches("alpha jammed") == ["slsm-001"]
    home.playbook.write_text("patterns:\n  - id: [\n")
    assert own_matches("alpha jammed") == []


def test_of_the_config_only_the_rules_cost_a_new_index(home, write_playbook, own_matches, monkeypatch):
    write_playbook(ALPHA)
    own_matches("alpha jammed")
    with monkeypatch.context() as patch:
        patch.delattr("slsm_memory.lookup.indexer.usable_playbook")
        home.config.write_text("sources: [{path: /var/log/app.log}]\n")
        assert own_matches("alpha jammed") == ["slsm-001"]
    monkeypatch.delattr("slsm_memory.lookup.indexer.load_starters")
    home.config.write_text("secrets: [alpha]\n")
    with Library.open(home, None) as library:
        assert library.rules.secrets == ("alpha",)


def test_patterns_keep_the_order_of_the_file_through_edits(home, write_playbook):
    for order in ("ab", "cba"):
        write_playbook(*({"id": name, "pattern": f"{name} jammed"} for name in order))
        with Library.open(home, None) as library:
            assert [pattern.id for pattern in library.patterns()] == list(order)
            assert library.get("a").pattern == "a jammed"
            assert library.get("z") is None


def test_a_large_playbook_answers_before_its_index_is_made_in_the_background(home, write_playbook, monkeypatch):
    monkeypatch.setattr(cache, "_LARGE_BYTES", 1)
    filler = ({"pattern": f"lane{number} jammed"} for number in range(300))
    write_playbook(*filler, {"id": "db", "pattern": r"ECONNREFUSED\s.*:5432", "title": "PostgreSQL is down"})
    for index in home.cache.glob("index-*"):
        index.unlink()
    error = 'psql: error: connection to server at "localhost" (127.0.0.1), port 5432 failed: Connection refused'
    with Library.open(home, None, only_for=error) as library:
        assert len(library.patterns()) < 150
        assert library.look_up(error).matches[0].pattern.id == "db"
    with locked(next(home.cache.glob("index-*.lock"))), Library.open(home, None, only_for=error) as library:
        assert len(library.patterns()) == 301


_PIECES = [
    ("disk", "DISK"), ("full", "full"), (" ", " "), (r"\s+", "\t "), (r"\.", "."), (".*", "xy"), (r"\d{2}", "42"),
    ("(read|write)", "write"), ("(?:only)?", ""), ("s?", ""), ("(ab)+", "abab"), ("[Ee]rror", "error"), ("x{0}", ""),
    ("(?<name>net)", "net"), (r"\u0041", "a"), (r"\x41", "A"), ("(?!zzz)", ""), ("[^]", "q"), (r"\/", "/"),
    ("(a|)", ""), ("straße", "STRAßE"), ("οδος", "ΟΔΟΣ"), (r"\p{L}", "é"), ("{", "{"), ("a{,2}", "a{,2}"),
    (r"\cJ", "\n"), (r"\n", "\n"), (r"\u{41}", "A"), ("[[:alpha:]]", "k"),
]  # fmt: skip


@given(st.lists(st.sampled_from(_PIECES), min_size=1, max_size=8))
def test_narrowing_never_rules_out_a_regex_that_matches(pieces):
    regex, text = map("".join, zip(*pieces, strict=True))
    folded = text.casefold()
    assert compile_pattern(regex).search(text)
    assert any(
        anchor_of(literals) in anchors_in(folded) and all(literal in folded for literal in literals)
        for literals in required_literals(regex)
    )
