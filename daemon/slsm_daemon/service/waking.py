"""Sleeping until there is something to do: a signal, a change in a watched folder, or the time."""

import contextlib
import os
import signal
from collections.abc import Collection
from queue import Empty, SimpleQueue
from types import FrameType

from watchdog.events import (
    EventsLostEvent,
    FileCreatedEvent,
    FileDeletedEvent,
    FileModifiedEvent,
    FileMovedEvent,
    FileSystemEvent,
    FileSystemEventHandler,
)
from watchdog.observers import Observer
from watchdog.observers.api import ObservedWatch

MAX_WATCHED_FOLDERS = 32  # each costs a thread; the timed scan covers the rest

# Opening and closing are left out, or the daemon's own reads would wake it.
_CHANGES = [FileModifiedEvent, FileCreatedEvent, FileMovedEvent, FileDeletedEvent, EventsLostEvent]


class Waker(FileSystemEventHandler):
    """Only ever hastens a scan, so a lost event or a failed watch costs time and never a line."""

    def __init__(self) -> None:
        self.stop_wanted = self.reload_wanted = self.changed = False
        self._calls: SimpleQueue[None] = SimpleQueue()  # unlike an Event, it is safe in a signal handler
        self._observer = Observer()
        self._watches: dict[tuple[str, int], ObservedWatch | None] = {}
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            signal.signal(number, self._on_signal)
        self._observer.start()

    def sleep(self, seconds: float) -> None:
        with contextlib.suppress(Empty):
            self._calls.get(timeout=max(seconds, 0))

    def watch(self, folders: Collection[str]) -> None:
        """A folder is known by its inode too, since a watch ends with the folder that it was set on."""
        wanted = set()
        for folder in sorted(folders)[:MAX_WATCHED_FOLDERS]:
            with contextlib.suppress(OSError):
                wanted.add((folder, os.stat(folder).st_ino))
        for key in self._watches.keys() - wanted:
            if watch := self._watches.pop(key):
                self._observer.unschedule(watch)
        for key in wanted - self._watches.keys():
            self._watches[key] = None
            with contextlib.suppress(OSError):
                self._watches[key] = self._observer.schedule(self, key[0], event_filter=_CHANGES, follow_symlink=True)

    def close(self) -> None:
        self._observer.stop()

    def on_any_event(self, event: FileSystemEvent) -> None:
        if not self.changed:
            self.changed = True
            self._calls.put(None)

    def _on_signal(self, number: int, _: FrameType | None) -> None:
        if number == signal.SIGHUP:
            self.reload_wanted = True
        else:
            self.stop_wanted = True
        self._calls.put(None)
