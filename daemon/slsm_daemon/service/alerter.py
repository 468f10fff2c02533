"""When the daemon looks for outages, and putting the alerts into the outbox."""

import math
import time
import zlib
from collections.abc import Sequence
from contextlib import ExitStack, suppress

import msgspec
import structlog

from slsm_daemon.ingest import Stored
from slsm_daemon.service.alerts import crash_alert, episode_of, findings, outage_alert
from slsm_daemon.service.blindness import Blindness
from slsm_daemon.service.outages import Scene
from slsm_daemon.service.pager import Change, Pager
from slsm_daemon.service.unwatched import only_looked_at
from slsm_daemon.sources.files.bookmarks import WATCH_PREFIX
from slsm_daemon.sources.files.scan import scan_files
from slsm_memory.config.settings import Settings
from slsm_memory.config.sources import FileSettings, SourceSettings
from slsm_memory.home import Home
from slsm_memory.reports.firing import libraries_for
from slsm_memory.reports.trends import DAY, HOUR
from slsm_memory.store import activity, outbox, pages
from slsm_memory.store.database import Store, StoreFailure, revision, snapshot, transaction
from slsm_memory.store.mutes import mutes
from slsm_memory.store.sources import StoredCursors
from slsm_reflect.episodes.flares import MINUTE, SIZEABLE
from slsm_reflect.events import Level
from slsm_reflect.rules import Rules
from slsm_reflect.words import service_name

_LATE_SECONDS = 15 * MINUTE  # a line may reach its log so long after its own time, and still alert
_PULSE_SECONDS = 2 * MINUTE
_RISE = 1.5
_DUTY, _CRASHED = "duty", "crashed"

log = structlog.get_logger()


class _Duty(msgspec.Struct):
    """What a daemon leaves for the next, so that it alerts on what happened between the two."""

    since: float  # errors from then on are news
    sources: list[int] = []  # a checksum of each path


class _Pace:
    """Rests so many times as long as the work took, within bounds."""

    def __init__(self, rest_per_work: float, shortest: float, longest: float) -> None:
        self._rest_per_work, self._shortest, self._longest = rest_per_work, shortest, longest
        self._began = self._length = 0.0

    def is_rested(self, now: float) -> bool:
        return abs(now - self._began) >= self._length  # the clock may be set back

    def rest(self, work: float, now: float) -> None:
        """`now` is when the work began."""
        self._began, self._length = now, work + min(max(work * self._rest_per_work, self._shortest), self._longest)


