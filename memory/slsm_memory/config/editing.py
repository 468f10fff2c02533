"""Writing the first config.yaml, and changing its sources without disturbing the rest of its text."""

import os
from collections.abc import Collection, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from slsm_memory.config.file import checked_values, listed_sources, read_config
from slsm_memory.config.sources import FileSettings, SourceSettings
from slsm_memory.files import locked, replace_file
from slsm_memory.home import Home
from slsm_memory.yaml_text import edited, parse_document

_COMMENTED = Path(__file__).with_name("config.yaml")

_Listed = list[tuple[Any, SourceSettings | None]]


def create_config(home: Home) -> bool:
    """Write the commented config unless there is one, and say whether it was written."""
    with _locked(home):
        if os.path.lexists(home.config):
            return False
        replace_file(home.config, _COMMENTED.read_bytes())
        return True


def add_sources(home: Home, sources: Sequence[SourceSettings]) -> list[SourceSettings]:
    """Returns those that were not there yet, or not with the zone or the encoding that they state."""
    create_config(home)
    with _changing(home) as listed:
        new = {}
        for source in sources:
            place = next((n for n, (_, each) in enumerate(listed) if each and each.label == source.label), len(listed))
            present = listed[place][1] if place < len(listed) else None
            if isinstance(source, FileSettings) and isinstance(present, FileSettings):
                source = FileSettings(present.path, source.habits.over(present.habits))
            elif present:
                continue
            if source != present:
                new[source.label], listed[place : place + 1] = source, [(source.entry, source)]
    return list(new.values())


def remove_sources(home: Home, labels: Collection[str]) -> None:
    with _changing(home) as listed:
        listed[:] = [(entry, source) for entry, source in listed if not source or source.label not in labels]


@contextmanager
def _changing(home: Home) -> Iterator[_Listed]:
    with _locked(home):
        document = read_config(home.config)
        checked_values(document)
        before = listed_sources(document)
        after = list(before)
        yield after
        if after != before:
            content = edited(document, (document.data or {}) | {"sources": [entry for entry, _ in after]})
            checked_values(parse_document(content, document.name))
            replace_file(home.config, content)


def _locked(home: Home) -> AbstractContextManager[int]:
    home.create()
    return locked(home.root / "config.lock")
