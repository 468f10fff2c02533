"""The daemon's idle cost, latency and rate, while it follows 200 files in 20 folders."""

import os
import sqlite3
import statistics
import subprocess
import time
from contextlib import closing
from pathlib import Path

import logs
from measuring import SLSM, scratch, show

IDLE_SECONDS = 60


def wait_until(home: Path, query: str, least: int) -> float:
    started = time.perf_counter()
    with closing(sqlite3.connect(home / "state.db")) as db:
        while db.execute(query).fetchone()[0] < least:
            if time.perf_counter() - started > 120:
                raise TimeoutError(query)
            time.sleep(0.01)
    return time.perf_counter() - started


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_mb(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1000


def observe(home: Path, files: list[Path], pid: int) -> None:
    time.sleep(5)
    before = cpu_seconds(pid)
    time.sleep(IDLE_SECONDS)
    show("Daemon, idle", f"{(cpu_seconds(pid) - before) / IDLE_SECONDS:.2%} of a core, {peak_mb(pid):.0f} MB")
    waits = []
    for number, sentence in enumerate(logs.sentences(15)):
        time.sleep(number / 10)
        with files[number * 13].open("a") as log:
            log.write(f"ERROR {sentence}\n" * 3)
        waits.append(wait_until(home, "SELECT count(*) FROM clusters WHERE status = 'pending'", number + 1))
    show("From a written error to the queue", f"median {statistics.median(waits):.2f} s, worst {max(waits):.2f} s")
    counted = 3 * len(waits)
    for lines, share in ((3_000_000, 0.02), (500_000, 1)):
        counted += logs.write_log(home / "flood", lines, share)
        (home / "flood").rename(files[0].with_name(f"flood-of-{lines}.log"))
        rate = lines / wait_until(home, "SELECT total(events) FROM counts", counted)
        show(f"Daemon, behind a flood with {share:.0%} errors", f"{rate:,.0f} lines a second, {peak_mb(pid):.0f} MB")


if __name__ == "__main__":
    with scratch() as folder, scratch() as home:
        files = [folder / f"app-{number % 20}" / f"worker{number}.log" for number in range(200)]
        for file in files:
            file.parent.mkdir(exist_ok=True)
            file.write_text(f"INFO {file.stem} is starting\n")
        (home / "config.yaml").write_text(f"sources:\n  - path: {folder}/*/*.log\n")
        with subprocess.Popen([SLSM, "daemon"], stderr=subprocess.DEVNULL) as daemon:
            try:
                observe(home, files, daemon.pid)
            finally:
                daemon.terminate()
