"""Which starter knows an error.

Reading the starters takes a third of a second, which `reflect` cannot spare. So what this needs of them is kept in
`kinds.json`, which `make kinds` writes and a test holds to them.
"""

import json
from functools import cache, lru_cache
from itertools import compress
from typing import Any

from slsm_memory.lookup.sieve import required_literals
from slsm_memory.playbook.regexes import compile_pattern
from slsm_memory.starters import VERIFIED_FILE, Starter, load_starters
from slsm_reflect.compiling import lazy
from slsm_reflect.diagnosis.faults import Fault, Kind, fault_of
from slsm_reflect.diagnosis.signals import signals_in

KINDS_FILE = VERIFIED_FILE.with_name("kinds.json")

_QUOTED = lazy(r"""(?<!\w) (["'`]) .*? \1 (?!\w)""")
_NAME_IN_COMMAND = lazy(r"<(?!(?:host|port|url|path|file|script)>)\w+>")  # with those, a starter only looks


@lru_cache(maxsize=4096)
def kind_of(message: str) -> Kind | None:
    """The starter that spells out most of it. A catch-all gives way to any other."""
    folded, (longest, rows) = message.casefold(), _alternatives()
    candidates = [
        (not kind.is_general, sum(map(len, literals)), kind, regex)
        for kind, regex, literals in compress(rows, map(folded.__contains__, longest))
        if all(literal in folded for literal in literals)
    ]
    for *_, kind, regex in sorted(candidates, key=lambda candidate: candidate[:2], reverse=True):
        if span := compile_pattern(regex).search(message):
            return kind if _speaks_for(kind, message, span[0]) else kind._replace(fault=Fault.CODE)
    return None


def is_part_of(kind: Kind, name: str) -> bool:
    """Whether the starter itself spells this name out, as it does `index.lock`. Then it is no subject of one case."""
    last = name.rpartition("/")[2].casefold()
    return not kind.is_several and any(last in literal for literals in _spellings(kind) for literal in literals)


def is_known_alike(kind: Kind, message: str, other: str) -> bool:
    """Whether the starter knows both by the same words, and not by two of its many wordings."""
    both = message.casefold(), other.casefold()
    return any(literals and all(each in text for each in literals for text in both) for literals in _spellings(kind))


def kind_named(starter_id: str) -> Kind | None:
    return next((kind for kind, *_ in _kinds() if kind.id == starter_id), None)


def derived() -> str:
    """The text of `kinds.json`, a starter to a line."""
    rows = (json.dumps(_row(starter), separators=(",", ":")) for starter in load_starters())
    return "[\n" + ",\n".join(rows) + "\n]\n"


def _speaks_for(kind: Kind, message: str, start: int) -> bool:
    """Not if its words are only the value that a plain bug was handed, or come in an exception that it never does."""
    classes = {signal.removeprefix("class:") for signal in signals_in(message) if signal.startswith("class:")}
    is_quoted = any(each.start() < start < each.end() for each in _QUOTED.finditer(message))
    return not is_quoted and (classes <= {*kind.classes} or fault_of(message) is not Fault.CODE)


def _spellings(kind: Kind) -> list[list[str]]:
    return next(alternatives for each, _, alternatives in _kinds() if each.id == kind.id)


@cache
def _alternatives() -> tuple[list[str], list[tuple[Kind, str, list[str]]]]:
    """Each way in which a starter's regex can match, and apart from that the longest text that it needs."""
    rows = [(kind, regex, literals) for kind, regex, alternatives in _kinds() for literals in alternatives]
    return ["".join(literals[:1]) for *_, literals in rows], rows


@cache
def _kinds() -> list[tuple[Kind, str, list[list[str]]]]:
    rows = json.loads(KINDS_FILE.read_bytes())
    return [(Kind(row[0], Fault(row[1]), *row[2:5], tuple(row[5])), row[6], row[7]) for row in rows]  # type: ignore[call-arg]


def _row(starter: Starter) -> list[Any]:
    pattern = starter.pattern
    commands = [fix.command or "" for fix in pattern.fixes] + [fix.command or "" for fix in pattern.variants]
    signals = {signal for symptom in pattern.symptoms for signal in signals_in(symptom)}
    return [
        pattern.id,
        (Fault.CODE if pattern.plain_bug else Fault.UNKNOWN if pattern.in_code else Fault.ENVIRONMENT).value,
        starter.general,
        pattern.several,
        any(map(_NAME_IN_COMMAND.search, commands)),
        sorted(signal.removeprefix("class:") for signal in signals if signal.startswith("class:")),
        pattern.pattern,
        [sorted(literals, key=len, reverse=True) for literals in required_literals(pattern.pattern)],
    ]


if __name__ == "__main__":
    KINDS_FILE.write_text(derived())
