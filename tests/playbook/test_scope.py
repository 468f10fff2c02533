"""Where a lesson holds, and which team playbook answers in an old checkout."""

import subprocess

import pytest

from slsm_memory.drafts.scope import scoped
from slsm_memory.patterns import Fix, Pattern
from slsm_memory.project.names import is_one_of, lasting_names

pytestmark = pytest.mark.usefixtures("indexed")

JAMMED = "error: the flux capacitor is jammed"
TANGLED = "error: the loom is tangled"


def git(folder, *arguments):
    identity = ["-c", "user.name=Dev", "-c", "user.email=dev@example.com"]
    subprocess.run(["git", "-C", folder, *identity, *arguments], check=True, capture_output=True)


@pytest.fixture
def repo(home, tmp_path):
    def make(name, *remotes):
        git(tmp_path, "init", "-b", "main", name)
        git(tmp_path / name, "commit", "--allow-empty", "-m", "Start")
        for number, url in enumerate(remotes):
            git(tmp_path / name, "remote", "add", f"remote{number}", url)
        return tmp_path / name

    return make


def learn(slsm, folder, command, *flags, error=JAMMED):
    return slsm.json("learn", "-", "--command", command, *flags, stdin=error, cwd=folder)


def sure(slsm, folder, error=JAMMED):
    return [match["id"] for match in slsm.json("context", error, cwd=folder)["patterns"]]


TIED = """
    ./scripts/reset.sh | make client | npm run codegen | npm ci | yarn build | docker compose up -d db | rm -rf .venv
    bin/rails db:prepare | pip install -r requirements.txt | pip install -e . | uv run alembic upgrade head | mkdir out
    python manage.py migrate | export PYTHONPATH=$PWD/src | psql -f db/seed.sql | sudo sh -c 'cd web && touch ready'
    python3 -m db.seed
"""
TRAVELLING = """
    sudo systemctl start db | sudo apt install libpq-dev | python3 -m pip install 'werkzeug<2.1' | npm install -g pnpm
    npm cache clean --force | docker system prune | rm -rf ~/.cache/pip | chmod 600 ~/.ssh/id_rsa | ulimit -n 4096
    git pull --rebase origin main | export NODE_OPTIONS=--openssl-legacy-provider | curl -I https://example.com/a.txt
    sudo sysctl -w fs.inotify.max_user_watches=524288 | nvm use 18.19 | chmod +x <path> | df -h /
    python3 -m http.server
"""


@pytest.mark.parametrize(("commands", "is_tied"), [(TIED, True), (TRAVELLING, False)])
def test_a_lesson_is_tied_to_its_project_only_if_a_step_belongs_there(commands, is_tied, repo):
    shop = repo("shop")
    (shop / "db").mkdir()
    (shop / "db/seed.sql").touch()
    for command in (each.strip() for line in commands.strip().splitlines() for each in line.split("|")):
        assert bool(scoped(Pattern("", "", "", fixes=(Fix("Run", command),)), shop).projects) == is_tied, command
    assert scoped(Pattern("", "", "", fixes=(Fix("Edit db/seed.sql."),)), shop).projects


def test_a_projects_lesson_is_sure_in_its_clones_and_possible_elsewhere(slsm, repo, tmp_path):
    shop = repo("shop", "https://dev:hunter2@example.com/Acme/shop.git")
    assert learn(slsm, shop, "make client")["projects"] == ["example.com/acme/shop"]
    git(tmp_path, "clone", "shop", "copy")
    git(shop, "worktree", "add", "../tree")
    fork = repo("fork", "git@example.com:dev/shop", "ssh://git@example.com:22/acme/shop/")
    (fork / "web").mkdir()
    for folder in (shop, tmp_path / "copy", tmp_path / "tree", fork / "web"):
        assert sure(slsm, folder) == ["slsm-001"], folder
    reply = slsm.json("context", JAMMED, cwd=repo("blog", "git@example.com:acme/blog"))
    assert reply["patterns"] == []
    assert [(each["relation"], "example.com/acme/shop" in each["why"]) for each in reply["possible"]] == [
        ("other_project", True)
    ]


def test_why_agrees_with_context_on_where_a_lesson_holds(slsm, repo):
    shop, blog = repo("shop"), repo("blog")
    learn(slsm, shop, "make client")
    relations = [slsm.json("why", "slsm-001", JAMMED, cwd=each)["relation"] for each in (shop, blog)]
    assert relations == ["same", "other_project"]
    assert "no pattern slsm-01. Did you mean slsm-001?" in slsm.run("why", "slsm-01", JAMMED, cwd=shop).stderr


def test_a_project_with_no_remote_goes_by_its_folder(repo, tmp_path):
    names = lasting_names(repo("shop"))
    git(tmp_path, "clone", "shop", "copy")
    assert names == ("~/shop",)
    assert is_one_of(names, tmp_path / "copy")
    assert not is_one_of(names, repo("shop/vendored"))


def test_two_projects_keep_their_own_fixes_and_share_one_that_is_the_same(slsm, repo):
    shop, blog, wiki = map(repo, ("shop", "blog", "wiki"))
    lessons = ((shop, "make client"), (blog, "npm run client"), (wiki, "make client"), (shop, "sudo reboot"))
    assert [learn(slsm, *each)["id"] for each in lessons] == ["slsm-001", "slsm-002", "slsm-001", "slsm-001"]
    assert [sure(slsm, each) for each in (shop, blog, wiki)] == [["slsm-001"], ["slsm-002"], ["slsm-001"]]
    assert slsm.json("playbook", "validate")["faults"] == []


def test_a_lesson_can_be_set_free_or_given_to_the_team(slsm, repo):
    shop, blog = repo("shop"), repo("blog")
    learn(slsm, shop, "make client")
    slsm.json("playbook", "import", "--repo", "-", stdin=slsm.run("playbook", "export").stdout, cwd=shop)
    learn(slsm, shop, "make loom", "--repo", error=TANGLED)
    assert "shop" not in (shop / ".sls-memory/playbook.yaml").read_text()
    slsm.json("playbook", "edit", "slsm-001", "--clear", "projects")
    assert sure(slsm, blog) == ["slsm-001"]


@pytest.fixture
def clone(slsm, repo, tmp_path):
    """v1 has no playbook, v2 knows the jam, and main knows the tangle too."""
    shop = repo("shop")
    for tag, error in (("v1", JAMMED), ("v2", TANGLED)):
        git(shop, "tag", tag)
        learn(slsm, shop, "make", "--repo", error=error)
        git(shop, "add", ".")
        git(shop, "commit", "-m", "Learn")
    git(tmp_path, "clone", "shop", "copy")
    return tmp_path / "copy"


@pytest.mark.parametrize("tag", ["v1", "v2"])
def test_the_main_branchs_playbook_answers_in_an_old_checkout_and_is_not_written_there(slsm, clone, tag):
    git(clone, "checkout", tag)
    [found] = sure(slsm, clone, TANGLED)
    assert "Switch to a branch" in slsm.run("mark", found, "helpful", cwd=clone).stderr
    git(clone, "checkout", "main")
    assert slsm.run("mark", found, "helpful", cwd=clone).returncode == 0


def test_a_detached_checkout_that_is_ahead_keeps_its_own_playbook(slsm, clone):
    git(clone, "checkout", "--detach")
    added = learn(slsm, clone, "make", "--repo", error="error: the kiln is cold")["id"]
    assert sure(slsm, clone, "error: the kiln is cold") == [added]
    git(clone, "commit", "-am", "Learn more")
    assert sure(slsm, clone, "error: the kiln is cold") == [added]
