"""Reading the corpus's logs, as CPU time over grep's. Each is drawn out to 40 MB, with 2% of its lines in errors."""

import argparse
import random
import re
import sys
from itertools import pairwise
from pathlib import Path
from statistics import median

sys.path.append(str(Path(__file__).resolve().parents[1]))

from score_logs import DEBATABLE, LOGS, PARTS, Label, labels_of, rows_of, stretch_of

from formats import ERROR_SHARE, SIZE, over_grep
from measuring import scratch, show

_MIN_QUIET_LINES = 50  # with fewer, the log is a list of errors, which is timed as a storm
_ENDS_OF_NUMBERS = re.compile(rb"(?<=:\d\d[.,])\d{3}|(?<=\d{3})\d\d\b")  # of fractions and ids


def draw_out(text: bytes, labels: list[Label], path: Path) -> bool:
    """Its own stretches in a random order, with fresh numbers. False if it has too few quiet lines."""
    lines, rng = [line + b"\n" for line in text.split(b"\n")], random.Random(1)
    errors = [lines[each.line - 1 : each.end_line] for each in labels if each.kind != DEBATABLE]
    quiet = [between for one, other in pairwise(labels) if (between := lines[one.end_line : other.line - 1])]
    if sum(bool(line.strip()) for stretch in quiet for line in stretch) < _MIN_QUIET_LINES:
        return False
    written = in_errors = 0
    with path.open("wb") as log:
        while log.tell() < SIZE:
            error = rng.choice(errors) if in_errors < ERROR_SHARE * written else []
            stretch = error + rng.choice(quiet)
            fresh = b"%03d" % rng.randrange(1000)
            log.write(_ENDS_OF_NUMBERS.sub(lambda found, fresh=fresh: fresh[: len(found[0])], b"".join(stretch)))
            written, in_errors = written + len(stretch), in_errors + len(error)
    return True


def time_part(part: str, clones: Path, keep: Path | None) -> None:
    labels, ratios = labels_of(part), {}
    for source in rows_of(LOGS / part / "sources.csv"):
        with scratch() as folder:
            log = (keep or folder) / f"{source['name']}.log"
            if draw_out(stretch_of(source, clones), labels[source["name"]], log):
                ratios[source["name"]], _ = over_grep(source["name"], log)
    worst = max(ratios, key=ratios.__getitem__)
    show(f"The median of {len(ratios)} logs, {part}", f"{median(ratios.values()):.0f} times grep's time")
    show(f"The worst, {worst}", f"{ratios[worst]:.0f} times grep's time")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clones", type=Path, required=True, metavar="FOLDER", help="where the clones are kept")
    parser.add_argument("--part", choices=PARTS, help="by default, both")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="also save the logs here, outside the project")
    args = parser.parse_args()
    for each in [args.part] if args.part else PARTS:
        time_part(each, args.clones, args.keep)
