"""What the project and the command of a failure say about its fix: which facts hold, and which values they add."""

import os
import re
from collections.abc import Callable, Collection
from functools import cached_property
from pathlib import Path

from slsm_memory.patterns import Fix, Pattern
from slsm_memory.project.dependencies import Dependencies, Dependency, normal
from slsm_memory.project.files import Project, names_in
from slsm_memory.project.git import Git
from slsm_memory.project.machine import indexed_provider, package_name
from slsm_memory.project.versions import allows, spelled
from slsm_memory.starters.values import Filling, nearly, python_files
from slsm_memory.starters.wording import TOOLS, Wording

_MAX_SCRIPTS = 20
_GYP_FOR_PYTHON_3 = 6
# Projects call their own modules this. A package of such a name is a stranger's.
_USUAL_OWN_MODULES = (
    "api", "app", "backend", "common", "components", "config", "constants", "core", "database", "helpers", "lib",
    "main", "models", "routes", "schemas", "scripts", "services", "settings", "src", "tests", "util", "utils", "views",
)  # fmt: skip
# Names of files, folders and lists that say nothing of their own, and so may be repeated to an agent.
_USUAL_WORDS = {
    "", "all", "base", "ci", "common", "dev", "development", "docs", "ext", "inc", "include", "lib", "lint", "local",
    "prod", "production", "python", "requirements", "src", "test", "testing", "tests", "txt",
}  # fmt: skip
_SUFFIXES = {
    "module": (".py",), "node_module": (".js", ".mjs", ".cjs", ".ts", ".jsx", ".tsx", ".vue"), "gem": (".rb",),
    "crate": (".rs",), "header": ("",), "shared_object": ("",),
}  # fmt: skip
_LANGUAGE_OF = {"module": "python", "pytest_feature": "python", "node_module": "node", "gem": "ruby", "crate": "rust"}
_FILES = {
    "django": "manage.py", "alembic": "alembic.ini", "prisma": "prisma/schema.prisma", "rails": "bin/rails",
    "gradle": "gradlew", "env_example": ".env.example", "gemfile": "Gemfile", "package_json": "package.json",
    "node_modules": "node_modules", "autogen": "autogen.sh", "autoconf": "configure.ac configure.in",
    "configure": "configure", "cmake": "CMakeLists.txt", "meson": "meson.build",
    "eslintrc": ".eslintrc .eslintrc.js .eslintrc.cjs .eslintrc.json .eslintrc.yml",
    "compose": "compose.yaml compose.yml docker-compose.yml docker-compose.yaml",
}  # fmt: skip
_DISTRIBUTIONS = ("{}", "{}-headless", "python-{}", "py{}", "django-{}")  # other names that a module is listed under
_FOUND = ("declared", "local", "in_venv", "in_node_modules", "folder", "outsider")  # it is accounted for
_OFF_THE_PATH = ("~/.local/bin", "~/.cargo/bin", "~/go/bin", "/usr/local/go/bin", "~/.bun/bin", "/usr/sbin")


