"""Taking a log, or whatever matches a regex, out of the store for good."""

import json
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any

from slsm_memory.errors import SlsmError
from slsm_memory.files import locked
from slsm_memory.home import Home
from slsm_memory.playbook.history import forget_steps
from slsm_memory.playbook.regexes import literal_text
from slsm_memory.store import backups, clusters, outbox, sessions, shapes, texts
from slsm_memory.store.coverage import forget_coverage
from slsm_memory.store.database import IN_LIST, Store, transaction
from slsm_memory.store.decisions import named_trail
from slsm_memory.store.formats import columns_of
from slsm_memory.store.scrubbing import note_residue, purge
from slsm_memory.yaml_text import parse_document
from slsm_reflect.compiling import linear
from slsm_reflect.episodes.flares import MINUTE
from slsm_reflect.identity.clusters import common_template
from slsm_reflect.propose.titles import title_of
from slsm_reflect.tuples import NamedTuple

_FORGOTTEN = "Forgotten"
# A row of any other table goes whole if it holds such text, or names what has gone.
_MENDED_TABLES = {"clusters", "shapes", "samples", "counts", "decisions", "cursors", "meta"}
_GO_TOGETHER = {"offers": "cluster_id"}  # a fix that lacks a step is a wrong one


class Subject(NamedTuple):
    """What is to be forgotten."""

    origins: frozenset[str] = frozenset()
    regex: str = ""  # in RE2's syntax; letter case is ignored
    cursors: frozenset[str] = frozenset()  # by key


class Loss(NamedTuple):
    events: Counter[str]  # by origin
    causes: Counter[str]  # of the samples, with their events
    decisions: int
    other_records: int  # such as captured fixes and last failures
    is_quoted_in: Callable[[Any], bool]  # whether a text, or any in a list or dict, has some of it


def origins_in(db: Store) -> list[str]:
    return [origin for (origin,) in db.execute("SELECT DISTINCT source FROM counts ORDER BY 1")]


def preview(db: Store, subject: Subject) -> Loss:
    with transaction(db):
        db.execute("SAVEPOINT preview")
        loss = _Forgetting(db, subject).run()
        db.execute("ROLLBACK TO preview")
    return loss


def forget(db: Store, home: Home, subject: Subject) -> Loss:
    """The other files go first, while the store can still say what they quote."""
    with transaction(db):
        loss = _Forgetting(db, subject).run()
        sessions.change_all(home.sessions, lambda memory: {} if loss.is_quoted_in(memory) else memory)
        if forget_steps(home, partial(_is_in_playbook, loss)) or subject.regex:
            home.drop_cached_text()
        with locked(home.state_lock):
            backups.discard_copies(home, but=[backups.latest_copy(home)])
        note_residue(db)
    if not backups.latest_copy(home).exists():  # or losing the database would have a watched log read in again
        backups.keep_copy(home)
    if not purge(db):
        raise SlsmError(
            f"it is forgotten, but its bytes stay in {home.state.name}* while another slsm uses that. "
            "`slsm status` removes them once that one has finished."
        )
    return loss


def _is_in_playbook(loss: Loss, content: bytes) -> bool:
    with suppress(SlsmError):
        if loss.is_quoted_in(parse_document(content, "").data):
            return True
    return loss.is_quoted_in(content.decode(errors="replace"))


