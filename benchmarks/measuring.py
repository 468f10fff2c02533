"""Running slsm as a whole process, in a home that is thrown away."""

import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

SLSM = str(Path(sys.executable).with_name("slsm"))


class Run(NamedTuple):
    seconds: float
    peak_mb: float
    code: int
    output: str
    cpu_seconds: float


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SLSM_HOME"] = folder
        yield Path(folder)


def measure(command: str, *, memory_mb: int = 4000, cpu_seconds: int = 600) -> Run:
    """Run a shell command under caps. Its peak memory is at least this script's, which the child starts with."""

    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (memory_mb << 20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (cpu_seconds,) * 2)

    with tempfile.TemporaryFile("w+", errors="replace") as output:
        started = time.perf_counter()
        process = subprocess.Popen(command, shell=True, stdout=output, stderr=output, preexec_fn=cap)
        _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = time.perf_counter() - started, os.waitstatus_to_exitcode(status)
        output.seek(0)
        return Run(seconds, usage.ru_maxrss / 1000, process.returncode, output.read(), usage.ru_utime + usage.ru_stime)


def succeeded(run: Run) -> Run:
    if run.code:
        sys.exit(run.output)
    return run


def show(name: str, result: str) -> None:
    print(f"{name:52}{result}", flush=True)
