"""The steps that last mended a failure in a shell, which wait in that folder for `slsm learn`."""

from pathlib import Path

from slsm_memory.patterns import Fix
from slsm_memory.store import sessions
from slsm_reflect.tuples import NamedTuple

KEEP_SECONDS = 86400


class Lesson(NamedTuple):
    """All its text is redacted."""

    cause: str
    text: str  # the cause with its trace
    fixes: tuple[Fix, ...]


def offer_lesson(folder: Path, lesson: Lesson, now: float) -> None:
    sessions.forget_old(now)
    with sessions.changing(_name(folder)) as stored:
        stored.update(lesson=lesson, time=now)


def offered_lesson(folder: Path, now: float) -> Lesson | None:
    stored = sessions.recall(_name(folder))
    try:
        cause, text, fixes = stored["lesson"]
        is_fresh = stored["time"] > now - KEEP_SECONDS
        return Lesson(cause, text, tuple(Fix(*fix) for fix in fixes)) if is_fresh else None
    except (KeyError, TypeError, ValueError):
        return None


def withdraw_lesson(folder: Path) -> None:
    with sessions.changing(_name(folder)) as stored:
        stored.clear()


def _name(folder: Path) -> str:
    return f"lesson {folder.resolve()!a}"
