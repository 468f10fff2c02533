"""Starters are written for pip, npm and apt. This puts their commands in the words of the tools that are in use."""

import os
import re
from functools import cached_property

from slsm_memory.project.dependencies import Dependency
from slsm_memory.project.environments import Environment, environment_of
from slsm_memory.project.files import Project, names_in
from slsm_memory.project.machine import package_manager, package_name, which
from slsm_memory.starters.packages import packages
from slsm_reflect.shell.parsing import parse

INSTALL_DEPENDENCIES = "python3 -m pip install -r requirements.txt"  # stands for whichever way the project has
NEW_ENVIRONMENT = "python3 -m venv .venv && . .venv/bin/activate"

# For each package manager: the files that it leaves in a project, and its marks in output.
_Tools = dict[str, tuple[tuple[str, ...], tuple[str, ...]]]
_NODE_TOOLS: _Tools = {
    "pnpm": (
        ("pnpm-lock.yaml", "pnpm-workspace.yaml"),
        ("ERR_PNPM_", "\u2009ELIFECYCLE", " ELIFECYCLE  Command", "node_modules/.pnpm/"),
    ),
    "yarn": (("yarn.lock",), ("yarn run v", "yarn install v", " YN00", "yarnpkg.com", "but yarn was run")),
    "bun": (("bun.lock", "bun.lockb"), ("bun install v", "bun test v", "bun add v", "\nBun v")),
    "npm": (("package-lock.json",), ("npm error", "npm ERR!")),
}
_PYTHON_TOOLS: _Tools = {
    "uv": (("uv.lock",), ("`uv ", "`uv.")),
    "poetry": (("poetry.lock",), ("poetry.lock", "/pypoetry/virtualenvs/")),
    "pipenv": (("Pipfile",), ("Pipfile.lock",)),
}
# Each beginning of a command, with the tool's own. The first that fits is taken, and $ is the command's end.
_WORDINGS = {
    "pnpm": {
        "npm install$": "pnpm install", "npm install <": "pnpm add <", "npm install --save-dev ": "pnpm add -D ",
        "npm ci": "pnpm install --frozen-lockfile", "npx @": "pnpm dlx @", "npx --no-install ": "pnpm exec ",
        "npx ": "pnpm exec ", "npm ls ": "pnpm why ",
        "npm run": "pnpm run", "npm rebuild": "pnpm rebuild", "npm update ": "pnpm update ",
    },
    "yarn": {
        "npm install$": "yarn install", "npm install <": "yarn add <", "npm install --save-dev ": "yarn add --dev ",
        "npm ci": "yarn install --frozen-lockfile", "npx @": "npx @", "npx --no-install ": "yarn run ",
        "npx ": "yarn run ", "npm ls ": "yarn why ",
        "npm run": "yarn run", "npm update ": "yarn upgrade ", "npm uninstall ": "yarn remove ",
    },
    "bun": {
        "npm install$": "bun install", "npm install <": "bun add <", "npm install --save-dev ": "bun add --dev ",
        "npm ci": "bun install --frozen-lockfile", "npx --no-install ": "bun run ",
        "npx ": "bunx ", "npm ls ": "bun why ", "npm run": "bun run",
        "npm update ": "bun update ",
    },
    "uv": {
        "python3 -m pip install --upgrade ": "uv sync --upgrade-package ",
        "python3 -m pip install -": "uv pip install -",
        "python3 -m pip install ": "uv add ", "python3 -m pip show": "uv pip show",
        "python3 -m pip list": "uv pip list", "python3 -m pip check": "uv pip check",
        "python3 -m pip ": "uvx pip ", "python3 ": "uv run python ",
    },
    "uv_pip": {
        "python3 -m pip install": "uv pip install", "python3 -m pip show": "uv pip show",
        "python3 -m pip list": "uv pip list", "python3 -m pip check": "uv pip check", "python3 -m pip ": "uvx pip ",
    },
    "poetry": {
        "python3 -m pip install --upgrade ": "poetry update ", "python3 -m pip install -": "poetry run pip install -",
        "python3 -m pip install ": "poetry add ", "python3 ": "poetry run python ",
    },
    "pipenv": {
        "python3 -m pip install --upgrade ": "pipenv update ", "python3 -m pip install -": "pipenv run pip install -",
        "python3 -m pip install ": "pipenv install ", "python3 ": "pipenv run python ",
    },
}  # fmt: skip
TOOLS = {*_WORDINGS, "npm"}

