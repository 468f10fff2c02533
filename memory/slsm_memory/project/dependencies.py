"""The packages that a project lists, and the versions that it pins or locks."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from pathlib import Path

from slsm_memory.project.files import Project, names_in, text_of
from slsm_memory.project.versions import Version, version_in
from slsm_reflect.compiling import lazy
from slsm_reflect.tuples import NamedTuple

MAX_LOCK_CHARS = 2_000_000
_MAX_REQUIREMENT_FILES = 12

_REQUIREMENT = lazy(r"\s* ([A-Za-z0-9][\w.-]*) \s* (?:\[[^\]]*\])? \s* \(? ((?:[<>=!~][^;\#\\)]*)?) (?:[;\#\\@)]|$)")
_INCLUDE = lazy(r"^ [ \t]* (?:-r|--requirement) [ \t=]* (\S+)", re.MULTILINE)
_IN_SETUP = lazy(
    r"""(?:install_requires|\brequire(?:s|ments)) \s*=\s* [\[(] ((?: "[^"\n]*" | '[^'\n]*' | \#.* | [\s,] )*+)""", re.I
)
_IN_SETUP_CFG = lazy(r"^install_requires \s* = ((?: .* \n [ \t]+ )* .*)", re.MULTILINE)
_GEM = lazy(r"""^ \s* (?: gem | \w+\.add_\w*dependency ) [\s(]+ ['"]([\w.-]+)['"] (?: \s*,\s* ['"]([^'"]+) )?""", re.M)
_MANIFESTS = {
    "python": ("pyproject.toml", "setup.py", "setup.cfg", "Pipfile"),
    "node": ("package.json",),
    "ruby": ("Gemfile",),
    "rust": ("Cargo.toml",),
}
# How each lock file says that the package NAME has a version.
_IN_TOML = r'\nname = "NAME"\s+version = "([^"]+)'
_LOCKS = {
    "python": {
        "uv.lock": _IN_TOML,
        "poetry.lock": _IN_TOML,
        "pdm.lock": _IN_TOML,
        "Pipfile.lock": r'"NAME": ?\{[^{}]*?"version": ?"==([^"]+)',
    },
    "node": {
        "package-lock.json": r'"(?:node_modules/)?NAME": ?\{\s*"version": ?"([^"]+)',
        "yarn.lock": r'\n"?NAME@[^\n]*\n +version:? "?([^"\s]+)',
        "pnpm-lock.yaml": r"\n  ['/]?NAME[@/](\d[\w.-]*)",
    },
    "ruby": {"Gemfile.lock": r"\n    NAME \(([^)]+)"},
    "rust": {"Cargo.lock": _IN_TOML},
    "go": {"go.mod": r"\sNAME v(\S+)"},
}
_PINS = {"requirements.txt": r"(?m)^NAME(?:\[[^\]\n]*\])? *== *([\w.+!-]+)"}
LOCK_FILES = {
    file: language for language, files in (_LOCKS | {"python": _LOCKS["python"] | _PINS}).items() for file in files
}


class Dependency(NamedTuple):
    name: str
    wanted: str  # its range of versions as written, or empty
    path: Path  # the manifest to install from; for an included requirements file, the one that includes it
    extra: str = ""
    group: str = ""

    @property
    def exact(self) -> Version:
        found = re.fullmatch(r"(?:===?|=)?\s*(\d[\w.+-]*)", self.wanted)
        return version_in(found[1]) if found else ()


class Pin(NamedTuple):
    version: Version  # empty for an upper bound
    file: str


class Dependencies:
    """Of one language: python, node, ruby, rust or go. A manifest is parsed only if its text has what is asked for."""

    def __init__(self, project: Project, language: str) -> None:
        self._project, self._language = project, language
        self._parsed: dict[Path, list[Dependency]] = {}

    def __iter__(self) -> Iterator[Dependency]:
        """The main list comes before extras and lists for development."""
        return (each for path in self._manifests for each in self._listed_in(path))

    def get(self, name: str) -> Dependency | None:
        """Where it is first listed, with the exact version if any list has one."""
        name = normal(name)
        paths = (path for path, text in self._normal_texts.items() if name in text)
        found = [each for path in paths for each in self._listed_in(path) if normal(each.name) == name]
        return found[0]._replace(wanted=max(found, key=lambda each: bool(each.exact)).wanted) if found else None

    def pin(self, name: str) -> Pin | None:
        """What holds the package back: an exact version, a lock file or an upper bound."""
        listed = self.get(name)
        if listed and listed.exact:
            return Pin(listed.exact, listed.path.name)
        for file, text in self._locks.items():
            for spelling in dict.fromkeys((name, normal(name))):
                entry = _LOCKS[self._language][file].replace("NAME", re.escape(spelling))
                if spelling in text and (found := re.search(entry, text)):
                    return Pin(version_in(found[1]), file)
        return Pin((), listed.path.name) if listed and re.search(r"[<~^*]|==", listed.wanted) else None

    def _listed_in(self, path: Path) -> list[Dependency]:
        if path not in self._parsed:
            reader = _READERS.get(path.name, _of_requirements)
            self._parsed[path] = list(reader(self._project, path, self._manifests[path]))
        return self._parsed[path]

    @cached_property
    def _manifests(self) -> dict[Path, str]:
        listed = requirement_files(self._project) if self._language == "python" else []
        found = filter(None, map(self._project.find, _MANIFESTS.get(self._language, ())))
        texts = {path: _with_included(path) for path in listed} | {path: text_of(path) for path in found}
        for gemfile in (path for path in texts if path.name == "Gemfile"):
            specs = (name for name in names_in(gemfile.parent) if name.endswith(".gemspec"))
            texts[gemfile] += "".join(f"\n{text_of(gemfile.with_name(name))}" for name in specs)
        return texts

    @cached_property
    def _normal_texts(self) -> dict[Path, str]:
        return {path: normal(text) for path, text in self._manifests.items()}

    @cached_property
    def _locks(self) -> dict[str, str]:
        return {file: self._project.text(file, MAX_LOCK_CHARS) for file in _LOCKS.get(self._language, ())}


def normal(name: str) -> str:
    return name.lower().replace("_", "-").replace(".", "-")


def locked_versions(file: str, text: str) -> dict[str, str]:
    """All that one of `LOCK_FILES` holds, by name. Of a package that it has twice, the first."""
    language = LOCK_FILES[file]
    entry = (_LOCKS[language] | _PINS)[file].replace("NAME", r"([@\w][\w./-]{0,200}?)")
    found = reversed(re.findall(entry, "\n" + text.replace("\r\n", "\n")))
    return {normal(name) if language == "python" else name: version for name, version in found}


def requirement_files(project: Project) -> list[Path]:
    """Those of the nearest folder that has any, the main one first."""
    for folder in project.folders:
        names = [name for name in names_in(folder) if "requirements" in name and name.endswith(".txt")]
        names += [f"requirements/{name}" for name in names_in(folder / "requirements") if name.endswith(".txt")]
        if names:
            names.sort(key=lambda name: (name != "requirements.txt", "dev" not in name and "local" not in name))
            return [folder / name for name in names[:_MAX_REQUIREMENT_FILES]]
    return []


def _with_included(path: Path) -> str:
    paths, texts = [path], list[str]()
    while len(texts) < min(len(paths), _MAX_REQUIREMENT_FILES):
        current = paths[len(texts)]
        texts.append(text_of(current))
        included = (Path(os.path.normpath(current.parent / name)) for name in _INCLUDE.findall(texts[-1]))
        paths += [each for each in included if each not in paths]
    return "\n".join(texts)


def _requirements(lines: object, path: Path) -> Iterator[Dependency]:
    for line in lines if isinstance(lines, list) else ():
        if isinstance(line, str) and line[:1] not in "#-" and (found := _REQUIREMENT.match(line[:300])):
            yield Dependency(found[1], found[2].strip(), path)


def _tables(project: Project, path: Path, *places: tuple[str, ...]) -> Iterator[Dependency]:
    """From tables of names, each with its range or a table that has it."""
    for package, wanted in (pair for keys in places for pair in project.table(path.name, *keys).items()):
        wanted = wanted.get("version") if isinstance(wanted, dict) else wanted
        yield Dependency(package, wanted.strip() if isinstance(wanted, str) and wanted != "*" else "", path)


def _of_requirements(_: Project, path: Path, text: str) -> Iterator[Dependency]:
    return _requirements(text.splitlines(), path)


def _of_pyproject(project: Project, path: Path, _: str) -> Iterator[Dependency]:
    yield from _requirements(project.value(path.name, "project", "dependencies"), path)
    for extra, lines in project.table(path.name, "project", "optional-dependencies").items():
        yield from (each._replace(extra=extra) for each in _requirements(lines, path))
    for group, lines in project.table(path.name, "dependency-groups").items():
        yield from (each._replace(group=group) for each in _requirements(lines, path))
    groups = (("group", group, "dependencies") for group in project.table(path.name, "tool", "poetry", "group"))
    for keys in (("dependencies",), ("dev-dependencies",), *groups):
        yield from _tables(project, path, ("tool", "poetry", *keys))


def _of_setup_py(_: Project, path: Path, text: str) -> Iterator[Dependency]:
    for listing in _IN_SETUP.findall(text):
        yield from _requirements(re.findall(r"""['"]([^'"\n]+)['"]""", listing), path)


def _of_cargo(project: Project, path: Path, _: str) -> Iterator[Dependency]:
    """To Cargo, a bare version is a range."""
    places = ("dependencies",), ("dev-dependencies",), ("build-dependencies",), ("workspace", "dependencies")
    for each in _tables(project, path, *places):
        yield each._replace(wanted=f"^{each.wanted}") if each.wanted[:1].isdigit() else each


_READERS: dict[str, Callable[[Project, Path, str], Iterable[Dependency]]] = {
    "pyproject.toml": _of_pyproject,
    "Pipfile": lambda project, path, _: _tables(project, path, ("packages",), ("dev-packages",)),
    "setup.py": _of_setup_py,
    "setup.cfg": lambda _, path, text: _requirements("".join(_IN_SETUP_CFG.findall(text)).splitlines(), path),
    "package.json": lambda project, path, _: _tables(
        project, path, ("dependencies",), ("devDependencies",), ("optionalDependencies",)
    ),
    "Gemfile": lambda _, path, text: (Dependency(name, wanted, path) for name, wanted in _GEM.findall(text)),
    "Cargo.toml": _of_cargo,
}
