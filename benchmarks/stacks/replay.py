"""Play a recording to the daemon's parts on a turned clock, so that a change is judged in a minute and not an hour."""

import os
import shutil
import time
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

import structlog
from live import Alert, alert_of, report
from record import Line, read
from stage import SETTLE_SECONDS, Stack

from slsm_daemon.service.alerter import Alerter
from slsm_daemon.service.tailer import Tailer
from slsm_memory.config.settings import load_settings
from slsm_memory.home import Home
from slsm_memory.store import mutes, outbox
from slsm_memory.store.database import open_state

AFTERMATH_SECONDS = 3  # any longer, and the end of the recording is a silence


def seconds(lines: Sequence[Line]) -> Iterator[tuple[float, Sequence[Line]]]:
    """Each second, with the lines that arrived in it."""
    times, done = [line.at for line in lines], 0
    for now in range(int(times[0]) + 1, int(times[-1]) + AFTERMATH_SECONDS):
        yield float(now), lines[done : (done := bisect_right(times, now))]


def write(folder: Path, lines: Sequence[Line]) -> None:
    for name, group in groupby(sorted(lines, key=lambda line: line.log), lambda line: line.log):
        own = list(group)
        with (folder / name).open("a") as log:
            log.writelines(f"{line.text}\n" for line in own)
        os.utime(folder / name, (own[-1].at, own[-1].at))


def alerts_on(lines: Sequence[Line], planned: Sequence[tuple[float, float]], home: Home) -> Iterator[Alert]:
    """Those that reach the outbox. The limit on the rate plays no part."""
    logs, taken = home.root.with_name("logs"), 0
    logs.mkdir()
    home.config.write_text(f"sources: [{{path: {logs}}}]\nalert: {{command: [pager]}}\n")
    settings = load_settings(home)
    with open_state(home) as db, closing(Tailer(home, db, settings)) as tailer:
        alerter = Alerter(home, db)
        alerter.configure(settings, lines[0].at)
        for now, arrived in seconds(lines):
            write(logs, arrived)
            for start, end in planned:
                if now == int(start):
                    mutes.mute(db, (), end, now)
            tailer.files.wake(now)
            for stored in tailer.turn(now):
                alerter.hear(stored)
            alerter.attend(now, is_behind=tailer.is_behind())
            for waiting in outbox.waiting_after(db, taken):
                taken = waiting.number
                yield alert_of(now, waiting.alert)


def replay(stack: Stack, folder: Path, playbook: Path | None) -> bool:
    os.environ["TZ"] = "UTC"
    time.tzset()
    structlog.configure(logger_factory=structlog.ReturnLoggerFactory())  # its log would show the wrong clock
    staged, lines = read(stack, folder)
    planned = [(one.put_in, one.taken_out + 2 * SETTLE_SECONDS) for one in staged if one.fault.planned]
    with TemporaryDirectory() as scratch:
        home = Home(Path(scratch, "home"))
        home.create()
        if playbook:
            shutil.copy(playbook, home.playbook)
        return report(staged, list(alerts_on(lines, planned, home)))
