"""`slsm mute`: keep the pager quiet during planned work."""

import time
from collections.abc import Mapping, Sequence

import click

from slsm_cli import output
from slsm_cli.commands.base import Command
from slsm_cli.text import some_of
from slsm_cli.views.mutes import mute_lines, mutes_json
from slsm_memory.errors import SlsmError
from slsm_memory.home import Home
from slsm_memory.times import parse_duration

_LONGEST_DAYS = 30
_SERVICES_SHOWN = 12


@click.command(cls=Command, examples=["slsm mute 30m", "slsm mute 2h --service postgres", "slsm mute off"])
@click.argument("duration", required=False, metavar="[DURATION|off]")
@click.option("--service", "services", multiple=True, metavar="NAME", help="Only outages that start in this service.")
def mute(duration: str | None, services: Sequence[str]) -> None:
    """Send no alerts for a time, as during planned work.

    What still fires when the mute ends is sent then. With no DURATION, it shows what is muted.
    """
    from slsm_memory.store import mutes
    from slsm_memory.store.database import open_state

    is_off, now = (duration or "").lower() == "off", time.time()
    if not all(services) or (services and duration is None):
        raise click.UsageError("--service needs a name and a DURATION, as in `slsm mute 30m --service api`.")
    seconds = 0 if is_off or duration is None else _length(duration)
    with open_state(Home.from_environment()) as db:
        if is_off:
            mutes.unmute(db, services)
        elif seconds:
            mutes.mute(db, services, now + seconds, now)
            if services:
                _warn_of_unknown(services, mutes.known_services(db))
        muted = mutes.mutes(db, now)
    output.reply({"mutes": mutes_json(muted)}, lambda: _show(muted, now))


def _length(duration: str) -> float:
    if (seconds := parse_duration(duration)) > _LONGEST_DAYS * 86400:
        raise SlsmError(f"A mute lasts at most {_LONGEST_DAYS} days. To be rid of one error, use `slsm review reject`.")
    return seconds


def _warn_of_unknown(services: Sequence[str], known: set[str]) -> None:
    """It is muted all the same, since it may be about to be deployed for the first time."""
    for service in sorted(set(services) - known):
        others = f" Those so far are {some_of(sorted(known), _SERVICES_SHOWN)}." if known else ""
        output.warn(f"No log has come from a service called {service!r} yet.{others}")


def _show(muted: Mapping[str, float], now: float) -> None:
    for line in mute_lines(muted, now) or ["Nothing is muted."]:
        output.say(line)
