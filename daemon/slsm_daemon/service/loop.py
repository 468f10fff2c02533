"""The daemon's life: start, take turns, reload, pause while the database cannot be written, stop."""

import errno
import os
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

import structlog

from slsm_daemon.ingest import Stored
from slsm_daemon.service.alerter import Alerter
from slsm_daemon.service.announcer import Announcer
from slsm_daemon.service.liveness import Claim, claim_home
from slsm_daemon.service.own_log import log_to_stderr
from slsm_daemon.service.pauses import Pauses
from slsm_daemon.service.postman import Postman
from slsm_daemon.service.tailer import Tailer
from slsm_daemon.service.vigil import Vigil
from slsm_daemon.service.waking import Waker
from slsm_daemon.sources.files.scan import inode_of
from slsm_daemon.systemd.notify import Notifier
from slsm_memory.config.settings import Settings, load_settings
from slsm_memory.drafts.proposals import headlines
from slsm_memory.errors import SlsmError
from slsm_memory.home import Home
from slsm_memory.store.database import Store, StoreFailure, is_lock, keep_small, open_state, scratch_state
from slsm_memory.store.problems import tallies

_LOCK_PATIENCE_SECONDS = 2.0  # short, since a signal is not heeded while SQLite waits
_PAUSE_SECONDS = 2.0
_LONGEST_SLEEP_SECONDS = 1.0  # the journal, the playbook and the other sources wake nobody
_SHORTEST_SLEEP_SECONDS = 0.02

log = structlog.get_logger()


def run_daemon(home: Home) -> None:
    """Returns after SIGTERM or SIGINT. Raises SlsmError if it cannot start."""
    log_to_stderr()
    notifier = Notifier()
    with closing(Waker()) as waker:  # first, so that an early signal finds its handler
        try:
            settings = load_settings(home)
        except SlsmError as error:
            notifier.status(str(error))
            raise
        with _retried_by_systemd(notifier):
            _run_once_usable(home, settings, waker, notifier)


def _run_once_usable(home: Home, settings: Settings, waker: Waker, notifier: Notifier) -> None:
    """One that is on call waits for its store and says so. If it gave up, nobody would know."""
    pauses = Pauses()
    with scratch_state() as stand_in, ExitStack() as stack:
        postman = stack.enter_context(closing(Postman(stand_in)))
        postman.configure(settings.alert)
        while not waker.stop_wanted:
            try:
                with ExitStack() as attempt:
                    claim = attempt.enter_context(claim_home(home))
                    db = attempt.enter_context(open_state(home, _LOCK_PATIENCE_SECONDS))
                    daemon = _Daemon(home, db, settings, claim, waker, notifier, pauses)
                    stack.push(attempt.pop_all())
            except (SlsmError, OSError) as error:
                cause = error.__cause__ or error
                if not (settings.alert and (isinstance(cause, StoreFailure) or _is_of_disk(cause))):
                    raise
                notifier.status(str(error))
                notifier.ready()
                notifier.pet()
                is_locked = isinstance(cause, StoreFailure) and is_lock(cause)
                if notices := pauses.after_failure(str(error), time.time(), is_lock=is_locked):
                    log.warning("troubled", reason=str(error))
                postman.tell(notices)
                postman.attend(time.time())
                waker.sleep(_PAUSE_SECONDS)
            else:
                daemon.run()


def _is_of_disk(error: BaseException) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EIO)


@contextmanager
def _retried_by_systemd(notifier: Notifier) -> Iterator[None]:
    """The unit takes exit code 1, that of a broken config, as final. Other failures may pass, so they get another."""
    try:
        yield
    except Exception as error:
        if not notifier.is_heard:
            raise
        if not isinstance(error, SlsmError | OSError):
            traceback.print_exc()
        notifier.status(str(error))
        log.warning("gave_up", reason=str(error))
        sys.exit(os.EX_TEMPFAIL)


