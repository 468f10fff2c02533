"""Saying by alert that the daemon cannot write its store, since its silence would pass for calm."""

from slsm_daemon.service.alerts import pause_alert
from slsm_daemon.service.postman import Postman

_FAULT_SECONDS = 4.0
_LOCK_SECONDS = 60.0  # another command may hold the store for a while, and lets go by itself
_CALM_SECONDS = 60.0  # a disk that is all but full takes a write now and then


class Pauses:
    def __init__(self, postman: Postman) -> None:
        self._postman = postman
        self._since: float | None = None
        self._last, self._why_told = 0.0, ""

    def note_failure(self, why: str, now: float, *, is_lock: bool) -> None:
        self._since, self._last = self._since or now, now
        if not self._why_told and abs(now - self._since) >= (_LOCK_SECONDS if is_lock else _FAULT_SECONDS):
            self._why_told = why
            self._postman.tell(pause_alert(why, self._since))

    def note_success(self, now: float) -> None:
        if self._since and abs(now - self._last) >= _CALM_SECONDS:
            if self._why_told:
                self._postman.tell(pause_alert(self._why_told, self._since, self._last))
            self._since, self._why_told = None, ""
