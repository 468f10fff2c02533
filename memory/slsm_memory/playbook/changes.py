"""A playbook's entries while they are being changed."""

from bisect import bisect
from collections.abc import Sequence
from difflib import get_close_matches
from typing import Any

from slsm_memory.errors import SlsmError
from slsm_memory.patterns import Origin, Pattern, is_queue_id
from slsm_memory.playbook.entries import Entry, read_entry
from slsm_memory.playbook.file import sections
from slsm_memory.playbook.ids import STARTER_PREFIX, IdSource, ledger_of, working_ids, written_id
from slsm_memory.yaml_text import Document


class Changes:
    """Change `entries` and `starters` by replacing their members, which still belong to the document.

    Look patterns up before inserting or deleting any, as that moves the others.
    """

    def __init__(self, document: Document, origin: Origin, ledger: dict[str, str]) -> None:
        entries, starters = sections(document)
        self.document = document
        self.origin = origin
        self.entries = list(entries)
        self.starters = dict(starters)
        self.description = ""  # of the change, for `undo`
        self.ledger = ledger | ledger_of(entries)
        self._positions = {name: index for index, name in enumerate(working_ids(entries, origin))}
        self.id_source = IdSource(origin, [*self._positions, *map(written_id, entries)], self.ledger)

    def patterns(self) -> dict[int, Pattern]:
        """By position, with those whose regex is faulty."""
        return {
            index: read_entry(self.entries[index], name, self.origin)[0]
            for name, index in self._positions.items()
            if isinstance(self.entries[index], dict)
        }

    def find(self, pattern_id: str) -> tuple[int, Pattern]:
        if pattern_id.startswith(STARTER_PREFIX):
            raise SlsmError(
                "starter patterns ship with slsm and cannot be changed. Add your own, which comes first, "
                f"or run `slsm playbook disable {pattern_id}`."
            )
        index = self._positions.get(pattern_id)
        if index is None or not isinstance(self.entries[index], dict):
            raise unknown_pattern(pattern_id)
        return index, read_entry(self.entries[index], pattern_id, self.origin)[0]

    def insert(self, entry: Entry) -> None:
        # Spread through a team's file by id, the additions of two branches seldom meet in a merge conflict.
        last = len(self.entries)
        self.entries.insert(bisect(self.entries, entry["id"], key=written_id) if self.origin == "repo" else last, entry)

    def data(self) -> dict[str, Any]:
        data = {"patterns": [], **(self.document.data or {})}
        for key, value in (("patterns", self.entries), ("starters", self.starters)):
            if value or data.get(key):
                data[key] = value
        return data


def unknown_pattern(pattern_id: str, known: Sequence[str] = ()) -> SlsmError:
    nearest = get_close_matches(pattern_id, known, n=1, cutoff=0.7)
    remedy = f"Did you mean {nearest[0]}?" if nearest else "`slsm playbook list` shows the ids."
    if is_queue_id(pattern_id):
        remedy = f"That is an id from the review queue: see `slsm review show {pattern_id}`."
    return SlsmError(f"there is no pattern {pattern_id}. {remedy}", patternId=pattern_id)
