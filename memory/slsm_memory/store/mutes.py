"""The services whose outages alert nobody for a time."""

from collections.abc import Collection

from slsm_memory.store.database import Store, transaction

ALL_SERVICES = ""


def mutes(db: Store, now: float) -> dict[str, float]:
    """Until when each service is muted."""
    return dict(db.execute("SELECT service, until FROM mutes WHERE until > ? ORDER BY service", (now,)))


def mute(db: Store, services: Collection[str], until: float, now: float) -> None:
    """With no services, all of them."""
    with transaction(db):
        db.execute("DELETE FROM mutes WHERE until <= ?", (now,))
        db.executemany("REPLACE INTO mutes VALUES (?, ?)", [(each, until) for each in services or [ALL_SERVICES]])


def unmute(db: Store, services: Collection[str]) -> None:
    """With no services, every mute ends."""
    with transaction(db):
        if not services:
            db.execute("DELETE FROM mutes")
        db.executemany("DELETE FROM mutes WHERE service = ?", [(each,) for each in services])


def known_services(db: Store) -> set[str]:
    return {service for (service,) in db.execute("SELECT service FROM shapes UNION SELECT service FROM runs")}
