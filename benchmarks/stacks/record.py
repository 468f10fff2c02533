"""Record a stack's logs, and label its incidents."""

import json
import re
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from stage import LOGS, SETTLE_SECONDS, Stack, Staged, play


class Line(NamedTuple):
    at: float
    log: str
    text: str


def listen(folder: Path, arrivals: dict[str, list[float]], over: threading.Event) -> None:
    """Copy the logs and note when each line came, so that the labels depend on no reading of timestamps."""
    copied: Counter[str] = Counter()
    while not over.wait(0.2):
        for log in LOGS.glob("*.log"):
            with log.open("rb") as source, (folder / log.name).open("ab") as copy:
                source.seek(copied[log.name])
                fresh = source.read()
                whole = fresh[: fresh.rfind(b"\n") + 1]
                copied[log.name] += copy.write(whole)
            arrivals[log.name] += [round(time.time(), 3)] * whole.count(b"\n")


@contextmanager
def recording(folder: Path) -> Iterator[list[Staged]]:
    """Add each fault that is staged to the list."""
    arrivals: dict[str, list[float]] = defaultdict(list)
    staged: list[Staged] = []
    over = threading.Event()
    listener = threading.Thread(target=listen, args=(folder, arrivals, over))
    folder.mkdir(parents=True, exist_ok=True)
    listener.start()
    try:
        yield staged
    finally:
        over.set()
        listener.join()
        faults = [[one.scene, one.fault.kind, one.put_in, one.taken_out] for one in staged]
        (folder / "times.json").write_text(json.dumps({"faults": faults, "arrivals": arrivals}))


def record(stack: Stack, scenes: list[int], folder: Path, lead: float, quiet: float) -> None:
    with recording(folder) as staged:
        time.sleep(lead)
        for number in scenes:
            staged += play(number, stack.scenes[number])
            time.sleep(quiet)


def read(stack: Stack, folder: Path) -> tuple[list[Staged], list[Line]]:
    times = json.loads((folder / "times.json").read_text())
    staged = [
        Staged(next(fault for fault in stack.scenes[scene] if fault.kind == kind), scene, put_in, taken_out)
        for scene, kind, put_in, taken_out in times["faults"]
    ]
    lines = [
        Line(at, log, text.decode(errors="replace"))
        for log, arrivals in times["arrivals"].items()
        for at, text in zip(arrivals, (folder / log).read_bytes().split(b"\n")[:-1], strict=True)
    ]
    return staged, sorted(lines, key=lambda line: line.at)


def matching(pattern: str, lines: list[Line]) -> list[Line]:
    return [line for line in lines if re.search(pattern, line.text, re.IGNORECASE)]


def stamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def incident(one: Staged, evidence: list[Line], turn: int, overlaps: bool) -> dict[str, object]:
    times = [line.at for line in evidence] + ([one.put_in, one.taken_out] if "silence" in one.fault.shows else [])
    return {
        "start": stamp(min(times, default=one.put_in)),
        "end": stamp(max(times, default=one.taken_out)),
        "round": turn,
        "kind": one.fault.kind,
        "root": one.fault.root,
        "logs": sorted({line.log for line in evidence}),
        "fault": [stamp(one.put_in), stamp(one.taken_out)],
        **({"shows": one.fault.shows} if one.fault.shows != "errors" else {}),
        **({"change": one.fault.change} if one.fault.change else {}),
        **({"overlap": f"scene-{one.scene}"} if overlaps else {}),
    }


def label(stack: Stack, folder: Path) -> bool:
    """Write truth.json, and say whether the logs bear it out."""
    staged, lines = read(stack, folder)
    roots = "|".join(one.fault.root for one in staged)
    usual = set(matching("|".join([*stack.background, stack.harmless]), lines))
    trouble = [line for line in matching(f"{stack.trouble}|{roots}", lines) if line not in usual]
    doubts = [
        f"No line matches the background {chronic}" for chronic in stack.background if not matching(chronic, lines)
    ]
    strays = {line for line in trouble if line.at >= staged[0].put_in or matching(roots, [line])}
    turns: Counter[str] = Counter()
    incidents = []
    for one in staged:
        during = [line for line in trouble if one.put_in <= line.at <= one.taken_out + SETTLE_SECONDS]
        strays -= set(during)
        rooted = matching(one.fault.root, during)
        if one.fault.shows == "silence" and during:
            doubts.append(f"{one.fault.kind} was not silent: {during[0].text}")
        if one.fault.shows != "silence" and not rooted:
            doubts.append(f"No line matches the root of {one.fault.kind}")
        turns[one.fault.kind] += 1
        overlaps = sum(other.put_in <= one.taken_out and one.put_in <= other.taken_out for other in staged) > 1
        incidents.append(incident(one, rooted if overlaps else during, turns[one.fault.kind], overlaps))
        print(f"{one.fault.kind:24}{len(during):5} lines of trouble, {len(rooted):4} of the root")
    doubts += [f"Outside any incident, in {line.log}: {line.text:.200}" for line in sorted(strays)]
    truth = {"background": stack.background, "incidents": incidents}
    (folder / "truth.json").write_text(json.dumps(truth, indent=1) + "\n")
    print("\n".join(doubts) or "The logs bear out every label.")
    return not doubts
