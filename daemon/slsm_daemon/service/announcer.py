"""Running the user's notification command when there are new proposals."""

from collections.abc import Iterable

from slsm_daemon.service.courier import Courier, filled_in
from slsm_memory.config.notifications import NotifySettings
from slsm_memory.drafts.proposals import Proposal, load_proposal, pending_ids
from slsm_memory.store.database import Store

_MAX_DESCRIBED = 20


class Announcer:
    """Gathers new proposals and announces them together, at most once per interval and one command at a time."""

    def __init__(self, settings: NotifySettings | None) -> None:
        self._settings = settings
        self._waiting: set[int] = set()
        self._started: float | None = None
        self._courier = Courier("notify_failed")

    def configure(self, settings: NotifySettings | None) -> None:
        """Take new settings. What waits, and the time of the last announcement, are kept."""
        self._settings = settings

    def announce(self, db: Store, cluster_ids: Iterable[int], now: float) -> None:
        """Never waits. Call it on every turn, so that what the rate limit held back goes out later."""
        elapsed = float("inf") if self._started is None else abs(now - self._started)  # the clock may be set back
        self._courier.collect(now)
        if self._settings is None:
            return
        self._waiting.update(cluster_ids)
        if not self._waiting or self._courier.is_busy or elapsed < self._settings.min_interval_seconds:
            return
        # Some may have been decided or merged while they waited.
        ranked = [cluster_id for cluster_id in pending_ids(db) if cluster_id in self._waiting]
        proposals = [load_proposal(db, cluster_id) for cluster_id in ranked[:_MAX_DESCRIBED]]
        self._waiting.clear()
        if proposals:
            self._started = now
            command = filled_in(self._settings.command, len(ranked), proposals[0].id, proposals[0].title)
            self._courier.send(command, {"count": len(ranked), "proposals": list(map(_describe, proposals))}, now)


def _describe(proposal: Proposal) -> dict[str, object]:
    return {
        "id": proposal.id,
        "title": proposal.title,
        "template": proposal.template,
        "category": proposal.category,
        "severity": proposal.severity,
        "occurrences": proposal.occurrences,
    }
