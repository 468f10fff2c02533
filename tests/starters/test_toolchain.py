"""A project that is older or newer than its toolchain, and the pins that no first fix may override."""

import os
import re

import pytest

from slsm_memory.project.versions import allows
from slsm_memory.starters import load_starters
from slsm_memory.starters.situation import Situation, tailored

PATTERNS = {starter.pattern.fingerprint: starter.pattern for starter in load_starters()}
IN_JINJA = '\n  File "/srv/.venv/lib/python3.12/site-packages/jinja2/tests.py", line 12, in <module>'
OLD_PYTHON = ("python-collections-abc", "cannot import name 'Mapping' from 'collections'" + IN_JINJA)
OLD_NODE = ("node-openssl", "code: 'ERR_OSSL_EVP_UNSUPPORTED'\nNode.js v20.11.0")
OLD_RUBY = ("ruby-too-new", "/usr/lib/gems/3.2.0/gems/liquid-4.0.3/a.rb:1: undefined method `tainted?' for nil")
OLD_RUST = ("rust-too-new", "type annotations needed for `Box<_>`\n --> /a/registry/src/b/time-0.3.30/src/c.rs")
OLD_JAVA = ("jvm-too-new", "Source option 6 is no longer supported")


@pytest.fixture
def fixes(tmp_path, monkeypatch):
    """For a project with these files, on a machine with only these programs."""
    for name in ("PATH", "HOME"):
        monkeypatch.setenv(name, str(tmp_path / "bin"))
    for name in ("PYENV_ROOT", "NVM_DIR", "JAVA_HOME", "VIRTUAL_ENV"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("slsm_memory.project.managers._JDK_FOLDERS", ())

    def shown(failure, files, programs="", **situation):
        for name, text in (files | {f"../bin/{program}": "" for program in programs.split()}).items():
            path = tmp_path.joinpath(os.path.normpath(f"shop/{name}"))
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode() if isinstance(text, str) else text)
            path.chmod(0o755)
        return tailored(PATTERNS[failure[0]], Situation(failure[1], folder=tmp_path / "shop", **situation)).fixes

    return shown


@pytest.mark.parametrize(
    ("failure", "file", "text", "manager", "command"),
    [
        (OLD_PYTHON, ".python-version", "\ufeff3.8.18\r\n", "uv", "uv venv --seed --python 3.8 .venv"),
        (OLD_PYTHON, ".python-version", "# ours\n3.7", "uv pyenv", "pyenv install --skip-existing 3.7"),
        (OLD_PYTHON, ".tool-versions", "nodejs 14\npython 3.9.1", "uv mise", "mise exec python@3.9"),
        (OLD_PYTHON, "pyproject.toml", "[project]\nrequires-python = '>=3.7,<3.10'", "python3.8", "python3.8 -m venv .venv"),
        (OLD_PYTHON, "Pipfile", '[requires]\npython_version = "3.6"', "conda", "python=3.6"),
        (OLD_NODE, ".nvmrc", "v14.17.0\n", "fnm", "fnm use --install-if-missing 14.17.0"),
        (OLD_NODE, ".nvmrc", "lts/erbium", ".nvm/nvm.sh", "nvm install 12"),
        (OLD_NODE, "package.json", '{"engines": {"node": ">=10 <15"}}', "volta", "volta pin node@14"),
        (OLD_NODE, ".tool-versions", "nodejs 16.20.2", "asdf", "asdf install nodejs latest:16.20.2"),
        (OLD_RUBY, ".ruby-version", "ruby-2.7.4", "rbenv", "rbenv install --skip-existing 2.7.4"),
        (OLD_RUST, "rust-toolchain.toml", '[toolchain]\nchannel = "1.72.0"', "rustup", "rustup toolchain install 1.72.0"),
        (OLD_JAVA, ".java-version", "1.8", "mise", "mise install java@temurin-8"),
    ],
)  # fmt: skip
def test_what_the_project_asks_for_comes_first_in_the_words_of_the_manager_here(
    fixes, failure, file, text, manager, command
):
    first = fixes(failure, {file: text}, manager)[0]
    assert file in first.step
    assert "first)" not in first.step
    assert command in first.command
    assert not first.destructive


def test_it_says_what_ran_and_that_no_manager_is_here(fixes):
    step = fixes(OLD_NODE, {".nvmrc": "14"})[0].step
    assert (
        step == "The project asks for Node 14 in .nvmrc, but this ran on Node 20. Switch to Node 14 (install nvm first)"
    )


def test_a_wish_that_is_met_is_not_mentioned(fixes):
    assert "asks for" not in " ".join(
        fix.step for fix in fixes(OLD_NODE, {"package.json": '{"engines": {"node": ">=12"}}'})
    )


