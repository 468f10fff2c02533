"""Telling systemd how the daemon fares, as sd_notify(3) describes. Without systemd, nothing is sent."""

import contextlib
import os
import socket
import time

_VARIABLES = ("NOTIFY_SOCKET", "WATCHDOG_USEC", "WATCHDOG_PID")


class Notifier:
    def __init__(self) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address  # "@": the abstract namespace
        self._pet_every = _pet_interval()
        self._next_pet = 0.0

    @property
    def is_heard(self) -> bool:
        return bool(self._address)

    def ready(self) -> None:
        self._send("READY=1")

    def reloading(self) -> None:
        """Follow it with `ready`, whether or not the reload worked."""
        self._send(f"RELOADING=1\nMONOTONIC_USEC={time.monotonic_ns() // 1000}")

    def stopping(self) -> None:
        self._send("STOPPING=1")

    def status(self, text: str) -> None:
        self._send("STATUS=" + " ".join(text.split()))  # a second line would be read as another order

    def pet(self) -> None:
        """Reassure the watchdog if that is due. It is cheap enough to call on every turn."""
        now = time.monotonic()
        if self._pet_every is not None and now >= self._next_pet:
            self._next_pet = now + self._pet_every
            self._send("WATCHDOG=1")

    def _send(self, message: str) -> None:
        if not self._address:
            return
        # A manager that is busy or gone must not stop the daemon.
        with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.sendto(message.encode(errors="replace"), socket.MSG_DONTWAIT, self._address)


def child_environment() -> dict[str, str]:
    """The environment for programs that the daemon starts, which must not speak to systemd in its name."""
    return {name: value for name, value in os.environ.items() if name not in _VARIABLES}


def _pet_interval() -> float | None:
    """A quarter of the watchdog's patience, so that a dropped message or a slow turn is survived."""
    microseconds = os.environ.get("WATCHDOG_USEC", "")
    meant_for_us = os.environ.get("WATCHDOG_PID") in (None, str(os.getpid()))
    return int(microseconds) / 4e6 if meant_for_us and microseconds.isdecimal() else None
