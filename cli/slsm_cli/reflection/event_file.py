"""The file of `--events`. An event's cluster is final only after the last event, so they wait in a spool."""

import json
import math
import tempfile
from pathlib import Path

from slsm_daemon.ingest import Stored
from slsm_memory.errors import SlsmError
from slsm_memory.store.database import Store
from slsm_memory.store.problems import placements
from slsm_reflect.redaction import redact
from slsm_reflect.rules import Rules

_OPENING = b'{"source": '


class EventFile:
    def __init__(self, path: Path, rules: Rules, since: float | None, until: float | None) -> None:
        """Raises SlsmError rather than replace a file that holds anything but events, such as a log."""
        if str(path) == "-":
            raise SlsmError("--events takes a file, since the totals go to stdout. Name one, such as events.jsonl.")
        if path.is_file():
            with path.open("rb") as file:
                first = file.readline(1 << 24)
            if first and not (first.startswith(_OPENING) and b'"endLine": ' in first):
                raise SlsmError(f"{path} holds something other than events. Give --events another file.")
        elif path.is_dir() or not path.parent.is_dir():
            raise SlsmError(f"{path} cannot be written. Give --events a file in a folder that exists.")
        self.count = 0
        self._path, self._rules, self._since, self._until = path, rules, since or 0, until or math.inf
        self._spool = tempfile.TemporaryFile("w+")  # noqa: SIM115

    def add(self, stored: Stored) -> None:
        for event, shape_id in zip(stored.batch.events, stored.shape_ids, strict=True):
            if self._since <= event.time < self._until:
                record = {
                    "source": stored.batch.origin,
                    "line": event.line,
                    "endLine": event.end_line,
                    "level": event.level.name.lower(),
                    "message": redact(event.message, self._rules),
                }
                self._spool.write(json.dumps([shape_id, record]) + "\n")
                self.count += 1

    def write(self, db: Store) -> None:
        places = placements(db)
        self._spool.seek(0)
        with self._path.open("w") as file:
            for shape_id, record in map(json.loads, self._spool):
                cluster_id, known = places.get(shape_id, (None, None))  # the daemon may have pruned it
                file.write(json.dumps({**record, "cluster": cluster_id and f"p-{cluster_id}", "known": known}) + "\n")

    def close(self) -> None:
        self._spool.close()
