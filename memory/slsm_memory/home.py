"""The folder that holds the user's playbook, settings and state."""

import os

from slsm_reflect.hints import TYPE_CHECKING, Self
from slsm_reflect.tuples import NamedTuple

if TYPE_CHECKING:
    from pathlib import Path

_SESSIONS, _CACHE = "sessions", "cache"


def sessions_folder() -> str:
    """Not a Path, since the hook looks here after every command, and importing pathlib would add a fifth to it."""
    return os.path.join(root_folder(), _SESSIONS)


def cache_folder() -> str:
    return os.path.join(root_folder(), _CACHE)


def root_folder() -> str:
    return os.path.expanduser(os.environ.get("SLSM_HOME") or "~/.sls-memory")


class Home(NamedTuple):
    root: "Path"

    @classmethod
    def from_environment(cls) -> Self:
        from pathlib import Path

        return cls(Path(root_folder()).absolute())

    @property
    def playbook(self) -> "Path":
        return self.root / "playbook.yaml"

    @property
    def config(self) -> "Path":
        return self.root / "config.yaml"

    @property
    def state(self) -> "Path":
        return self.root / "state.db"

    @property
    def state_lock(self) -> "Path":
        """Held while the state database is created, upgraded, copied or restored."""
        return self.root / "state.lock"

    @property
    def daemon_lock(self) -> "Path":
        return self.root / "daemon.lock"

    @property
    def backups(self) -> "Path":
        return self.root / "backups"

    @property
    def sessions(self) -> "Path":
        return self.root / _SESSIONS

    @property
    def cache(self) -> "Path":
        """Holds only what slsm can rebuild."""
        return self.root / _CACHE

    def drop_cached_text(self) -> None:
        """The indexes of playbooks and of repositories' pages."""
        for path in (*self.cache.glob("*.db"), *self.cache.glob("*.json")):
            path.unlink(missing_ok=True)

    def create(self) -> None:
        self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
