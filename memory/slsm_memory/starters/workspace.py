"""What the folder and the command of a failure say about its fix: which tools the project uses, and what it has."""

import os
import re
from contextlib import suppress
from functools import cached_property
from itertools import islice
from pathlib import Path

from slsm_memory.repo import find_repo
from slsm_memory.starters.values import Filling, nearly

_MAX_NEIGHBOURS = 2_000
_MAX_MANIFEST_BYTES = 200_000
# Projects call their own modules this. A package of such a name is a stranger's.
_USUAL_OWN_MODULES = (
    "api", "app", "backend", "common", "config", "constants", "core", "database", "helpers", "lib", "main", "models",
    "routes", "schemas", "scripts", "services", "settings", "src", "tests", "util", "utils", "views",
)  # fmt: skip

# For each package manager: the files that it leaves in a project, and its marks in output.
_Tools = dict[str, tuple[tuple[str, ...], str]]
_NODE_TOOLS: _Tools = {
    "pnpm": (("pnpm-lock.yaml", "pnpm-workspace.yaml"), r"ERR_PNPM_|\bELIFECYCLE\W+Command|node_modules/\.pnpm/"),
    "yarn": (("yarn.lock",), r"^yarn \w+ v\d|\bYN\d{4}:|yarnpkg\.com|but yarn was run"),
    "bun": (("bun.lock", "bun.lockb"), r"^bun \w* ?v\d"),
    "npm": (("package-lock.json",), r"^npm (error|ERR!)"),
}
_PYTHON_TOOLS: _Tools = {
    "uv": (("uv.lock",), r"`uv[ .]\w+`"),
    "poetry": (("poetry.lock",), r"poetry\.lock|/pypoetry/virtualenvs/"),
    "pipenv": (("Pipfile",), r"Pipfile\.lock"),
}
_FILES = {
    "requirements": "requirements.txt", "venv": ".venv/bin/python", "django": "manage.py", "alembic": "alembic.ini",
    "prisma": "prisma/schema.prisma", "rails": "bin/rails", "gradle": "gradlew", "env_example": ".env.example",
    "rebase": ".git/rebase-merge", "cherry_pick": ".git/CHERRY_PICK_HEAD", "revert": ".git/REVERT_HEAD",
}  # fmt: skip

# Starters are written for npm and pip. These are the same commands for the other tools.
_ADD = r"npm install(?= (--save-dev )?(@types/)?<)"
_INSTALL, _FROZEN, _EXEC = r"npm install(?=$| &&)", r"npm ci\b", r"npx(?= \w)"
_PIP_ADD, _PIP_UPGRADE = r"python3 -m pip install(?= [<'\w])", r"python3 -m pip install --upgrade (\S+)"
_PIP_PROJECT, _PIP_ASK = r"python3 -m pip install (-e \.|-r requirements\.txt)", r"python3 -m pip(?= (show|list|check))"
_PYTHON = r"python3(?= (?!-m (pip|venv|ensurepip)))"
_WORDINGS = {
    "pnpm": {
        _ADD: "pnpm add", _INSTALL: "pnpm install", _FROZEN: "pnpm install --frozen-lockfile", _EXEC: "pnpm exec",
        r"npm (ls|explain)\b": "pnpm why", r"npm (run|rebuild)\b": r"pnpm \1",
    },
    "yarn": {
        r"npm install --save-dev": "yarn add --dev", _ADD: "yarn add", _INSTALL: "yarn install",
        _FROZEN: "yarn install --frozen-lockfile", _EXEC: "yarn run", r"npm (ls|explain)\b": "yarn why",
        r"npm run\b": "yarn run",
    },
    "bun": {
        r"npm install --save-dev": "bun add --dev", _ADD: "bun add", _INSTALL: "bun install",
        _FROZEN: "bun install --frozen-lockfile", _EXEC: "bunx", r"npm (ls|explain)\b": "bun why",
        r"npm run\b": "bun run",
    },
    "uv": {
        _PIP_UPGRADE: r"uv sync --upgrade-package \1", _PIP_ADD: "uv add", _PIP_PROJECT: "uv sync",
        _PIP_ASK: "uv pip", _PYTHON: "uv run python",
    },
    "uv_pip": {r"python3 -m pip(?= (install|show|list|check))": "uv pip"},
    "poetry": {
        _PIP_UPGRADE: r"poetry update \1", _PIP_ADD: "poetry add", _PIP_PROJECT: "poetry install",
        r"python3(?= (?!-m venv))": "poetry run python",
    },
    "pipenv": {
        _PIP_UPGRADE: r"pipenv update \1", _PIP_ADD: "pipenv install", _PIP_PROJECT: "pipenv install --dev",
        r"python3(?= (?!-m venv))": "pipenv run python",
    },
}  # fmt: skip
FACTS = {*_FILES, *_WORDINGS, "npm", "compose", "declared", "local", "typo"}
_STARTS_COMMAND = r"(?:^|(?<=; )|(?<=&& ))"


