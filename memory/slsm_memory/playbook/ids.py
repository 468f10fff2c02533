"""The ids of patterns: `slsm-NNN` in the personal playbook, `team-` and a digest in a repository's."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable

from slsm_memory.patterns import Origin
from slsm_memory.playbook.entries import Entry, mapping
from slsm_reflect.hints import Any

TEAM_PREFIX = "team-"
STARTER_PREFIX = "starter-"

_NUMBERED = re.compile(r"slsm-([0-9]{1,9})")


def written_id(entry: Any) -> str:
    value = mapping(entry).get("id")
    return str(value).strip() if isinstance(value, str | int | float) else ""


def full_id(written: str, origin: Origin) -> str:
    """What a written id is called outside its file, so that no two playbooks can share one."""
    if origin == "repo":
        return TEAM_PREFIX + written.removeprefix(TEAM_PREFIX)
    return f"own-{written}" if written.startswith((TEAM_PREFIX, STARTER_PREFIX)) else written


def working_ids(entries: list[Any], origin: Origin) -> list[str]:
    """A distinct id for each entry. One whose id is missing or taken gets a stand-in, and so keeps working."""
    wanted = [full_id(written_id(entry) or f"new-{_digest(mapping(entry))}", origin) for entry in entries]
    taken = set(wanted)
    uses: Counter[str] = Counter()
    ids = []
    for name in wanted:
        uses[name] += 1
        while uses[name] > 1 and f"{name}.{uses[name]}" in taken:
            uses[name] += 1
        ids.append(name if uses[name] == 1 else f"{name}.{uses[name]}")
    return ids


def ledger_of(entries: list[Any]) -> dict[str, str]:
    """Which problem each id stands for."""
    return {written_id(entry): _digest(entry) for entry in reversed(entries) if written_id(entry)}


class IdSource:
    """Hands out ids. One that was used before goes only to the problem that had it, as counts and notes name it."""

    def __init__(self, origin: Origin, in_use: Iterable[str], ledger: dict[str, str]) -> None:
        self._origin = origin
        self._in_use = set(in_use)
        self._ledger = ledger
        self._retired = {digest: name for name, digest in ledger.items() if name not in self._in_use}
        numbers = (_NUMBERED.fullmatch(name) for name in (*self._in_use, *ledger))
        self._last = max((int(number[1]) for number in numbers if number), default=0)

    def claim(self, entry: Entry) -> str | None:
        """The id that an imported entry came with, if it is free to keep it."""
        name, digest = written_id(entry), _digest(entry)
        fits = name and full_id(name, self._origin) == name
        if not fits or name in self._in_use or self._ledger.get(name, digest) != digest:
            return None
        self._in_use.add(name)
        if number := _NUMBERED.fullmatch(name):
            self._last = max(self._last, int(number[1]))
        return name

    def take(self, entry: Entry) -> str:
        digest = _digest(entry)
        name = TEAM_PREFIX + digest if self._origin == "repo" else self._retired.pop(digest, "")
        while not name or name in self._in_use:
            self._last += 1
            name = TEAM_PREFIX + _digest(entry, name) if self._origin == "repo" else f"slsm-{self._last:03}"
        self._in_use.add(name)
        return name


def _digest(entry: Entry, salt: str = "") -> str:
    problem = f"{entry.get('pattern')}\n{entry.get('title')}\n{salt}"
    return hashlib.sha256(problem.encode(errors="replace")).hexdigest()[:6]
