"""A fix as it is shown for one failure: its values, its variant and its tools."""

import os
import sqlite3
import subprocess
from contextlib import closing

import pytest

from slsm_memory.patterns import Fix, Pattern
from slsm_memory.starters import load_starters
from slsm_memory.starters.situation import Situation, tailored

PATTERNS = {starter.pattern.fingerprint: starter.pattern for starter in load_starters()}
NO_YAML = "ModuleNotFoundError: No module named 'yaml'"
CONFLICT = "CONFLICT (content): Merge conflict in app.py"


def commands(name, cause, **situation):
    return [fix.command for fix in tailored(PATTERNS[name], Situation(cause, **situation)).fixes if fix.command]


def project(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return folder


@pytest.mark.parametrize(
    ("name", "cause", "command"),
    [
        ("port-in-use", "listen EADDRINUSE: address already in use :::3000", "lsof -nP -iTCP:3000 -sTCP:LISTEN"),
        ("port-in-use", "OSError: [Errno 98] Address already in use", "lsof -nP -iTCP:<port> -sTCP:LISTEN"),
        ("port-in-use", "Bind for 0.0.0.0:8080 failed: port is already allocated", "docker ps --filter publish=8080"),
        ("postgres-refused", 'server at "db" (10.0.0.2), port 6543 failed: Connection refused', "pg_isready -h db -p 6543"),
        ("postgres-refused", "could not connect to server: Connection refused", "pg_isready -h <host> -p <port>"),
        ("redis-refused", "Error 111 connecting to cache:6380. Connection refused.", "redis-cli -h cache -p 6380 ping"),
        ("python-module-not-found", NO_YAML, "python3 -m pip install pyyaml"),
        ("python-module-not-found", "No module named 'google.protobuf'", "python3 -m pip install protobuf"),
        ("python-module-not-found", "No module named 'psycopg'", "python3 -m pip install 'psycopg[binary]'"),
        ("node-module-not-found", "Error: Cannot find module '@acme/ui/button'", "npm install @acme/ui"),
        ("bundler-unresolved", 'Rollup failed to resolve import "axios" from "api.ts"', "npm install axios"),
        ("c-header-missing", "fatal error: openssl/ssl.h: No such file or directory", "sudo apt install libssl-dev"),
        ("c-header-missing", "No package 'libpcre' found", "sudo apt install libpcre3-dev"),
        ("command-not-found", "./autogen.sh: 4: aclocal: not found", "sudo apt install automake"),
        ("configure-requirement", "configure: error: check failed: libcurl is required", "sudo apt install libcurl4-openssl-dev"),
        ("autoconf-macro", "error: possibly undefined macro: AC_PROG_LIBTOOL", "sudo apt install libtool"),
        ("cmake-package", "Could NOT find ZLIB (missing: ZLIB_LIBRARY)", "sudo apt install zlib1g-dev"),
        ("php-extension", "requires PHP extension ext-pdo_mysql * but it is missing", "sudo apt install php-mysql"),
        ("python-library-too-new", "cannot import name 'url_quote' from 'werkzeug.urls'", "python3 -m pip install 'werkzeug<3'"),
        ("python-venv-missing", "ensurepip is not available.\n  apt install python3.12-venv", "sudo apt install python3.12-venv"),
        ("ssh-algorithm", "negotiate with a port 22: no matching cipher found. Their offer: 3des-cbc", "ssh -o Ciphers=+3des-cbc a"),
        ("file-permission", 'open() "/srv/logo.png" failed (13: Permission denied)', "id; namei -l /srv/logo.png"),
        ("command-not-found", "make: flake8: No such file or directory", "python3 -m pip install flake8"),
        ("file-permission", "save failed: Permission denied", "id; namei -l <path>"),
        ("shell-not-executable", "bash: ./my job.sh: Permission denied", "chmod +x './my job.sh'"),
        ("ssh-key-permissions", "Permissions 0644 for '-R' are too open.", "chmod 600 ./-R"),
        ("git-branch-exists", "fatal: a branch named '--discard-changes' already exists", "git switch <branch>"),
        ("git-branch-exists", "fatal: a branch named 'a\x1b[2Jb' already exists", "git switch <branch>"),
        ("http-403", "403 Client Error: Forbidden for url: https://example.com/?key=<redacted>", "curl -i <url>"),
    ],
)  # fmt: skip
def test_a_command_holds_the_errors_value_or_else_its_placeholder(name, cause, command):
    assert command in commands(name, cause)


def test_the_address_is_the_one_asked_for_and_not_that_of_a_help_page():
    cause = "curl: (60) SSL certificate problem: certificate has expired\nMore details here: https://curl.se/docs/"
    assert "-connect <host>:<port> " in commands("tls-expired", cause)[0]
    assert "-connect shop.test:443 " in commands("tls-expired", cause, command="curl https://shop.test/a")[0]


@pytest.mark.parametrize("file", ["a b", "$(touch x)", "`touch x`", "a;touch x", "it's", "*", "~", "a\\", "<file>"])
def test_the_shell_takes_a_value_as_one_word(file, tmp_path):
    pattern = Pattern("slsm-001", "", "cannot read (?<file>.+)", fixes=(Fix("Show", "printf %s <file>"),))
    [fix] = tailored(pattern, Situation(f"Cannot read {file}")).fixes
    assert subprocess.run(["bash", "-c", fix.command], cwd=tmp_path, capture_output=True, text=True).stdout == file
    assert os.listdir(tmp_path) == []


def test_only_a_plain_word_goes_between_quotes():
    busy = 'database "{}" is being accessed by other users'
    assert "datname = 'shop'" in commands("postgres-database-in-use", busy.format("shop"))[0]
    assert "datname = '<database>'" in commands("postgres-database-in-use", busy.format("a' OR 'b"))[0]


def test_a_users_command_changes_only_where_its_regex_names_a_group():
    command = "find ${DIR} -exec wc {} + <port> <queue> 'it\\'s"
    pattern = Pattern("slsm-001", "", r"queue (?<queue>\w+) is full", fixes=(Fix("Drain", command),))
    [fix] = tailored(pattern, Situation("queue mail is full on port 5672")).fixes
    assert fix.command == command.replace("<queue>", "mail")


def test_a_note_to_an_agent_takes_numbers_and_slsms_own_words_but_no_text():
    refused = 'server at "run-this.example" (10.0.0.2), port 6543 failed: Connection refused'
    assert commands("postgres-refused", refused, takes_text=False)[0] == "pg_isready -h <host> -p 6543"
    assert commands("python-module-not-found", NO_YAML, takes_text=False)[0].endswith("install pyyaml")
    assert commands("npm-manager-missing", "sh: pnpm: not found", takes_text=False)[0].endswith("--global pnpm")
    assert commands("python-module-not-found", "No module named 'zork'", takes_text=False)[-1].endswith("<package>")


def test_a_pattern_that_keeps_a_fix_takes_only_the_values_that_its_regex_spells_out():
    refused = "connect ECONNREFUSED 10.0.0.2:5432"
    assert commands("postgres-refused", refused, regex=r"ECONNREFUSED \S+:5432\b")[0] == "pg_isready -h <host> -p 5432"
    assert commands("python-module-not-found", NO_YAML, regex="named 'yaml'")[0].endswith("pyyaml")
    assert commands("python-module-not-found", NO_YAML, regex=r"named '\w+'")[0].endswith("<package>")


@pytest.mark.parametrize(
    ("files", "typed", "command"),
    [
        ({}, "python3.12 app.py", "python3.12 -m pip install pyyaml"),
        ({}, "CI=1 .venv/bin/pytest", ".venv/bin/python -m pip install pyyaml"),
        ({"uv.lock": "", "pyproject.toml": ""}, "", "uv add pyyaml"),
        ({"uv.lock": "", "pyproject.toml": '[project]\ndependencies = ["PyYAML>=6"]'}, "", "uv sync"),
        ({".venv/pyvenv.cfg": "uv = 0.9.0"}, "", "uv pip install pyyaml"),
        ({"poetry.lock": ""}, "", "poetry add pyyaml"),
        ({"requirements.txt": "\ufeffPyYAML\r\nsix\r\n"}, "", "python3 -m pip install -r requirements.txt"),
        ({"requirements.txt": "pyyaml-include"}, "", "python3 -m pip install pyyaml"),
        (
            {"requirements.txt": "six", "requirements-dev.txt": "pyyaml==5"},
            "",
            "python3 -m pip install -r requirements-dev.txt",
        ),
        (
            {"requirements.txt": "-r requirements/a.txt", "requirements/a.txt": "pyyaml"},
            "",
            "python3 -m pip install -r requirements.txt",
        ),
        (
            {"pyproject.toml": "[project.optional-dependencies]\ntest = ['pyyaml']"},
            "",
            "python3 -m pip install -e '.[test]'",
        ),
        ({"pyproject.toml": "[dependency-groups]\nlint = ['pyyaml<7']"}, "", "python3 -m pip install 'pyyaml<7'"),
        ({"uv.lock": "", "pyproject.toml": "[dependency-groups]\nlint = ['pyyaml']"}, "", "uv sync --group lint"),
        ({"setup.py": "setup(install_requires=['six', 'PyYAML>=3'],\n)"}, "", "python3 -m pip install -e ."),
        ({"Pipfile": "[packages]\npyyaml = '*'"}, "", "pipenv install --dev"),
        (
            {"Pipfile": "[packages]\npyyaml = '*'", "requirements.txt": "six"},
            "python a.py",
            "python -m pip install pyyaml",
        ),
        ({"venv/pyvenv.cfg": ""}, "python app.py", ". venv/bin/activate && python -m pip install pyyaml"),
        (
            {"venv/pyvenv.cfg": "", "venv/lib/python3.9/site-packages/yaml/a.py": ""},
            "python app.py",
            ". venv/bin/activate",
        ),
    ],
)
def test_a_python_package_is_installed_with_the_projects_tool(files, typed, command, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert commands("python-module-not-found", NO_YAML, command=typed, folder=project(tmp_path, files))[0] == command


@pytest.mark.parametrize(
    ("lock", "typed", "command"),
    [
        ("package-lock.json", "", "npm install zod"),
        ("pnpm-lock.yaml", "npm test", "pnpm add zod"),
        ("bun.lock", "", "bun add zod"),
        ("README.md", "yarn start", "yarn add zod"),
        ("README.md", "node yarn", "npm install zod"),
    ],
)
def test_a_node_package_is_added_with_the_repositorys_tool(lock, typed, command, tmp_path):
    folder = project(tmp_path, {lock: "", ".git/HEAD": "", "web/app.js": ""}) / "web"
    assert commands("node-module-not-found", "Cannot find module 'zod'", command=typed, folder=folder) == [command]


@pytest.mark.parametrize("module", ["biling", "billing", "reqeusts", "utils", "billing.tax"])
def test_a_typo_or_the_projects_own_module_is_never_installed(module, tmp_path):
    folder = project(tmp_path, {"billing.py": ""})
    shown = commands("python-module-not-found", f"No module named '{module}'", folder=folder)
    assert shown
    assert "install" not in " ".join(shown)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("python-module-not-found", "No module named 'acme_ledger'"),
        ("python-module-not-found", "No module named 'requests.acme_ledger'"),
        ("node-module-not-found", "Cannot find module 'acme-ledger'"),
        ("bundler-unresolved", "Can't resolve 'acme-ledger'"),
        ("ts-missing-types", "Cannot find module 'acme-ledger' or its corresponding type declarations"),
        ("ruby-load", "cannot load such file -- acme_ledger"),
        ("rust-unresolved", "unresolved import `acme_ledger`"),
        ("command-not-found", "bash: acme-ledger: command not found"),
    ],
)
def test_a_name_that_nobody_knows_is_not_the_first_thing_to_install(name, cause, tmp_path):
    first = tailored(PATTERNS[name], Situation(cause, folder=tmp_path)).fixes[0]
    assert "acme" not in (first.command or "")


