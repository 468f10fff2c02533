"""The timeline as those see it who ask again and again what is happening now."""

from slsm_memory.reports.timeline import Timeline
from slsm_memory.reports.trends import DAY
from slsm_memory.store.database import Store

MAX_SPANS = 5000  # of errors, and as many of signs


def recent_timeline(db: Store, now: float) -> Timeline:
    """It knows the last day, which tells what is usual. On a busy store it knows less, and so takes no longer."""
    return Timeline(db, most_spans=MAX_SPANS, since=now - DAY)
