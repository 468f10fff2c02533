"""Errors over time with a lane for each service, in plain HTML, at a scale that fits them."""

import html
import math
from collections import Counter
from collections.abc import Mapping, Sequence

from slsm_cli.output import plain
from slsm_memory.reports.trends import DAY
from slsm_memory.times import local_offset, moment
from slsm_reflect.episodes.flares import Span

_MAX_LANES = 12
_CELLS = 160
_MAX_TICKS = 7
_STEPS = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10800, 21600, 43200, DAY)


def lanes_chart(layers: Mapping[str, Sequence[Span]], marks: Sequence[tuple[float, str]] = ()) -> str:
    """The layers' names are classes of the style sheet, and a later layer is drawn over an earlier one.

    Each mark is a time and the id of the element that it links to.
    """
    spans = [span for layer in layers.values() for span in layer]
    first, last = min(span.first for span in spans), max(span.last for span in spans)
    margin = max((last - first) / 40, 1)
    start, length = first - margin, last - first + 2 * margin
    services = dict.fromkeys(span.service for layer in reversed([*layers.values()]) for span in sorted(layer))
    rows = []
    if spaced := _spaced(marks, length):
        links = "".join(
            f'<a href="#{target}" style="left:{(time - start) / length:.2%}">{target.rpartition("-")[2]}</a>'
            for time, target in spaced
        )
        rows.append(f'<span></span><div class="marks">{links}</div>')
    for service in list(services)[:_MAX_LANES]:
        cells = "".join(_cells(name, layer, service, start, length) for name, layer in layers.items())
        rows.append(f'<span>{html.escape(plain(service))}</span><div class="lane">{cells}</div>')
    return f'<div class="lanes" aria-label="Errors by service">{"".join(rows)}{_ticks(start, length)}</div>'


def _spaced(marks: Sequence[tuple[float, str]], length: float) -> list[tuple[float, str]]:
    """Without those whose labels would run into another."""
    kept: list[tuple[float, str]] = []
    for mark in sorted(marks):
        if not kept or mark[0] - kept[-1][0] > length / 45:
            kept.append(mark)
    return kept


def _cells(name: str, layer: Sequence[Span], service: str, start: float, length: float) -> str:
    """Spans that fall on the same cells are drawn as one, so that the page stays small."""
    events: Counter[tuple[int, int]] = Counter()
    for span in layer:
        if span.service == service:
            left, right = (int((time - start) / length * _CELLS) for time in (span.first, span.last))
            events[left, right] += span.events
    return "".join(
        f'<i class="{name}" style="left:{left / _CELLS:.2%};width:{(right - left + 1) / _CELLS:.2%}" '
        f'title="{count:,} from {moment(start + left / _CELLS * length, "%Y-%m-%d %H:%M:%S %Z")}"></i>'
        for (left, right), count in events.items()
    )


def _ticks(start: float, length: float) -> str:
    step = next((step for step in _STEPS if length / step <= _MAX_TICKS), math.ceil(length / _MAX_TICKS / DAY) * DAY)
    spelling = "%H:%M:%S" if step < 60 else "%H:%M" if length < DAY / 2 else "%b %d %H:%M" if step < DAY else "%b %d"
    ahead = local_offset(start)  # ticks fall on round local times
    ticks = "".join(
        f'<span style="left:{(time - start) / length:.2%}">{moment(time, spelling)}</span>'
        for time in range(math.ceil((start + ahead) / step) * step - ahead, int(start + length * 0.92) + 1, step)
    )
    return f'<div class="ticks">{ticks}</div>'