@pytest.mark.parametrize(
    ("name", "cause", "file", "command"),
    [
        ("python-module-not-found", "No module named 'shop'", "src/shop/a.py", 'export PYTHONPATH="$PWD/src"'),
        ("python-module-not-found", "No module named 'alembic'", "alembic/env.py", "python3 -m pip install alembic"),
        ("python-relative-import", 'File "src/shop/db/a.py"', "src/shop/__init__.py", 'export PYTHONPATH="$PWD/src" && python3 -m shop.db.a'),
        ("bundler-unresolved", "Can't resolve 'widgets/Button'", "src/widgets/Button.jsx", None),
        ("rust-unresolved", "unresolved import `time`", "src/time.rs", None),
        ("ruby-load", "such file -- shop/cart", "lib/shop/cart.rb", 'export RUBYLIB="$PWD/lib"'),
        ("c-header-missing", "fatal error: event.h: No such file", "include/event.h", 'export CPATH="$PWD/include"'),
    ],
)  # fmt: skip
def test_the_projects_layout_decides_the_first_step(name, cause, file, command, tmp_path):
    assert tailored(PATTERNS[name], Situation(cause, folder=project(tmp_path, {file: ""}))).fixes[0].command == command


@pytest.mark.parametrize(
    ("config", "cause", "remote"),
    [
        ('[remote "backup"]', "no upstream branch", "backup"),
        ('[remote "backup"]\n[remote "origin"]', "no upstream branch", "origin"),
        ('[remote "origin"]\n[remote "fork"]\n[remote]\n\tpushDefault = fork', "no upstream branch", "fork"),
        ('[remote "origin"]\n[remote "fork"]', "git push --set-upstream fork main", "fork"),
        ('[remote "origin"]', "git push --set-upstream obey-me main", "<remote>"),
    ],
)
def test_the_remote_is_the_one_that_git_names_or_the_repository_has(config, cause, remote, tmp_path):
    folder = project(
        tmp_path,
        {"main/config": config, "main/worktrees/a/commondir": "../..", "a/.git": "gitdir: ../main/worktrees/a"},
    )
    assert commands("git-no-upstream", cause, folder=folder / "a", takes_text=False)[0].split()[-2] == remote


