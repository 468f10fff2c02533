"""The folder that holds the user's playbook, settings and state."""

import os
from pathlib import Path
from typing import NamedTuple, Self


class Home(NamedTuple):
    root: Path

    @classmethod
    def from_environment(cls) -> Self:
        return cls(Path(os.environ.get("SLSM_HOME") or "~/.sls-memory").expanduser().absolute())

    @property
    def playbook(self) -> Path:
        return self.root / "playbook.yaml"

    @property
    def config(self) -> Path:
        return self.root / "config.yaml"

    @property
    def state(self) -> Path:
        return self.root / "state.db"

    @property
    def cache(self) -> Path:
        """Holds only what slsm can rebuild."""
        return self.root / "cache"

    def create(self) -> None:
        self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
