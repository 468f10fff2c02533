"""Running the user's notification command when there are new proposals."""

from collections.abc import Iterable

import structlog

from slsm_daemon.service.courier import Errand, filled_in
from slsm_memory.config.notifications import NotifySettings
from slsm_memory.drafts.proposals import Proposal, load_proposal, pending_ids
from slsm_memory.store.database import Store

_MAX_DESCRIBED = 20

log = structlog.get_logger()


class Announcer:
    """Gathers new proposals and announces them together, at most once per interval and one command at a time."""

    def __init__(self, settings: NotifySettings | None) -> None:
        self._settings = settings
        self._waiting: set[int] = set()
        self._started: float | None = None
        self._errand: Errand | None = None

    def configure(self, settings: NotifySettings | None) -> None:
        """Take new settings. What waits, and the time of the last announcement, are kept."""
        self._settings = settings

    def announce(self, db: Store, cluster_ids: Iterable[int], now: float) -> None:
        """Never waits. Call it on every turn, so that what the rate limit held back goes out later."""
        elapsed = float("inf") if self._started is None else abs(now - self._started)  # the clock may be set back
        if self._errand and (outcome := self._errand.outcome):
            self._errand = None
            if outcome.fault:
                log.warning("notify_failed", reason=f"The command {outcome.fault}")
        if self._settings is None:
            return
        self._waiting.update(cluster_ids)
        if not self._waiting or self._errand or elapsed < self._settings.min_interval_seconds:
            return
        # Some may have been decided or merged while they waited.
        ranked = [cluster_id for cluster_id in pending_ids(db) if cluster_id in self._waiting]
        proposals = [load_proposal(db, cluster_id) for cluster_id in ranked[:_MAX_DESCRIBED]]
        self._waiting.clear()
        if proposals:
            self._started = now
            command = filled_in(self._settings.command, len(ranked), proposals[0].id, proposals[0].title)
            self._errand = Errand(command, {"count": len(ranked), "proposals": list(map(_describe, proposals))})

    def close(self) -> None:
        if self._errand:
            self._errand.finish(1)


def _describe(proposal: Proposal) -> dict[str, object]:
    return {
        "id": proposal.id,
        "title": proposal.title,
        "template": proposal.template,
        "category": proposal.category,
        "severity": proposal.severity,
        "occurrences": proposal.occurrences,
    }