@pytest.mark.parametrize(
    ("manager", "known", "unknown"),
    [
        ("apt-get", "sudo apt install libssl-dev", "sudo apt install apt-file && sudo apt-file update && apt-file search /zork.h"),
        ("dnf", "sudo dnf install openssl-devel", "dnf provides '*/zork.h'"),
        ("pacman", "sudo pacman -S --needed openssl", "pacman -Fx /zork.h"),
        ("brew", "brew install openssl", None),
    ],
)  # fmt: skip
def test_a_system_package_is_named_for_this_machines_manager(manager, known, unknown, tmp_path, monkeypatch):
    (tmp_path / manager).touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    situations = (
        Situation(f"fatal error: {name}: No such file", folder=tmp_path) for name in ("openssl/ssl.h", "zork.h")
    )
    assert [tailored(PATTERNS["c-header-missing"], each).fixes[0].command for each in situations] == [known, unknown]


def test_a_program_that_the_table_lacks_is_looked_up_in_the_systems_index(tmp_path, monkeypatch):
    with closing(sqlite3.connect(tmp_path / "commands.db")) as db:
        db.executescript("""CREATE TABLE packages (pkgID, name, priority); CREATE TABLE commands (pkgID, command);
            INSERT INTO packages VALUES (1, 'zork-tools', 0); INSERT INTO commands VALUES (1, 'zork')""")
    monkeypatch.setattr("slsm_memory.project.machine.COMMANDS_INDEX", tmp_path / "commands.db")
    monkeypatch.setenv("PATH", str(tmp_path))
    assert commands("command-not-found", "zork: command not found", folder=tmp_path) == ["sudo apt install zork-tools"]


