"""Whoever is sent an alert looks for it in the timeline, so each has an episode there.

The errors alone may not make one: a known error alerts singly, and a long outage in a log that holds nothing else comes
to look like that log's usual state.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence

from slsm_memory.store.pages import Page
from slsm_reflect.episodes.episodes import Episode, Part
from slsm_reflect.episodes.flares import Span


def with_alerted(episodes: Sequence[Episode], pages: Sequence[Page], spans: Iterable[Span]) -> list[Episode]:
    """Oldest first."""
    spans_of: dict[str, list[Span]] = {problem: [] for page in pages for problem in (*page.leaders, *page.members)}
    for span in (span for span in spans if span.problem in spans_of):
        spans_of[span.problem].append(span)
    shown = defaultdict(list)
    for part in (part for episode in episodes for part in episode.parts):
        shown[part.problem].append(part)
    found = list(episodes)
    for page in (page for page in pages if page.leaders):
        last, parts = page.last if page.state == "over" else math.inf, []
        for problem in dict.fromkeys((page.leaders[-1], *page.members)):
            is_shown = any(part.first <= last and part.last >= page.first for part in shown[problem])
            own = [span for span in spans_of[problem] if span.first <= last and span.last >= page.first]
            if own and not is_shown:
                parts.append(Part.of(own))
                shown[problem].append(parts[-1])
            elif not parts:
                break
        if parts:
            found.append(Episode(min(part.first for part in parts), max(part.last for part in parts), parts))
    return sorted(found, key=lambda episode: episode.start) if found[len(episodes) :] else found