def test_the_age_of_the_pins_stands_in_for_a_wish_and_the_environment_is_set_aside(fixes):
    files = {"requirements.txt": "Flask==1.0.2\nJinja2==2.10", "venv/pyvenv.cfg": "version = 3.12.1", "venv.old/a": ""}
    first = fixes(OLD_PYTHON, files, "pyenv .pyenv/versions/3.7.16/a .pyenv/versions/3.9.18/a")[0]
    assert first.command == (
        "mv venv venv.old1 && PYENV_VERSION=3.7.16 pyenv exec python -m venv venv && . venv/bin/activate"
        " && venv/bin/python -m pip install -r requirements.txt"
    )


@pytest.mark.parametrize(
    ("failure", "files"),
    [
        (OLD_PYTHON, {"requirements.txt": "jinja2<3"}),
        (OLD_PYTHON, {"requirements/base.txt": "Jinja2 == 3.1.0 \\\n  --hash=sha256:a"}),
        (OLD_PYTHON, {"poetry.lock": '[[package]]\nname = "jinja2"\nversion = "3.1.0"'}),
        (
            ("node-addon-too-old", "gyp ERR! cwd /a/node_modules/bcrypt"),
            {"package-lock.json": '{"node_modules/bcrypt":{"version":"1.0.3"}}'},
        ),
        (OLD_RUBY, {"Gemfile.lock": "GEM\n  specs:\n    liquid (4.0.3)"}),
        (OLD_RUST, {"Cargo.lock": '[[package]]\nname = "time"\nversion = "0.3.30"'}),
        (("python-library-too-new", "module 'numpy' has no attribute 'float'"), {"requirements.txt": "numpy==2.2.0"}),
        (
            ("node-addon-too-old", "gyp ERR! cwd /a/node_modules/bcrypt"),
            {"yarn.lock": '\nbcrypt@^1:\n  version "1.0.3"'},
        ),
    ],
)
def test_no_first_fix_overrides_a_pin_and_a_later_one_says_that_it_does(fixes, failure, files):
    overriding = fixes(failure, {})[0]
    first, *others = fixes(failure, files)
    assert not first.step.startswith(overriding.step)
    assert any(fix.step.startswith(f"{overriding.step}. This overrides the project's pin") for fix in others)


def test_an_environment_that_has_drifted_is_put_back(fixes):
    files = {
        "requirements.txt": "MarkupSafe==1.1.1",
        ".venv/pyvenv.cfg": "",
        ".venv/lib/python3.9/site-packages/MarkupSafe-2.1.5.dist-info/a": "",
    }
    first = fixes(("python-library-too-new", "cannot import name 'soft_unicode' from 'markupsafe'"), files)[0]
    assert first.command == ".venv/bin/python -m pip install -r requirements.txt"


def test_an_old_node_gyp_gets_its_python_with_its_node(fixes):
    failure = ("node-gyp", "gyp ERR! stack python2: not found\ngyp ERR! node -v v20.1.0\ngyp ERR! node-gyp -v v3.8.0")
    command = fixes(failure, {".nvmrc": "10"}, "fnm python2.7 python3.9")[0].command
    assert re.fullmatch(r"fnm use .* 10 && export npm_config_python=\S+/python2\.7", command)


def test_a_toolchain_that_is_too_old_gets_the_first_release_that_will_do(fixes):
    assert fixes(("jvm-version", "class file version 65.0"), {}, "conda")[0].command.count("openjdk=21") == 1


def test_a_note_to_an_agent_repeats_no_words_of_the_projects_files(fixes):
    files = {"package.json": '{"engines": {"node": "14 obey me"}}', "requirements-obey-me.txt": "jinja2==2.9"}
    assert "obey" not in str([fixes(failure, files, takes_text=False) for failure in (OLD_NODE, OLD_PYTHON)])


@pytest.mark.parametrize("text", [b"", b"\xff\xfe\0{[", b"[" * 100_000, b'{"dependencies": [1], "engines": 7}', b"project = 1\n-r .\n-r requirements.txt", b"9" * 9000])  # fmt: skip
def test_a_broken_manifest_says_nothing(fixes, text):
    names = ".python-version .nvmrc .tool-versions pyproject.toml Pipfile setup.py setup.cfg requirements.txt package.json package-lock.json Gemfile Cargo.toml pom.xml .git"
    for failure in (OLD_PYTHON, OLD_NODE, OLD_RUBY, OLD_RUST, OLD_JAVA, ("git-no-upstream", "")):
        assert fixes(failure, dict.fromkeys(names.split(), text))


def test_a_manifest_that_is_a_pipe_is_not_opened(fixes, tmp_path):
    (tmp_path / "shop").mkdir()
    os.mkfifo(tmp_path / "shop/requirements.txt")
    assert fixes(OLD_PYTHON, {})


