"""A project's virtual environment, and what is installed in it."""

import os
import re
from pathlib import Path

from slsm_memory.project.dependencies import normal
from slsm_memory.project.files import Project, names_in, text_of
from slsm_memory.project.versions import Version, version_in
from slsm_reflect.tuples import NamedTuple

USUAL_NAMES = (".venv", "venv", "env", ".env")


class Environment(NamedTuple):
    path: Path

    @property
    def python(self) -> Version:
        return version_in(self.setting("version") or self.setting("version_info"))[:2]

    def setting(self, name: str) -> str:
        found = re.search(rf"^{name} *= *(.*)", text_of(self.path / "pyvenv.cfg"), re.MULTILINE)
        return found[1] if found else ""

    def installed(self) -> dict[str, Version]:
        """By normal name."""
        names = (name for folder in self.site_packages() for name in names_in(folder))
        parts = (name.rpartition(".")[0].split("-") for name in names if name.endswith((".dist-info", ".egg-info")))
        return {normal(name): version_in("".join(rest[:1])) for name, *rest in parts}

    def has_module(self, name: str) -> bool:
        return any(os.path.exists(f"{folder}/{name}{end}") for folder in self.site_packages() for end in ("", ".py"))

    def has_project(self) -> bool:
        """Whether something is installed from its source folder, as `pip install -e` does."""
        names = (name for folder in self.site_packages() for name in names_in(folder))
        return any(name.startswith("__editable__") or name.endswith(".egg-link") for name in names)

    def site_packages(self) -> list[Path]:
        return [self.path / "lib" / python / "site-packages" for python in names_in(self.path / "lib")]


def environment_of(project: Project) -> Environment | None:
    found = (
        project.find(f"{name}/{sign}") and project.find(name)
        for name in USUAL_NAMES
        for sign in ("pyvenv.cfg", "bin/python")
    )
    return next((Environment(path) for path in found if path), None)
