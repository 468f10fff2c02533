"""What slsm keeps about one playbook outside it: its lock, its earlier texts and the ids it has used.

All of it lives in the home, so a repository gains nothing but the playbook itself. The earlier texts are kept
without secrets, so one that is taken out of the playbook is gone. Undoing puts back those that are still in it.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Self

from slsm_memory.errors import SlsmError
from slsm_memory.files import locked, replace_file
from slsm_memory.home import Home
from slsm_memory.playbook.hiding import scrubbed, unscrubbed
from slsm_reflect import redaction
from slsm_reflect.digests import digest
from slsm_reflect.rules import Rules
from slsm_reflect.tuples import NamedTuple

UNDO_STEPS = 20
_PATIENCE_SECONDS = 120


class _Step(NamedTuple):
    """A change. Its file holds a line of JSON, and then the earlier text."""

    description: str
    after: str  # the digests of the playbook's real text
    before: str
    text: bytes

    @classmethod
    def read(cls, path: Path) -> Self:
        header, _, text = path.read_bytes().partition(b"\n")
        description, after, *before = json.loads(header)  # release 1.1 kept the real text, and so no digest of it
        return cls(description, after, before[0] if before else _digest(text), text)

    def write(self, path: Path) -> None:
        replace_file(path, json.dumps(self[:3]).encode() + b"\n" + self.text)


class History:
    def __init__(self, home: Home, playbook: Path, rules: Rules) -> None:
        self._home = home
        self._rules = rules
        self._playbook = playbook
        name = "personal" if playbook == home.playbook else _digest(bytes(playbook.resolve()))
        self._folder = home.root / "history" / name
        self._ledger = self._folder / "ids.json"

    @contextmanager
    def locked(self) -> Iterator[None]:
        self._home.create()
        self._folder.mkdir(parents=True, exist_ok=True)
        try:
            scrub_copies(self._home, self._rules)
            with locked(self._folder / "lock", _PATIENCE_SECONDS):
                yield
        except TimeoutError as error:
            raise SlsmError(f"{self._playbook} is busy: another slsm is still writing it. Try again.") from error

    def ledger(self) -> dict[str, str]:
        try:
            return dict(json.loads(self._ledger.read_bytes()))
        except (FileNotFoundError, ValueError):
            return {}

    def record_ids(self, ids: dict[str, str]) -> None:
        ledger = self.ledger()
        if not ids.items() <= ledger.items():
            replace_file(self._ledger, json.dumps(ledger | ids).encode())

    def record_change(self, description: str, before: bytes, after: bytes) -> None:
        """Call it before the playbook is replaced, so that no change is ever without its way back."""
        steps = _steps(self._folder)
        number = int(steps[-1].stem) + 1 if steps else 1
        step = _Step(description, _digest(after), _digest(before), scrubbed(before, self._rules))
        step.write(self._folder / f"{number:09}.undo")
        for path in steps[: 1 - UNDO_STEPS]:
            path.unlink()

    def undo(self) -> str:
        current = self._playbook.read_bytes() if self._playbook.exists() else b""
        paths = _steps(self._folder)
        while paths:
            step = _Step.read(path := paths.pop())
            if step.before == _digest(current):  # a crash came between the record and the change
                path.unlink()
                continue
            if step.after != _digest(current):
                raise SlsmError(
                    f"{self._playbook} was edited after slsm's last change ({step.description}), and undoing would "
                    f"lose that edit. The earlier text is in {path}, after its first line."
                )
            text = step.text if _digest(step.text) == step.before else unscrubbed(step.text, current, self._rules)
            replace_file(self._playbook, text)
            if paths and (earlier := _Step.read(paths[-1])).after == step.before != _digest(text):
                earlier._replace(after=_digest(text)).write(paths[-1])
            path.unlink()
            return step.description
        raise SlsmError(f"there is no change to undo in {self._playbook}.")


@lru_cache(maxsize=1)
def secret_rules_version(rules: Rules) -> str:
    sources = (path.read_bytes() for path in sorted(Path(*redaction.__path__).glob("*.py")))
    return digest(b"".join(sources) + ascii(rules.secrets).encode(), 8).hex()


def scrub_copies(home: Home, rules: Rules) -> None:
    """Redact every history again and drop the caches, if the user's rules or slsm's own are new."""
    stamp, version = home.cache / "secret-rules", secret_rules_version(rules).encode()
    with suppress(OSError):
        if stamp.read_bytes() == version:
            return
    for folder in home.root.glob("history/*/"):
        with locked(folder / "lock", _PATIENCE_SECONDS):
            for path in _steps(folder):
                _scrub(path, rules)
    with suppress(OSError):  # a cache that cannot be written costs only time
        home.drop_cached_text()
        home.create()
        stamp.write_bytes(version)  # if it is torn, all this is only done again


def forget_steps(home: Home, is_unwanted: Callable[[bytes], bool]) -> int:
    """Drop each earlier text that is unwanted, and those before it, which `undo` could no longer reach."""
    dropped = 0
    for folder in home.root.glob("history/*/"):
        with locked(folder / "lock", _PATIENCE_SECONDS):
            paths = _steps(folder)
            while paths and not is_unwanted(paths[-1].read_bytes().partition(b"\n")[2]):
                paths.pop()
            for path in paths:
                path.unlink()
            dropped += len(paths)
    return dropped


def _scrub(path: Path, rules: Rules) -> None:
    try:
        step = _Step.read(path)
    except (ValueError, TypeError):  # it can neither be undone nor vouched for
        path.unlink()
        return
    if (safe := scrubbed(step.text, rules)) != step.text:
        step._replace(text=safe).write(path)


def _steps(folder: Path) -> list[Path]:
    return sorted(folder.glob("[0-9]*.undo"))


def _digest(content: bytes) -> str:
    import hashlib  # slow to load, and most commands only ask for the version of the rules

    return hashlib.sha256(content).hexdigest()[:16]
