"""The settings. `slsm_memory.config` reads them from config.yaml, and is imported only if that file exists."""

import os
from typing import NamedTuple

from slsm_memory.home import Home
from slsm_reflect.rules import Mask, Rules


class JournalSettings(NamedTuple):
    """With neither `user` nor `system`, or with both, all that this user may read."""

    user: bool = False
    system: bool = False
    units: tuple[str, ...] = ()
    directory: str | None = None

    @property
    def scope(self) -> str | None:
        return None if self.user == self.system else "user" if self.user else "system"

    @property
    def label(self) -> str:
        """Such as `journal`, `journal:user` or `journal:system:nginx,redis`. Its cursor is stored under this name."""
        folder = self.directory and _full_path(self.directory)
        return ":".join(filter(None, ("journal", folder, self.scope, ",".join(sorted(self.units)))))


class SourceSettings(NamedTuple):
    """Exactly one of the fields is set."""

    path: str | None = None
    journal: JournalSettings | None = None
    sls: str | None = None
    agents: bool = False

    @property
    def label(self) -> str:
        """The same for two spellings of one source."""
        if self.path:
            return _full_path(self.path)
        if self.sls:
            return f"sls:{_full_path(self.sls)}"
        return self.journal.label if self.journal else "agents"


class NotifySettings(NamedTuple):
    command: tuple[str, ...]
    min_interval_seconds: int = 300


class Settings(NamedTuple):
    sources: tuple[SourceSettings, ...] = ()
    min_count: int = 3
    keep_days: int = 90
    formats: tuple[str, ...] = ()
    masks: tuple[Mask, ...] = ()
    ignore: tuple[str, ...] = ()
    secrets: tuple[str, ...] = ()
    notify: NotifySettings | None = None
    incident_log: str = ".ldev/memory/incidents.jsonl"

    @property
    def rules(self) -> Rules:
        return Rules(self.formats, self.masks, self.ignore, self.secrets)


def load_settings(home: Home) -> Settings:
    """Raises SlsmError, with file and line, for a config that is not valid."""
    if not os.path.lexists(home.config):
        return Settings()
    from slsm_memory.config.reading import read_config, settings_in

    return settings_in(read_config(home.config))


def _full_path(path: str) -> str:
    return os.path.abspath(os.path.expanduser(path))
