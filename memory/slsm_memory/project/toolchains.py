"""Which version of a language a project asks for or was written for, and which is on the PATH."""

import os
import re
from collections.abc import Iterator

from slsm_memory.project.dependencies import Dependencies
from slsm_memory.project.files import Project, names_in, text_of
from slsm_memory.project.machine import which
from slsm_memory.project.versions import Version, spelled, version_in
from slsm_reflect.tuples import NamedTuple


class Language(NamedTuple):
    name: str
    parts: int  # of a version that name a release: 3.12 has two, and Node's 20 one
    releases: tuple[Version, ...]  # the ones worth installing, oldest first
    plugin: str  # its name in asdf
    in_output: str  # a regex for the version that ran


LANGUAGES = {
    "python": Language(
        "Python", 2, ((2, 7), *((3, minor) for minor in range(6, 16))), "python",
        r"[/\\]python([23]\.\d+)[/\\]|cpython-(3\d+)|\bPython (3\.\d+)\.\d+,|linux-\w+-(3\.\d+)/"
        r"|: (3\.\d+)\.\d+ not in",
    ),
    "node": Language(
        "Node", 1, tuple((major,) for major in range(4, 30, 2)), "nodejs",
        r"""Node\.js v(\d+)|node -v v(\d+)|using node@(\d+)|node-gyp/(\d+)\.|/node/v(\d+)\.\d"""
        r"""|"node":"v(\d+)|node: 'v(\d+)|Got "(\d+)\.""",
    ),
    "ruby": Language(
        "Ruby", 2, (*((2, minor) for minor in range(3, 8)), *((3, minor) for minor in range(5)), (4, 0)), "ruby",
        r"/(?:ruby|gems)/(\d\.\d)\.\d/|Your Ruby version is (\d\.\d)",
    ),
    "java": Language("Java", 1, ((8,), (11,), (17,), (21,), (25,)), "java", r"Java version: (\d+)|jvm/java-(\d+)-"),
    "go": Language(
        "Go", 2, tuple((1, minor) for minor in range(11, 30)), "golang", r"running go (1\.\d+)|/go-(1\.\d+)/",
    ),
    "rust": Language(
        "Rust", 2, tuple((1, minor) for minor in range(31, 100)), "rust",
        r"active rustc version is (1\.\d+)|rustc (1\.\d+)\.\d+ is not supported",
    ),
}  # fmt: skip