class Alerter:
    """A look is costly, so it comes at once only if some problem's pulse has risen, and otherwise now and then."""

    def __init__(self, home: Home, db: Store) -> None:
        self._home, self._db, self._rules = home, db, Rules()
        self._blindness = Blindness(db)
        self._duty: _Duty | None = None
        self._sources: Sequence[SourceSettings] = ()
        self._old_sizes: dict[str, int] = {}  # of each new log, when it was added
        self._backlogs: dict[str, float] = {}  # yet to be saved
        self._saved_since = -math.inf
        self._pulse: dict[str, int] = {}  # at the last look
        self._mutes: dict[str, float] = {}
        self._felt = self._seen = (-1, -1)  # revisions of the store
        self._feeling, self._urgent, self._routine = _Pace(30, 0.25, 1), _Pace(4, 0.5, 2), _Pace(300, 5, 60)
        self._is_stirred, self.next_look = False, 0.0
        self._latest: dict[str, float] = {}  # at the last look at logs that had been read to their ends

    def configure(self, settings: Settings, now: float) -> None:
        """It only reads. What a log held before it was added is no news."""
        self._saved_since, self.next_look = -math.inf, 0.0 if settings.alert else math.inf
        self._rules, self._sources = settings.rules, settings.sources
        if not settings.alert:
            self._duty = None
            return
        stored = self._db.setting(_DUTY)
        self._duty = duty = self._duty or (msgspec.json.decode(stored, type=_Duty) if stored else _Duty(int(now)))
        paths = [each.full_path for each in settings.sources if isinstance(each, FileSettings)]
        if any(_checksum(path) not in duty.sources for path in paths):
            # A path that has been given up may have stood for the same files.
            given = (key.removeprefix(WATCH_PREFIX) for key in StoredCursors(self._db, Level.ERROR).under(WATCH_PREFIX))
            earlier = [path for path in {*paths, *given} if _checksum(path) in duty.sources]
            watched = {each.inode: each for each in scan_files(paths).files}
            old = {each.inode: each.origin for each in scan_files(earlier).files if each.inode in watched}
            files = [each for each in watched.values() if each.state.size and each.inode not in old]
            self._old_sizes |= {each.origin: each.state.size for each in files}
            services = {service_name(each.origin) for each in files} - set(map(service_name, old.values()))
            self._backlogs |= dict.fromkeys(services, int(now))
        duty.since, duty.sources = max(duty.since, now - DAY), list(map(_checksum, paths))

    def hear(self, stored: Stored) -> None:
        """A line with no time is given that of its file, so a backlog is told by its bytes too."""
        batch, stretch = stored.batch, stored.batch.stretch
        if not (stretch and (old_size := self._old_sizes.pop(batch.origin, 0))):
            return
        # By their place and not by a count, since another process may have read them.
        if not stretch.offset < old_size <= stretch.file_size:
            return
        if (end := stretch.offset + batch.size) < old_size:
            self._old_sizes[batch.origin] = old_size
        if batch.events and (end <= old_size or (not stretch.is_dated and len(batch.events) > 1)):
            until = max(event.time for event in batch.events) + pages.JUST_AFTER
            for service in {service_name(event.service or batch.origin) for event in batch.events}:
                self._backlogs[service] = max(self._backlogs.get(service, 0), until)

    def attend(self, now: float, *, is_behind: bool = False) -> None:
        """Call it on every turn. Raises StoreFailure, and then loses nothing."""
        self._save_duty()
        if not (duty := self._duty):
            return
        self._blindness.attend(now)
        if self._is_due(now):
            began = time.thread_time()
            self._look(duty.since, now, is_behind)
            for pace in (self._urgent, self._routine):
                pace.rest(time.thread_time() - began, now)
        if not is_behind and self._seen == self._felt:
            duty.since = max(min(duty.since, now), now - _LATE_SECONDS)

    def tell_of_crash(self, error: Exception, now: float) -> None:
        """Once an hour, since systemd starts the daemon again, and it may meet the same fault."""
        with suppress(StoreFailure), transaction(self._db):
            if self._duty and abs(now - float(self._db.setting(_CRASHED) or 0)) > HOUR:
                self._db.set(_CRASHED, str(now))
                outbox.post(self._db, crash_alert(error, now), now)

    def _is_due(self, now: float) -> bool:
        if self._feeling.is_rested(now):
            began, muted = time.thread_time(), mutes(self._db, now)
            if (current := revision(self._db)) != self._felt:
                self._felt, pulse = current, activity.pulse(self._db, now - _PULSE_SECONDS)
                self._pulse = {problem: min(self._pulse.get(problem, 0), pulse[problem][0]) for problem in pulse}
                self._is_stirred |= any(self._has_risen(problem, *each) for problem, each in pulse.items())
            self._is_stirred |= muted != self._mutes
            self._mutes = muted
            self._feeling.rest(time.thread_time() - began, now)
        if now >= self.next_look or (self._is_stirred and self._urgent.is_rested(now)):
            return True
        return self._seen != self._felt and self._routine.is_rested(now)

    def _has_risen(self, problem: str, events: int, counts_singly: bool) -> bool:
        before = self._pulse[problem]
        return (counts_singly and not before) or events >= (SIZEABLE if before < SIZEABLE else before * _RISE)

    def _look(self, since: float, now: float, is_behind: bool) -> None:
        db = self._db
        with snapshot(db), ExitStack() as stack:
            seen, pulse = revision(db), activity.pulse(db, now - _PULSE_SECONDS)
            scene = Scene(db, since, now, self._latest, only_looked_at(db, self._sources, since))
            pager = Pager(scene, pages.load(db, now - DAY), mutes(db, now), now, is_behind=is_behind)
            changes, latest = pager.changes(), self._latest if is_behind else scene.latest()
            libraries = libraries_for(self._home, None, stack) if any(each.is_alert for each in changes) else []
            alerts = [outage_alert(each, scene, libraries) if each.is_alert else None for each in changes]
        for change, alert in zip(changes, alerts, strict=True):
            if alert and change.page.leaders:  # outside the snapshot, since it may run git
                try:
                    alert |= findings(self._home, db, episode_of(change, scene), self._rules, now)
                except Exception as error:  # it reads much that is not ours, and none of that is worth an alert
                    log.warning("changes_unread", reason=type(error).__name__)
        if changes:
            self._commit(changes, alerts, now)
        self._felt = self._seen = seen
        self._pulse = {problem: events for problem, (events, _) in pulse.items()}
        self._is_stirred, self.next_look = False, pager.next_look
        self._latest = latest

    def _commit(self, changes: Sequence[Change], alerts: Sequence[dict[str, object] | None], now: float) -> None:
        """An alert is in the outbox if and only if its page says that it was sent."""
        dropped = 0
        with transaction(self._db):
            pages.forget_before(self._db, now - DAY)
            for change, alert in zip(changes, alerts, strict=True):
                number = pages.save(self._db, change.page)
                dropped += outbox.post(self._db, alert | {"episode": number}, now) if alert else 0
        for alert in filter(None, alerts):
            log.info("alerted", id=alert["id"], title=alert["title"], alert=alert["reason"])
        if dropped:
            log.warning("alerts_dropped", reason="no receiver has taken them in time", alerts=dropped)

    def _save_duty(self) -> None:
        since = self._duty.since if self._duty else 0
        if self._backlogs or abs(since - self._saved_since) > _LATE_SECONDS:
            text = msgspec.json.encode(self._duty).decode() if self._duty else ""
            if self._backlogs or text != (self._db.setting(_DUTY) or ""):
                with transaction(self._db):
                    self._db.set(_DUTY, text)
                    for service, until in self._backlogs.items():
                        pages.note_backlog(self._db, service, until)
            self._backlogs, self._saved_since = {}, since


def _checksum(path: str) -> int:
    return zlib.crc32(ascii(path).encode())
