"""Score slsm on the application logs under logs/. README.md, beside this file, defines the figures."""

import argparse
import csv
import json
import os
import re
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from typing import NamedTuple

sys.path.append(str(Path(__file__).resolve().parents[1]))

from clones import read_file

from measuring import SLSM, scratch

LOGS = Path(__file__).with_name("logs")
PARTS = ("tuning", "aside")
DEBATABLE = "?"
RECURS = 3
CLEAN = 0.9
# A log is scored, and saved, without the addresses, account names and tokens that are easy to find in it.
STAND_INS = {
    r"[\w.+-]+@[a-z][\w-]*\.[a-z]{2,}\b": "user@example.com",
    r"(/home/|/Users/|\\Users\\+)[\w.-]+": r"\1dev",
    r"\b(eyJ|access_token=)[\w.-]{8,}": r"\1" + "Zq8vT3kLm9Xw" * 2,
}

Figures = dict[str, float]


class Label(NamedTuple):
    line: int
    end_line: int
    kind: str
    echo: bool


@dataclass
class Slsm:
    """The program, in an empty home."""

    program: str
    home: Path

    def ask(self, *args: object, stdin: bytes = b"") -> dict:
        command, env = [self.program, "--json", *map(str, args)], os.environ | {"HOME": str(self.home)}
        done = subprocess.run(command, input=stdin, env=env, cwd=self.home, capture_output=True)
        if done.returncode:
            sys.exit(f"slsm {args[0]} failed: {(done.stderr or done.stdout).decode(errors='replace')}")
        return json.loads(done.stdout)

    def reflect(self, log: Path, *flags: object) -> list[dict]:
        events = self.home / "events.jsonl"
        self.ask("reflect", log, "--events", events, *flags)
        return [json.loads(row) for row in events.read_bytes().splitlines()]


def rows_of(path: Path) -> list[dict[str, str]]:
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def labels_of(part: str) -> dict[str, list[Label]]:
    labels = defaultdict(list)
    for row in rows_of(LOGS / part / "labels.csv"):
        labels[row["log"]].append(Label(int(row["line"]), int(row["end_line"]), row["kind"], row["echo"] == "1"))
    return labels


def stretch_of(source: dict[str, str], clones: Path) -> bytes:
    """The lines that were labelled, in UTF-8."""
    lines = read_file(clones, source["repository"], source["commit"], source["path"]).split(b"\n")
    kept = lines[int(source["first_line"]) - 1 : int(source["last_line"])]
    text = b"".join(line + b"\n" for line in kept).decode(source["encoding"], "replace")
    for personal, stand_in in STAND_INS.items():
        text = re.sub(personal, stand_in, text)
    return text.encode()


def without_echoes(labels: list[Label]) -> list[Label]:
    return [label._replace(kind=DEBATABLE) if label.echo else label for label in labels]


def count_kinds(labels: Iterable[Label]) -> Counter[str]:
    return Counter(label.kind for label in labels if label.kind != DEBATABLE)


def recurring(labels: Iterable[Label]) -> dict[str, int]:
    return {kind: count for kind, count in count_kinds(labels).items() if count >= RECURS}


def judge(events: list[dict], labels: list[Label], skipped: int = 0) -> Iterator[tuple[dict, str | None]]:
    """Each event with its kind, or None unless it is the first event of exactly one error.

    An event that touches only debatable records is neither right nor wrong, and is left out.
    """
    found = set()
    for event in events:
        first, last = event["line"] + skipped, event["endLine"] + skipped
        touched = [label for label in labels if label.line <= last and first <= label.end_line]
        match [label for label in touched if label.kind != DEBATABLE]:
            case [] if touched:
                continue
            case [error] if error not in found:
                found.add(error)
                yield event, error.kind
            case _:
                yield event, None


def kinds_by(key: str, events: list[dict], labels: list[Label]) -> dict[str, Counter[str | None]]:
    groups = defaultdict(Counter)
    for event, kind in judge(events, labels):
        groups[event[key]][kind] += 1
    return groups


def f1(right: int, given: int, wanted: int) -> float:
    return 2 * right / (given + wanted)