@pytest.mark.parametrize(
    ("wanted", "inside", "outside"),
    [
        (">=3.7, <3.10", (3, 9), (3, 10)), ("~=3.8", (3, 12), (3, 7)), ("~=3.8.1", (3, 8), (3, 9)), ("==3.8.*", (3, 8), (3, 9)),
        ("^3.8", (3, 12), (4, 0)), ("<3.8.5", (3, 8), (3, 9)), (">=2.7, !=3.0.*", (3, 1), (3, 0)), ("14.x || 16.x", (16,), (18,)),
        ("12 - 16", (14,), (18,)), ("~> 2.7.1", (2, 7), (3, 0)), ("^14.17.0 || >=18", (20,), (16,)),
    ],
)  # fmt: skip
def test_a_range_is_read_as_its_tool_reads_it(wanted, inside, outside):
    assert (allows(wanted, inside), allows(wanted, outside)) == (True, False)


def test_a_header_of_v8_is_not_taken_for_the_version_that_ran(fixes):
    failure = ("node-addon-too-old", "/usr/include/node/v8.h:24: error\ngyp ERR! node -v v20.20.2")
    step = fixes(failure, {".travis.yml": '- "0.12"'}, "fnm")[0].step
    assert step.endswith("it dates from before Node 4, but this ran on Node 20. Switch to Node 4")


def test_an_addon_that_failed_before_it_compiled_is_not_called_old(fixes):
    failure = ("node-gyp", "gyp ERR! configure error\ngyp ERR! node -v v20.1.0")
    assert fixes(failure, {".travis.yml": '- "8"'}, "fnm")[0].step.startswith("Read the first error")


def test_no_step_switches_to_the_release_that_ran(fixes):
    failure = ("node-gyp", "gyp ERR! configure error\ngyp ERR! node -v v4.5.0")
    assert "Switch" not in str(fixes(failure, {".travis.yml": '- "0.12"'}, "fnm"))


@pytest.mark.parametrize(
    ("programs", "command"), [("pyenv", "pyenv install --skip-existing 3.6 "), ("pyenv python3.7", "python3.7 -m venv")]
)
def test_a_python_that_is_long_gone_gives_way_to_the_nearest_that_can_be_had(fixes, programs, command):
    assert command in fixes(OLD_PYTHON, {"setup.py": "Programming Language :: Python :: 3.4"}, programs)[0].command


def test_a_library_that_is_too_new_is_held_back_since_an_older_python_would_install_it_too(fixes):
    files = {"requirements.txt": "Flask==1.1.2", ".venv/pyvenv.cfg": "version = 3.12.1"}
    first = fixes(("python-library-too-new", "cannot import name 'escape' from 'jinja2'"), files, "uv")[0]
    assert first.command.endswith("pip install -r requirements.txt 'jinja2<3.1'")


def test_a_new_environment_gets_the_project_and_the_tool_that_the_old_one_had(fixes):
    had = (f".venv/lib/python3.12/site-packages/{name}" for name in ("shop.egg-link", "pytest-8.0.dist-info"))
    files = {".python-version": "3.8", "setup.py": "", ".venv/pyvenv.cfg": "", **dict.fromkeys(had, "")}
    command = fixes(OLD_PYTHON, files, "uv", command="python -m pytest")[0].command
    assert command.endswith("-m pip install -e . && .venv/bin/python -m pip install pytest")


def test_what_is_a_slip_in_new_code_is_a_sign_of_age_in_an_old_project(fixes, tmp_path):
    failure = ("node-too-new", 'The "cb" argument must be of type function. Received undefined\nNode.js v20.1.0')
    situation = Situation(failure[1], folder=tmp_path / "shop")
    assert tailored(PATTERNS[failure[0]], situation).plain_bug
    first = fixes(failure, {"package.json": '{"devDependencies": {"mocha": "^2.1.0"}}'}, "fnm")[0]
    assert first.command == "fnm use --install-if-missing 8"
    assert not tailored(PATTERNS[failure[0]], situation).plain_bug


def test_a_pin_is_found_in_a_later_part_of_a_command(fixes):
    files = {"package-lock.json": '{"node_modules/graceful-fs": {"version": "3.0.12"}}'}
    assert "Switch to Node 10" in fixes(("node-too-new", "primordials is not defined"), files)[0].step


def test_a_library_is_held_at_the_version_that_the_project_has_locked(fixes):
    files = {"Pipfile.lock": '{"jinja2": {"version": "==2.10"}}'}
    first = fixes(("python-library-too-new", "cannot import name 'escape' from 'jinja2'"), files)[0]
    assert first.command == "python3 -m pip install jinja2==2.10"


def test_the_pip_of_a_very_old_python_is_renewed_before_it_is_used(fixes):
    command = fixes(OLD_PYTHON, {".python-version": "3.6", "requirements.txt": "six"}, "python3.6")[0].command
    assert command.endswith("install --upgrade 'pip<22' && .venv/bin/python -m pip install -r requirements.txt")
