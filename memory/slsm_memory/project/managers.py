"""The version managers of this machine, and the commands with which each provides a release of a language."""

import os

from slsm_memory.project.files import names_in
from slsm_memory.project.machine import which
from slsm_memory.project.toolchains import LANGUAGES, release
from slsm_memory.project.versions import Version, spelled, version_in
from slsm_reflect.tuples import NamedTuple


class Way(NamedTuple):
    manager: str
    command: str  # for Python it makes the environment {venv}; for the others it switches this shell
    is_here: bool = True


OLDEST_OF_UV = (3, 8)
CONDAS = ("micromamba", "mamba", "conda")
_NODE_WITH_OPENSSL_3 = (17,)
_IN_CONDA = {"node": "nodejs", "java": "openjdk"}
# {v} is the version. The first of each language is the one to name when none is here.
_WAYS = {
    "python": {
        "uv": "uv venv --seed --python {v} {venv}",
        "pyenv": "pyenv install --skip-existing {v} && PYENV_VERSION={v} pyenv exec python -m venv {venv}",
        "mise": "mise exec python@{v} -- python -m venv {venv}",
        "asdf": 'asdf install python latest:{v} && ASDF_PYTHON_VERSION="$(asdf latest python {v})"'
        " asdf exec python -m venv {venv}",
        **{name: f"{name} create -y -c conda-forge -p ./{{venv}} python={{v}} pip" for name in CONDAS},
    },
    "node": {
        "nvm": "nvm install {v}",
        "fnm": "fnm use --install-if-missing {v}",
        "volta": "volta pin node@{v}",
        "n": "n {v}",
    },
    "ruby": {
        "rbenv": "rbenv install --skip-existing {full} && export RBENV_VERSION={full}",
        "rvm": "rvm install {v} && rvm use {v}",
    },
    "java": {"mise": 'mise install java@temurin-{v} && eval "$(mise env java@temurin-{v})"'},
    "go": {
        "go": 'go install golang.org/dl/go{full}@latest && "$(go env GOPATH)/bin/go{full}" download'
        ' && export PATH="$HOME/sdk/go{full}/bin:$PATH"'
    },
    "rust": {"rustup": "rustup toolchain install {v} && export RUSTUP_TOOLCHAIN={v}"},
}
_FOR_ANY = {
    "mise": 'mise install {language}@{v} && eval "$(mise env {language}@{v})"',
    "asdf": 'asdf install {plugin} latest:{v} && export ASDF_{PLUGIN}_VERSION="$(asdf latest {plugin} {v})"',
    **{
        name: f"{name} create -y -c conda-forge -p ~/.local/{{language}}-{{release}} {{package}}"
        ' && export PATH="$HOME/.local/{language}-{release}/bin:$PATH"'
        for name in CONDAS
    },
}
_LAST_RUBIES = "2.3.8 2.4.10 2.5.9 2.6.10 2.7.8 3.0.7 3.1.7"  # rbenv wants a whole version
_JDK_FOLDERS = ("/usr/lib/jvm", "~/.sdkman/candidates/java", "/Library/Java/JavaVirtualMachines")


def installed(language: str) -> dict[Version, Way]:
    """The Pythons and JDKs that need no download. Other languages' managers find theirs by themselves."""
    found = {}
    if language == "python":
        for version in sorted(map(version_in, filter(lambda name: name[0].isdigit(), names_in(_pyenv_versions())))):
            if version >= (3,) and which("pyenv"):
                found[version[:2]] = Way(
                    "pyenv", f"PYENV_VERSION={spelled(version)} pyenv exec python -m venv {{venv}}"
                )
        for version in LANGUAGES[language].releases[1:]:
            if which(f"python{spelled(version)}", skipping="/shims") and version not in found:
                found[version] = Way("", f"python{spelled(version)} -m venv {{venv}}")
    for folder in _JDK_FOLDERS if language == "java" else ():
        for name in names_in(os.path.expanduser(folder)):
            home = f"{folder}/{name}{'/Contents/Home' * folder.startswith('/Library')}"
            if name.replace("-", "").replace(".", "").isalnum() and os.path.exists(
                os.path.expanduser(f"{home}/bin/javac")
            ):
                found[release(language, name)] = Way(
                    "", f'export JAVA_HOME={home} && export PATH="$JAVA_HOME/bin:$PATH"'
                )
    return found


def python_up_to(newest: Version) -> str | None:
    """The newest installed Python of that major version that is no newer."""
    folder = _pyenv_versions()
    paths = {version_in(name)[:2]: f"{folder}/{name}/bin/python" for name in names_in(folder) if name[0].isdigit()}
    for version in LANGUAGES["python"].releases:
        if program := which(f"python{spelled(version)}", skipping="/shims"):
            paths[version] = str(program)
    return paths.get(max((each for each in paths if each <= newest and each[0] == newest[0]), default=()))


def way_to(language: str, version: Version, is_in_tool_versions: bool = False, looks: bool = True) -> Way:
    """Unless it `looks` at this machine, it names the commonest manager."""
    ways = _WAYS[language] | {name: way for name, way in _FOR_ANY.items() if name not in _WAYS[language]}
    if language == "java":
        del ways["asdf"]  # which names each build by its vendor
    if language == "python" and version < OLDEST_OF_UV:
        del ways["uv"]
    if language == "python" and version < (3,):
        ways = {name: ways[name] for name in CONDAS}  # Python 2 has no venv
    here = [name for name in ways if looks and _is_here(name)]
    if is_in_tool_versions:
        here.sort(key=lambda name: name not in ("mise", "asdf"))
    manager = (here or list(ways))[0]
    last = (each for each in _LAST_RUBIES.split() if language == "ruby" and each.startswith(f"{spelled(version)}."))
    plugin = LANGUAGES[language].plugin
    command = ways[manager].format(
        v=spelled(version),
        release=spelled(version[: LANGUAGES[language].parts]),
        full=next(last, spelled((*version, 1)[:3])),
        venv="{venv}",
        language=language,
        plugin=plugin,
        PLUGIN=plugin.upper(),
        package=_conda_package(language, version[: LANGUAGES[language].parts]),
    )
    return Way(manager, command, bool(here))


def _conda_package(language: str, version: Version) -> str:
    """conda-forge links old Nodes to OpenSSL 3, which lacks the hashes that they are wanted for."""
    package = f"{_IN_CONDA.get(language, language)}={spelled(version)}"
    return f"{package} openssl=1" if language == "node" and version < _NODE_WITH_OPENSSL_3 else package


def _pyenv_versions() -> str:
    return f"{os.environ.get('PYENV_ROOT') or os.path.expanduser('~/.pyenv')}/versions"


def _is_here(manager: str) -> bool:
    if manager == "nvm":  # a function of the shell
        return bool(os.environ.get("NVM_DIR") or which(manager)) or os.path.exists(os.path.expanduser("~/.nvm/nvm.sh"))
    return bool(which(manager))
