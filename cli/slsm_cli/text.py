"""Numbers, paths and counts over time, as people read them."""

import math
from collections.abc import Sequence
from pathlib import Path

_BARS = "▁▂▃▄▅▆▇█"
_NOTHING = "·"


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def some_of(names: Sequence[str], most: int) -> str:
    return ", ".join(names[:most]) + (f" +{len(names) - most:,}" if len(names) > most else "")


def one_line(text: str, width: int) -> str:
    """Text that cannot start a line of its own, or hide anything from a person that a model would read."""
    line = " ".join(text.split())
    shown = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in line[: width + 1])
    return shown if len(shown) <= width else shown[: width - 1].rstrip() + "…"


def share(part: int, whole: int) -> str:
    """A percentage that says 0% only for none, and 100% only for all."""
    percent = round(100 * part / whole) if whole else 0
    return f"{min(max(percent, 1), 99) if 0 < part < whole else percent}%"


def with_tilde(path: Path | str) -> str:
    home = str(Path.home()).rstrip("/")
    return f"~{str(path).removeprefix(home)}" if home and str(path).startswith(f"{home}/") else str(path)


def sparkline(counts: Sequence[int], width: int | None = None) -> str:
    """Neighbours are added up to fit `width`. A single event still gets a bar, however high the peak."""
    if width and len(counts) > width:
        run = math.ceil(len(counts) / width)
        counts = [sum(counts[max(end - run, 0) : end]) for end in range(len(counts), 0, -run)][::-1]
    peak = max(counts, default=0)
    return "".join(_BARS[math.ceil(count * len(_BARS) / peak) - 1] if count else _NOTHING for count in counts)
