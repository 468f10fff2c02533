"""The entries of `sources` in config.yaml: a class for each kind, with its key, its spelling and its label.

What reads each kind is a floor above, in `slsm_daemon.sources.kinds`.
"""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Self

from slsm_memory.config.habits import UNSTATED, Habits, codec_named, zone_named
from slsm_memory.errors import SlsmError

if TYPE_CHECKING:
    from slsm_memory.config.values import Readers, Value

DEFAULT_SLS_DATABASE = "~/.sls/sls.db"


class SourceSettings(ABC):
    key: ClassVar[str]
    section: ClassVar[Mapping[str, Callable[..., Any]]] = {}  # the keys under that key, if it has any

    @classmethod
    @abstractmethod
    def read(cls, value: "Value") -> Self | None:
        """None is a source that is switched off."""

    @property
    @abstractmethod
    def written(self) -> Any:
        """The value that `read` makes these settings of."""

    @property
    @abstractmethod
    def label(self) -> str:
        """The same for two spellings of one source. Its cursor is stored under this name."""

    @property
    def entry(self) -> dict[str, Any]:
        return {self.key: self.written}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SourceSettings) and self.entry == other.entry

    def __hash__(self) -> int:
        return hash(self.label)

    def __repr__(self) -> str:
        return repr(self.entry)


class _PathSettings(SourceSettings):
    def __init__(self, path: str) -> None:
        self.path = path

    @classmethod
    def read(cls, value: "Value") -> Self:
        return cls(value.absolute_path())

    @property
    def written(self) -> str:
        return self.path

    @property
    def full_path(self) -> str:
        return _full_path(self.path)


class FileSettings(_PathSettings):
    """A file, a folder or a glob."""

    key = "path"

    def __init__(self, path: str, habits: Habits = UNSTATED) -> None:
        super().__init__(path)
        self.habits = habits

    @property
    def entry(self) -> dict[str, Any]:
        return super().entry | {key: value for key, value in self.habits._asdict().items() if value}

    @property
    def label(self) -> str:
        return self.full_path


class JournalSettings(SourceSettings):
    """With neither `user` nor `system`, or with both, all that this user may read."""

    key = "journal"
    section: ClassVar[Mapping[str, Callable[..., Any]]] = {
        "user": lambda value: value.flag(),
        "system": lambda value: value.flag(),
        "units": lambda value: tuple(unit.text() for unit in value.items()),
        "directory": lambda value: value.absolute_path(),
    }

    def __init__(
        self, user: bool = False, system: bool = False, units: tuple[str, ...] = (), directory: str | None = None
    ) -> None:
        self.user, self.system, self.units, self.directory = user, system, units, directory

    @classmethod
    def read(cls, value: "Value") -> Self | None:
        if not isinstance(value.data, dict | list | None):
            return cls() if value.flag() else None
        fields = value.fields(cls.section)
        user, system = fields.get("user"), fields.get("system")
        if user is False and system is False:
            raise value.error("with `user` and `system` both false there is no journal to read. Set one to true.")
        # To rule one out is to ask for the other.
        fields["user"], fields["system"] = bool(user or system is False), bool(system or user is False)
        return cls(**fields)

    @property
    def written(self) -> dict[str, Any]:
        return {key: value for key, value in (vars(self) | {"units": list(self.units)}).items() if value}

    @property
    def scope(self) -> str | None:
        return None if self.user == self.system else "user" if self.user else "system"

    @property
    def label(self) -> str:
        """Such as `journal`, `journal:user` or `journal:system:nginx,redis`."""
        folder = self.directory and _full_path(self.directory)
        return ":".join(filter(None, (self.key, folder, self.scope, ",".join(sorted(self.units)))))


class SlsSettings(_PathSettings):
    """The database of the companion tool `sls`."""

    key = "sls"

    def __init__(self, path: str = DEFAULT_SLS_DATABASE) -> None:
        super().__init__(path)

    @property
    def label(self) -> str:
        return f"{self.key}:{self.full_path}"


class AgentsSettings(SourceSettings):
    """The transcripts of coding agents."""

    key = "agents"

    @classmethod
    def read(cls, value: "Value") -> Self | None:
        return cls() if value.flag() else None

    @property
    def written(self) -> bool:
        return True

    @property
    def label(self) -> str:
        return self.key


SOURCE_SETTINGS: tuple[type[SourceSettings], ...] = (FileSettings, JournalSettings, SlsSettings, AgentsSettings)


def read_source(value: "Value") -> SourceSettings | None:
    """One item of `sources`. None is a source that is switched off."""
    fields = value.fields({**{kind.key: kind.read for kind in SOURCE_SETTINGS}, **HABITS})
    habits = Habits(*(fields.pop(key, None) for key in Habits._fields))
    if any(habits) and FileSettings.key not in fields:
        raise value.error("`timezone` and `encoding` belong to a `path`. Put them below one, with no dash.")
    if len(fields) > 1:
        raise value.error(f"{' and '.join(f'`{key}`' for key in fields)} are separate sources. Start each with `- `.")
    source: SourceSettings | None = next(iter(fields.values()), None)
    return FileSettings(source.path, habits) if isinstance(source, FileSettings) else source


def _checked(check: Callable[[str], object]) -> Callable[["Value"], str]:
    def read(value: "Value") -> str:
        text = value.text()
        try:
            check(text)
        except SlsmError as error:
            raise value.error(str(error)) from None
        return text

    return read


HABITS: "Readers" = {"timezone": _checked(zone_named), "encoding": _checked(codec_named)}


def _full_path(path: str) -> str:
    return os.path.abspath(os.path.expanduser(path))
