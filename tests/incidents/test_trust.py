import json
import shutil
import time
from pathlib import Path

from incidents.repos import FLAGS, STORY, Repo, line
from slsm_memory.incidents.log import IncidentLog
from slsm_memory.incidents.writing import add_incident
from slsm_memory.repo import grant, is_trusted, trusted_repos, trusted_with_playbook


def session_start(slsm, folder):
    event = {"hook_event_name": "SessionStart", "session_id": "s", "cwd": str(folder), "source": "startup"}
    return slsm.run("hook", stdin=json.dumps(event)).stdout


def test_the_hook_passes_incidents_on_only_while_the_repository_is_trusted(slsm, repo):
    repo.write(line())
    assert session_start(slsm, repo.root) == ""
    assert slsm.json("trust", cwd=repo.log.parent)["repo"] == str(repo.root)
    assert "Missing dependency" in session_start(slsm, repo.root)
    assert slsm.json("trust", "--revoke")["changed"]
    assert session_start(slsm, repo.root) == ""


def test_trusting_twice_lists_it_once_and_a_deleted_repository_can_be_revoked(slsm, home, tmp_path):
    root = Repo.create(tmp_path / "old").root
    assert [slsm.json("trust", root)["changed"] for _ in range(2)] == [True, False]
    shutil.rmtree(root)
    assert slsm.run("trust", "--list").stdout == f"{root}  (gone)\n"
    slsm.json("trust", "--revoke", root)
    assert not is_trusted(home, root)


def test_outside_a_repository_there_is_nothing_to_trust(slsm):
    assert "not in a git repository" in slsm.json("trust", code=1)["error"]


def test_trust_covers_worktrees_but_no_nested_repository_or_impostor(repo, home, tmp_path):
    repo.commit()
    repo.git("worktree", "add", tmp_path / "tree")
    impostor = shutil.copytree(tmp_path / "tree", tmp_path / "impostor")
    nested = Repo.create(repo.root / "vendored").root
    grant(home, repo.root)
    assert [is_trusted(home, each) for each in (tmp_path / "tree", impostor, nested)] == [True, False, False]


def test_a_damaged_list_trusts_nothing_and_is_not_overwritten(slsm, repo, home):
    damaged = f'{{"repos": ["{repo.root}",]}}'
    (home.root / "trusted.json").write_text(damaged)
    assert not is_trusted(home, repo.root)
    assert "trusted.json" in slsm.json("trust", code=1)["error"]
    assert (home.root / "trusted.json").read_text() == damaged


def test_another_repository_at_the_same_path_is_not_trusted(slsm, home, tmp_path):
    old = Repo.create(tmp_path / "shop")
    (old.root / ".sls-memory").mkdir()
    (old.root / ".sls-memory/playbook.yaml").touch()
    old.commit()
    grant(home, old.root)
    assert trusted_with_playbook(home) == [old.root]
    old.git("clone", ".", tmp_path / "fork")
    shutil.rmtree(old.root)
    (tmp_path / "fork").rename(old.root)
    assert (is_trusted(home, old.root), trusted_with_playbook(home)) == (False, [])
    assert slsm.json("trust", "--list")["replaced"] == [str(old.root)]
    assert "is not the repository that you trusted" in slsm.run("doctor").stdout
    assert slsm.json("trust", old.root)["changed"]
    assert is_trusted(home, old.root)


def test_trust_moves_with_a_repository_but_not_to_a_copy_or_a_pointer(repo, home, tmp_path):
    grant(home, repo.root)
    assert not is_trusted(home, shutil.copytree(repo.root, tmp_path / "copy"))
    moved = repo.root.rename(tmp_path / "moved")
    for name, point in (("link", Path.symlink_to), ("file", lambda git, to: git.write_text(f"gitdir: {to}"))):
        (tmp_path / name).mkdir()
        point(tmp_path / name / ".git", moved / ".git")
        assert not is_trusted(home, tmp_path / name)
    assert is_trusted(home, moved)
    assert trusted_repos(home) == {str(moved): True}


def test_a_list_of_paths_alone_holds_for_the_repositories_that_were_there_when_it_was_written(home, tmp_path):
    kept, cloned, swapped, spare, later = (Repo.create(tmp_path / name).root for name in "abcde")
    (home.root / "trusted.json").write_text(json.dumps({"repos": [str(kept), str(cloned), str(swapped)]}))
    time.sleep(0.02)  # files' times move in ticks
    Repo(kept).commit()
    for root in (cloned, swapped):
        shutil.rmtree(root)
    Repo.create(cloned)
    spare.rename(swapped)
    for _ in range(2):  # and the same once the list has been written again
        assert [is_trusted(home, root) for root in (kept, cloned, swapped)] == [True, False, False]
        grant(home, later)


def test_an_agents_incident_is_quoted_once_it_is_committed(slsm, repo, home, monkeypatch):
    grant(home, repo.root)
    add_incident(IncidentLog.of(home, repo.root), STORY | {"fix": "by a tool"}, time.time())
    slsm.json("memory", "add", *FLAGS, "--fix", "by a person")
    monkeypatch.setenv("CLAUDECODE", "1")
    slsm.json("memory", "add", *FLAGS, "--fix", "by a shell")

    def quoted():
        note = session_start(slsm, repo.root)
        return [way for way in ("tool", "person", "shell", "forger") if f"by a {way}" in note]

    repo.git("add", ".")
    assert quoted() == ["person"]
    repo.commit()
    assert quoted() == ["tool", "person", "shell"]
    repo.write(repo.log.read_text().replace("by a shell", "by a forger"))
    assert quoted() == ["tool", "person"]