class Workspace:
    def __init__(self, folder: Path | None, command: str, output: str) -> None:
        self.project, self.output = Project(folder), output
        self.wording = Wording(self.project, command, output)
        self._dependencies: dict[str, Dependencies] = {}
        self._missing: Dependency | None = None

    def dependencies(self, language: str) -> Dependencies:
        return self._dependencies.setdefault(language, Dependencies(self.project, language))

    @property
    def main_list(self) -> Dependency | None:
        """A Python dependency from the list that is to be installed."""
        listed = self.dependencies("python")
        usable = (each for each in listed if each.path.name != "Pipfile" or "pipenv" in self.wording.tools)
        return self._missing or next(usable, None)

    def facts(self, asked: Collection[str]) -> set[str]:
        """Those of `asked` that hold. No other is worked out."""
        holds = {fact for fact in asked if fact in _FILES and any(map(self.project.find, _FILES[fact].split()))}
        holds |= {fact for fact in asked if fact in _TESTS and _TESTS[fact](self)}
        return holds | {fact for fact in asked if fact in TOOLS and fact in self.wording.tools}

    def completed(self, values: dict[str, Filling], pattern: Pattern) -> dict[str, Filling]:
        """The error's values, with those that the project adds to them."""
        commands = " ".join(fix.command or "" for fix in pattern.variants or pattern.fixes)
        if "<remote>" in commands:
            values = values | self._remote(values.get("remote"))
        if "entry" in values:
            values = values | self._as_module(values["entry"].text)
        if "program" in values:
            values = self._of_program(values["program"]) | values
        if "of_system" in values:
            package = values.pop("package")
            if name := package_name(package.text, self.wording.manager):
                values["package"] = package._replace(text=name)
        for kind in (kind for kind in _SUFFIXES | _LANGUAGE_OF if kind in values):
            values = values | self._of_missing(kind, values)
        if "<app_module>" in commands or "<settings_module>" in commands:
            values = self._entry_points() | values
        if "hold" in values:
            values = values | self._as_pinned(values["hold"])
        if "needs_python" in values and "gyp_version" in values and self.project.folder:
            values = values | _python_for_gyp(int(values["gyp_version"].text))
        if not values.keys().isdisjoint(_FOUND):
            values["found"] = Filling("")
        return values

    def _remote(self, named: Filling | None) -> dict[str, Filling]:
        remotes = self.git.remotes()
        if named:
            return {"remote": named._replace(is_free_text=named.text not in (*remotes, "origin"))}
        return {"remote": Filling(next(iter(remotes), "origin"), False)}

    def _as_pinned(self, hold: Filling) -> dict[str, Filling]:
        """A Python library that is to be held back goes to the project's own pin, if that is low enough."""
        name, bounded, bound = hold.text.partition("<")
        pin = self.dependencies("python").pin(name) if bounded else None
        if pin and pin.version and allows(f"<{bound}", pin.version):
            return {"hold": hold._replace(text=f"{name}=={spelled(pin.version)}")}
        return {"against_pin": hold} if pin else {}

    def _of_program(self, program: Filling) -> dict[str, Filling]:
        """Where it is, if it is only off the PATH, and whether the project or the system's index knows it."""
        name, environment = program.text, self.wording.environment
        if not self.project.folder:
            return {}
        if environment and os.path.exists(environment.path / "bin" / name):
            return {"in_venv": program}
        if self.project.find(f"node_modules/.bin/{name}"):
            return {"in_node_modules": program}
        if dependency := self.dependencies("python").get(name):
            self._missing = dependency
            return {"declared": program}
        for folder in map(os.path.expanduser, _OFF_THE_PATH):
            if folder not in os.get_exec_path() and os.path.isfile(f"{folder}/{name}"):
                return {"folder": Filling(folder, False)}
        package = self.wording.manager == "apt" and indexed_provider(name)
        return {"package": Filling(package, False, name)} if package else {}

    def _of_missing(self, kind: str, values: dict[str, Filling]) -> dict[str, Filling]:
        """What was not found may be `in_venv`, `declared`, `local` under some `root`, or the `typo` of a file."""
        name, language = values[kind].text, _LANGUAGE_OF.get(kind)
        name = name.split(".")[0] if kind == "module" else name
        environment = self.wording.environment
        if kind == "module" and environment and environment.has_module(name):
            if outsider := self.wording.outsider:
                self._missing = self.dependencies("python").get(outsider)
                return {"outsider": Filling(outsider, False)} | ({"declared": values[kind]} if self._missing else {})
            if self.wording.bypasses_environment:
                return {"in_venv": values[kind]}
        if language and "package" in values:
            listed, package = self.dependencies(language), normal(values["package"].text.partition("[")[0])
            spellings = (normal(name), *(form.format(package.removesuffix("-binary")) for form in _DISTRIBUTIONS))
            if dependency := next(filter(None, map(listed.get, (package, *spellings))), None):
                self._missing = dependency if language == "python" else None
                return {"declared": values["package"]}
        root = self._root_of(name, kind, is_well_known="well_known" in values) if kind in _SUFFIXES else None
        if root is not None:
            return {"local": Filling(name)} | ({"root": Filling(root, not is_usual(root))} if root else {})
        if "well_known" in values or kind not in ("module", "node_module"):
            return {}
        if name.split("/")[0].lower() in _USUAL_OWN_MODULES:
            return {"local": Filling(name)}
        stems = (path.rpartition("/")[2].partition(".") for path in self._sources)
        own = [stem.lower() for stem, dot, suffix in stems if dot + suffix in ("", *_SUFFIXES[kind])]
        meant = nearly(name, [*own, *_USUAL_OWN_MODULES])
        return {"typo": Filling(meant)} if meant else {}

    def _root_of(self, name: str, kind: str, is_well_known: bool) -> str | None:
        """The folder from which the project's own file of that name could be imported."""
        first = name if kind in ("header", "gem") or name.startswith("@") else name.split("/")[0]
        endings = tuple(f"/{first}{suffix}" for suffix in (*_SUFFIXES[kind], *([""] * (kind not in ("header", "gem")))))
        for path in (path for path in self._sources if f"/{path}".endswith(endings)):
            root, here = path[: path.rindex(first)].rstrip("/"), f"{self.project.folder}/{path}"
            inside = names_in(here)
            is_code = os.path.isfile(here) or any(each.endswith(_SUFFIXES[kind]) for each in inside)
            is_plain = root in ("", "src", "lib", "include") and (not inside or "__init__.py" in inside)
            is_part = kind == "module" and root and os.path.exists(f"{self.project.folder}/{root}/__init__.py")
            if is_code and (is_plain or not is_well_known) and not (is_part and root != "src"):
                return root
        return None

    def _as_module(self, file: str) -> dict[str, Filling]:
        """The `dotted` name by which Python would run a file of a package, and the `root` that it starts from."""
        path = Path(self.project.folder or "", file)
        root = path.parent.parent
        while self.project.folder and root != root.parent and os.path.exists(root / "__init__.py"):
            root = root.parent
        if self.project.folder and (self.project.folder / "src") in root.parents:
            root = self.project.folder / "src"
        dotted = {"dotted": Filling(".".join(path.with_suffix("").relative_to(root).parts))}
        is_below = self.project.folder in root.parents
        return dotted | ({"root": Filling(name := self.project.relative(root), not is_usual(name))} if is_below else {})

    def _entry_points(self) -> dict[str, Filling]:
        """Django's settings module, which manage.py names, and the one file here that makes a Flask application."""
        settings = re.findall(r"""DJANGO_SETTINGS_MODULE\W+([\w.]+)""", self.project.text("manage.py"))
        scripts = [path for path in self._sources if path.endswith(".py") and "/" not in path][:_MAX_SCRIPTS]
        apps = [path for path in scripts if re.search(r"(?m)^app = (Flask|create_app)\(", self.project.text(path))]
        found = {"settings_module": settings[:1], "app_module": apps if len(apps) == 1 else []}
        return {name: Filling(texts[0]) for name, texts in found.items() if texts}

    def names_of_list(self, fixes: tuple[Fix, ...]) -> dict[str, Filling]:
        """The values for a command that installs the project's dependencies."""
        is_needed = any(name in (fix.command or "") for fix in fixes for name in ("<requirement", "<extra>", "<group>"))
        if not is_needed or not (listed := self.main_list):
            return {}
        file = self.project.relative(listed.path)
        names = {"extra": listed.extra, "group": listed.group, "requirement": listed.name + listed.wanted}
        return {name: Filling(text, not is_usual(text)) for name, text in names.items() if text} | {
            "requirements": Filling(str(listed.path) if file.startswith("..") else file, not is_usual(file))
        }

    @cached_property
    def git(self) -> Git:
        return Git(self.project)

    @cached_property
    def _sources(self) -> list[str]:
        return list(self.project.sources())

    def _has_drifted(self) -> bool:
        """Whether the environment holds another version of some package than the project pins."""
        installed = self.wording.environment.installed() if self.wording.environment else {}
        listed = self.dependencies("python") if installed else ()
        return any(each.exact and not allows(each.wanted, installed.get(normal(each.name), ())) for each in listed)

    def _is_not_set_up(self) -> bool:
        """Whether the project's environment lacks most of its main list."""
        if not self.wording.environment or not (main := self.main_list):
            return False
        installed, listed = self.wording.environment.installed(), self.dependencies("python")
        names = [normal(each.name) for each in listed if (each.path, each.extra, each.group) == (main.path, "", "")]
        return 2 * sum(name in installed for name in names) < len(names)

    def _ran_elsewhere(self) -> bool:
        """Whether the trace is of a project that is not here to be read."""
        files = [file for file in python_files(self.output) if file.startswith("/")]
        return bool(self.project.folder and files) and not any(map(os.path.exists, files)) and not self.main_list


