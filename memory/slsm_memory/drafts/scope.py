"""Where a lesson holds: in the project where it was learned, or anywhere."""

import os
from pathlib import Path

from slsm_memory.patterns import Pattern
from slsm_memory.project.files import Project
from slsm_memory.project.names import is_one_of, lasting_names
from slsm_reflect.shell.reach import names_file, needs_project


def scoped(lesson: Pattern, folder: Path) -> Pattern:
    """Tied to the project around `folder`, if one of its steps belongs to that project."""
    project = Project(folder.resolve())

    def is_there(path: str) -> bool:
        whole = Path(os.path.expanduser(path))
        if not whole.is_absolute():
            return project.find(path) is not None
        return project.find(".git") is not None and whole.is_relative_to(project.folders[-1])

    is_tied = any(names_file(fix.step, is_there) or needs_project(fix.command or "", is_there) for fix in lesson.fixes)
    return lesson._replace(projects=lasting_names(folder) if is_tied else ())


def joined(known: Pattern, lesson: Pattern, folder: Path) -> tuple[str, ...] | None:
    """The projects of a pattern once it has taken in another lesson about its error. None if they must stay apart."""
    if not known.projects:
        return None if lesson.projects and not set(lesson.fixes) <= set(known.fixes) else ()
    if is_one_of(known.projects, folder):
        return known.projects
    return (*known.projects, *lasting_names(folder)) if lesson.fixes == known.fixes else None
