"""Input at and past each limit, under caps on memory and time. It fails if one ends in another way than it should."""

import gzip
import sys
from collections.abc import Callable, Iterable
from itertools import chain, repeat
from pathlib import Path

import logs
from measuring import SLSM, measure, scratch, show

MB = b"x" * 10**6
FRAME = b"\tat com.example.Shop.order(Shop.java:1)\n"
ALIASES = b"a0: &a0 [x, x]\n" + b"".join(b"a%d: &a%d [*a%d, *a%d]\n" % (n + 1, n + 1, n, n) for n in range(60))


def chunks(*parts: Iterable[bytes], opener: Callable = open) -> Callable[[Path], None]:
    def write(path: Path) -> None:
        with opener(path, "wb") as file:
            file.writelines(chain(*parts))

    return write


# What is written, to which file, the command, and words of the expected reply.
CASES = {
    "A 1 GB line with no newline": (chunks([b"ERROR "], repeat(MB, 1000)), "log", "reflect log", "was cut"),
    "An event of 2,000,000 lines": (
        chunks([b"ERROR down\n"], repeat(FRAME, 2 * 10**6)),
        "log",
        "reflect log",
        "was cut",
    ),
    "JSON nested 150,000 deep": (chunks([b'{"a":' * 150_000, b"\nERROR down\n"]), "log", "reflect log", "1 error"),
    "A gzip bomb of 1 GB": (chunks(repeat(MB, 1000), opener=gzip.open), "log", "reflect log", "gzip bomb"),
    "250,000 distinct errors": (lambda path: logs.write_distinct(path, 250_000), "log", "reflect log", "its share"),
    "A query of 3.9 MB": (chunks(repeat(b"ERROR job 7 failed\n", 205_000)), "log", "context - < log", "pattern"),
    "A query of 1 GB": (chunks(repeat(MB, 1000)), "log", "context - < log", "longer than"),
    "A playbook of 30,000 patterns": (
        lambda path: logs.write_playbook(path, 30_000),
        "playbook.yaml",
        "stats",
        "30,000",
    ),
    "A playbook of 100 MB": (chunks(repeat(MB, 100)), "playbook.yaml", "context down", "MiB"),
    "A playbook of nested aliases": (chunks([ALIASES]), "playbook.yaml", "context down", "alias"),
}

if __name__ == "__main__":
    for name, (write, file, command, expected) in CASES.items():
        with scratch() as home:
            write(home / file)
            run = measure(f"cd {home}; {SLSM} {command}", memory_mb=600, cpu_seconds=300)
        show(name, f"exit {run.code}, {run.seconds:.1f} s, {run.peak_mb:.0f} MB")
        if expected not in run.output or "Traceback" in run.output:
            sys.exit(f"Expected `{expected}` in: {run.output[-500:]}")
