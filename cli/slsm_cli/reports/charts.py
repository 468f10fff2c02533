"""Bar charts in plain HTML, which fit any width and need no script."""

import math
from collections.abc import Mapping

from slsm_memory.reports.trends import DAY, Series
from slsm_memory.times import moment

_MAX_TICKS = 7


def timeline_chart(layers: Mapping[str, Series]) -> str:
    """Stacked bars with both axes. The layers cover the same time, and their names are classes of the style sheet."""
    series = next(iter(layers.values()))
    top = _round_up(max(map(sum, zip(*(layer.counts for layer in layers.values()), strict=True))))
    scale = "".join(f"<span>{value:,}</span>" for value in (top, top // 2, 0))
    every = math.ceil(len(series.counts) / _MAX_TICKS)
    spelling = "%H:%M" if every * series.step < DAY else "%b %d" if every * series.step < 60 * DAY else "%b %Y"
    ticks = "".join(
        f'<span style="left:{index / len(series.counts):.2%}">'
        f"{moment(series.start + index * series.step, spelling)}</span>"
        for index in range(0, len(series.counts), every)
    )
    return (
        f'<div class="chart"><div class="scale">{scale}</div>{_bars(layers, top)}<div class="ticks">{ticks}</div></div>'
    )


def small_chart(layer: str, series: Series) -> str:
    return _bars({layer: series}, max(*series.counts, 1))


def _bars(layers: Mapping[str, Series], top: int) -> str:
    series = next(iter(layers.values()))
    bars = []
    for index in range(len(series.counts)):
        counts = {name: layer.counts[index] for name, layer in layers.items() if layer.counts[index]}
        tip = ", ".join(f"{count:,} {name}" for name, count in counts.items()) or "none"
        parts = "".join(f'<i class="{name}" style="height:{count / top:.1%}"></i>' for name, count in counts.items())
        bars.append(f'<span title="From {moment(series.start + index * series.step)}: {tip}">{parts}</span>')
    return f'<div class="bars" role="img" aria-label="Errors over time">{"".join(bars)}</div>'


def _round_up(peak: int) -> int:
    """A round number that has a whole half."""
    unit = 10 ** (len(str(peak)) - 1)
    tops: list[int] = [unit * tenths // 10 for tenths in (10, 12, 16, 20, 30, 40, 60, 80, 100)]
    return next(top for top in tops if top >= peak and top % 2 == 0)
