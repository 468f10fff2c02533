import json
import shutil

from incidents.repos import Repo, line
from slsm_memory.repo import grant, is_trusted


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