class _Daemon:
    def __init__(
        self, home: Home, db: Store, settings: Settings, claim: Claim, waker: Waker, notifier: Notifier, pauses: Pauses
    ) -> None:
        self._home, self._db, self._claim, self._waker = home, db, claim, waker
        keep_small(db)
        self._notifier, self._announcer, self._vigil = notifier, Announcer(settings.notify), Vigil(db)
        self._tailer, self._alerter = self._follow(settings), Alerter(home, db)
        self._postman, self._pauses = Postman(db), pauses
        self._alerter.configure(settings, time.time())
        self._postman.configure(settings.alert)
        self._config_fault = self._pause = self._trouble = ""

    def run(self) -> None:
        self._claim.opened(self._home)
        self._claim.beat()
        self._notifier.ready()
        log.info("started", pid=os.getpid(), home=str(self._home.root))
        try:
            while not self._waker.stop_wanted:
                if self._waker.reload_wanted:
                    self._reload()
                rest = self._take_turn()
                self._postman.attend(time.time())
                self._tell_trouble()
                self._show_life()
                self._waker.sleep(rest)
        except Exception as error:
            self._alerter.tell_of_crash(error, time.time())
            self._postman.attend(time.time())
            raise
        finally:
            self._notifier.stopping()
            self._postman.close()
            self._announcer.close()
            self._tailer.close()
        log.info("stopped")

    def _take_turn(self) -> float:
        """Returns how long to rest."""
        files, now, busy = self._tailer.files, time.time(), False
        if self._waker.changed and files.wake(now):
            self._waker.changed = False  # until now it has held back further calls, which would change nothing
        try:
            if self._tailer.is_outdated() and not self._config_fault:
                self._waker.reload_wanted = True
                return 0
            for stored in self._tailer.turn(now):
                busy = True
                self._show_life()
                self._log_proposals(stored)
                self._announcer.announce(self._db, stored.proposed, now)
                self._alerter.hear(stored)
                if self._waker.stop_wanted:
                    break
            self._announcer.announce(self._db, (), now)
            self._alerter.attend(time.time(), is_behind=busy and self._tailer.is_behind())
        except StoreFailure as error:
            why = f"{self._home.state}: {error}"
            self._pause = f"Reading is paused, and resumes where it stopped. {why}."
            self._postman.tell(self._pauses.after_failure(why, time.time(), is_lock=is_lock(error)))
            return _PAUSE_SECONDS
        self._pause = ""
        self._postman.tell(self._pauses.after_success(now))
        if busy:
            return 0
        self._waker.watch(files.folders)
        due_in = min(files.due_in(time.time()), self._alerter.next_look - time.time())
        return min(max(due_in, _SHORTEST_SLEEP_SECONDS), _LONGEST_SLEEP_SECONDS)

    def _show_life(self) -> None:
        self._claim.beat()
        self._notifier.pet()

    def _log_proposals(self, stored: Stored) -> None:
        source = {"source": stored.batch.origin} if stored.batch.origin else {}
        for headline in headlines(self._db, tallies(self._db, stored.proposed)) if stored.proposed else ():
            log.info("proposed", id=headline.id, title=headline.title, **source)

    def _reload(self) -> None:
        self._waker.reload_wanted, began = False, time.monotonic()
        self._notifier.reloading()
        try:
            settings = load_settings(self._home)
            tailer = self._follow(settings)
        except (SlsmError, OSError) as error:
            self._config_fault = f"The daemon keeps to its old config. {error}"
        else:
            self._tailer.close()
            self._tailer, self._config_fault = tailer, ""
            self._announcer.configure(settings.notify)
            self._alerter.configure(settings, time.time())
            self._postman.configure(settings.alert)
            log.info("reloaded", sources=len(settings.sources))
        self._tell_trouble()
        self._claim.reloaded(began, self._config_fault)
        self._notifier.ready()

    def _follow(self, settings: Settings) -> Tailer:
        if not settings.sources:
            log.warning("nothing_watched", remedy="slsm watch add PATH")
        own_logs = {inode_of(os.fstat(stream.fileno())) for stream in (sys.stdout, sys.stderr) if stream}
        tailer = Tailer(self._home, self._db, settings, own_logs, self._show_regrouping, self._vigil)
        self._claim.follow(settings.sources)
        return tailer

    def _show_regrouping(self, done: int, total: int) -> None:
        self._show_life()
        if done in (1, total):
            log.info("regrouping", done=done, total=total)

    def _tell_trouble(self) -> None:
        trouble = " ".join(filter(None, (self._pause, self._config_fault, *self._tailer.troubles)))
        if trouble == self._trouble:
            return
        self._trouble = trouble
        self._claim.note(trouble)
        self._notifier.status(trouble)
        if trouble:
            log.warning("troubled", reason=trouble)
        else:
            log.info("recovered")