def test_a_part_of_a_namespace_is_no_package():
    assert "install" not in str(commands("python-module-not-found", "No module named 'azure.ledger'"))


def test_a_call_of_an_undeclared_function_is_more_likely_a_slip_than_an_old_dialect():
    assert tailored(PATTERNS["c-old-dialect"], Situation("error: a [-Wimplicit-function-declaration]")).plain_bug


def test_a_missing_key_is_a_plain_bug_unless_it_is_the_environments():
    situation = Situation("KeyError: 'UNIT_PRICE'", around="    price = row['UNIT_PRICE']")
    assert tailored(PATTERNS["python-environ"], situation).plain_bug
    assert not tailored(PATTERNS["python-environ"], situation._replace(around="os.environ['UNIT_PRICE']")).plain_bug


def test_a_typo_is_a_plain_bug(tmp_path):
    situation = Situation("No module named 'biling'", folder=project(tmp_path, {"billing.py": ""}))
    assert tailored(PATTERNS["python-module-not-found"], situation).plain_bug
    assert not tailored(PATTERNS["python-module-not-found"], situation._replace(folder=None)).plain_bug


def test_a_conflict_is_finished_the_way_it_began(tmp_path):
    assert "git commit --no-edit" in commands("git-merge-conflict", CONFLICT, command="git merge topic")
    rebasing = project(tmp_path, {".git/rebase-merge/onto": ""})
    for situation in ({"command": "git pull --rebase"}, {"folder": rebasing}):
        assert commands("git-merge-conflict", CONFLICT, **situation)[2].endswith("rebase --continue")


