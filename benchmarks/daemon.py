"""The daemon's idle cost, latency, memory and rate, while it follows 1,000 files in 20 folders and is on call."""

import json
import os
import random
import sqlite3
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

import logs
from measuring import SLSM, scratch, show

IDLE_SECONDS = 60
PATTERNS = 200
TRICKLED, READINGS, AT_A_TIME = 500_000, 10, 500
TRACE = """{}
Traceback (most recent call last):
  File "/srv/shop/app.py", line 40, in handle
    return view(request)
  File "/srv/shop/{}.py", line {}, in total
    return prices[key]
KeyError: 'sku-{}'"""


class Daemon:
    def __init__(self, home: Path, files: list[Path], pid: int) -> None:
        self.home, self.files, self._pid = home, files, pid

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self._pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def mb(self, key: str = "VmRSS") -> float:
        return int(Path(f"/proc/{self._pid}/status").read_text().partition(f"{key}:")[2].split()[0]) / 1000

    def ask(self, query: str) -> float:
        with closing(sqlite3.connect(f"file:{self.home}/state.db?mode=ro", uri=True)) as db:
            return db.execute(query).fetchone()[0]

    def has_read_all(self) -> bool:
        with suppress(sqlite3.OperationalError):  # there is no store yet
            return self.ask("SELECT count(*) FROM cursors WHERE key GLOB '*file:*'") >= len(self.files)
        return False

    def errors(self) -> float:
        return self.ask("SELECT total(events) FROM counts JOIN shapes ON shape_id = id WHERE level >= 40")

    def seconds_to_alert(self, file: Path, known: str) -> float:
        append(file, [known])
        return seconds_until(lambda: known in (self.home / "alerts").read_text())


def seconds_until(is_done: Callable[[], bool]) -> float:
    started = time.perf_counter()
    while not is_done():
        if time.perf_counter() - started > 600:
            raise TimeoutError
        time.sleep(0.05)
    return time.perf_counter() - started


def append(file: Path, errors: list[str]) -> None:
    with file.open("a") as log:
        log.writelines(f"{datetime.now(UTC).isoformat()} ERROR {error}\n" for error in errors)


def idle(daemon: Daemon) -> None:
    time.sleep(20)
    before = daemon.cpu_seconds()
    time.sleep(IDLE_SECONDS)
    show("Daemon, idle", f"{(daemon.cpu_seconds() - before) / IDLE_SECONDS:.2%} of a core, {daemon.mb():.0f} MB")


def latency(daemon: Daemon) -> None:
    *known, last = logs.sentences(11)
    waits = [daemon.seconds_to_alert(daemon.files[13 * number], each) for number, each in enumerate(known)]
    show("From a known error to its alert", f"median {statistics.median(waits):.1f} s, worst {max(waits):.1f} s")
    counted, storm = daemon.errors(), list(logs.sentences(PATTERNS + 20_000))[PATTERNS:]
    append(daemon.files[-1], storm)
    seconds_until(lambda: daemon.errors() > counted)
    before, wait = daemon.cpu_seconds(), daemon.seconds_to_alert(daemon.files[1], last)
    show("The same, during a storm in another log", f"{wait:.1f} s, with {daemon.cpu_seconds() - before:.1f} s of CPU")
    seconds_until(lambda: daemon.errors() > counted + len(storm))


def memory(daemon: Daemon) -> None:
    """Into 40 logs: 300 problems with changing values, a tenth of them traces, and 1 error in 50 that never recurs."""
    rng, counted, sentences = random.Random(3), daemon.errors(), logs.sentences(TRICKLED)
    usual = [next(sentences) for _ in range(PATTERNS + 200)][-300:]

    def error(log: int) -> str:
        if rng.random() < 0.02:
            return next(sentences)
        which, number = (7 * log + int(20 * rng.random() ** 3)) % len(usual), rng.randrange(10**6)
        text = f"{usual[which]}: request {number:x}{number} from 10.0.{number % 250}.7 took {number % 999} ms"
        return text if which % 10 else TRACE.format(text, usual[which].split()[0], which, number)

    readings = [daemon.mb()]
    for written in range(AT_A_TIME, TRICKLED + 1, AT_A_TIME):
        log = written // AT_A_TIME % 40
        append(daemon.files[log], [error(log) for _ in range(AT_A_TIME)])
        if written % (10 * AT_A_TIME) == 0:
            seconds_until(lambda least=counted + written - 10 * AT_A_TIME: daemon.errors() >= least)
        if written % (TRICKLED // READINGS) == 0:
            readings.append(daemon.mb())
    show(f"MB after each {TRICKLED // READINGS:,} errors", " ".join(f"{each:.0f}" for each in readings))
    seconds_until(lambda: daemon.errors() >= counted + TRICKLED)


def floods(daemon: Daemon) -> None:
    for lines, share in ((3_000_000, 0.02), (500_000, 1)):
        counted = daemon.errors() + logs.write_log(daemon.home / "flood", lines, share)
        (daemon.home / "flood").rename(daemon.files[0].with_name(f"flood-of-{lines}.log"))
        rate = lines / seconds_until(lambda least=counted: daemon.errors() >= least)
        peak = daemon.mb("VmHWM")
        show(f"Daemon, behind a flood with {share:.0%} errors", f"{rate:,.0f} lines a second, {peak:.0f} MB at most")


PARTS = {part.__name__: part for part in (idle, latency, memory, floods)}

if __name__ == "__main__":
    with scratch() as folder, scratch() as home:
        files = [folder / f"app-{number % 20}" / f"worker{number}.log" for number in range(1000)]
        for file in files:
            file.parent.mkdir(exist_ok=True)
            file.write_text(f"INFO {file.stem} is starting\n")
        logs.write_playbook(home / "playbook.yaml", PATTERNS)
        (home / "alerts").touch()
        alert = {"command": ["tee", "-a", str(home / "alerts")], "per_hour": 100_000}
        (home / "config.yaml").write_text(json.dumps({"sources": [{"path": f"{folder}/*/*.log"}], "alert": alert}))
        with subprocess.Popen([SLSM, "daemon"], stderr=subprocess.DEVNULL) as process:
            try:
                daemon = Daemon(home, files, process.pid)
                seconds_until(daemon.has_read_all)
                for name in sys.argv[1:] or PARTS:
                    PARTS[name](daemon)
            finally:
                process.terminate()