_V = r"(\d[\d.]*)"
_RANGE = r"""["']([^"'\n]*\d[^"'\n]*)"""
_LINE = r"(?m)^[ \t]*"
# Where projects ask for a version, the most binding first: the file, and a regex for the version or range in it.
_ASKING = {
    "python": {
        ".python-version": rf"{_LINE}(?:c?python[-@]?)?{_V}",
        "runtime.txt": rf"python-{_V}",
        "Pipfile": rf"python_(?:full_)?version\s*=\s*{_RANGE}",
        "environment.yml": rf"-\s*python\s*=+\s*{_V}",
        "pyproject.toml": rf"{_LINE}(?:requires-)?python\s*=\s*{_RANGE}",
        "setup.cfg": r"python_requires\s*=[ \t]*(.+)",
        "setup.py": rf"python_requires\s*=\s*{_RANGE}",
    },
    "node": {
        ".nvmrc": rf"{_LINE}(?:v?{_V}|lts/([a-z]+))",
        ".node-version": rf"{_LINE}v?{_V}",
        "package.json": r'"(?:engines|volta)"\s*:\s*\{[^{}]*?"node"\s*:\s*"([^"]*\d[^"]*)',
    },
    "ruby": {".ruby-version": rf"{_LINE}(?:ruby-)?{_V}", "Gemfile": rf"{_LINE}ruby[ (]+{_RANGE}"},
    "java": {".java-version": rf"{_LINE}(?:[a-z]+\d*-)?{_V}", ".sdkmanrc": rf"{_LINE}java={_V}"},
    "go": {".go-version": rf"{_LINE}{_V}"},
    "rust": {
        "rust-toolchain.toml": rf"""channel\s*=\s*["']{_V}""",
        "rust-toolchain": rf"""(?m)(?:^\s*|channel\s*=\s*["']){_V}""",
    },
}
# Where they name the oldest that will do.
_AT_LEAST = {"go": {"go.mod": rf"{_LINE}go {_V}"}, "rust": {"Cargo.toml": rf"""rust-version\s*=\s*["']{_V}"""}}
# Where they show what they were built and tested with. The newest counts.
_CLASSIFIER = r"Python :: ([23]\.\d+)"
_TRIED = {
    "python": {
        **dict.fromkeys(("setup.py", "setup.cfg", "pyproject.toml"), _CLASSIFIER),
        ".travis.yml": r"""(?m)(?:^\s*-|python:)\s*["']?([23]\.\d+)""",
        "Dockerfile": r"FROM python:([23]\.\d+)",
    },
    "node": {".travis.yml": r"""(?m)^\s*-\s*["']?v?(\d\d?)(?:[."']|$)""", "Dockerfile": r"FROM node:(\d+)"},
    "ruby": {"Gemfile.lock": r"RUBY VERSION\s+ruby (\d\.\d)", ".travis.yml": r"""(?m)^\s*-\s*["']?([23]\.\d)"""},
    "java": {
        "pom.xml": r"<(?:java\.version|(?:maven\.compiler\.)?(?:source|release))>((?:1\.)?\d+)<",
        "build.gradle": r"""sourceCompatibility\s*=\s*["']?(?:JavaVersion\.VERSION_(?:1_)?)?((?:1\.)?\d+)""",
    },
}
_LONG_TERM_NODES = "argon boron carbon dubnium erbium fermium gallium hydrogen iron jod krypton"  # from 4, in twos
# For well-known packages: the first version of each that was out in the days of each release of the language.
_AGES = {
    "python": {
        "django": "0=3.6 1.11.17=3.7 2.2=3.8 3.1=3.9 3.2=3.10 4.1=3.11 4.2=",
        "flask": "0=3.6 1.0=3.7 1.1=3.8 2.0=3.9 2.1=3.10 2.3=",
        "numpy": "0=3.6 1.15=3.7 1.18=3.8 1.20=3.9 1.22=3.10 1.24=3.11 1.26=3.12 2.1=",
        "pandas": "0=3.6 0.24=3.7 1.0=3.8 1.2=3.9 1.4=3.10 1.5=3.11 2.2=",
        "scipy": "0=3.6 1.2=3.7 1.4=3.8 1.6=3.9 1.8=3.10 1.10=3.11 1.12=",
        "pytest": "0=3.6 3.7=3.7 5.0=3.8 6.1=3.9 7.0=3.10 7.2=3.11 7.4=",
        "requests": "0=3.6 2.19=3.7 2.23=3.8 2.25=3.9 2.27=3.10 2.28=3.11 2.31=",
        "sqlalchemy": "0=3.6 1.2=3.7 1.3=3.8 1.4=",
        "jinja2": "0=3.6 2.10=3.7 2.11=3.8 3.0=3.9 3.1=",
        "pillow": "0=3.6 5.2=3.7 7.0=3.8 8.0=3.9 9.0=3.10 9.3=3.11 10=",
        "pyyaml": "0=3.6 3.13=3.7 5.2=3.8 5.4=3.9 6=",
        "tensorflow": "0=3.6 1.13=3.7 2.2=3.8 2.5=3.9 2.8=3.10 2.12=3.11 2.16=",
        "torch": "0=3.6 1.0=3.7 1.4=3.8 1.8=3.9 1.11=3.10 2.0=3.11 2.2=",
        **dict.fromkeys(("certifi", "pytz"), "0=3.6 2019=3.7 2020=3.8 2021=3.9 2022=3.10 2023=3.11 2024="),
    },
    "node": {
        "node-sass": "0=8 4.9=10 4.12=12 4.14=14 6=16 8=18 9=20",
        "react-scripts": "0=10 3=12 4=14 5=",
        "webpack": "0=10 4=14 5=",
        "gulp": "0=10 4=",
        "@angular/core": "0=10 9=12 11=14 13=16 16=",
        "@vue/cli-service": "0=12 4=14 5=",
        "next": "0=12 10=14 12=",
        **dict.fromkeys(("babel", "babel-core"), "0=6 6=8 7="),
        "eslint": "0=6 4=8 5=10 6=12 7=14 8=",
        "grunt": "0=6 1=",
        "jest": "0=8 23=10 25=12 26=14 27=",
        "karma": "0=6 2=8 3=10 5=12 6=",
        "mocha": "0=6 4=8 6=10 7=12 8=14 9=",
        "rollup": "0=8 1=10 2=14 3=",
        "typescript": "0=6 2=8 3=10 4=14 5=",
    },
    "ruby": {"rails": "0=2.4 5=2.5 5.2=2.6 6=2.7 6.1=3.0 7=", "jekyll": "0=2.7 4.2="},
}