class _Forgetting:
    def __init__(self, db: Store, subject: Subject) -> None:
        self._db, self._origins = db, json.dumps(sorted(subject.origins))
        self._regex = linear(f"(?i){subject.regex}") if subject.regex else None
        self._cursors = json.dumps(sorted(subject.cursors))
        self._events, self._causes = Counter[str](), Counter[str]()
        self._lost_causes: set[str] = set()  # that no sample has any more

    def run(self) -> Loss:
        db = self._db
        db.create_function("is_quoted", 3, self._is_quoted_in_column)
        touched = self._take_matching() if self._regex else self._take_origins()
        listed = [json.dumps(touched)]
        kept_causes = db.execute(f"SELECT cause FROM samples WHERE shape_id {IN_LIST}", listed)
        self._lost_causes = self._causes.keys() - {cause for (cause,) in kept_causes}
        cluster_ids = db.execute(f"SELECT DISTINCT cluster_id FROM shapes WHERE id {IN_LIST}", listed).fetchall()
        query = f"""SELECT id, coalesce(pattern_id, 'p-' || cluster_id) FROM shapes
                    WHERE id {IN_LIST} AND NOT EXISTS (SELECT 1 FROM counts WHERE shape_id = id)"""
        problems = dict(db.execute(query, listed))
        gone = shapes.remove(db, problems)
        for cluster_id in {each for (each,) in cluster_ids}.difference(gone):
            self._reword(cluster_id)
        others = outbox.withdraw(db, {*problems.values(), *(f"p-{each}" for each in gone)}, self._is_quoted_in)
        others += self._take_other_rows(list(problems), gone)
        decisions = self._mend_decisions(set(gone))
        forget_coverage(db)
        return Loss(self._events, self._causes, decisions, others, self._is_quoted_in)

    def _take_origins(self) -> list[int]:
        db, origins = self._db, [self._origins]
        query = f"SELECT shape_id, source, hour, events FROM counts WHERE source {IN_LIST}"
        taken = Counter[int]()
        for shape_id, source, hour, events in db.execute(query, origins).fetchall():
            self._uncount(shape_id, source, hour, events)
            taken[shape_id] += events
        query = f"SELECT id, shape_id, cause, events FROM samples WHERE source {IN_LIST}"
        for sample_id, shape_id, cause, events in db.execute(query, origins).fetchall():
            self._causes[cause] += min(events, taken[shape_id])
            db.execute(  # a cause with more events than these logs had was in another log too
                """UPDATE samples SET text = cause, line = 0, events = events - :taken, (source, time) =
                   (SELECT source, first_seen FROM counts WHERE shape_id = :shape) WHERE id = :id AND events > :taken
                   AND EXISTS (SELECT 1 FROM counts WHERE shape_id = :shape)""",
                {"taken": taken[shape_id], "shape": shape_id, "id": sample_id},
            )
        db.execute(f"DELETE FROM samples WHERE source {IN_LIST}", origins)
        db.execute(
            f"""UPDATE shapes SET source = coalesce((SELECT source FROM counts WHERE shape_id = id), '')
                WHERE source {IN_LIST}""",
            origins,
        )
        db.execute(f"DELETE FROM cursors WHERE key {IN_LIST}", [self._cursors])
        db.execute(f"UPDATE counted SET repeats = NULL WHERE repeats {IN_LIST}", origins)
        db.execute(f"DELETE FROM meta WHERE substr(key, instr(key, ':') + 1) {IN_LIST}", origins)
        return list(taken)

    def _take_matching(self) -> list[int]:
        """Where every sample of a shape matches, so do its other events, for all that is known."""
        db = self._db
        found = db.execute(
            f"""SELECT samples.id, shape_id, cause, samples.source, time, events
                FROM samples JOIN shapes ON shapes.id = shape_id JOIN clusters ON clusters.id = cluster_id
                WHERE is_quoted('samples', 'text', text) OR is_quoted('samples', 'cause', cause)
                   OR (NOT {clusters.IS_IGNORED} AND is_quoted('clusters', 'title', title))"""
        ).fetchall()
        for sample_id, shape_id, cause, source, time, events in found:
            self._causes[cause] += events
            db.execute("DELETE FROM samples WHERE id = ?", (sample_id,))
            is_last = not db.execute("SELECT 1 FROM samples WHERE shape_id = ?", (shape_id,)).fetchone()
            query = "SELECT source, hour, events FROM counts WHERE shape_id = ? ORDER BY source != ?, last_seen < ?"
            hours = db.execute(f"{query}, hour", (shape_id, source, time)).fetchall()
            for hour in hours if is_last else _first(events, hours):
                self._uncount(shape_id, *hour)
        return list({row[1] for row in found})

    def _uncount(self, shape_id: int, source: str, hour: int, events: int) -> None:
        db, key, row = self._db, "(shape_id, source, hour) = (?, ?, ?)", (shape_id, source, hour)
        first, last = db.execute(f"SELECT first_seen, last_seen FROM counts WHERE {key}", row).fetchone()
        db.execute(f"UPDATE counts SET events = events - ? WHERE {key}", (events, *row))
        db.execute(f"DELETE FROM counts WHERE {key} AND events <= 0", row)
        self._events[source] += events
        if db.execute("SELECT 1 FROM counts WHERE shape_id = ?", (shape_id,)).fetchone():
            query = "SELECT first, events FROM spans WHERE first BETWEEN ? AND ? AND last >= ? AND shape_id = ?"
            for start, taken in _first(events, db.execute(query, (first - MINUTE, last, first, shape_id)).fetchall()):
                span = "(first, shape_id) = (?, ?)"
                db.execute(f"UPDATE spans SET events = events - ? WHERE {span}", (taken, start, shape_id))
                db.execute(f"DELETE FROM spans WHERE {span} AND events <= 0", (start, shape_id))

    def _reword(self, cluster_id: int) -> None:
        """Its template and the titles of its decisions may have words from what has gone."""
        db = self._db
        if not (left := [shape for _, _, shape in clusters.shapes_in(db, [cluster_id])[0]]):
            clusters.vacate(db, cluster_id)
            return
        shape = left[0]._replace(template=common_template(left))
        if not db.execute("SELECT title FROM clusters WHERE id = ?", (cluster_id,)).fetchone()[0]:
            clusters.reshape(db, cluster_id, shape)
        else:
            db.execute("UPDATE clusters SET template = ? WHERE id = ?", (shape.template, cluster_id))
        query = "SELECT cause, events FROM samples JOIN shapes ON shapes.id = shape_id WHERE cluster_id = ? LIMIT 100"
        title = title_of(shape.template, shape.place, dict(db.execute(query, (cluster_id,))))
        ids = "SELECT id FROM clusters WHERE :id IN (id, merged_into)"
        db.execute(
            f"UPDATE decisions SET title = :title WHERE subject IN (SELECT 'p-' || id FROM ({ids}))",
            {"title": title, "id": cluster_id},
        )

    def _take_other_rows(self, gone_shapes: list[int], gone_clusters: list[int]) -> int:
        db, taken = self._db, 0
        db.execute("UPDATE clusters SET template = '', signals = '', place = '' WHERE status = 'merged'")
        names = {"shape_id": json.dumps(gone_shapes), "cluster_id": json.dumps(gone_clusters)}
        names |= dict.fromkeys(("source", "origin"), self._origins)
        proposals = json.dumps([f"p-{cluster_id}" for cluster_id in gone_clusters])
        for table, name, kind in columns_of(db):
            if table not in _MENDED_TABLES and (name in names or kind == "TEXT"):
                db.execute(f'DELETE FROM "{table}" WHERE "{name}" {IN_LIST}', (names.get(name, proposals),))
        taken += db.execute("DELETE FROM captures WHERE id NOT IN (SELECT capture_id FROM rescues)").rowcount
        for column in texts.text_columns(db) if self._regex else [texts.Column("cursors", "value")]:
            quoting = f'iif({column.has_text}, is_quoted(?, ?, "{column.name}"), 0)'
            if column.table == "cursors":
                emptied = "json_remove(value, '$.calls', '$.ledger')"
                taken += db.execute(f"UPDATE cursors SET value = {emptied} WHERE {quoting}", column).rowcount
            elif key := _GO_TOGETHER.get(column.table):
                wholes = [
                    each for (each,) in db.execute(f"SELECT DISTINCT {key} FROM {column.table} WHERE {quoting}", column)
                ]
                db.execute(f"DELETE FROM {column.table} WHERE {key} {IN_LIST}", [json.dumps(wholes)])
                taken += len(wholes)
            elif column.table not in _MENDED_TABLES:
                taken += db.execute(f'DELETE FROM "{column.table}" WHERE {quoting}', column).rowcount
        db.execute("DELETE FROM rescues WHERE capture_id NOT IN (SELECT id FROM captures)")
        return taken

    def _mend_decisions(self, gone: set[int]) -> int:
        """One on a problem that has gone goes too, unless other problems go by it. Returns how many went."""
        db, removed = self._db, 0
        parents = {f"p-{parent}" for (parent,) in db.execute("SELECT parent FROM clusters WHERE parent NOT NULL")}
        subjects = {f"p-{cluster_id}" for cluster_id in gone}
        rows = db.execute("SELECT id, subject, title, reason, trail FROM decisions").fetchall()
        for decision_id, subject, title, reason, stored in rows:
            trail = named_trail(stored)
            is_gone = subject in subjects or any(state["id"] in gone for state in trail["clusters"])
            if is_gone and subject not in parents:
                removed += db.execute("DELETE FROM decisions WHERE id = ?", (decision_id,)).rowcount
            elif is_gone or self._is_quoted_in([title, reason, trail]):
                trail |= {"before": None, "after": None} if is_gone or self._is_quoted_in(trail) else {}
                trail |= {"clusters": []} if is_gone else {}
                title = _FORGOTTEN if is_gone or self._is_quoted_in(title) else title
                row = title, None if self._is_quoted_in(reason) else reason, json.dumps(trail), decision_id
                db.execute("UPDATE decisions SET title = ?, reason = ?, trail = ? WHERE id = ?", row)
        return removed

    def _is_quoted_in_column(self, table: str, name: str, text: str | None) -> bool:
        return bool(text) and self._is_quoted_in({name: texts.structure_of(texts.Column(table, name), str(text))})

    def _is_quoted_in(self, value: Any) -> bool:
        for text, key in texts.texts_in(value):
            said = text.encode(errors="replace").decode()
            said = literal_text(said) if key == "pattern" else said
            if self._regex.search(said) if self._regex else said in self._lost_causes:
                return True
        return False


def _first(events: int, rows: Iterable[tuple[Any, ...]]) -> Iterable[tuple[Any, ...]]:
    """The rows, which end in a count, that make up so many events."""
    for *key, count in rows:
        if events > 0:
            yield *key, min(count, events)
        events -= count