class Workspace:
    def __init__(self, folder: Path | None, command: str, output: str) -> None:
        self._folder, self._command, self._output = folder, command, output

    def facts(self) -> set[str]:
        facts = {fact for fact, name in _FILES.items() if self._find(name)} | self._tools
        if any(
            self._find(name) for name in ("compose.yaml", "compose.yml", "docker-compose.yml", "docker-compose.yaml")
        ):
            facts.add("compose")
        return facts

    def values_beside(self, values: dict[str, Filling]) -> dict[str, Filling]:
        """For a module that was not found: `declared` by the project, or `local` to it, or the `typo` of a file."""
        module = values.get("module") or values.get("node_module")
        if not module or "package" not in values:
            return {}
        name, package = module.text.split(".")[0], values["package"]
        neighbours = {name: name for name in _USUAL_OWN_MODULES} | self._neighbours()
        if "module" in values and name.lower() in neighbours:
            return {"local": Filling(name)}
        if self._declares(package.text):
            return {"declared": package}
        if "well_known" in values:
            return {}
        meant = nearly(name, neighbours)
        return {"typo": Filling(neighbours[meant])} if meant else {}

    def in_its_words(self, command: str) -> str:
        """The command with the project's package manager and interpreter."""
        if "npm " in command or "npx " in command or "python3 " in command:
            for tool in sorted(self._tools):
                for written, meant in _WORDINGS.get(tool, {}).items():
                    command = re.sub(_STARTS_COMMAND + written, meant, command)
            command = re.sub(_STARTS_COMMAND + "python3(?= (?!-m venv))", self._python(), command)
        if self._command and os.geteuid() == 0:  # as in a container, which seldom has sudo
            command = re.sub(_STARTS_COMMAND + "sudo (?!-)", "", command)
        return command

    @cached_property
    def _tools(self) -> set[str]:
        node, python = self._tool(_NODE_TOOLS), self._tool(_PYTHON_TOOLS)
        if (python == "uv" and not self._find("pyproject.toml")) or (
            not python and re.search(r"^uv = ", self._read(".venv/pyvenv.cfg"), re.MULTILINE)
        ):
            python = "uv_pip" if self._folder else python
        return {node, python} - {""}

    @cached_property
    def _programs(self) -> list[str]:
        """Those that the command runs, as they were typed."""
        if not self._command:
            return []
        from slsm_reflect.shell.parsing import parse
        from slsm_reflect.shell.programs import settings_before

        stages = (stage.words for pipeline in parse(self._command).pipelines for stage in pipeline.stages)
        return [program for words in stages for program in words[len(settings_before(words)) :][:1]]

    def _tool(self, tools: _Tools) -> str:
        """The project's files decide. The command and the output choose among them, or stand in for them."""
        owners = [tool for tool, (files, _) in tools.items() if any(map(self._find, files))]
        typed = [tool for tool in tools if tool in map(os.path.basename, self._programs)]
        heard = [tool for tool, (_, marks) in tools.items() if re.search(marks, self._output, re.MULTILINE)]
        return next((tool for tool in (*typed, *heard, *owners) if tool in owners or not owners), "")

    def _python(self) -> str:
        for program in self._programs:
            if re.fullmatch(r"([\w./][\w./-]*/)?python[\d.]*", program, re.ASCII):
                return program
            if tool := re.fullmatch(r"([\w./-]*venv/bin/)\w+", program, re.ASCII):
                return f"{tool[1]}python"
        return ".venv/bin/python" if self._find(".venv/bin/python") in self._here(".venv/bin/python") else "python3"

    def _declares(self, package: str) -> bool:
        name = "[-_.]".join(map(re.escape, re.split("[-_.]", package)))
        declaration = rf"""(^\s*|["']){name}(?=\s*$|\s*[\[<>=~!;@]|["']\s*[:,\]]|["']\s*$)"""
        manifests = "\n".join(map(self._read, ("pyproject.toml", "requirements.txt", "Pipfile", "package.json")))
        return bool(re.search(declaration, manifests, re.IGNORECASE | re.MULTILINE))

    def _neighbours(self) -> dict[str, str]:
        """The modules in the folder, in its src and beside the file that failed: each name, with its file."""
        scripts = re.findall(r"""^ *File "([^"<]+)"|^([\w./-]+\.py):\d+: in """, self._output, re.MULTILINE)
        last = [os.path.dirname("".join(script)) for script in scripts[-1:] if "-packages" not in "".join(script)]
        found = {}
        for folder in (path for name in (*last, "src", "") for path in self._here(name)):
            with suppress(OSError, ValueError), os.scandir(folder) as entries:
                for entry in islice(entries, _MAX_NEIGHBOURS):
                    stem, suffix = os.path.splitext(entry.name)
                    if suffix in (".py", ".js", ".mjs", ".cjs", ".ts") or any(Path(entry).glob("*.py")):
                        found[stem.lower()] = entry.name
        return found

    def _here(self, name: str) -> list[Path]:
        return [self._folder / name] if self._folder else []

    @cached_property
    def _folders(self) -> list[Path]:
        """From the folder up to the root of its repository."""
        if not self._folder:
            return []
        folders = [self._folder.absolute(), *self._folder.absolute().parents]
        with suppress(OSError):
            return folders[: folders.index(find_repo(self._folder) or folders[0]) + 1]
        return folders[:1]

    def _find(self, name: str) -> Path | None:
        return next((folder / name for folder in self._folders if os.path.exists(folder / name)), None)

    def _read(self, name: str) -> str:
        path = self._find(name)
        if not path or not path.is_file():
            return ""
        with suppress(OSError), path.open(encoding="utf-8-sig", errors="replace") as file:
            return file.read(_MAX_MANIFEST_BYTES)
        return ""
