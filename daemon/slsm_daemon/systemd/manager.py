"""Orders to the user's systemd manager."""

import getpass
import shlex
import subprocess
from contextlib import suppress
from pathlib import Path

from slsm_daemon.systemd.unit import UNIT
from slsm_memory.errors import SlsmError

_PATIENCE_SECONDS = 120  # longer than systemd's own for a start or a stop
_LINGERING_USERS = Path("/var/lib/systemd/linger")


def service_pid() -> int | None:
    """The service's process, 0 if it has none, or None if no manager answers."""
    try:
        answer = _systemctl("show", "--property=MainPID", "--value", UNIT)
    except (SlsmError, FileNotFoundError):
        return None
    return int(answer) if answer.isdecimal() else None  # in a chroot, systemctl succeeds and says nothing


def last_words() -> str:
    """What the service last said about itself, such as why it could not start."""
    try:
        return _systemctl("show", "--property=StatusText", "--value", UNIT)
    except (SlsmError, FileNotFoundError):
        return ""


def service_path() -> str | None:
    """The PATH that the service gets, which no shell profile adds to. None if no manager answers."""
    with suppress(SlsmError, FileNotFoundError, ValueError):
        of_manager = [line.replace("=$'", "='", 1) for line in _systemctl("show-environment").splitlines()]
        of_unit = _systemctl("show", "--property=Environment", "--value", UNIT)
        words = shlex.split(" ".join([*(line for line in of_manager if line.startswith("PATH=")), of_unit]))
        return next((word.removeprefix("PATH=") for word in reversed(words) if word.startswith("PATH=")), None)
    return None


def start_service() -> None:
    reload_units()
    _systemctl("enable", UNIT)
    _systemctl("restart", UNIT)  # not `start`, which would leave an older version running


def stop_service() -> None:
    _systemctl("disable", "--now", UNIT)


def reload_units() -> None:
    _systemctl("daemon-reload")


def lingers() -> bool:
    """Whether the user's services start at boot and outlive the last login."""
    return (_LINGERING_USERS / getpass.getuser()).exists()


def how_to_linger() -> str:
    """Without polkit, or over ssh on some systems, a user may not do it alone."""
    return f"`loginctl enable-linger`, or if that is denied, `sudo loginctl enable-linger {getpass.getuser()}`"


def _systemctl(*arguments: str) -> str:
    command = ["systemctl", "--user", *arguments]
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=_PATIENCE_SECONDS)
    except subprocess.TimeoutExpired as error:
        raise SlsmError(f"`{' '.join(command)}` did not answer. See `systemctl --user status slsm`.") from error
    if done.returncode:
        reason = done.stderr.strip().partition("\n")[0].rstrip(".")
        raise SlsmError(f"`{' '.join(command)}` failed: {reason}. See `journalctl --user -u slsm`.")
    return done.stdout.strip()
