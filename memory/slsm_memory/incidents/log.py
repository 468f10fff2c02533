"""Finding a repository's incident log, and reading it. This is on the hook's path, so its imports are light."""

from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Self

from slsm_memory.config.settings import load_settings
from slsm_memory.errors import SlsmError
from slsm_memory.home import Home
from slsm_memory.incidents.records import BadRecord, Incident, decode_line, to_incident
from slsm_memory.repo import find_repo
from slsm_memory.running_git import run_git
from slsm_reflect.rules import NO_RULES, Rules
from slsm_reflect.tuples import NamedTuple

MAX_LOG_BYTES = 16 << 20
MAX_ARCHIVE_BYTES = 64 << 20  # also how large a log can be and still be archived
MAX_FAULTS = 100
MAX_LINES = 1_000_000

_OPTIONAL = {"tags": [], "branch": ""}  # an incident is of use without them, so only `validate` insists


class IncidentsRead(NamedTuple):
    incidents: list[Incident]  # newest first
    faults: list[str]


class IncidentLog(NamedTuple):
    root: Path  # the repository, or the working directory outside one
    path: Path
    rules: Rules = NO_RULES
    max_bytes: int = MAX_LOG_BYTES

    @classmethod
    def of(cls, home: Home, start: Path) -> Self:
        root = find_repo(start) or start.absolute()
        settings = load_settings(home)
        return cls(root, root / Path(settings.incident_log).expanduser(), settings.rules)

    @property
    def archive(self) -> Self:
        path = self.path.with_name(f"{self.path.stem}.archive{self.path.suffix}")
        return self._replace(path=path, max_bytes=MAX_ARCHIVE_BYTES)

    def read(self, limit: int | None = None, keep: Callable[[Incident], bool] | None = None) -> IncidentsRead:
        """The newest incidents that `keep` accepts, redacted, since other tools write to the log too."""
        incidents, faults = self.unredacted()
        return IncidentsRead(
            [incident.redacted(self.rules) for incident in list(filter(keep, incidents))[:limit]], faults
        )

    def quotable(self, limit: int) -> IncidentsRead:
        """For a note, which a model takes for an instruction. What an agent wrote waits for somebody to commit it."""
        committed = cache(self._committed)
        return self.read(limit, lambda incident: not incident.is_agents or incident.identity in committed())

    def search(self, error_text: str, limit: int) -> IncidentsRead:
        """The incidents that speak of this error, best first."""
        incidents, faults = self.unredacted()
        if incidents:
            from slsm_memory.incidents.search import related

            incidents = [
                incident.redacted(self.rules) for incident in related(incidents, error_text, self.rules)[:limit]
            ]
        return IncidentsRead(incidents, faults)

    def unredacted(self, *, strict: bool = False) -> IncidentsRead:
        """Every incident as the file has it, each once. A bad line is a fault, and the rest is still read."""
        found: dict[object, Incident] = {}
        faults, bad_lines = [], 0
        try:
            for number, (_, content) in enumerate(self.lines(self.max_bytes, strict=strict), 1):
                if isinstance(content, Incident):
                    found.setdefault(content.identity, content)
                elif content and (bad_lines := bad_lines + 1) <= MAX_FAULTS:
                    faults.append(f"{self.path}:{number}: {content}")
        except SlsmError as error:
            return IncidentsRead([], [str(error)])
        except OSError as error:
            return IncidentsRead([], [f"{self.path}: {error.strerror}"])
        if bad_lines > MAX_FAULTS:
            faults.append(f"{self.path}: {bad_lines - MAX_FAULTS} more bad lines")
        # A merge leaves lines in no particular order.
        return IncidentsRead(sorted(found.values(), key=lambda each: (each.time, each.line), reverse=True), faults)

    def lines(self, max_bytes: int, *, strict: bool = False) -> Iterator[tuple[bytes, Incident | BadRecord | None]]:
        """Each line as it is, with its incident or its fault; with neither if it is blank."""
        self.check_file()
        for number, line in enumerate(self._raw_lines(max_bytes), 1):
            try:
                blank = not line.removeprefix(BOM_UTF8).strip()
                yield line, None if blank else to_incident(decode_line(line), {} if strict else _OPTIONAL, number)
            except BadRecord as fault:
                yield line, fault

    def check_file(self) -> None:
        """Refuse what is neither safe to read nor to append to."""
        for part in (self.path, *self.path.parents):
            # Whoever committed a link could aim it at any file of the user's.
            if self.root in part.parents and part.is_symlink():
                remedy = "Replace it, or set incident_log in config.yaml to the real file."
                raise SlsmError(f"{part} is a symbolic link, which slsm does not follow in a repository. {remedy}")
        if not self.path.exists():
            return
        if not self.path.is_file():
            raise SlsmError(f"{self.path} is not a regular file. Move it, or set incident_log in config.yaml.")
        with self.path.open("rb") as file:
            check_not_utf16(file.read(2), str(self.path))

    def _committed(self) -> set[object]:
        blob = f"HEAD:./{self.path.name}"
        reply = run_git(self.path.parent, "cat-file", "blob", blob, max_bytes=self.max_bytes)
        identities: set[object] = set()
        for line in reply.printed.splitlines():
            with suppress(BadRecord):
                identities.add(to_incident(decode_line(line), _OPTIONAL).identity)
        return identities

    def _raw_lines(self, max_bytes: int) -> list[bytes]:
        if not self.path.exists():
            return []
        size = self.path.stat().st_size
        if size > max_bytes:
            archiving = "Move old incidents out with `slsm memory archive --before DATE`."
            remedy = archiving if size <= MAX_ARCHIVE_BYTES else "Move its older lines to another file."
            raise SlsmError(f"{self.path} is larger than {max_bytes >> 20} MiB. {remedy}")
        content = self.path.read_bytes()
        if max(content.count(b"\n"), content.count(b"\r")) > MAX_LINES:
            raise SlsmError(f"{self.path} has more than {MAX_LINES:,} lines. Check that it is the incident log.")
        return content.splitlines(keepends=True)


def check_not_utf16(content: bytes, name: str) -> None:
    if content.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        raise SlsmError(f"{name} is UTF-16. Convert it with `iconv -f UTF-16 -t UTF-8`.")
