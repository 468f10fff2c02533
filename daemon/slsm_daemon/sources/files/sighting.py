"""What a file's text, name and times say about one bookmark: that it is that log, a copy of it, or a repeat."""

import os

from slsm_daemon.sources.files.bookmarks import Bookmark
from slsm_daemon.sources.files.open_log import ANCHOR_BYTES, OpenLog
from slsm_daemon.sources.files.scan import FoundFile, live_path, unpacked_path
from slsm_reflect.tuples import NamedTuple

ROTATION_SECONDS = 60.0  # how long after logrotate's copy was made its original may yet be emptied: it syncs it first
CLOCK_SLACK_SECONDS = 2.0

_WRITE_SECONDS = 1.0  # a write changes a file's time first and its size afterwards


class StillChanging(Exception):
    """The file may be half of a rotation, a copy or a write that is under way. Ask again later."""


class SightedFile(NamedTuple):
    """A file whose bookmark is wanted."""

    found: FoundFile
    log: OpenLog
    status: os.stat_result  # from before it was read
    quiet: float  # for how many seconds it has not changed
    patient: bool = False  # it may be kept waiting although it goes on changing
    gone: bool = False

    def continues(self, mark: Bookmark) -> bool:
        """Whether the file is the log that its inode held when this bookmark was made."""
        if (not mark.dated and (mark.overwritten or self._went_back(mark))) or not still_holds(self.log, mark):
            return False
        if not self._is_written_anew(mark):
            return True
        if self.quiet < _WRITE_SECONDS:
            raise StillChanging
        return False

    def may_be_stale(self, mark: Bookmark) -> bool:
        """A bookmark may vouch for a banner alone, and its inode may have gone to a copy of a longer log since."""
        path = self.found.path
        elsewhere = self.found.rotated or path != mark.path or path != live_path(path)
        return elsewhere and mark.offset < ANCHOR_BYTES and self.status.st_size != mark.last_size

    def may_be_a_copy_of(self, mark: Bookmark) -> bool:
        """Text that states no time may be a repeat. It is a copy only if it went the way that logs go."""
        path, status = self.found.path, self.status
        if mark.dated or not path or not mark.path:
            return True
        if status.st_mtime == mark.last_written:  # gzip and mv keep the time
            return True
        if mark.archived or 0 < mark.displaced < status.st_mtime - ROTATION_SECONDS:
            return False
        numbered = os.path.splitext(path)[1] != os.path.splitext(live_path(path))[1]  # unlike `app-2026-01-05.log`
        if path == mark.path and not (numbered or self.found.rotated):
            written_in_place = status.st_ctime_ns == status.st_mtime_ns  # and not renamed to here when it was complete
            return not (mark.displaced or (written_in_place and self._is_written_anew(mark)))
        if mark.path == live_path(mark.path):
            return True
        return self.log.packed and not mark.packed and not _is_earlier(unpacked_path(path), mark.path)

    def is_packed_from(self, mark: Bookmark) -> bool:
        """An archive keeps its original's time, which singles that out among files with the same undated text."""
        timely = self.log.packed and not mark.dated and self.status.st_mtime == mark.last_written
        return timely and live_path(self.found.path) == live_path(mark.path)

    def was_made_during(self, mark: Bookmark) -> bool:
        """Tells a copy of this log from an earlier or a later one that opens with the same banner."""
        written = self.status.st_mtime
        return mark.first_written - CLOCK_SLACK_SECONDS <= written <= mark.last_written + CLOCK_SLACK_SECONDS

    def _went_back(self, mark: Bookmark) -> bool:
        """No log goes from `app.log.3` to `app.log.1`, or back to a path that it lost: its inode was reused."""
        path = self.found.path
        if self.status.st_mtime == mark.last_written:
            return False
        if path == mark.path:
            return mark.displaced > 0 and os.path.exists(path) and os.path.samestat(os.stat(path), self.status)
        return _is_earlier(path, mark.path)

    def _is_written_anew(self, mark: Bookmark) -> bool:
        """Whether text that states no time was written once more, to the same length, as by `make > build.log`."""
        status = self.status
        if mark.dated or not mark.path or status.st_size != mark.last_size or status.st_mtime <= mark.last_written:
            return False
        touched = status.st_atime_ns == status.st_mtime_ns == status.st_ctime_ns
        # A write that fails on a full disk, or fills in a file made at its full size, also changes only the time.
        stuck = status.st_size % status.st_blksize == 0 or os.pread(self.log.descriptor, 1, status.st_size - 1) == b"\0"
        return not touched and (self.log.packed or not stuck)


def still_holds(log: OpenLog, mark: Bookmark) -> bool:
    if log.packed != mark.packed:
        return False
    status = os.fstat(log.descriptor)
    if log.packed and (status.st_size, status.st_mtime) == (mark.finished_size, mark.last_written):
        return True
    if (status.st_size, status.st_mtime) == (mark.last_size, mark.last_written):
        return log.anchor(mark.offset) == mark.anchor  # the file is as it was, so the quick half will do
    return log.holds(mark)


def _is_earlier(path: str, other: str) -> bool:
    """Whether one log's rotation would take a file from this path to the other."""
    return live_path(path) == live_path(other) and (len(path), path) < (len(other), other)
