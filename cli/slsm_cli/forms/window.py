"""`--since` and `--until`."""

import re
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from functools import wraps
from typing import Any, TypeVar

import click

from slsm_memory.errors import SlsmError
from slsm_memory.incidents.records import BadRecord, parse_time
from slsm_memory.times import Window, moment, parse_duration

T = TypeVar("T")

_TIME_OF_DAY = re.compile(r"\d\d?:\d\d")


def window_options(command: Callable[..., T]) -> Callable[..., T]:
    """Adds both flags. The command gets them as `window`."""

    @click.option("--since", metavar="TIME", help="From this age (15m, 2h, 3d), or this local date or time, on.")
    @click.option("--until", metavar="TIME", help="Up to this age, date or time.")
    @wraps(command)
    def with_window(*, since: str | None, until: str | None, **rest: Any) -> T:
        window = Window(moment_of(since, "--since"), moment_of(until, "--until"))
        if window.since and window.since >= (window.until or time.time()):
            raise click.UsageError(f"--since must be earlier than {'--until' if until else 'now'}.")
        if since and rest.get("days"):
            raise click.UsageError("Give --days or --since, not both.")
        return command(window=window, **rest)

    return with_window


def typed_time(text: str) -> float:
    """In local time, unless it names a zone. A time of day is the latest that has passed. Raises BadRecord."""
    text = text.strip()
    if _TIME_OF_DAY.match(text):
        now = datetime.now()
        today = typed_time(f"{now:%Y-%m-%d} {text}")
        return today if today <= now.timestamp() else typed_time(f"{now - timedelta(days=1):%Y-%m-%d} {text}")
    rest, _, zone = text.upper().rpartition(" ")
    is_named = zone in time.tzname  # as slsm prints it, such as CEST
    typed = datetime.fromisoformat(parse_time(rest if is_named else text)[0])
    if not is_named:
        return typed.timestamp()
    for fold in (0, 1):  # the name tells the two apart, in the hour that autumn repeats
        if moment(meant := typed.replace(fold=fold).timestamp(), "%Z") == zone:
            return meant
    return parse_time(rest)[1] + (time.timezone if zone == time.tzname[0] else time.altzone)


def moment_of(text: str | None, flag: str) -> float | None:
    if text is None:
        return None
    with suppress(SlsmError):
        return max(time.time() - parse_duration(text), 1)
    with suppress(BadRecord):
        return max(typed_time(text), 1)
    examples = "no age such as 15m, 2h or 3d, and no time such as 10:00, 2026-04-08 or 2026-04-08T10:00"
    raise click.BadParameter(f"{text!r} is {examples}.", param_hint=flag)