class Wish(NamedTuple):
    wanted: str  # a version or a range, as written
    file: str


def release(language: str, text: str) -> Version:
    version = version_in(text)
    return (version[1:] if language == "java" and version[:1] == (1,) else version)[: LANGUAGES[language].parts]


def asked_for(project: Project, language: str) -> Wish | None:
    wishes = list(_wishes(project, language))
    return next((wish for wish in wishes if wish.wanted[0].isdigit()), wishes[0] if wishes else None)


def written_for(project: Project, language: str, dependencies: Dependencies) -> Wish | None:
    """The release that its pins date from, or else the newest that it says it was tried with."""
    ages = []
    for name, periods in _AGES.get(language, {}).items():
        listed = dependencies.get(name) if language == "node" else None  # its lock files hold everybody's tools
        pin = dependencies.pin(name) if listed or language != "node" else None
        if pin and (version := pin.version or (listed and listed.wanted[:1] in "^~" and version_in(listed.wanted))):
            steps = [period.split("=") for period in periods.split()]
            age = [then for first, then in steps if version_in(first) <= version][-1]
            ages += [(version_in(age), pin.file)] if age else []
    if ages:
        median, file = sorted(ages)[(len(ages) - 1) // 2]
        return Wish(spelled(median), file)
    for file, regex in _TRIED.get(language, {}).items():
        if (text := project.text(file)) and (found := re.findall(regex, text)):
            return Wish(spelled(max(release(language, each) for each in found)), file)
    if language == "node" and '"lockfileVersion": 1' in project.text("package-lock.json", 500):
        return Wish("14", "package-lock.json")  # the last to come with npm 6
    return None


def on_path(language: str) -> Version:
    """From the files around its program. Behind a version manager's shim, it is unknown."""
    program = which({"python": "python3", "rust": "rustc"}.get(language, language))
    real = os.path.realpath(program) if program else ""
    home = os.path.dirname(os.path.dirname(real))
    if not program or "/shims/" in real:
        return ()
    file, regex = {
        "node": ("include/node/node_version.h", r"NODE_MAJOR_VERSION (\d+)"),
        "java": ("release", r'JAVA_VERSION="([\d.]+)'),
        "go": ("VERSION", r"go([\d.]+)"),
    }.get(language, ("", ""))
    if language == "java" and os.environ.get("JAVA_HOME"):
        home = os.environ["JAVA_HOME"]
    if file:
        return release(language, "".join(re.findall(regex, text_of(f"{home}/{file}"))[:1]))
    libraries = [name for name in names_in(f"{home}/lib/ruby") if name[0].isdigit()] if language == "ruby" else []
    version = release(language, "".join(libraries[-1:]) or os.path.basename(real))
    return version if len(version) == LANGUAGES[language].parts else ()


def _wishes(project: Project, language: str) -> Iterator[Wish]:
    names = f"(?:{language}|{LANGUAGES[language].plugin})"
    managers = {
        ".tool-versions": rf"{_LINE}{names}[ \t]+(?:[a-z]+-)?v?{_V}",
        **dict.fromkeys(("mise.toml", ".mise.toml"), rf"""{_LINE}{names}\s*=\s*\[?["'](?:[a-z]+-)?{_V}"""),
    }
    own, *others = _ASKING[language].items()
    least = _AT_LEAST.get(language, {})
    for file, regex in (own, *managers.items(), *others, *least.items()):
        if (text := project.text(file)) and (found := re.search(regex, text)):
            wanted = found[found.lastindex or 0].strip()
            if wanted in _LONG_TERM_NODES.split():
                wanted = str(4 + 2 * _LONG_TERM_NODES.split().index(wanted))
            if version_in(wanted):
                wanted = spelled(version_in(wanted)[1:]) if language == "java" and wanted[:2] == "1." else wanted
                yield Wish(f">={wanted}" if file in least else wanted, file)
