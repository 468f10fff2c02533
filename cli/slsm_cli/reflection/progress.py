"""A progress bar, which appears on a terminal once reading has taken a while."""

import sys
import time
from typing import TYPE_CHECKING

from slsm_cli import output
from slsm_daemon.sources.base import Source

if TYPE_CHECKING:
    from rich.progress import Progress

_UPDATE_SECONDS = 0.4


class ProgressBar:
    def __init__(self) -> None:
        self._read, self._updated = 0, time.monotonic()
        self._progress: Progress | None = None

    def advance(self, size: int, source: Source) -> None:
        self._read += size
        if time.monotonic() - self._updated < _UPDATE_SECONDS or not sys.stderr.isatty():
            return
        self._updated = time.monotonic()
        progress = self._progress = self._progress or _started()
        unread = sum(report.lag for report in source.health())
        progress.update(progress.task_ids[0], completed=self._read, total=self._read + unread if unread else None)

    def close(self) -> None:
        if self._progress:
            self._progress.stop()


def _started() -> "Progress":
    from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn

    columns = ("Reading", BarColumn(), DownloadColumn(), TimeRemainingColumn())
    progress = Progress(*columns, console=output.console(stderr=True), transient=True, refresh_per_second=4)
    progress.add_task("", total=None)
    progress.start()
    return progress
