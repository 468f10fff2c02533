"""Where the store holds text that came from a log, a command or a person.

That is every column of text that is not listed here, so scrubbing and forgetting reach a new table by themselves.
"""

import json
from collections.abc import Callable, Iterator
from typing import Any

from slsm_memory.store.database import Store
from slsm_memory.store.formats import columns_of
from slsm_reflect.tuples import NamedTuple

# Names that something is looked up by. Changed, they would lead nowhere.
_NAMES = {
    "meta": "key value",
    "cursors": "key",
    "counted": "text repeats",
    "clusters": "status",
    "shapes": "service",
    "runs": "service",
    "stops": "service",
    "tallies": "service",
    "drafts": "kind",
    "decisions": "action subject target",
    "pages": "state leaders members",
    "backlogs": "kind name",
    "receivers": "key name fault",
    "mutes": "service",
}
_NAMES_IN_ANY_TABLE = {"source", "origin", "repo", "session", "pattern_id"}
_NAMES_IN_JSON = {"id", "session", "anchor", "answered", "drafted", "status", "origin", "severity", "added_by"}
_ROWS_WITH_TEXT = {"cursors": "key GLOB 'agents:file:*'"}  # a transcript's holds its unsolved failures
_NEVER_JSON = {"text", "cause", "message", "title", "template", "reason", "command"}  # although a log may be
_NO_TEXT = ("INTEGER", "REAL", "BLOB")


class Column(NamedTuple):
    table: str
    name: str

    @property
    def has_text(self) -> str:
        """A condition on its rows."""
        return f"""typeof("{self.name}") = 'text' AND {_ROWS_WITH_TEXT.get(self.table, "1")}"""


def text_columns(db: Store) -> list[Column]:
    return [
        Column(table, name)
        for table, name, kind in columns_of(db)
        if kind not in _NO_TEXT and name not in {*_NAMES_IN_ANY_TABLE, *_NAMES.get(table, "").split()}
    ]


def structure_of(column: Column, text: str) -> Any:
    """What the text holds if it is slsm's own JSON, and else the text itself."""
    if column.name not in _NEVER_JSON and text[:1] in ("[", "{"):
        try:
            return json.loads(text)
        except (ValueError, RecursionError):
            pass
    return text


def changed(value: Any, change: Callable[[str, str], str], key: str) -> Any:
    """`change` gets each text in the value, and the column or key that it stands under."""
    if isinstance(value, dict):
        return {name: item if name in _NAMES_IN_JSON else changed(item, change, name) for name, item in value.items()}
    if isinstance(value, list):
        return [changed(item, change, key) for item in value]
    return change(value, key) if isinstance(value, str) else value


def texts_in(value: Any, key: str = "") -> Iterator[tuple[str, str]]:
    """Each with the key that it stands under."""
    if isinstance(value, str):
        yield value, key
    elif isinstance(value, list | dict):
        for name, item in value.items() if isinstance(value, dict) else ((key, item) for item in value):
            yield from () if name in _NAMES_IN_JSON else texts_in(item, name)
