"""A value of a YAML document that knows where it stands, so that a complaint about it can name its line."""

import os
from collections.abc import Callable, Collection, Mapping
from difflib import get_close_matches
from typing import Any

from slsm_memory.errors import SlsmError
from slsm_memory.yaml_text import Document
from slsm_reflect.tuples import NamedTuple

MAX_ITEMS = 1000
_MAX_NUMBER = 1_000_000_000
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}

Readers = Mapping[str, Callable[["Value"], Any]]  # the keys of a section, and what reads the value of each


class Value(NamedTuple):
    document: Document
    data: Any
    places: Mapping[str, str]  # where each key of the document belongs, for one that is indented wrongly
    path: tuple[str | int, ...] = ()

    @property
    def name(self) -> str:
        key = next((step for step in reversed(self.path) if isinstance(step, str)), None)
        if key is None:
            return "the file"
        return f"each item of `{key}`" if isinstance(self.path[-1], int) else f"`{key}`"

    def error(self, problem: str) -> SlsmError:
        file, line = self.document.name, self.document.line_of(*self.path)
        return SlsmError(f"{file}, line {line}: {problem}", file=file, line=line)

    def text(self) -> str:
        if isinstance(self.data, list | dict):
            raise self.error(
                f"{self.name} must be text. Put it in single quotes if it has `: ` or starts with [ or {{."
            )
        if self.data in (None, ""):
            raise self.error(f"{self.name} needs a value. Put it in single quotes if it is ~ or starts with #.")
        text = str(self.data).lower() if isinstance(self.data, bool) else str(self.data)
        if "\ufffd" in text or "\0" in text:
            raise self.error(f"{self.name} must be UTF-8 text. Save the file as UTF-8.")
        return text

    def absolute_path(self) -> str:
        text = self.text()
        if not os.path.isabs(os.path.expanduser(text)):
            raise self.error(f"{self.name} must start with / or ~/, so that it means the same from every folder.")
        return text

    def flag(self) -> bool:
        if (word := str(self.data).lower()) not in _FLAGS:
            raise self.error(f"{self.name} must be true or false, not {self._shown}.")
        return _FLAGS[word]

    def number(self, least: int) -> int:
        digits = str(self.data).strip()
        if not (digits.isdecimal() and len(digits) < 20 and least <= int(digits) <= _MAX_NUMBER):
            raise self.error(f"{self.name} must be a whole number from {least} to {_MAX_NUMBER}, not {self._shown}.")
        return int(digits)

    def items(self) -> list["Value"]:
        """One value without its dash is a list of one."""
        if not isinstance(self.data, list):
            return [] if self.data is None else [self]
        if len(self.data) > MAX_ITEMS:
            raise self.error(f"{self.name} has more than {MAX_ITEMS} items. Combine some.")
        return [self._child(index) for index in range(len(self.data))]

    def fields(self, readers: Readers) -> dict[str, Any]:
        """What each key's reader makes of its value."""
        if self.data is None:
            return {}
        if not isinstance(self.data, dict):
            example = f"{next(iter(readers))}: ..."
            raise self.error(f"{self.name} must hold `key: value` pairs, such as `{example}`, not {self._shown}.")
        for key in self.data:
            if key not in readers:
                raise self._child(key).error(_unknown_key(key, readers, self.places))
        return {key: readers[key](self._child(key)) for key in self.data}

    @property
    def _shown(self) -> str:
        if isinstance(self.data, list | dict):
            return "a list" if isinstance(self.data, list) else "a mapping"
        return "empty" if self.data is None else f"`{_shortened(str(self.data))}`"

    def _child(self, step: str | int) -> "Value":
        return Value(self.document, self.data[step], self.places, (*self.path, step))


def _unknown_key(key: str, known: Collection[str], places: Mapping[str, str]) -> str:
    if key in places:
        return f"`{key}` belongs {places[key]}. Check its indentation."
    key = _shortened(key)
    nearest = get_close_matches(key.lower(), known, n=1)
    advice = f"Did you mean `{nearest[0]}`?" if nearest else f"The keys here are {', '.join(known)}."
    return f"unknown key `{key}`. {advice}"


def _shortened(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= 60 else f"{line[:59]}…"
