"""Saying by alert that the daemon cannot write its store, since its silence would pass for calm."""

from typing import Any

from slsm_daemon.service.alerts import pause_alert

_FAULT_SECONDS = 4.0
_LOCK_SECONDS = 60.0  # another command may hold the store for a while, and lets go by itself
_CALM_SECONDS = 60.0  # a disk that is all but full takes a write now and then


class Pauses:
    """Each method returns the alerts that are due."""

    def __init__(self) -> None:
        self._since: float | None = None
        self._last, self._why_told = 0.0, ""

    def after_failure(self, why: str, now: float, *, is_lock: bool) -> list[dict[str, Any]]:
        self._since, self._last = self._since or now, now
        if self._why_told or abs(now - self._since) < (_LOCK_SECONDS if is_lock else _FAULT_SECONDS):
            return []
        self._why_told = why
        return [pause_alert(why, self._since)]

    def after_success(self, now: float) -> list[dict[str, Any]]:
        if not self._since or abs(now - self._last) < _CALM_SECONDS:
            return []
        since, why, self._since, self._why_told = self._since, self._why_told, None, ""
        return [pause_alert(why, since, self._last)] if why else []
