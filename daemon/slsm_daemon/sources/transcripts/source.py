"""Finding the transcripts that have news."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from slsm_daemon.sources.base import Batch, Cursors, Health, Move
from slsm_daemon.sources.transcripts.formats import CLAUDE, CODEX, Format
from slsm_daemon.sources.transcripts.reading import COUNTED_PREFIX, FILE_PREFIX, Stretch
from slsm_reflect.logs.reader import Reader
from slsm_reflect.rules import NO_RULES, Rules

_TURN_BYTES = 8 << 20
_TURN_FILES = 200
_FILES_PER_SECOND = 500  # the more transcripts there are, the less often they are all looked at
_DAY = 86400
_COUNTED_KEPT_DAYS = 365

_Stamp = tuple[int, int, int]  # size, time of the last change, inode


class _Agent(NamedTuple):
    origin: str
    folder: Path
    format: Format


class TranscriptSource:
    def __init__(self, rules: Rules = NO_RULES) -> None:
        self._rules = rules
        self._agents = (
            _Agent("agents:claude", _folder("CLAUDE_CONFIG_DIR", "~/.claude") / "projects", CLAUDE),
            _Agent("agents:codex", _folder("CODEX_HOME", "~/.codex") / "sessions", CODEX),
        )
        self._settled: dict[str, _Stamp] = {}  # files whose stored cursor was seen to be at their end
        self._waiting: dict[str, tuple[_Agent, _Stamp]] = {}
        self._unreadable: dict[str, str] = {}  # by origin; found anew by each scan
        self._skipped: dict[str, str] = {}  # by origin; the latest
        self._scanned = self._tidied = float("-inf")

    def poll(self, reader: Reader, cursors: Cursors, now: float, *, final: bool) -> Iterator[Batch]:
        pause = len(self._settled) / _FILES_PER_SECOND
        if not self._waiting and (final or not 0 <= now - self._scanned < pause):
            self._scan(now)
        size = files = 0
        for path in list(self._waiting):
            if batch := self._read(path, reader, cursors, now, final):
                yield batch
                size, files = size + batch.size, files + 1
            if size >= _TURN_BYTES or files >= _TURN_FILES:
                return
        if not self._waiting and now - self._tidied >= _DAY:
            self._tidied = now
            if moves := _outdated(cursors, now):
                yield Batch(self._agents[0].origin, [], moves)

    def health(self) -> Sequence[Health]:
        present = [agent for agent in self._agents if agent.folder.is_dir()]
        if not present:
            folders = " or ".join(str(agent.folder) for agent in self._agents)
            remedy = "If the agent keeps them elsewhere, set CLAUDE_CONFIG_DIR or CODEX_HOME."
            return [Health("agents", fault=f"No transcripts in {folders}. {remedy}")]
        notices = self._skipped | self._unreadable
        return [Health(agent.origin, self._lag(agent), notice=notices.get(agent.origin)) for agent in present]

    def close(self) -> None:
        """No file stays open between polls."""

    def _scan(self, now: float) -> None:
        self._scanned, self._unreadable = now, {}
        settled, changed = {}, []
        for agent in self._agents:
            for path, stamp in self._transcripts(agent, str(agent.folder)):
                if self._settled.get(path) == stamp:
                    settled[path] = stamp
                else:
                    changed.append((path, (agent, stamp)))
        self._settled, self._waiting = settled, dict(sorted(changed, key=lambda entry: entry[1][1][1]))

    def _transcripts(self, agent: _Agent, folder: str) -> Iterator[tuple[str, _Stamp]]:
        try:
            with os.scandir(folder) as entries:
                for entry in entries:
                    if entry.is_dir(follow_symlinks=False):
                        yield from self._transcripts(agent, entry.path)
                    elif entry.name.endswith(".jsonl") and entry.is_file():
                        status = entry.stat()
                        yield entry.path, (status.st_size, status.st_ctime_ns, status.st_ino)
        except OSError as error:
            self._note(agent, error)

    def _read(self, path: str, reader: Reader, cursors: Cursors, now: float, final: bool) -> Batch | None:
        """A file waits until a read finds nothing new, so a batch that was dropped is simply read again."""
        agent, stamp = self._waiting[path]
        stretch = Stretch(path, reader, self._rules, cursors, now)
        try:
            batch = stretch.read(agent.origin, agent.format, final=final)
        except OSError as error:
            self._note(agent, error)
        else:
            if stretch.notice:
                self._skipped[agent.origin] = stretch.notice
            if batch:
                return batch
            self._settled[path] = stamp
        del self._waiting[path]
        return None

    def _note(self, agent: _Agent, error: OSError) -> None:
        if not isinstance(error, FileNotFoundError):
            self._unreadable[agent.origin] = f"skipped {error.filename}: {error.strerror}"

    def _lag(self, agent: _Agent) -> int:
        return sum(stamp[0] for owner, stamp in self._waiting.values() if owner is agent)


def _folder(variable: str, default: str) -> Path:
    return Path(os.environ.get(variable) or default).expanduser().absolute()


def _outdated(cursors: Cursors, now: float) -> list[Move]:
    """Forget the transcripts that their agent has deleted, and calls too old to be met in a copy."""
    files = cursors.under(FILE_PREFIX).items()
    gone = [Move(key, value, None) for key, value in files if not os.path.exists(key.removeprefix(FILE_PREFIX))]
    counted = cursors.under(COUNTED_PREFIX).items()
    return gone + [Move(key, value, None) for key, value in counted if now - int(value) > _COUNTED_KEPT_DAYS * _DAY]
