"""Keeping the record of deliveries without holding up a command: if the database is busy or broken, do without."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from slsm_memory.errors import SlsmError
from slsm_memory.home import Home
from slsm_memory.store import deliveries
from slsm_memory.store.database import open_state

PATIENCE_SECONDS = 0.25
_MAX_COMMANDS = 20


def day_in(folder: Path, now: float) -> str:
    """What stands for a session where there is none."""
    return f"{int(now // 86400)} {folder.absolute()!a}"


def occasion_of(session: str, commands: Sequence[str]) -> deliveries.Occasion:
    return deliveries.Occasion(session, "\n".join(commands[-_MAX_COMMANDS:]))


def shown(home: Home, session: str, pattern_id: str, commands: Sequence[str], now: float) -> None:
    with suppress(SlsmError, OSError), open_state(home, PATIENCE_SECONDS) as db:
        deliveries.record_shown(db, occasion_of(session, commands), pattern_id, now)


def succeeded(home: Home, session: str, commands: Sequence[str], now: float) -> bool:
    """Returns whether a fix that was shown in the session may still await a success."""
    if commands and home.state.exists():
        with suppress(SlsmError, OSError), open_state(home, PATIENCE_SECONDS) as db:
            return deliveries.record_success(db, session, _runs(commands[-_MAX_COMMANDS:]), now)
    return True


def _runs(commands: Sequence[str]) -> Iterator[str]:
    """A retry often has the fix in front of it, as in `npm ci && npm test`, so any stretch of it may be what failed."""
    for start in range(len(commands)):
        for end in range(start, len(commands)):
            yield "\n".join(commands[start : end + 1])
