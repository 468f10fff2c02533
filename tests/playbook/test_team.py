import subprocess

import pytest

from incidents.repos import Repo
from playbook.books import HAND_WRITTEN, entries
from slsm_memory.patterns import Pattern
from slsm_memory.playbook.writer import Playbook

ADD = (
    "playbook",
    "add",
    "--repo",
    "--title",
    "Ledger is locked",
    "--pattern",
    r"ledger \d+ is locked",
    "--fix",
    "Wait",
)

pytestmark = pytest.mark.usefixtures("indexed")


@pytest.fixture
def repo(home, tmp_path, monkeypatch):
    repo = Repo.create(tmp_path / "shop")
    (repo.root / "src").mkdir()
    monkeypatch.chdir(repo.root / "src")
    return repo


@pytest.fixture
def team(home, repo, store):
    return Playbook.team(home, repo.root, store.rules)


def test_a_team_pattern_lives_in_the_repository_and_is_read_with_the_personal_ones(slsm, book, repo, team, tmp_path):
    name = slsm.json(*ADD)["id"]
    assert name.startswith("team-")
    assert repo.git("status", "--porcelain", "--untracked-files") == "?? .sls-memory/playbook.yaml\n"
    assert [each["id"] for each in slsm.json("playbook", "list")["patterns"]] == ["slsm-001", "slsm-002", name]
    assert slsm.json("context", "ERROR ledger 7 is locked")["patterns"][0]["id"] == name
    assert slsm.json("playbook", "list", cwd=tmp_path)["total"] == 2

    slsm.json("mark", name, "helpful")
    assert entries(team.path)[name]["feedback"]["helpful"] == 1
    assert slsm.json("playbook", "undo", "--repo")["undone"] == f"mark {name} helpful"
    assert book.read_text() == HAND_WRITTEN


def test_a_personal_playbook_copied_into_a_repository_clashes_with_no_id(slsm, book, team):
    team.path.parent.mkdir()
    team.path.write_text(HAND_WRITTEN)
    ids = [each["id"] for each in slsm.json("playbook", "list")["patterns"]]
    assert ids == ["slsm-001", "slsm-002", "team-slsm-001", "team-slsm-002"]


def test_what_two_branches_add_merges_without_a_clash(repo, team):
    team.add(Pattern("", f"Fault {n}", f"fault {n} struck") for n in range(12))
    repo.commit()
    repo.git("switch", "--create", "other")
    [theirs] = team.add([Pattern("", "Disk full", "ENOSPC")])
    repo.commit()
    repo.git("switch", "-")
    [ours] = team.add([Pattern("", "Slow", "timed out")])
    repo.commit()
    repo.git("merge", "--no-edit", "other")
    patterns, faults, _ = team.read()
    assert (len(patterns), faults) == (14, [])
    assert {theirs, ours} < set(patterns)


def test_a_conflict_is_named_and_import_resolves_it(slsm, repo, team):
    repo.commit()
    repo.git("switch", "--create", "other")
    theirs = team.add([Pattern("", "Disk full", "ENOSPC")])
    repo.commit()
    repo.git("switch", "-")
    ours = team.add([Pattern("", "Slow", "timed out")])
    repo.commit()
    with pytest.raises(subprocess.CalledProcessError):
        repo.git("merge", "other")
    assert "line 2: a merge conflict starts here" in slsm.json("playbook", "validate", code=1)["error"]
    repo.git("restore", "--ours", team.path)
    slsm.json("playbook", "import", "--repo", stdin=repo.git("show", "MERGE_HEAD:.sls-memory/playbook.yaml"))
    assert set(team.read().patterns) == {*ours, *theirs}


def test_a_category_moves_to_the_team_through_a_pipe(slsm, book, team):
    exported = slsm.run("playbook", "export", "--category", "database").stdout
    [added] = slsm.json("playbook", "import", "--repo", "-", stdin=exported)["added"]
    assert (added["formerId"], list(entries(team.path))) == ("slsm-001", [added["id"]])


def test_a_repository_cannot_aim_a_write_at_a_file_outside_it(slsm, team, tmp_path):
    (tmp_path / "settings.yaml").write_text("theme: dark\n")
    team.path.parent.mkdir()
    team.path.symlink_to(tmp_path / "settings.yaml")
    assert "leads out of the repository" in slsm.json(*ADD, code=1)["error"]
    assert (tmp_path / "settings.yaml").read_text() == "theme: dark\n"


def test_outside_a_repository_there_is_no_team_playbook(slsm):
    assert "Run this inside one" in slsm.json(*ADD, code=1)["error"]
