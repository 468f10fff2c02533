"""The sections of docs that answer for an error in a log, which may come from any repository that was pointed out."""

import os
from collections.abc import Sequence
from pathlib import Path

from slsm_daemon.changes.places import named_places
from slsm_memory.home import Home
from slsm_memory.lookup.pages import Section, sections_for
from slsm_reflect.diagnosis.diagnose import Diagnosis
from slsm_reflect.rules import Rules


def runbooks_for(home: Home, repo: Path | None, errors: Sequence[Diagnosis], rules: Rules) -> list[Section]:
    """Those of the current repository, or else of the first under `changes` that has any, by their whole paths."""
    if found := sections_for(home, repo, errors, rules):
        return found
    for place in named_places(home):
        if os.path.exists(place / ".git") and (found := sections_for(home, place, errors, rules)):
            return [section._replace(path=str(place / section.path)) for section in found]
    return []
