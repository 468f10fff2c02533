"""`--since` and `--until`."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any, NamedTuple, TypeVar

import click

from slsm_memory.errors import SlsmError
from slsm_memory.incidents.records import BadRecord, parse_time
from slsm_memory.times import parse_duration

T = TypeVar("T")


class Window(NamedTuple):
    since: float | None = None
    until: float | None = None


def window_options(command: Callable[..., T]) -> Callable[..., T]:
    """Adds both flags. The command gets them as `window`."""

    @click.option(
        "--since", metavar="TIME", help="From this age (15m, 2h, 3d) or date on. Dates are in UTC by default."
    )
    @click.option("--until", metavar="TIME", help="Up to this age or date.")
    @wraps(command)
    def with_window(*, since: str | None, until: str | None, **rest: Any) -> T:
        window = Window(_moment(since, "--since"), _moment(until, "--until"))
        if window.since and window.since >= (window.until or time.time()):
            raise click.UsageError(f"--since must be earlier than {'--until' if until else 'now'}.")
        if since and rest.get("days"):
            raise click.UsageError("Give --days or --since, not both.")
        return command(window=window, **rest)

    return with_window


def _moment(text: str | None, flag: str) -> float | None:
    if text is None:
        return None
    with suppress(SlsmError):
        return max(time.time() - parse_duration(text), 1)
    with suppress(BadRecord):
        return max(parse_time(text)[1], 1)
    examples = "no age such as 15m, 2h or 3d, and no date such as 2026-04-08 or 2026-04-08T10:00"
    raise click.BadParameter(f"{text!r} is {examples}.", param_hint=flag)
