"""Alerts as text for people, in the room that a receiver has."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime
from enum import IntEnum
from typing import Any

from slsm_daemon.changes.wording import change_name
from slsm_memory.times import duration, moment
from slsm_reflect.changes.change import Change

_OTHERS_SHOWN = 5
_SAMPLE_CHARS = 300
_OPENINGS = {
    "known": "Firing",
    "new": "New",
    "returned": "Returned",
    "fatal": "Fatal",
    "recovered": "Recovered",
    "paused": "Paused",
}
_LEFT_OUT = "More: slsm status"
# Chats page people for @here and <@id>, and make a link of [text](url), even in plain text.
_LIVE_IN_TEXT = re.compile(r"(?<!\w)@(?=[\w&!])|<(?=[!#])|\](?=\()")
# A command has to run as it is pasted, and `@acme/kiln` or `-d @file` calls no channel.
_LIVE_IN_COMMAND = re.compile(
    r"(?i)@(?=(?:everyone|here|channel|all|room)(?![\w/-]|\.\w))|<(?=@|!(?:everyone|here|channel|group|subteam))"
)
_MARKDOWN = re.compile(r"[\\`*_~|]")

Json = Mapping[str, Any]


class _Need(IntEnum):
    """What is left out first, where there is no room for all, comes last."""

    HEADING = 0
    FIRST_FIX = 1
    FACTS = 2
    FURTHER_FIXES = 3
    OTHERS = 4


def url_name(number: int, url: str) -> str:
    """Without the rest of the URL, which often holds a token."""
    return f"URL {number} ({url.partition('://')[0]}://)"


def title_of(alerts: Sequence[Json], count: int) -> str:
    return _inert(_heading(alerts[0])) + f" (and {count - 1:,} more)" * (count > 1)


def body_of(alerts: Sequence[Json], count: int, fits: Callable[[str], bool], *, markdown: bool = False) -> str:
    """A fix is left out whole, with those after it, since half a command is worse than none."""
    writer = _Writer(markdown)
    pieces = [
        (need, "\n" * (need is _Need.HEADING and index > 0) + text)
        for index, alert in enumerate(alerts)
        for need, text in writer.pieces(alert)
    ]
    ending = [f"\nAnd {count - len(alerts):,} more: slsm status"] * (count > len(alerts))
    if fits(whole := "\n".join([*(text for _, text in pieces), *ending])):
        return whole
    body, kept = "", list[int]()
    for index in sorted(range(len(pieces)), key=lambda index: pieces[index][0]):
        kept = sorted([*kept, index])
        if not fits(longer := "\n".join([*(pieces[each][1] for each in kept), _LEFT_OUT])):
            break
        body = longer
    return body or shortened(pieces[0][1], fits)


def shortened(line: str, fits: Callable[[str], bool]) -> str:
    while len(line) > 1 and not fits(line):
        line = f"{line[:-2]}…"
    return line


class _Writer:
    def __init__(self, markdown: bool) -> None:
        self._markdown = markdown

    def pieces(self, alert: Json) -> Iterator[tuple[_Need, str]]:
        yield _Need.HEADING, self._text(_heading(alert))
        if alert["reason"] == "recovered":
            yield from ((_Need.FACTS, self._text(line)) for line in _how_it_ended(alert))
            return
        yield from ((_Need.FACTS, self._text(line)) for line in _facts(alert))
        yield from self._fixes(alert, "Fix", _Need.FIRST_FIX)
        if not alert["fixes"]:
            yield _Need.FACTS, f"No fix is known. See: slsm timeline --around {alert['id']}"
        others = alert["others"]
        helped = None if alert["fixes"] else next((each for each in others if each["fixes"]), None)
        if helped:
            yield _Need.FURTHER_FIXES, self._text(f"A symptom: {_named(helped)}")
            yield from self._fixes(helped, "For the symptom only", _Need.FURTHER_FIXES)
        rest = [each for each in others if each is not helped]
        yield from ((_Need.OTHERS, self._text(f"Also: {_named(each)}")) for each in rest[:_OTHERS_SHOWN])
        if len(rest) > _OTHERS_SHOWN:
            yield _Need.OTHERS, f"And {len(rest) - _OTHERS_SHOWN:,} more: slsm timeline"

    def _fixes(self, problem: Json, label: str, first: _Need) -> Iterator[tuple[_Need, str]]:
        for index, fix in enumerate(problem["fixes"]):
            step = self._text(f"{label}{' (destructive)' * fix.get('destructive', False)}: {fix['step']}")
            command = [self._command(fix["command"])] if fix.get("command") else []
            yield _Need.FURTHER_FIXES if index else first, "\n".join([step, *command])

    def _text(self, text: str) -> str:
        return _MARKDOWN.sub(r"\\\g<0>", _inert(text)) if self._markdown else _inert(text)

    def _command(self, command: str) -> str:
        """The lines after the first get no prompt, which would be pasted into a here-document or a string."""
        shown = "".join(each if each.isprintable() or each in "\n\t" else " " for each in command.rstrip())
        shown = _broken(_LIVE_IN_COMMAND, shown)
        if not self._markdown:
            return f"  $ {shown}"
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", shown))])
        return f"{fence}\n{shown}\n{fence}"


def _heading(alert: Json) -> str:
    return f"{_OPENINGS[alert['reason']]}: {_named(alert)}"


def _named(problem: Json) -> str:
    if not problem["services"]:  # slsm itself
        return str(problem["title"])
    return f"{problem['title']} ({problem['id']}, in {', '.join(problem['services'])})"


def _facts(alert: Json) -> Iterator[str]:
    yield f"{alert['occurrences']:,}× since {_clock(alert['since'])}"
    if (sample := alert["sample"]) and sample.casefold() != alert["title"].casefold():
        yield shortened(f"Such as: {sample}", lambda line: len(line) <= _SAMPLE_CHARS)
    if alert["cause"]["id"] != alert["id"]:
        yield f"It started with: {_named(alert['cause'])}"
    if alert["pattern"] not in (None, alert["id"]):
        yield f"It looks like {alert['pattern']}: {alert['patternTitle']}"
    if alert.get("confirmed") is False:
        yield "An agent added this pattern, and nobody has confirmed it."
    yield from (f"Cause: {cause}" for cause in alert["root_causes"])
    yield from (f"Changed: {_change(each)}. {each['why']}" for each in alert["suspects"])
    yield from (f"Docs: {each['path']}:{each['line']}, {each['heading']}" for each in alert["docs"][:1])


def _how_it_ended(alert: Json) -> Iterator[str]:
    yield f"It lasted {duration(_time(alert['until']) - _time(alert['since']))}, until {_clock(alert['until'])}"
    if alert["cause"]["id"] != alert["id"]:
        yield f"It started with: {_named(alert['cause'])}"
    yield from (f"Ended by: {_change(each)}" for each in alert["endedBy"])


def _change(suspect: Json) -> str:
    versions = suspect.get("before") or "", suspect.get("after") or ""
    name = change_name(Change(suspect["kind"], suspect["what"], _time(suspect["at"]), *versions))
    return f"{name}, at {_clock(suspect['at'])}"


def _time(stamp: str) -> float:
    return datetime.fromisoformat(stamp).timestamp()


def _clock(stamp: str) -> str:
    return moment(_time(stamp), "%H:%M:%S %Z")


def _inert(text: str) -> str:
    """On one line, and with nothing that a chat would act on."""
    return _broken(_LIVE_IN_TEXT, "".join(character if character.isprintable() else " " for character in text))


def _broken(live: re.Pattern[str], text: str) -> str:
    return live.sub("\\g<0>\N{ZERO WIDTH SPACE}", text)
