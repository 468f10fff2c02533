"""`slsm status`: what is firing, the daemon, its sources, and what waits for review."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from slsm_cli import output
from slsm_cli.commands.base import Command
from slsm_cli.text import counted, with_tilde
from slsm_cli.views.mutes import mute_lines, mutes_json
from slsm_cli.views.trends import regression_json, regression_line
from slsm_memory.home import Home
from slsm_memory.repo import find_repo
from slsm_memory.times import ago, iso

if TYPE_CHECKING:
    from slsm_daemon.diagnostics.status import Input, Overview

_SOURCES_SHOWN = 15


@click.command(cls=Command, examples=["slsm status", "slsm status --all"])
@click.option("--all", "everything", is_flag=True, help="List every source, and all that is firing.")
def status(everything: bool) -> None:
    """Show what is firing, the daemon, its sources and the queue.

    A source's lag is how much of it the daemon has yet to read.
    """
    from slsm_cli.views.firing import firing_json, show_episodes
    from slsm_daemon.diagnostics.status import overview

    home, now = Home.from_environment(), time.time()
    seen = overview(home, find_repo(Path()), now)

    def render() -> None:
        show_episodes(seen.firing, now, in_full=everything)
        _show_daemon(seen)
        for line in mute_lines(seen.mutes, now):
            output.say(line, "yellow")
        _show_sources(seen.inputs, None if everything else _SOURCES_SHOWN, now)
        _show_queue(seen, now)

    reply = {
        "firing": [firing_json(each) for each in seen.firing],
        "running": seen.pid is not None,
        "pid": seen.pid,
        "hung": seen.hung,
        "home": str(home.root),
        "faults": seen.faults,
        "mutes": mutes_json(seen.mutes),
        "sources": [_source_json(each) for each in seen.inputs],
        "pendingProposals": seen.pending,
        "foldedProposals": seen.folded,
        "unconfirmedPatterns": seen.unconfirmed,
        "regressions": [{**regression_json(each.regression), "title": each.title} for each in seen.regressions],
    }
    output.reply(reply, render)


def _source_json(source: "Input") -> dict[str, object]:
    return {
        "name": source.origin,
        "lagBytes": source.lag,
        "lastEvent": None if source.last_event is None else iso(source.last_event),
        "lastLine": None if source.last_line is None else iso(source.last_line),
        "fault": source.fault,
        "notice": source.notice,
        "timezone": source.zone,
    }


def _show_daemon(seen: "Overview") -> None:
    if seen.hung:
        output.say(f"The daemon is not reading (pid {seen.pid}).", "red")
    elif seen.pid:
        output.say(f"The daemon is running (pid {seen.pid}).", "yellow" if seen.faults else "green")
    else:
        output.say("The daemon is not running. Start it with `slsm service install` or `slsm daemon`.", "yellow")
    for fault in seen.faults:
        output.say(fault, "red")
    if not seen.inputs and not seen.faults:
        output.say("Nothing is watched. `slsm init` suggests logs, and `slsm watch add PATH` adds one.")


def _show_sources(sources: Sequence["Input"], limit: int | None, now: float) -> None:
    if not sources:
        return
    output.say(f"\n{'LAG':>8}  {'LAST LINE':10}  {'LAST ERROR':10}  SOURCE", "dim")
    for source in sources[:limit]:
        line, error = ("none" if last is None else ago(last, now) for last in (source.last_line, source.last_event))
        name = with_tilde(source.origin).replace("\n", "\\n") + (f"  (times in {source.zone})" if source.zone else "")
        output.say(f"{'-' if source.lag is None else _size(source.lag):>8}  {line:10}  {error:10}  {name}")
        for text, style in ((source.fault, "red"), (source.notice, "yellow")):
            if text:
                output.say(f"{'':12}{text}", style)
    if hidden := sources[len(sources[:limit]) :]:
        troubled = sum(bool(source.fault or source.notice) for source in hidden)
        among = f", {troubled:,} with a fault or notice" if troubled else ""
        output.say(f"and {len(hidden):,} more{among}: `slsm status --all`", "dim")


def _show_queue(seen: "Overview", now: float) -> None:
    if seen.pending is None:
        return
    output.say()
    for returned in seen.regressions:
        output.say(f"{returned.id} {returned.title}: {regression_line(returned.regression, now)}", "red")
    waiting = [
        counted(number, *nouns)
        for number, *nouns in (
            (seen.pending - seen.folded, "proposal", "proposals"),
            (seen.unconfirmed, "unconfirmed fix from an agent", "unconfirmed fixes from agents"),
            (len(seen.regressions), "regression", "regressions"),
        )
        if number
    ]
    output.say(f"Waiting for `slsm review`: {', '.join(waiting)}." if waiting else "Nothing waits for review.")


def _size(size: int) -> str:
    units = (("GB", 10**9), ("MB", 10**6), ("kB", 10**3))
    return next((f"{size / scale:.1f} {unit}" for unit, scale in units if size >= scale), f"{size} B")
