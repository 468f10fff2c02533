"""The settings in config.yaml."""

import msgspec
import yaml

from slsm_memory.errors import SlsmError
from slsm_memory.home import Home
from slsm_reflect.rules import Mask, Rules


class Section(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class JournalSettings(Section, frozen=True):
    user: bool = False
    system: bool = False
    units: tuple[str, ...] = ()
    directory: str | None = None


class SourceSettings(Section, frozen=True):
    """Exactly one of the fields is set."""

    path: str | None = None
    journal: JournalSettings | None = None
    sls: str | None = None
    agents: bool = False


class MaskSettings(Section, frozen=True):
    name: str
    pattern: str


class NotifySettings(Section, frozen=True):
    command: tuple[str, ...]
    min_interval_seconds: int = 300


class Settings(Section, frozen=True):
    sources: tuple[SourceSettings, ...] = ()
    min_count: int = 3
    keep_days: int = 90
    formats: tuple[str, ...] = ()
    masks: tuple[MaskSettings, ...] = ()
    ignore: tuple[str, ...] = ()
    secrets: tuple[str, ...] = ()
    notify: NotifySettings | None = None
    incident_log: str = ".ldev/memory/incidents.jsonl"

    @property
    def rules(self) -> Rules:
        masks = tuple(Mask(mask.name, mask.pattern) for mask in self.masks)
        return Rules(self.formats, masks, self.ignore, self.secrets)


def load_settings(home: Home) -> Settings:
    if not home.config.exists():
        return Settings()
    try:
        return msgspec.convert(yaml.safe_load(home.config.read_bytes()) or {}, Settings)
    except (yaml.YAMLError, msgspec.ValidationError) as error:
        raise SlsmError(f"{home.config}: {error}") from error
