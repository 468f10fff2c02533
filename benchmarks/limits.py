"""Input at and past each limit, under caps on memory and time. It fails if one ends in another way than it should.

Words on the command line pick the cases whose names have them.
"""

import bz2
import gzip
import json
import lzma
import os
import sys
from collections.abc import Callable, Iterable
from itertools import chain, repeat
from pathlib import Path
from typing import NamedTuple

import logs
from measuring import SLSM, measure, scratch, show, succeeded

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

QUICK_SECONDS = 3  # of CPU, for a refusal

MB = b"x" * 10**6
FRAME = b"\tat com.example.Shop.order(Shop.java:1)\n"
ALIASES = b"a0: &a0 [x, x]\n" + b"".join(b"a%d: &a%d [*a%d, *a%d]\n" % (n + 1, n + 1, n, n) for n in range(60))
SECTION = "## Error: the kiln is jammed\n\nOpen its door.\n\n"
INCIDENTS = ".ldev/memory/incidents.jsonl"

Writer = Callable[[Path], object]


class Case(NamedTuple):
    name: str
    write: Writer
    expected: str  # words of the reply
    command: str = "reflect log"
    file: str = "log"
    is_quick: bool = True


def chunks(*parts: Iterable[bytes]) -> Writer:
    def write(path: Path) -> None:
        with path.open("wb") as file:
            file.writelines(chain(*parts))

    return write


def bomb(compress: Callable[[bytes], bytes]) -> Writer:
    """Of 1 GB, as streams one after another."""
    return lambda path: path.write_bytes(compress(MB * 4) * 250)


def gigabyte(start: str = "") -> Writer:
    """Its rest is a hole, which takes no room."""

    def write(path: Path) -> None:
        path.write_text(start)
        os.truncate(path, 10**9)

    return write


def wide_window(path: Path) -> None:
    packer = zstd.ZstdCompressor(options={zstd.CompressionParameter.window_log: 30})
    path.write_bytes(packer.compress(b"ERROR down\n") + packer.flush())


def pages(folder: Path) -> None:
    folder.mkdir()
    for number in range(5000):
        (folder / f"page-{number}.md").write_text(f"# Page {number}\n\nNothing is wrong.\n")
    (folder.parent / "FAQ.md").write_text(SECTION)


def rules(count: int) -> Writer:
    return lambda path: path.write_text(json.dumps({"ignore": [rf"probe{number} \d+" for number in range(count)]}))


def nothing(_: Path) -> None:
    pass


JAMMED = "context 'Error: the kiln is jammed'"
CASES = (
    Case("A 1 GB line with no newline", chunks([b"ERROR "], repeat(MB, 1000)), "was cut", is_quick=False),
    Case(
        "A 200 MB line in UTF-16",
        chunks(["ERROR ".encode("utf-16")], repeat(b"x\0" * 500_000, 200)),
        "was cut",
        is_quick=False,
    ),
    Case("An event of 2,000,000 lines", chunks([b"ERROR down\n"], repeat(FRAME, 2 * 10**6)), "was cut", is_quick=False),
    Case("JSON nested 150,000 deep", chunks([b'{"a":' * 150_000, b"\nERROR down\n"]), "1 error"),
    Case("A gzip bomb of 1 GB", bomb(gzip.compress), "gzip bomb"),
    Case("An xz bomb of 1 GB", bomb(lzma.compress), "xz bomb"),
    Case("A bzip2 bomb of 1 GB", bomb(bz2.compress), "bzip2 bomb"),
    Case("A zstd bomb of 1 GB", bomb(zstd.compress), "zstd bomb"),
    Case("A zstd file with a window of 1 GB", wide_window, "too much memory"),
    Case("250,000 distinct errors", lambda path: logs.write_distinct(path, 250_000), "its share", is_quick=False),
    Case(
        "250,000 distinct warnings",
        chunks(f"WARN {sentence}\n".encode() for sentence in logs.sentences(250_000)),
        "No errors",
        is_quick=False,
    ),
    Case(
        "A query of 3.9 MB",
        chunks(repeat(b"ERROR job 7 failed\n", 205_000)),
        "pattern",
        "context - < log",
        is_quick=False,
    ),
    Case("A query of 1 GB", gigabyte(), "longer than", "context - < log"),
    Case("An event of 1 GB for the hook", gigabyte("{"), "silent", "hook < log && echo silent"),
    Case(
        "A playbook of 30,000 patterns",
        lambda path: logs.write_playbook(path, 30_000),
        "30,000",
        "stats",
        "playbook.yaml",
        is_quick=False,
    ),
    Case("A playbook of 100 MB", chunks(repeat(MB, 100)), "MiB", "context down", "playbook.yaml"),
    Case("A playbook of nested aliases", chunks([ALIASES]), "alias", "context down", "playbook.yaml"),
    Case("A config of 1 GB", gigabyte(), "MiB", "watch list", "config.yaml"),
    Case("A config with 10,000 ignore rules", rules(10_000), "1000 items", "watch list", "config.yaml"),
    Case("An incident log of 1 GB", gigabyte(), "MiB", "memory list", INCIDENTS),
    Case(
        "A troubleshooting page of 1 GB",
        gigabyte(SECTION * 3 + "Text.\n\n" * 10**5),
        "FAQ.md",
        JAMMED,
        "FAQ.md",
        is_quick=False,
    ),
    Case("5,000 pages of docs", pages, "FAQ.md", JAMMED, "docs"),
    Case(
        "A lock file of 1 GB", gigabyte("{"), "lodash", "context \"Cannot find module 'lodash'\"", "package-lock.json"
    ),
    Case("A regex of 10^9 steps to forget", nothing, "not valid", "forget --matching '((a{1000}){1000}){1000}'"),
    Case("A mute of a year", nothing, "30 days", "mute 365d"),
)


def is_right(case: Case, warm: Path) -> bool:
    with scratch() as home:
        (home / "cache").symlink_to(warm / "cache")
        (home / ".git").mkdir()
        (home / case.file).parent.mkdir(parents=True, exist_ok=True)
        case.write(home / case.file)
        run = measure(f"cd {home}; {SLSM} {case.command}", memory_mb=600, cpu_seconds=300)
    show(case.name, f"exit {run.code}, {run.cpu_seconds:.1f} s of CPU, {run.peak_mb:.0f} MB")
    if case.expected not in run.output or "Traceback" in run.output:
        print(f"Expected `{case.expected}` in: {run.output[-500:]}")
    elif case.is_quick and run.cpu_seconds > QUICK_SECONDS:
        print(f"It should take at most {QUICK_SECONDS} s.")
    else:
        return True
    return False


if __name__ == "__main__":
    chosen = [case for case in CASES if any(word in case.name for word in sys.argv[1:] or [""])]
    with scratch() as warm:  # its cache has the index of the starters, as a user's has
        succeeded(measure(f"{SLSM} context warm up"))
        sys.exit(sum(not is_right(case, warm) for case in chosen))