_INSTALLS = {
    "apt": "sudo apt install",
    "dnf": "sudo dnf install",
    "pacman": "sudo pacman -S --needed",
    "brew": "brew install",
}
_SEARCHES = {
    "apt-file search bin/<program>": {
        "dnf": "dnf provides '*/bin/<program>'", "pacman": "pacman -F <program>",
        "brew": "brew which-formula <program>", "apk": "apk search cmd:<program>",
        "zypper": "zypper search --provides <program>",
    },
    "apt-file search /<header>": {"dnf": "dnf provides '*/<header>'", "pacman": "pacman -Fx /<header>"},
    "apt-file search /<shared_object>": {
        "dnf": "dnf provides '*/<shared_object>'", "pacman": "pacman -F <shared_object>",
        "apk": "apk search so:<shared_object>",
    },
    "apt-cache search --names-only <library> | grep -e -dev": {
        "dnf": "dnf provides 'pkgconfig(<library>)' '*/lib<library>.so'",
        "pacman": "pacman -F <library>.pc lib<library>.so", "brew": "brew search <library>",
        "apk": "apk search <library>", "zypper": "zypper search <library>",
    },
}  # fmt: skip


class Wording:
    def __init__(self, project: Project, command: str, output: str) -> None:
        self._project, self._command, self._output = project, command, output

    @cached_property
    def tools(self) -> set[str]:
        node, python = self._tool(_NODE_TOOLS), self._tool(_PYTHON_TOOLS)
        if python and python not in self.programs and self._command and not which(python) and self._suits_pip():
            python = ""  # whoever ran the command lacks the project's tool, and does not need it
        is_uvs = self.environment and self.environment.setting("uv") and not self.environment.has_module("pip")
        if self._project.folder and (
            (python == "uv" and not self._project.find("pyproject.toml")) or (not python and is_uvs)
        ):
            python = "uv_pip"
        return {node, python} - {""}

    @cached_property
    def manager(self) -> str:
        return package_manager()

    @cached_property
    def environment(self) -> Environment | None:
        return environment_of(self._project)

    @cached_property
    def programs(self) -> list[str]:
        """Those that the command runs, as they were typed."""
        stages = (
            (stage.words for pipeline in parse(self._command).pipelines for stage in pipeline.stages)
            if self._command
            else ()
        )
        return [
            next((word for word in words if "=" not in word and word not in ("sudo", "env")), "") for words in stages
        ]

    @property
    def runners(self) -> list[str]:
        """The packages of the tools, such as pytest, through which the command runs the project's code."""
        names = [*map(os.path.basename, self.programs), *re.findall(r" -m (\w+)", self._command)]
        return [package for name in names if (package := packages("runner").get(name))]

    @property
    def outsider(self) -> str | None:
        """The package of such a tool, if the project's environment lacks it and so another Python's ran."""
        if not self.environment or self.tools & _PYTHON_TOOLS.keys():
            return None
        absent = (name for name in self.programs if not os.path.exists(self.environment.path / "bin" / name))
        return next(filter(None, map(packages("runner").get, absent)), None)

    @property
    def venv(self) -> str:
        """The folder of the project's environment, or the one that it would have."""
        return self._project.relative(self.environment.path) if self.environment else ".venv"

    @property
    def bypasses_environment(self) -> bool:
        """Whether the project has an environment that the command gives no sign of having used."""
        if not self.environment or self.tools & {*self.programs}:
            return False
        is_active = os.environ.get("VIRTUAL_ENV") == os.path.normpath(self.environment.path)
        name = self.environment.path.name
        return not (is_active or f"{name}/bin/" in self._command or f"{name}/lib/" in self._output)

    def in_its_words(self, command: str, dependency: Dependency | None = None) -> str | None:
        """`dependency` tells which of the project's lists to install. None if this machine has no such command."""
        if "apt" in command and not (command := self._for_system(command)):
            return None
        parts = re.split("( && |; )", command)
        if "npm " in command or "npx " in command or "python3 " in command:
            parts = [self._reworded(part, dependency) for part in parts]
            if "-m pip install" in "".join(parts) and "activate" not in command:
                parts.insert(0, self._preparation())
        if self._command and os.geteuid() == 0:  # as in a container, which seldom has sudo
            parts = [part if part.startswith("sudo -") else part.removeprefix("sudo ") for part in parts]
        command = "".join(parts)
        return command.replace(". .venv/bin/", f". {self.venv}/bin/") if "-m venv" not in command else command

    def dependencies(self, dependency: Dependency | None, python: str) -> str:
        """The command that installs the project's dependencies, with placeholders for what its files call them."""
        extra, group = (dependency.extra, dependency.group) if dependency else ("", "")
        if "uv" in self.tools:
            return "uv sync" + " --extra <extra>" * bool(extra) + " --group <group>" * (group not in ("", "dev"))
        if "poetry" in self.tools:
            return "poetry install" + " --extras <extra>" * bool(extra)
        if "pipenv" in self.tools:
            return "pipenv install --dev"
        pip = "uv pip" if "uv_pip" in self.tools and not python.endswith("/python") else f"{python} -m pip"
        if not dependency:
            return f"{pip} install -r requirements.txt"
        if dependency.path.suffix == ".txt":
            return f"{pip} install -r <requirements>"
        if group or dependency.path.name == "Pipfile":  # pip has known groups only since 25.1
            return f"{pip} install <requirement>"
        folder = self._project.relative(dependency.path.parent)
        return f"{pip} install -e '{folder}[<extra>]'" if extra else f"{pip} install -e {folder}"

    def _reworded(self, part: str, dependency: Dependency | None) -> str:
        if part.startswith(INSTALL_DEPENDENCIES):
            python = "python3" if "uv_pip" in self.tools else self._python()
            return self.dependencies(dependency, python) + part.removeprefix(INSTALL_DEPENDENCIES)
        if part.startswith("python3 -m venv"):
            return part
        wordings = (each for tool in sorted(self.tools) for each in _WORDINGS.get(tool, {}).items())
        for written, meant in () if part.startswith("python3 -m ensurepip") else wordings:
            if f"{part}$".startswith(written):
                return meant + part[len(written) :]
        return self._python() + part.removeprefix("python3") if part.startswith("python3 ") else part

    def _preparation(self) -> str:
        """What must come before pip installs anything, so that it lands where the next run looks."""
        python = self._python()
        if self.environment:
            return ". .venv/bin/activate && " * bool(self._command and self.bypasses_environment)
        program = which(python) if self._command and "/" not in python and "VIRTUAL_ENV" not in os.environ else None
        lib = program and f"{os.path.dirname(os.path.realpath(program))}/../lib"
        pythons = [name for name in names_in(lib) if name.startswith("python3.")] if lib else []
        return f"{NEW_ENVIRONMENT} && " * any(os.path.exists(f"{lib}/{name}/EXTERNALLY-MANAGED") for name in pythons)

    def _for_system(self, command: str) -> str:
        if command in _SEARCHES:
            lacks_index = command.startswith("apt-file") and self._project.folder and not which("apt-file")
            here = "sudo apt install apt-file && sudo apt-file update && " * bool(lacks_index) + command
            return here if self.manager == "apt" else _SEARCHES[command].get(self.manager, "")
        if self.manager == "apt" or not command.startswith("sudo apt install "):
            return command
        names = [name if name == "<package>" else package_name(name, self.manager) for name in command.split()[3:]]
        if any(names) and self.manager in _INSTALLS:
            return " ".join([_INSTALLS[self.manager], *dict.fromkeys(filter(None, names))])
        return "xcode-select --install" if self.manager == "brew" and "build-essential" in command else ""

    def _tool(self, tools: _Tools) -> str:
        """The project's files decide. The command and the output choose among them, or stand in for them."""
        owners = [tool for tool, (files, _) in tools.items() if any(map(self._project.find, files))]
        if tools is _NODE_TOOLS and not owners:
            owners = [tool for tool in tools if f'"packageManager": "{tool}@' in self._project.text("package.json")]
        typed = [tool for tool in tools if tool in map(os.path.basename, self.programs)]
        heard = [tool for tool, (_, marks) in tools.items() if any(mark in self._output for mark in marks)]
        return next((tool for tool in (*typed, *heard, *owners) if tool in owners or not owners), "")

    def _suits_pip(self) -> bool:
        return any(map(self._project.find, ("requirements.txt", "setup.py", "pyproject.toml")))

    def _python(self) -> str:
        for program in self.programs:
            if re.fullmatch(r"([\w./][\w./-]*/)?python[\d.]*", program, re.ASCII):
                return program
            if tool := re.fullmatch(r"([\w./-]*env/bin/)\w+", program, re.ASCII):
                return f"{tool[1]}python"
        return f"{self.venv}/bin/python" if self.environment else "python3"
