"""Coding agents' transcripts as a source: where they are kept, and which of them have changed."""

import os
import re
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from slsm_daemon.agents import results
from slsm_daemon.sources.base import Batch, Cursors, FoundSource, Health, Kind, Move
from slsm_daemon.sources.passages import COUNTED_PREFIX, FILE_PREFIX, Agent, Passage
from slsm_memory.config.sources import AgentsSettings
from slsm_reflect.logs.reader import Reader
from slsm_reflect.rules import NO_RULES, Rules

_TURN_BYTES = 8 << 20
_TURN_FILES = 200
_FILES_PER_SECOND = 500  # the more transcripts there are, the less often they are all looked at
_DAY = 86400
_COUNTED_KEPT_DAYS = 365

_Stamp = tuple[int, int, int]  # size, time of the last change, inode


_AGENTS = (
    Agent(
        "agents:claude",
        "CLAUDE_CONFIG_DIR",
        "~/.claude",
        ("projects",),
        re.compile(rb'"tool_use'),
        results.claude_record,
    ),
    Agent(
        "agents:codex",
        "CODEX_HOME",
        "~/.codex",
        ("sessions", "archived_sessions"),
        re.compile(rb'"(?:call_id|CommandExecution|FileChange|session_meta)"'),
        results.codex_record,
    ),
    Agent(
        "agents:gemini",
        "GEMINI_CLI_HOME",
        "~",
        (".gemini/tmp",),
        re.compile(rb'"toolCalls"|"projectHash"'),
        results.gemini_record,
        ".project_root",
    ),
)


class TranscriptSource:
    def __init__(self, rules: Rules = NO_RULES) -> None:
        self._rules = rules
        self._settled: dict[str, _Stamp] = {}  # files whose stored cursor was seen to be at their end
        self._waiting: dict[str, tuple[Agent, _Stamp]] = {}
        self._unreadable: dict[str, str] = {}  # by origin; found anew by each scan
        self._skipped: dict[str, str] = {}  # by origin; the latest
        self._scanned = self._tidied = float("-inf")

    def poll(self, reader: Reader, cursors: Cursors, now: float, *, final: bool) -> Iterator[Batch]:
        pause = len(self._settled) / _FILES_PER_SECOND
        if not self._waiting and (final or not 0 <= now - self._scanned < pause):
            self._scan(now)
        size = files = 0
        for path in list(self._waiting):
            if batch := self._read(path, cursors, now, final):
                yield batch
                size, files = size + batch.size, files + 1
            if size >= _TURN_BYTES or files >= _TURN_FILES:
                return
        if not self._waiting and now - self._tidied >= _DAY:
            self._tidied = now
            if moves := _outdated(cursors, now):
                yield Batch(_AGENTS[0].origin, [], moves)

    def health(self) -> Sequence[Health]:
        present = [agent for agent in _AGENTS if any(folder.is_dir() for folder in agent.folders)]
        if not present:
            folders = " or ".join(str(agent.folders[0]) for agent in _AGENTS)
            remedy = f"If the agent keeps them elsewhere, set {' or '.join(agent.variable for agent in _AGENTS)}."
            return [Health("agents", fault=f"No transcripts in {folders}. {remedy}")]
        notices = self._skipped | self._unreadable
        return [Health(agent.origin, self._lag(agent), notice=notices.get(agent.origin)) for agent in present]

    def close(self) -> None:
        """No file stays open between polls."""

    def _scan(self, now: float) -> None:
        self._scanned, self._unreadable = now, {}
        settled, changed = {}, []
        for agent in _AGENTS:
            for path, stamp in chain(*(self._transcripts(agent, str(folder)) for folder in agent.folders)):
                if self._settled.get(path) == stamp:
                    settled[path] = stamp
                else:
                    changed.append((path, (agent, stamp)))
        self._settled, self._waiting = settled, dict(sorted(changed, key=lambda entry: entry[1][1][1]))

    def _transcripts(self, agent: Agent, folder: str) -> Iterator[tuple[str, _Stamp]]:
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

    def _read(self, path: str, cursors: Cursors, now: float, final: bool) -> Batch | None:
        """A file waits until a read finds nothing new, so a batch that was dropped is simply read again."""
        agent, stamp = self._waiting[path]
        passage = Passage(path, agent, self._rules, cursors, now)
        try:
            batch = passage.read(final=final)
        except OSError as error:
            self._note(agent, error)
        else:
            if passage.notice:
                self._skipped[agent.origin] = passage.notice
            if batch:
                return batch
            self._settled[path] = stamp
        del self._waiting[path]
        return None

    def _note(self, agent: Agent, error: OSError) -> None:
        if not isinstance(error, FileNotFoundError):
            self._unreadable[agent.origin] = f"skipped {error.filename}: {error.strerror}"

    def _lag(self, agent: Agent) -> int:
        return sum(stamp[0] for owner, stamp in self._waiting.values() if owner is agent)


def _outdated(cursors: Cursors, now: float) -> list[Move]:
    """Forget the transcripts that their agent has deleted, and calls too old to be met in a copy."""
    files = cursors.under(FILE_PREFIX).items()
    gone = [Move(key, value, None) for key, value in files if not os.path.exists(key.removeprefix(FILE_PREFIX))]
    counted = cursors.under(COUNTED_PREFIX).items()
    return gone + [Move(key, value, None) for key, value in counted if now - int(value) > _COUNTED_KEPT_DAYS * _DAY]


def _suggest(_: Path) -> Iterator[FoundSource]:
    if not TranscriptSource().health()[0].fault:
        yield FoundSource(AgentsSettings(), "failed commands of coding agents")


KIND = Kind(
    AgentsSettings, lambda _, around: [TranscriptSource(around.rules)], lambda _: TranscriptSource().health(), _suggest
)
