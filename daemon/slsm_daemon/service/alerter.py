"""Alerting on what has started to fire: once for each episode, with its cause and its fix."""

import sys
from collections.abc import Sequence

import structlog

from slsm_daemon.ingest import Stored
from slsm_daemon.service.alerts import Alert, alerts_for, as_json, as_message
from slsm_daemon.service.courier import Courier, filled_in
from slsm_daemon.sources.files.source import lag
from slsm_memory.config.notifications import AlertSettings
from slsm_memory.config.settings import Settings
from slsm_memory.config.sources import FileSettings, SourceSettings
from slsm_memory.home import Home
from slsm_memory.reports.firing import QUIET_SECONDS, Lookout
from slsm_memory.store.activity import sightings_of
from slsm_memory.store.database import Store
from slsm_memory.store.sources import StoredCursors
from slsm_reflect.events import Level

_BURST = 5  # messages that may go out before the limit on the rate sets in
_MAX_DESCRIBED = 20
_APPRISE = (sys.executable, "-P", "-m", "slsm_daemon.service.apprise_sender")

log = structlog.get_logger()


class Backlog:
    """What was in the logs before the daemon looked.

    A line's time may be missing or lack its fractions, so files are also measured: their unread bytes are old.
    """

    def __init__(self, now: float) -> None:
        self._began = int(now)
        self._sources: set[SourceSettings] = set()
        self._unread: dict[str, int] = {}

    def measure(self, db: Store, sources: Sequence[SourceSettings]) -> None:
        added = [each for each in sources if isinstance(each, FileSettings) and each not in self._sources]
        self._unread |= {report.origin: report.lag for report in lag(added, StoredCursors(db, Level.ERROR))}
        self._sources = set(sources)

    def fresh_shapes(self, stored: Stored, now: float) -> set[int]:
        """Of the batch's events that have only just happened."""
        batch = stored.batch
        old_bytes = self._unread.pop(batch.origin, 0)
        if old_bytes > batch.size:
            self._unread[batch.origin] = old_bytes - batch.size
        events = list(zip(batch.events, stored.shape_ids, strict=False))
        if old_bytes >= batch.size > 0:
            return set()
        if old_bytes:  # the backlog ends within it
            events = events[-1:]
        since = max(self._began, now - QUIET_SECONDS)
        return {shape_id for event, shape_id in events if event.time >= since}


class Alerter:
    """Never waits. What the limit on the rate holds back goes out later, in one message."""

    def __init__(self, home: Home, db: Store) -> None:
        self._db = db
        self._settings: AlertSettings | None = None
        self._backlog: Backlog | None = None
        self._lookout, self._courier = Lookout(home, db), Courier("alert_failed")
        self._waiting: dict[str, Alert] = {}
        self._allowance, self._allowed_at = float(_BURST), 0.0

    def configure(self, settings: Settings, now: float) -> None:
        """What has been alerted on, and what waits, are kept."""
        self._settings = settings.alert
        self._backlog = (self._backlog or Backlog(now)) if settings.alert else None
        if self._backlog:
            self._backlog.measure(self._db, settings.sources)

    def hear(self, stored: Stored, now: float) -> None:
        if self._backlog and (shape_ids := self._backlog.fresh_shapes(stored, now)):
            self._lookout.notice((each for each in sightings_of(self._db, shape_ids) if each.reason), now)

    def attend(self, now: float) -> None:
        """Call it on every turn."""
        self._courier.collect(now)
        if not self._settings:
            return
        self._waiting |= {alert.subject.id: alert for alert in alerts_for(self._lookout.look(now))}
        earned = abs(now - self._allowed_at) * self._settings.per_hour / 3600  # the clock may be set back
        self._allowance, self._allowed_at = min(self._allowance + earned, _BURST, self._settings.per_hour), now
        if self._waiting and self._allowance >= 1:
            self._send(self._settings, list(self._waiting.values()), now)
            self._allowance, self._waiting = self._allowance - 1, {}

    def _send(self, settings: AlertSettings, alerts: list[Alert], now: float) -> None:
        first, described = alerts[0].subject, alerts[:_MAX_DESCRIBED]
        log.info("alerted", id=first.id, title=first.title, alerts=len(alerts))
        if settings.command:
            command = filled_in(settings.command, len(alerts), first.id, first.title)
            self._courier.send(command, {"count": len(alerts), "alerts": list(map(as_json, described))}, now)
        if settings.urls:
            title, body = as_message(described, len(alerts))
            self._courier.send(_APPRISE, {"urls": settings.urls, "title": title, "body": body}, now)
