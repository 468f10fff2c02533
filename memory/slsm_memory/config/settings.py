"""The settings. What reads config.yaml is imported only if that file exists."""

import os

from slsm_memory.home import Home
from slsm_reflect.hints import TYPE_CHECKING
from slsm_reflect.rules import Mask, Rules
from slsm_reflect.tuples import NamedTuple

if TYPE_CHECKING:
    from slsm_memory.config.notifications import AlertSettings, NotifySettings
    from slsm_memory.config.sources import SourceSettings


class Settings(NamedTuple):
    sources: tuple["SourceSettings", ...] = ()
    changes: tuple[str, ...] = ()  # as written, so one may start with ~
    min_count: int = 3
    keep_days: int = 90
    formats: tuple[str, ...] = ()
    masks: tuple[Mask, ...] = ()
    ignore: tuple[str, ...] = ()
    secrets: tuple[str, ...] = ()
    notify: "NotifySettings | None" = None
    alert: "AlertSettings | None" = None
    incident_log: str = ".ldev/memory/incidents.jsonl"
    one_crash: bool = True  # is enough for a proposal, unless `min_count` is given

    @property
    def commands(self) -> dict[str, tuple[str, ...]]:
        """The programs that the daemon runs, by their key in config.yaml."""
        sections = {"notify": self.notify, "alert": self.alert}
        return {key: section.command for key, section in sections.items() if section and section.command}

    @property
    def rules(self) -> Rules:
        return Rules(self.formats, self.masks, self.ignore, self.secrets)


def load_settings(home: Home) -> Settings:
    """Raises SlsmError, with file and line, for a config that is not valid."""
    if not os.path.lexists(home.config):
        return Settings()
    from slsm_memory.config.file import checked_values, read_config

    values = checked_values(read_config(home.config))
    return Settings(**values, one_crash="min_count" not in values)