def score_grouping(slsm: Slsm, log: Path, labels: list[Label]) -> Figures:
    errors = without_echoes(labels)
    clusters = kinds_by("cluster", slsm.reflect(log, "--dry-run"), errors).values()
    events = sum(clusters, Counter())
    proposed, problems = [cluster for cluster in clusters if cluster.total() >= RECURS], recurring(errors)
    clean = [
        kind
        for kind, count in problems.items()
        if any(cluster[kind] >= CLEAN * max(count, cluster.total()) for cluster in proposed)
    ]
    return {
        "events": f1(events.total() - events[None], events.total(), count_kinds(errors).total()),
        "proposals": f1(len(clean), len(proposed), len(problems)),
    }


def score_queue(slsm: Slsm, log: Path, labels: list[Label]) -> Figures:
    clusters = kinds_by("cluster", slsm.reflect(log, "--min-count", RECURS), labels)
    leaders = [proposal["id"] for proposal in slsm.ask("review")["proposals"] if not proposal.get("follows")]
    entries, problems = [clusters[id] for id in leaders if id in clusters], recurring(without_echoes(labels))
    queued = [kind for kind in problems if any(entry[kind] >= CLEAN * entry.total() for entry in entries)]
    return {"queue": f1(len(queued), len(entries), len(problems))}


def score_memory(slsm: Slsm, log: Path, labels: list[Label]) -> Figures:
    """Accept all that the first half proposes, then meet the second half."""
    errors, lines = without_echoes(labels), log.read_bytes().splitlines(keepends=True)
    middle = next(label.end_line for label in errors[len(errors) // 2 :] if label.kind != DEBATABLE)
    past, future = slsm.home / "first.log", slsm.home / "second.log"
    past.write_bytes(b"".join(lines[:middle]))
    future.write_bytes(b"".join(lines[middle:]))
    seen = [label for label in errors if label.end_line <= middle]
    unseen = errors[len(seen) :]

    slsm.ask("reflect", past, "--min-count", RECURS)
    slsm.ask("review", "accept", "--all")
    patterns = kinds_by("known", slsm.reflect(past, "--dry-run"), seen)
    meaning = {pattern: kinds.most_common(1)[0][0] for pattern, kinds in patterns.items()}
    judged = judge(slsm.reflect(future, "--dry-run"), unseen, skipped=middle)
    answers = [(kind, meaning.get(event["known"])) for event, kind in judged if kind and event["known"]]
    figures = {"wrong": sum(kind != said for kind, said in answers) / max(count_kinds(unseen).total(), 1)}

    def is_named(label: Label) -> bool:
        matches = slsm.ask("context", "-", stdin=b"".join(lines[label.line - 1 : label.end_line]))["patterns"]
        return bool(matches) and meaning.get(matches[0]["id"]) == label.kind

    learnable = recurring(seen)
    repeats = [label for label in unseen if label.kind in learnable]
    if not repeats:
        return figures
    recognised = sum(kind == said and kind in learnable for kind, said in answers)
    last_repeats = {label.kind: label for label in repeats}.values()
    return {"recall": recognised / len(repeats), "pasted": mean(map(is_named, last_repeats))} | figures


def show(name: str, figures: Figures) -> None:
    print(f"{name:28}", *(f"{figure} {value:.3f}" for figure, value in figures.items()), sep="  ", flush=True)


def score_part(part: str, clones: Path, program: str, keep: Path | None) -> None:
    labels, sources, columns = labels_of(part), rows_of(LOGS / part / "sources.csv"), defaultdict(list)
    for source in sources:
        name, text, figures = source["name"], stretch_of(source, clones), {}
        if keep:
            (keep / f"{name}.log").write_bytes(text)
        for score in (score_grouping, score_queue, score_memory):
            with scratch() as home:
                log = home / f"{name}.log"
                log.write_bytes(text)
                figures |= score(Slsm(program, home), log, labels[name])
        show(name, figures)
        for figure, value in figures.items():
            columns[figure].append(value)
    order = ("events", "proposals", "queue", "recall", "pasted", "wrong")
    show(f"logs, {part}: mean of {len(sources)}", {figure: mean(columns[figure]) for figure in order})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clones", type=Path, required=True, metavar="FOLDER", help="where the clones are kept")
    parser.add_argument("--part", choices=PARTS, help="by default, both")
    parser.add_argument("--slsm", default=SLSM, help="the program to score")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="also save the logs here, outside the project")
    args = parser.parse_args()
    if args.keep:
        args.keep.mkdir(parents=True, exist_ok=True)
    for part in [args.part] if args.part else PARTS:
        score_part(part, args.clones, args.slsm, args.keep)


if __name__ == "__main__":
    main()
