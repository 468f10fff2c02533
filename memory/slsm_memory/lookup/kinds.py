"""Which starter knows an error.

Reading the starters takes a third of a second, which `reflect` cannot spare. So what this needs of them is kept in
`kinds.tsv`, which `make kinds` writes and a test holds to them. Its first part has each starter's id, and the rest as
JSON. Every match of a starter's regex holds one of its needles, which the second part files under their anchors. So
few lines are ever parsed.
"""

import json
from functools import cache, lru_cache
from itertools import chain

from slsm_memory.lookup.sieve import anchor_of, anchors_in, required_literals
from slsm_memory.playbook.regexes import alternatives_of, compile_pattern
from slsm_memory.starters import VERIFIED_FILE, Starter, load_starters
from slsm_reflect.compiling import lazy
from slsm_reflect.diagnosis.faults import Fault, Kind, fault_of
from slsm_reflect.diagnosis.signals import signals_in
from slsm_reflect.tuples import NamedTuple

KINDS_FILE = VERIFIED_FILE.with_name("kinds.tsv")

_ANCHOR = lazy(r"\n ([^\t]*+) \t")
_QUOTED = lazy(r"""(?<!\w) (["'`]) .*? \1 (?!\w)""")
_NAME_IN_COMMAND = lazy(r"<(?!(?:host|port|url|path|file|script)>)\w+>")  # with those, a starter only looks


class _Table(NamedTuple):
    entries: bytes
    needles: str  # a line for each anchor, with each needle before its starter's id
    anchors: frozenset[str]


class _Way(NamedTuple):
    """One in which a starter's regex can match."""

    regex: str  # only that alternative, which is far quicker to compile
    literals: list[str]  # the texts that it needs


class _Entry(NamedTuple):
    kind: Kind
    ways: list[_Way]


@lru_cache(maxsize=4096)
def kind_of(message: str) -> Kind | None:
    """The starter that spells out most of it. A catch-all gives way to any other."""
    folded = message.casefold()
    anchors = _table().anchors & anchors_in(folded)
    owners = {owner for anchor in anchors for needle, owner in _needles_under(anchor) if needle in folded}
    candidates = [
        (not entry.kind.is_general, max(sum(map(len, way.literals)) for way in ways), entry.kind, ways)
        for entry in map(_entry, sorted(owners, key=_place_of))
        if (ways := [way for way in entry.ways if all(map(folded.__contains__, way.literals))])
    ]
    for *_, kind, ways in sorted(candidates, key=lambda candidate: candidate[:2], reverse=True):
        if span := min(filter(None, (compile_pattern(way.regex).search(message) for way in ways)), default=None):
            return kind if _speaks_for(kind, message, span[0]) else kind._replace(fault=Fault.CODE)
    return None


def is_part_of(kind: Kind, name: str) -> bool:
    """Whether the starter itself spells this name out, as it does `index.lock`. Then it is no subject of one case."""
    last = name.rpartition("/")[2].casefold()
    return not kind.is_several and any(last in literal for way in _entry(kind.id).ways for literal in way.literals)


def is_known_alike(kind: Kind, message: str, other: str) -> bool:
    """Whether the starter knows both by the same words, and not by two of its many wordings."""
    both = message.casefold(), other.casefold()
    spellings = (way.literals for way in _entry(kind.id).ways)
    return any(literals and all(each in text for each in literals for text in both) for literals in spellings)


def kind_named(starter_id: str) -> Kind | None:
    return _entry(starter_id).kind if _place_of(starter_id) else None


def derived() -> str:
    """The text of `kinds.tsv`."""
    starters, needles = load_starters(), dict[str, dict[tuple[str, str], None]]()
    for starter in starters:
        for literals in chain(*map(required_literals, alternatives_of(starter.pattern.pattern))):
            needle = max("\t".join(literals).split("\t"), key=len)
            needles.setdefault(anchor_of([needle]), {})[needle, starter.pattern.id] = None
    filed = ("\t".join((anchor, *chain(*needles[anchor]))) for anchor in sorted(needles))
    return "\n".join(("# Written by `make kinds`.", *map(_line_of, starters), "", *filed, ""))


def _speaks_for(kind: Kind, message: str, start: int) -> bool:
    """Not if its words are only the value that a plain bug was handed, or come in an exception that it never does."""
    classes = {signal.removeprefix("class:") for signal in signals_in(message) if signal.startswith("class:")}
    is_quoted = any(each.start() < start < each.end() for each in _QUOTED.finditer(message))
    return not is_quoted and (classes <= {*kind.classes} or fault_of(message) is not Fault.CODE)


@cache
def _table() -> _Table:
    content = KINDS_FILE.read_bytes()
    needles = content[content.rindex(b"\n\n") + 1 :].decode()
    return _Table(content, needles, frozenset(_ANCHOR.findall(needles)))


@lru_cache(maxsize=1024)
def _place_of(starter_id: str) -> int:
    """Where its entry starts, or 0 if it has none."""
    return _table().entries.find(f"\n{starter_id}\t".encode(errors="replace")) + 1


@cache
def _needles_under(anchor: str) -> list[tuple[str, str]]:
    start = (needles := _table().needles).index(f"\n{anchor}\t") + 1
    _, *fields = needles[start : needles.index("\n", start)].split("\t")
    return list(zip(fields[::2], fields[1::2], strict=True))


@cache
def _entry(starter_id: str) -> _Entry:
    entries, start = _table().entries, _place_of(starter_id)
    entry = entries[entries.index(b"\t", start) : entries.index(b"\n", start)]
    fault, is_general, is_several, takes_names, classes, alternatives = json.loads(entry)
    ways = [_Way(regex, literals) for regex, spellings in alternatives.items() for literals in spellings]
    return _Entry(Kind(starter_id, Fault(fault), is_general, is_several, takes_names, tuple(classes)), ways)


def _line_of(starter: Starter) -> str:
    pattern = starter.pattern
    commands = [fix.command or "" for fix in pattern.fixes] + [fix.command or "" for fix in pattern.variants]
    signals = {signal for symptom in pattern.symptoms for signal in signals_in(symptom)}
    alternatives = {regex: required_literals(regex) for regex in alternatives_of(pattern.pattern)}
    entry = [
        (Fault.CODE if pattern.plain_bug else Fault.UNKNOWN if pattern.in_code else Fault.ENVIRONMENT).value,
        starter.general,
        pattern.several,
        any(map(_NAME_IN_COMMAND.search, commands)),
        sorted(signal.removeprefix("class:") for signal in signals if signal.startswith("class:")),
        alternatives,
    ]
    return "\t".join((pattern.id, json.dumps(entry, separators=(",", ":"))))


if __name__ == "__main__":
    KINDS_FILE.write_bytes(derived().encode())
