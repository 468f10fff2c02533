"""The lines around a moment, as replies show them."""

from typing import TYPE_CHECKING

from slsm_cli.output import say
from slsm_cli.text import counted, with_tilde
from slsm_memory.times import iso, moment
from slsm_reflect.episodes.novelty import Said
from slsm_reflect.events import Level

if TYPE_CHECKING:  # it brings in the readers of every source, which a list of proposals does not need
    from slsm_daemon.around import Around

_SERVICE_WIDTH, _BRIEF_CHARS = 24, 160


def around_json(around: "Around") -> dict[str, object]:
    return {
        "at": iso(around.moment),
        "since": iso(around.window[0]),
        "until": iso(around.window[1]),
        "lines": list(map(line_json, around.lines)),
        "total": around.total,
        "missing": [{"source": origin, "why": why} for origin, why in around.missing.items()],
    }


def line_json(line: Said) -> dict[str, object]:
    return {
        "at": iso(line.time),
        "service": line.service,
        "level": line.level and line.level.name.lower(),
        "text": line.text,
        "isNew": line.is_new,
    }


def clock_of(line: Said) -> str:
    return moment(line.time, "%H:%M:%S")


def brief(line: Said) -> str:
    return line.head if len(line.head) <= _BRIEF_CHARS else f"{line.head[:_BRIEF_CHARS]}…"


def show_around(around: "Around", *, only_new: bool) -> None:
    lines = around.lines
    start, end = (moment(time, "%H:%M:%S") for time in around.window)
    say(f"Around {moment(around.moment, '%Y-%m-%d %H:%M:%S %Z')}, from {start} to {end}. + marks what is new.", "bold")
    width = min(max((len(line.service) for line in lines), default=0), _SERVICE_WIDTH)
    for line in lines:
        is_trouble = (line.level or 0) >= Level.WARNING
        level = f"{line.level.name} " if line.level and is_trouble else ""
        lead = f"{'+' if line.is_new else ' '} {clock_of(line)}  {line.service:{width}.{width}}  "
        style = ("red" if is_trouble else "yellow") if line.is_new else None if is_trouble else "dim"
        say(lead + level + (line.head if only_new else line.text.replace("\n", "\n" + " " * len(lead))), style)
    if not lines:
        say("Nothing is new there." if around.total else "No log holds a line of that time.")
    elif not only_new and around.total > sum(line.text.count("\n") + 1 for line in lines):
        say(f"Of {counted(around.total, 'line')}, these are the new and the nearest. --limit shows more.", "dim")
    for origin, why in around.missing.items():
        say(f"{with_tilde(origin)}: {why}", "yellow")
