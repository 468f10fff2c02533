"""What slsm keeps about one playbook outside it: its lock, its earlier texts and the ids it has used.

All of it lives in the home, so a repository gains nothing but the playbook itself.
"""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from slsm_memory.errors import SlsmError
from slsm_memory.files import locked, replace_file
from slsm_memory.home import Home

UNDO_STEPS = 20
_PATIENCE_SECONDS = 120


class History:
    def __init__(self, home: Home, playbook: Path) -> None:
        self._home = home
        self._playbook = playbook
        name = "personal" if playbook == home.playbook else _digest(bytes(playbook.resolve()))
        self._folder = home.root / "history" / name
        self._ledger = self._folder / "ids.json"

    @contextmanager
    def locked(self) -> Iterator[None]:
        self._home.create()
        self._folder.mkdir(parents=True, exist_ok=True)
        try:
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
        steps = self._steps()
        number = int(steps[-1].stem) + 1 if steps else 1
        header = json.dumps([description, _digest(after)]).encode()
        replace_file(self._folder / f"{number:09}.undo", header + b"\n" + before)
        for step in steps[: 1 - UNDO_STEPS]:
            step.unlink()

    def undo(self) -> str:
        current = self._playbook.read_bytes() if self._playbook.exists() else b""
        for step in reversed(self._steps()):
            header, _, before = step.read_bytes().partition(b"\n")
            description, after = json.loads(header)
            if before == current:  # a crash came between the record and the change
                step.unlink()
                continue
            if after != _digest(current):
                raise SlsmError(
                    f"{self._playbook} was edited after slsm's last change ({description}), and undoing would lose "
                    f"that edit. The earlier text is in {step}, after its first line."
                )
            replace_file(self._playbook, before)
            step.unlink()
            return str(description)
        raise SlsmError(f"there is no change to undo in {self._playbook}.")

    def _steps(self) -> list[Path]:
        return sorted(self._folder.glob("[0-9]*.undo"))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
