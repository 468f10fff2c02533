"""`--timezone` and `--encoding`."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

import click

from slsm_memory.config.habits import Habits, codec_named, zone_named
from slsm_memory.errors import SlsmError

T = TypeVar("T")


def habit_options(command: Callable[..., T]) -> Callable[..., T]:
    """Adds both flags. The command gets them as `habits`."""

    @click.option("--timezone", metavar="ZONE", help="Of the logs' times that name none: UTC, +05:30, Europe/Berlin.")
    @click.option("--encoding", metavar="NAME", help="Of logs in a legacy code page: cp1251, shift_jis, gbk.")
    @wraps(command)
    def with_habits(*, timezone: str | None, encoding: str | None, **rest: Any) -> T:
        for flag, text, check in (("--timezone", timezone, zone_named), ("--encoding", encoding, codec_named)):
            try:
                if text is not None:
                    check(text)
            except SlsmError as error:
                raise click.BadParameter(str(error), param_hint=flag) from None
        return command(habits=Habits(timezone, encoding), **rest)

    return with_habits
