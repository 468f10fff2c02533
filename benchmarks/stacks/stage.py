"""What a stack is, and how to run one: its programs, its traffic and its faults, one scene after another."""

import random
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

LOGS = Path("/srv/log")
OVERLAP_SECONDS = 20.0
SETTLE_SECONDS = 30  # Timeouts and retries go on for a while after a fault is taken out.


@dataclass(frozen=True)
class Fault:
    kind: str
    put_in: str  # Shell commands, run in /srv.
    take_out: str
    root: str  # Matches the line that a person would call the cause, or the title of a silence.
    seconds: float = 35
    shows: str = "errors"  # Or "warnings" (notices too), "silence", or one of the first two "and silence".
    change: str = ""
    planned: bool = False


Scene = Sequence[Fault]  # One fault, or two unrelated ones that overlap.


@dataclass(frozen=True)
class Stack:
    name: str  # Also the folder beside this file that holds its configuration.
    install: str  # Shell commands, run in the folder for programs.
    start: str  # Shell commands, run in /srv.
    traffic: Sequence[tuple[float, Callable[[], object]]]  # The mean pause in seconds, and what to do after each.
    trouble: str  # Matches the first line of each error or warning.
    background: Sequence[str]  # One for each chronic error, with its echoes.
    harmless: str  # Matches warnings that belong to no fault, such as those of every start.
    scenes: Sequence[Scene]


@dataclass(frozen=True)
class Staged:
    fault: Fault
    scene: int
    put_in: float
    taken_out: float


def shell(commands: str, folder: Path = Path("/srv")) -> None:
    done = subprocess.run(["bash", "-ec", commands], cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode:
        sys.exit(f"These commands failed:\n{commands}\n{done.stdout.decode(errors='replace')}")


def visit(url: str, body: bytes | None = None, content_type: str = "application/x-www-form-urlencoded") -> None:
    headers = {"User-Agent": "Mozilla/5.0"} | ({"Content-Type": content_type} if body else {})
    with suppress(OSError, HTTPException):
        build_opener(ProxyHandler({})).open(Request(url, body, headers), timeout=20).read()


def repeat(pause: float, action: Callable[[], object], over: threading.Event) -> None:
    # Visitors do not wait for each other, so a hung service meets a queue.
    while not over.wait(pause * random.uniform(0.3, 1.7)):
        threading.Thread(target=action, daemon=True).start()


@contextmanager
def running(stack: Stack, programs: Path) -> Iterator[None]:
    """Start the stack in this process's own namespaces. Its programs and mounts end when this process does."""
    shell(
        """
        ip link set lo up
        hostname "$STACK"
        mount -t tmpfs -o mode=755 tmpfs /srv
        mkdir -m 777 /srv/log /srv/run /srv/data /srv/disk /srv/programs
        mount -t tmpfs -o size=32m,mode=777 tmpfs /srv/disk
        mount --bind -o ro . /srv/programs
        """.replace("$STACK", stack.name),
        programs,
    )
    shell("cp -r . /srv/etc && chmod -R a+rX /srv/etc", Path(__file__).with_name(stack.name))
    # supervisorctl finds its configuration at etc/supervisord.conf.
    shell("supervisord -c etc/supervisord.conf\nuntil supervisorctl pid; do sleep 1; done\n" + stack.start)
    over = threading.Event()
    for pause, action in stack.traffic:
        threading.Thread(target=repeat, args=(pause, action, over), daemon=True).start()
    try:
        yield
    finally:
        over.set()


def play(number: int, scene: Scene) -> list[Staged]:
    print(time.strftime("%X"), " + ".join(fault.kind for fault in scene), file=sys.stderr, flush=True)
    began = time.time()
    steps = [(place * OVERLAP_SECONDS, place, fault.put_in) for place, fault in enumerate(scene)]
    steps += [(place * OVERLAP_SECONDS + fault.seconds, place, fault.take_out) for place, fault in enumerate(scene)]
    first: dict[int, float] = {}
    last: dict[int, float] = {}
    for offset, place, commands in sorted(steps, key=lambda step: step[0]):
        time.sleep(max(0, began + offset - time.time()))
        first.setdefault(place, time.time())
        shell(commands)
        last[place] = time.time()
    return [Staged(fault, number, first[place], last[place]) for place, fault in enumerate(scene)]
