"""What only a running daemon knows of a pause: that it was awake, and would have read any line that came."""

import math
import os
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import msgspec

from slsm_daemon.sources.base import Batch
from slsm_memory.store.database import Store, transaction
from slsm_memory.store.runs import Silence
from slsm_reflect.digests import digest
from slsm_reflect.signs.runs import LONGEST_RUN, SHORTEST_PAUSE
from slsm_reflect.signs.silence import HISTORY_SECONDS, SHORTEST_SILENCE

_LONGEST_RESTART = 180.0  # seconds; one that was stopped for longer may have been stopped with all that it watches
_STARTING_TURNS = 2  # the first may take long after an upgrade, and is part of the restart
_HANDOVER = "vigil"


class Uptime(msgspec.Struct, frozen=True):
    """A time in which the machine has neither slept nor been rebooted."""

    boot: str = ""
    slept: float = 0  # seconds since that boot

    def is_same_as(self, other: "Uptime") -> bool:
        return bool(self.boot) and self.boot == other.boot and abs(self.slept - other.slept) < 1


class _Handover(msgspec.Struct):
    """What a daemon leaves for the next. It seldom changes, and is saved when it does, so a kill loses nothing."""

    uptime: Uptime = Uptime()
    sources: dict[str, tuple[float, float]] = {}  # by a digest: since when it was followed, and its lines' delay


class Vigil:
    """It outlasts a reload and a short restart. What it has seen counts only once it is in the store, as a stop."""

    def __init__(self, db: Store) -> None:
        self._db, self._ticked, self._turns = db, -math.inf, 0
        self._since: dict[str, float] = {}  # from when each source has been followed without a break
        self._newest: dict[str, float] = {}  # the time of its latest line
        self._delays: dict[str, tuple[float, float]] = {}  # the longest that its lines have lately taken, and when
        self._handover = _Handover()
        with suppress(msgspec.DecodeError):  # it is only a help, and is written anew
            self._handover = msgspec.json.decode(db.setting(_HANDOVER) or "{}", type=_Handover)
        self._inherited: dict[str, float] = {}  # from when earlier daemons followed it
        self._saved: dict[str, tuple[float, float]] | None = None

    def tick(self, now: float) -> None:
        """A sleep, a frozen process and a clock that is set all show as a leap from one turn to the next."""
        self._turns += 1
        if abs(now - self._ticked) >= SHORTEST_PAUSE:
            self._since, self._inherited, self._saved = {}, {}, None
            if not self._handover.uptime.is_same_as(uptime()):
                self._handover = _Handover()
        self._ticked = now

    def follow(self, origins: Iterable[str], now: float) -> None:
        """These are all that can be read now. Raises StoreFailure."""
        is_starting = not self._since and self._turns <= _STARTING_TURNS
        self._since = {origin: self._since.get(origin, now) for origin in origins}
        if is_starting:
            self._take_over(now)
        self._inherited = {origin: since for origin, since in self._inherited.items() if origin in self._since}
        self._newest = {origin: time for origin, time in self._newest.items() if origin in self._since}
        self._delays = {origin: delay for origin, delay in self._delays.items() if now - delay[1] < HISTORY_SECONDS}
        self._save()

    def hear(self, batch: Batch, now: float) -> None:
        if not (runs := batch.signs.runs):
            return
        origin, newest = batch.origin, self._newest.get(batch.origin, -math.inf)
        self._newest[origin] = max(newest, *(run.last for run in runs))
        if self._newest[origin] >= self._since.get(origin, math.inf):  # or else it is a backlog
            delay = min(now - max(min(runs).first, newest), LONGEST_RUN)
            self._delays[origin] = max((delay, now), self._delays.get(origin, (0, now)))

    def saw_begin(self, pause: Silence) -> bool:
        return self._followed_since(pause.source) <= pause.start

    def saw_last(self, pause: Silence, due: float) -> bool:
        """A log that is buffered, or whose clock is slow, gets longer."""
        due_here = due + self._delay(pause.source)
        if (since := self._since[pause.source]) <= pause.start:
            return due <= pause.end and due_here <= self._ticked
        # It must see some of the pause itself, since what was restarted with it may be about to come back.
        seen = since + SHORTEST_SILENCE
        return (
            since <= due_here + _LONGEST_RESTART and max(due, seen) <= pause.end and max(due_here, seen) <= self._ticked
        )

    def _followed_since(self, origin: str) -> float:
        return self._inherited.get(origin, self._since.get(origin, math.inf))

    def _delay(self, origin: str) -> float:
        return self._delays.get(origin, (0, 0))[0]

    def _take_over(self, now: float) -> None:
        for origin in self._since:
            if left := self._handover.sources.get(_key(origin)):
                self._inherited[origin], self._delays[origin] = min(left[0], now), (left[1], now)

    def _save(self) -> None:
        sources = {origin: (self._followed_since(origin), _rounded(self._delay(origin))) for origin in self._since}
        if sources != self._saved:
            handover = _Handover(uptime(), {_key(origin): each for origin, each in sources.items()})
            with transaction(self._db):
                self._db.set(_HANDOVER, msgspec.json.encode(handover).decode())
            self._saved = sources


def uptime() -> Uptime:
    """Only one of the two clocks runs on in a sleep."""
    with suppress(OSError):
        boot = Path("/proc/sys/kernel/random/boot_id").read_text().strip()
        return Uptime(boot, time.clock_gettime(time.CLOCK_BOOTTIME) - time.monotonic())
    return Uptime()


def _rounded(delay: float) -> float:
    """Or each new record would be a write."""
    return delay // SHORTEST_PAUSE * SHORTEST_PAUSE


def _key(origin: str) -> str:
    return digest(os.fsencode(origin), 8).hex()
