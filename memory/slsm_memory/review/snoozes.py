"""When a snoozed proposal comes back."""

from slsm_memory.store import clusters, decisions
from slsm_memory.store.counts import busiest_hour
from slsm_memory.store.database import Store, transaction

_ESCALATION_FACTOR = 2
_FEWEST_EVENTS_TO_ESCALATE = 10  # going from one event in an hour to two is no escalation


def escalation_threshold(db: Store, cluster_id: int) -> int:
    """How many events in one hour would count as an escalation from now on."""
    return max(_ESCALATION_FACTOR * busiest_hour(db, cluster_id), _FEWEST_EVENTS_TO_ESCALATE)


def wake_snoozed(db: Store, now: float) -> None:
    if _due(db, now):
        with transaction(db):
            for cluster_id in _due(db, now):
                decisions.restore(
                    db, decisions.cluster_state(db, cluster_id)._replace(status="pending"), with_heirs=False
                )


def _due(db: Store, now: float) -> list[int]:
    return [cluster_id for cluster_id in clusters.with_status(db, "snoozed") if _has_ended(db, cluster_id, now)]


def _has_ended(db: Store, cluster_id: int, now: float) -> bool:
    snooze = decisions.latest_on_cluster(db, cluster_id, "snoozed")
    if snooze and snooze.threshold:
        return busiest_hour(db, cluster_id) >= snooze.threshold
    return not (snooze and snooze.until and now < snooze.until)
