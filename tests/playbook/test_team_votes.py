"""Votes and patterns through what real git does to branches."""

import shutil
import subprocess

import pytest
import yaml

from incidents.repos import Repo
from playbook.books import entries
from slsm_memory.playbook.driver import Driver
from slsm_memory.playbook.writer import Playbook
from slsm_reflect.rules import NO_RULES

KILN = "patterns:\n  - id: kiln\n    title: Kiln\n    pattern: kiln jammed\n    feedback: {helpful: 3, harmful: 0}\n"


class Team:
    """A repository with the driver, on the branch main. The branch `other` starts at the same commit."""

    def __init__(self, slsm, home, root):
        self.repo, self.git = Repo.create(root), Repo(root).git
        self.book = Playbook.team(home, root, NO_RULES)
        self.book.path.parent.mkdir()
        self.book.path.write_text(KILN)
        slsm.json("setup", "git", cwd=root)
        self.git("switch", "--create", "main")
        self.repo.commit()
        self.git("branch", "other")

    def vote(self, branch, reason=None):
        self.git("switch", branch)
        self.book.vote("team-kiln", helpful=True, reason=reason)
        self.repo.commit()

    def helpful(self):
        return entries(self.book.path)["kiln"]["feedback"]["helpful"]


@pytest.fixture
def team(slsm, home, tmp_path):
    return Team(slsm, home, tmp_path / "shop")


def test_two_identical_votes_are_two(team):
    team.vote("other", "It worked")
    team.vote("main", "It worked")
    team.git("merge", "--no-edit", "other")
    assert team.helpful() == 5
    assert len(entries(team.book.path)["kiln"]["feedback"]["reasons"]) == 2


@pytest.mark.parametrize(
    ("bring", "helpful"), [(("merge", "--squash", "other"), 6), (("cherry-pick", "--no-commit", "other"), 5)]
)
@pytest.mark.parametrize("finish", [("merge", "--no-edit", "main"), ("rebase", "main")])
def test_a_vote_that_came_by_another_way_counts_once(team, bring, helpful, finish):
    for branch in ("other", "other", "main"):
        team.vote(branch, "Again")
    team.git(*bring)
    team.repo.commit()
    assert team.helpful() == helpful
    team.vote("other")
    team.git(*finish)
    assert team.helpful() == 7


def test_a_revert_takes_back_its_own_vote_alone(team):
    team.vote("main")
    team.vote("main")
    team.git("revert", "--no-edit", "HEAD~")
    assert team.helpful() == 4


def test_an_import_adds_the_votes_that_are_new(slsm, team):
    team.vote("other")
    theirs = team.book.path.read_text()
    team.vote("main")
    for outcome in ("merged", "unchanged"):
        assert slsm.json("playbook", "import", "--repo", stdin=theirs, cwd=team.repo.root)[outcome] == ["team-kiln"]
    assert team.helpful() == 5


def test_without_slsm_the_lines_are_merged_and_doctor_says_so(slsm, team, tmp_path, monkeypatch):
    def finding(code):
        checks = slsm.json("doctor", cwd=team.repo.root, code=code)["checks"]
        return next(f"{each['status']}: {each['message']}" for each in checks if each["check"] == "git")

    assert finding(0).startswith("ok")
    team.git("config", "merge.slsm.driver", f"{shutil.which('git')} playbook merge %O %A %B")
    assert "older slsm" in finding(0)
    Driver(team.repo.root, str(tmp_path / "it's 100% gone")).set_command(True, dry_run=False)
    assert finding(1).startswith(f"fault: The merge driver runs {tmp_path}/it's 100% gone, which is gone")
    for branch, word in (("other", "loom"), ("main", "press")):
        team.git("switch", branch)
        team.book.path.write_text(KILN + yaml.safe_dump([{"pattern": word}]))
        team.repo.commit()
    monkeypatch.setenv("PATH", "/usr/bin:/bin")
    with pytest.raises(subprocess.CalledProcessError):
        team.git("merge", "other")
    assert all(text in team.book.path.read_text() for text in ("loom", "press", "<<<<<<<"))
