"""Taking what is in the outbox to each receiver apart, until it has taken it. It never waits for one."""

import sys
import time
from contextlib import suppress
from typing import Any

import structlog

from slsm_daemon.service.courier import Errand, filled_in
from slsm_daemon.service.messages import url_name
from slsm_memory.config.notifications import AlertSettings
from slsm_memory.store import outbox
from slsm_memory.store.database import Store, StoreFailure
from slsm_memory.store.outbox import Receiver
from slsm_memory.times import ago
from slsm_reflect.digests import digest

_BURST = 5  # messages that may go out before the limit on the rate sets in
_MAX_DESCRIBED = 20
_FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 4.0, 300.0
_FAREWELL_SECONDS = 3.0
_APPRISE = (sys.executable, "-P", "-m", "slsm_daemon.service.apprise_sender")

log = structlog.get_logger()

Address = str | tuple[str, ...]  # a URL, or a command


class _Round:
    """The deliveries to one receiver, one at a time and so in order."""

    def __init__(self, address: Address, receiver: Receiver) -> None:
        self.address, self.receiver = address, receiver
        self.notices: list[dict[str, Any]] = []  # alerts that the store could not hold
        self.errand: Errand | None = None
        self.tried_at, self._tried_number, self._tried_notices = 0.0, 0, 0

    def attend(self, db: Store, latest: int, per_hour: int, now: float) -> None:
        self.collect(now)
        if self.errand or (latest <= self.receiver.taken and not self.notices) or not self._is_due(latest, now):
            return
        earned = abs(now - self.receiver.allowed_at) * per_hour / 3600  # the clock may be set back
        allowance = min(self.receiver.allowance + earned, _BURST, per_hour)
        if allowance < 1 and not (self.notices or self.receiver.failures):
            return
        waiting = []
        with suppress(StoreFailure):
            waiting = outbox.waiting_after(db, self.receiver.taken)
        if not (alerts := [*(each.alert for each in waiting), *self.notices]):
            return
        # The end of an outage, or a second try, must not use up what the next outage needs.
        if not self.receiver.failures and any(each.alert["reason"] != "recovered" for each in waiting):
            self.receiver = self.receiver._replace(allowance=max(allowance - 1, 0), allowed_at=now)
        self._tried_number = waiting[-1].number if waiting else self.receiver.taken
        self._tried_notices, self.errand = len(self.notices), self._send(alerts)

    def collect(self, now: float) -> None:
        if not (outcome := self.errand and self.errand.outcome):
            return
        self.errand, self.tried_at, receiver = None, now, self.receiver
        if outcome.fault:
            fault = outcome.answer.decode(errors="replace").strip() or outcome.fault
            self.receiver = receiver._replace(failures=receiver.failures + 1, fault=fault)
            log.warning("alert_failed", reason=f"{receiver.name} {fault}", tries=self.receiver.failures)
        else:
            self.receiver = receiver._replace(taken=self._tried_number, failures=0, fault="")
            del self.notices[: self._tried_notices]

    def _is_due(self, latest: int, now: float) -> bool:
        """A further alert is worth another try soon, however often the receiver has failed."""
        if not (failures := self.receiver.failures):
            return True
        has_more = latest > self._tried_number or len(self.notices) > self._tried_notices
        doublings = 0 if has_more else min(failures - 1, 16)
        return abs(now - self.tried_at) >= min(_FIRST_RETRY_SECONDS * 2.0**doublings, _LONGEST_RETRY_SECONDS)

    def _send(self, alerts: list[dict[str, Any]]) -> Errand:
        described = _most_pressing(alerts)
        message = {"count": len(alerts), "alerts": described}
        if isinstance(self.address, str):
            return Errand(_APPRISE, {"url": self.address, **message}, answers=True)
        return Errand(filled_in(self.address, len(alerts), described[0]["id"], _title(described[0])), message)


class Postman:
    """It goes on from memory while the store cannot be written."""

    def __init__(self, db: Store) -> None:
        self._db, self._settings = db, AlertSettings()
        self._rounds: dict[str, _Round] = {}
        self._saved = outbox.receivers(db)

    def configure(self, settings: AlertSettings | None) -> None:
        """A receiver that takes another's place, as when a token is mended, gets what waited for that one."""
        self._settings, before = settings or AlertSettings(), self._rounds
        wanted = _addresses(self._settings)
        known = {each.key: each for each in [each.receiver for each in before.values()] or self._saved}
        gone = [each.taken for key, each in known.items() if key not in wanted]
        taken = min(gone, default=max((each.taken for each in known.values()), default=0))
        self._rounds = {}
        for key, (name, address) in wanted.items():
            own = before.get(key) or _Round(address, known.get(key) or Receiver(key, name, taken, _BURST))
            own.receiver, own.tried_at = own.receiver._replace(name=name), 0
            self._rounds[key] = own

    def tell(self, notices: list[dict[str, Any]]) -> None:
        """Past the store, and past the limit on the rate."""
        for each in self._rounds.values():
            each.notices += notices

    def attend(self, now: float) -> None:
        """Call it on every turn."""
        latest = 0
        with suppress(StoreFailure):
            latest = outbox.latest_number(self._db) if self._rounds else 0
        for each in self._rounds.values():
            each.attend(self._db, latest, self._settings.per_hour, now)
        self._save()

    def close(self) -> None:
        """A message that is on its way gets a moment to arrive, or the next start would repeat it."""
        deadline = time.monotonic() + _FAREWELL_SECONDS
        for each in self._rounds.values():
            if each.errand:
                each.errand.finish(max(deadline - time.monotonic(), 0))
                each.collect(time.time())
        self._save()

    def _save(self) -> None:
        if (receivers := [each.receiver for each in self._rounds.values()]) != self._saved:
            with suppress(StoreFailure):
                outbox.save_receivers(self._db, receivers)
                self._saved = receivers


def delivery_faults(db: Store, now: float) -> list[str]:
    """For `status` and `doctor`: the receivers that fail, each with the remedy."""
    faults = []
    for receiver in outbox.receivers(db):
        if receiver.failures:
            waiting = outbox.waiting_after(db, receiver.taken)
            held = f" {len(waiting):,} waiting, the oldest from {ago(waiting[0].made, now)}." if waiting else ""
            faults.append(
                f"Alerts are not getting through: {receiver.name} {receiver.fault}.{held} "
                "The daemon keeps trying. Check `alert` in config.yaml, and the receiver."
            )
    return faults


def _addresses(settings: AlertSettings) -> dict[str, tuple[str, Address]]:
    """Each with its name, under its key."""
    named: list[tuple[str, Address]] = [("the command", settings.command)] if settings.command else []
    named += [(url_name(number, url), url) for number, url in enumerate(settings.urls, 1)]
    return {digest(ascii(address).encode(), 8).hex(): (name, address) for name, address in named}


def _most_pressing(alerts: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """What still fires comes first. An outage that is over stays ahead of its own end."""
    over = {alert["episode"] for alert in alerts if alert["reason"] == "recovered"}
    return sorted(alerts, key=lambda alert: alert["episode"] in over)[:_MAX_DESCRIBED]


def _title(alert: dict[str, Any]) -> str:
    """A command may show nothing but this, and an end must not look like a start."""
    return f"Recovered: {alert['title']}" if alert["reason"] == "recovered" else str(alert["title"])
