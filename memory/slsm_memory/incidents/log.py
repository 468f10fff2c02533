"""Finding a repository's incident log, and reading it. This is on the hook's path, so its imports are light."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Self

from slsm_memory.errors import SlsmError
from slsm_memory.home import Home
from slsm_memory.incidents.records import BadRecord, Incident, decode_line, to_incident
from slsm_memory.repo import find_repo
from slsm_reflect.rules import NO_RULES, Rules

DEFAULT_PATH = ".ldev/memory/incidents.jsonl"
MAX_LOG_BYTES = 16 << 20
MAX_FAULTS = 100

_OPTIONAL = {"tags": [], "branch": ""}  # an incident is of use without them, so only `validate` insists
_SETTING_IN_USE = re.compile(rb"(?m)^(?![ \t]*#).*(?:incident_log|secrets)")


class Contents(NamedTuple):
    incidents: list[Incident]  # newest first
    faults: list[str]


class IncidentLog(NamedTuple):
    root: Path  # the repository, or the working directory outside one
    path: Path
    rules: Rules = NO_RULES

    @classmethod
    def of(cls, home: Home, start: Path) -> Self:
        root = find_repo(start) or start.absolute()
        # Loading the settings costs more than all the rest, and few people set the two keys that matter here.
        if not (home.config.is_file() and _SETTING_IN_USE.search(home.config.read_bytes())):
            return cls(root, root / DEFAULT_PATH)
        from slsm_memory.settings import load_settings

        settings = load_settings(home)
        return cls(root, root / Path(settings.incident_log).expanduser(), settings.rules)

    @property
    def archive(self) -> Self:
        return self._replace(path=self.path.with_name(f"{self.path.stem}.archive{self.path.suffix}"))

    def read(self, limit: int | None = None, keep: Callable[[Incident], bool] | None = None) -> Contents:
        """The newest incidents that `keep` accepts, redacted, since other tools write to the log too."""
        incidents, faults = self.unredacted()
        return Contents([incident.redacted(self.rules) for incident in list(filter(keep, incidents))[:limit]], faults)

    def relevant(self, error_text: str, limit: int) -> list[Incident]:
        """The incidents that speak of this error, best first."""
        return self.search(error_text, limit).incidents

    def search(self, error_text: str, limit: int) -> Contents:
        """`relevant`, with the log's faults."""
        incidents, faults = self.unredacted()
        if incidents:
            from slsm_memory.incidents.relevance import rank

            incidents = [incident.redacted(self.rules) for incident in rank(incidents, error_text, self.rules)[:limit]]
        return Contents(incidents, faults)

    def add(self, record: Mapping[str, object], now: float) -> Incident:
        """Validate, redact and append one incident. It fills in `ts`, `branch` and `tags`."""
        return self.add_all([("The incident is not valid", record)], now)[0]

    def add_all(self, records: Sequence[tuple[str, object]], now: float) -> list[Incident]:
        """Append every record or none. Each comes with the place to name if it is at fault."""
        from slsm_memory.incidents.writing import append_records

        return append_records(self, records, now)

    def unredacted(self, *, strict: bool = False) -> Contents:
        """Every incident as the file has it, each once. A bad line is a fault, and the rest is still read."""
        try:
            self.check_path()
            if self.path.exists() and self.path.stat().st_size > MAX_LOG_BYTES:
                remedy = "Move old incidents out with `slsm memory archive --before DATE`."
                raise SlsmError(f"{self.path} is larger than {MAX_LOG_BYTES >> 20} MiB. {remedy}")
            return self._parse({} if strict else _OPTIONAL)
        except SlsmError as error:
            return Contents([], [str(error)])
        except OSError as error:
            return Contents([], [f"{self.path}: {error.strerror}"])

    def lines(self) -> Iterator[tuple[bytes, Incident | None]]:
        """Each line as it is, with its incident if it holds one."""
        for line in self._raw_lines():
            try:
                yield line, to_incident(decode_line(line), _OPTIONAL)
            except BadRecord:
                yield line, None

    def check_path(self) -> None:
        """Refuse a link inside the repository: whoever committed it could aim it at any file of the user's."""
        for part in (self.path, *self.path.parents):
            if self.root in part.parents and part.is_symlink():
                remedy = "Replace it, or set incident_log in config.yaml to the real file."
                raise SlsmError(f"{part} is a symbolic link, which slsm does not follow in a repository. {remedy}")
        if self.path.exists() and not self.path.is_file():
            raise SlsmError(f"{self.path} is not a regular file. Move it, or set incident_log in config.yaml.")

    def _raw_lines(self) -> list[bytes]:
        return self.path.read_bytes().splitlines(keepends=True) if self.path.exists() else []

    def _parse(self, defaults: Mapping[str, object]) -> Contents:
        found: dict[object, Incident] = {}
        faults = []
        for number, line in enumerate(self._raw_lines(), 1):
            if not line.removeprefix(b"\xef\xbb\xbf").strip():
                continue
            try:
                incident = to_incident(decode_line(line), defaults, number)
                found.setdefault(incident.identity, incident)
            except BadRecord as fault:
                faults.append((number, str(fault)))
        named = [f"{self.path}:{number}: {fault}" for number, fault in faults[:MAX_FAULTS]]
        if len(faults) > MAX_FAULTS:
            named.append(f"{self.path}: {len(faults) - MAX_FAULTS} more bad lines")
        # A merge leaves lines in no particular order.
        return Contents(sorted(found.values(), key=lambda each: (each.time, each.line), reverse=True), named)
