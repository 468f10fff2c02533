"""Whether a step makes sense in one project only, or anywhere on the machine."""

import re
from collections.abc import Callable

from slsm_reflect.compiling import lazy
from slsm_reflect.shell.calls import Call, calls_in
from slsm_reflect.shell.parsing import PLACEHOLDER

# They do what a project's own files say.
_TASK_RUNNERS = """
    make gmake just task rake rails gradle gradlew mvn mvnw ant sbt bazel ninja cmake meson tox nox invoke fab gulp
    grunt nx turbo lerna docker-compose vagrant tilt skaffold terraform tofu terragrunt alembic flask django-admin
    prisma mix direnv pre-commit autoreconf venv virtualenv
"""
_MANAGERS = "npm pnpm yarn bun deno pip pip3 uv poetry pipenv pdm hatch bundle composer cargo go dotnet"
# A package by its name is the same anywhere, and so are a manager's own cache and settings.
_OF_THE_MANAGER = lazy(
    r"""^(?:pip\ )? (?: (?:install|i|add|get|require|uninstall|remove) (?:\ -\S+)* \ [^-\s]
        | (?:cache|config|env|login|logout|self|store|tool|global|python\ install|nuget|--version)\b
        | clean\ -\w*cache )"""
)
_TAKE_FILES = "cd rm rmdir mkdir touch cp mv ln chmod chown tee source . sh bash node python python3 ruby php"
_MODE_FIRST = ("chmod", "chown")
_PATH = lazy(r"[\w.~/$@+-]*[./][\w./@+*-]*")
_OF_THIS_FOLDER = lazy(r"\$\{?PWD\b | \$\(pwd\)")
_RELATIVE = lazy(r"\.\.?/ | \.[a-z]{2}")
_MODULE = lazy(r"python[\d.]*+ \ -m\ (\w++)")
_MODULE_PATHS = ("{}", "{}.py", "src/{}")
_ELSEWHERE = ("/", "~", "$", "-")

IsThere = Callable[[str], bool]  # whether a path is one of the project's


def needs_project(command: str, is_there: IsThere) -> bool:
    """Whether it uses a project's scripts, tasks, files or environment."""
    command = PLACEHOLDER.sub("$_", command)
    if _OF_THIS_FOLDER.search(command) or any(map(_RELATIVE.match, _PATH.findall(command))):
        return True
    if any(is_there(path.format(name)) for name in _MODULE.findall(command) for path in _MODULE_PATHS):
        return True
    return names_file(command, is_there) or any(map(_acts_on_project, calls_in(command)))


def names_file(text: str, is_there: IsThere) -> bool:
    """A bare word does not count: `docker` is seldom the folder of that name."""
    paths = (re.sub(r"(?<=\w)\.$", "", path) for path in _PATH.findall(text))
    return any(re.search(r"[./]", path) and path != "/" and is_there(path) for path in paths)


def _acts_on_project(call: Call) -> bool:
    if call.program in _MANAGERS.split():
        return not _OF_THE_MANAGER.match(call.line) or not {"-r", "-e"}.isdisjoint(call.arguments)
    files = list(call.outputs)
    if call.program in _TAKE_FILES.split() and not {"-c", "-e"} & set(call.arguments[:1]):
        files += [word for word in call.arguments if word[:1] != "-"][call.program in _MODE_FIRST :]
    return call.program in _TASK_RUNNERS.split() or not all(file.startswith(_ELSEWHERE) for file in files)