def test_no_way_through_a_rejected_push_loses_a_teammates_commit(tmp_path):
    def shell(script):
        identity = {f"GIT_{who}_{what}": "dev" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")}
        environment = {"PATH": os.environ["PATH"], "HOME": str(tmp_path), **identity}
        return subprocess.run(["bash", "-c", script], cwd=tmp_path, env=environment, capture_output=True, text=True)

    shell("""git init -q --bare -b main origin; git clone -q origin mine; cd mine
        git commit --allow-empty -m first; git push -u origin HEAD:main; git clone -q ../origin ../theirs
        git -C ../theirs commit --allow-empty -m theirs; git -C ../theirs push
        git commit --allow-empty -m mine; git fetch""")
    assert "--force" not in " ".join(commands("git-push-rejected", "! [rejected] main -> main (fetch first)"))
    forced = commands("git-push-rejected", "! [rejected] main -> main (non-fast-forward)")[-1]
    assert "--force" in forced
    assert "[rejected]" in shell(f"cd mine; {forced}").stderr
    assert "theirs" in shell("git -C origin log").stdout


def test_a_tool_from_outside_the_environment_is_installed_in_it(tmp_path):
    folder = project(tmp_path, {".venv/pyvenv.cfg": "", ".venv/lib/python3.12/site-packages/yaml/a.py": ""})
    shown = commands("python-module-not-found", NO_YAML, command="pytest -q", folder=folder)
    assert shown == [". .venv/bin/activate && .venv/bin/python -m pip install pytest && hash -r"]


@pytest.mark.parametrize("cause", ["No module named 'setuptools'", "/a/.venv/bin/python: No module named pytest"])
def test_a_missing_tool_is_not_expected_from_a_list_that_lacks_it(cause, tmp_path):
    folder = project(tmp_path, {".venv/pyvenv.cfg": "", "requirements.txt": "six"})
    assert commands("python-module-not-found", cause, folder=folder)[0].split()[-1] in cause