_TESTS: dict[str, Callable[[Workspace], object]] = {
    "venv": lambda here: here.wording.environment,
    "building": lambda here: "/pip-build-env-" in here.output,
    "manifest": lambda here: here.main_list,
    "pip_list": lambda here: here.main_list and here.wording.tools.isdisjoint(("uv", "poetry", "pipenv")),
    "drifted": Workspace._has_drifted,
    "not_set_up": Workspace._is_not_set_up,
    "elsewhere": Workspace._ran_elsewhere,
    "shallow": lambda here: here.git.is_shallow(),
    "empty_submodule": lambda here: here.git.has_empty_submodule(),
    "rebase": lambda here: "rebase" in here.git.under_way(),
    "cherry_pick": lambda here: "cherry_pick" in here.git.under_way(),
    "revert": lambda here: "revert" in here.git.under_way(),
}
FACTS = {*_FILES, *_TESTS, *TOOLS, *_FOUND, "found", "root", "typo", "app_module", "gyp_python", "against_pin"}


def _python_for_gyp(version: int) -> dict[str, Filling]:
    from slsm_memory.project.managers import python_up_to

    python = python_up_to((2, 7) if version < _GYP_FOR_PYTHON_3 else (3, 10))
    return {"gyp_python": Filling(python, False)} if python else {}


def is_usual(name: str) -> bool:
    return _USUAL_WORDS.issuperset(re.split("[-_./]", name))
