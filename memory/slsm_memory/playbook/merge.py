"""Merging two branches' team playbooks, as git's merge driver: votes add up and patterns are joined."""

import subprocess
import tempfile
from bisect import bisect
from contextlib import suppress
from pathlib import Path
from typing import Any

from slsm_memory.errors import SlsmError
from slsm_memory.files import replace_file
from slsm_memory.playbook.entries import Entry, is_off, items, mapping, read_entry
from slsm_memory.playbook.file import sections
from slsm_memory.playbook.ids import IdSource, working_ids, written_id
from slsm_memory.playbook.votes import KINDS, joined, joined_votes
from slsm_memory.yaml_text import Document, edited, parse_document

_ABSENT: Any = object()


def merge_files(base: Path, ours: Path, theirs: Path) -> list[str]:
    """Writes the result to `ours`, and returns the conflicts that are marked in it."""
    texts = [path.read_bytes() for path in (base, ours, theirs)]
    try:
        documents = [parse_document(*each) for each in zip(texts, ("the base", "ours", "theirs"), strict=True)]
        # Each version settles the conflicts its own way. Git then marks where they differ, which is nowhere else.
        merges = [_Merge(documents, favoured) for favoured in range(3)]
        layouts = _layouts(texts, documents[1])
        texts, conflicts = [_written(layouts, merge.data) for merge in merges], merges[0].conflicts
    except SlsmError as error:
        conflicts = [str(error)]
    merged, is_clean = _merged_lines(texts)
    replace_file(ours, merged)
    return [] if is_clean else conflicts


class _Merge:
    def __init__(self, documents: list[Document], favoured: int) -> None:
        self.conflicts: list[str] = []
        self._favoured = favoured
        base, ours, theirs = (_by_id(document) for document in documents)
        patterns = self._patterns(base, ours, _without_clashes(base, ours, theirs))
        rest = (mapping(document.data) | {"patterns": None} for document in documents)
        self.data: dict[str, Any] = self._value("", *rest) | {"patterns": patterns}

    def _patterns(self, base: dict[str, Any], ours: dict[str, Any], theirs: dict[str, Any]) -> list[Any]:
        entries: list[Any] = []
        for name in ours | theirs:
            was, versions = base.get(name, _ABSENT), [side[name] for side in (ours, theirs) if name in side]
            if len(versions) == 2:
                entries.append(self._pattern(name, was, *versions))
            elif was is _ABSENT or _substance(versions[0]) != _substance(was):  # an edit outweighs a removal
                at = len(entries) if name in ours else bisect(entries, written_id(versions[0]), key=written_id)
                entries.insert(at, versions[0])
        return entries

    def _pattern(self, name: str, base: Any, ours: Any, theirs: Any) -> Any:
        """What slsm keeps for itself is settled first, so that it is never the cause of a conflict."""
        if base in (ours, theirs) or not all(map(_has_readable_votes, (ours, theirs))):
            return self._value(name, base, ours, theirs)
        before = None if base is _ABSENT else mapping(base)
        settled = _authorship(before or {}, ours, theirs)
        feedback = joined_votes(before, ours, theirs)
        merged = self._value(name, *(_without(side, feedback) for side in (mapping(base), ours, theirs)))
        counts = dict.fromkeys(KINDS, 0) if "feedback" in ours | theirs else {}
        feedback = counts | {key: value for key, value in feedback.items() if value}
        return merged | settled | ({"feedback": mapping(merged.get("feedback")) | feedback} if feedback else {})

    def _value(self, name: str, base: Any, ours: Any, theirs: Any) -> Any:
        if isinstance(ours, dict) and isinstance(theirs, dict):
            fields = {
                key: self._value(f"{name} {key}", *(side.get(key, _ABSENT) for side in (mapping(base), ours, theirs)))
                for key in ours | theirs
            }
            return {key: value for key, value in fields.items() if value is not _ABSENT}
        if name.endswith(KINDS) and isinstance(ours, int) and isinstance(theirs, int):
            return max(ours + theirs - (base if isinstance(base, int) else 0), 0)
        if theirs in (base, ours):
            return ours
        if ours == base:
            return theirs
        if isinstance(ours, list) and isinstance(theirs, list):
            before = base if isinstance(base, list) else []
            # An item that both took out may have been reworded by both, and two wordings of a step are no fix.
            if all(item in ours or item in theirs for item in before):
                return joined(before, ours, theirs)
        self.conflicts.append(f"both changed {name.strip()}")
        return (base, ours, theirs)[self._favoured]


def _has_readable_votes(entry: Any) -> bool:
    return isinstance(entry, dict) and "feedback" not in read_entry(entry, "", "repo")[1]


def _authorship(base: Entry, ours: Entry, theirs: Entry) -> Entry:
    """`drafted` goes with the regex that it marks. If both sides have that regex, a person's word counts."""
    sides = [side for side in (ours, theirs) if side.get("pattern") != base.get("pattern")] or [ours, theirs]
    marks = [side.get("drafted") for side in sides if side.get("drafted") != base.get("drafted")]
    drafted = min(marks, key=lambda mark: not is_off(mark), default=base.get("drafted"))
    varies = joined(*(items(side.get("varies")) for side in (base, ours, theirs)))
    return ({} if drafted is None else {"drafted": drafted}) | ({"varies": varies} if varies else {})


def _without(entry: Entry, feedback: Entry) -> Entry:
    """Without what is settled apart. `feedback` stays only for keys of the team's own."""
    own = {key: value for key, value in mapping(entry.get("feedback")).items() if key not in feedback}
    rest = {key: value for key, value in entry.items() if key not in ("drafted", "varies", "feedback")}
    return rest | ({"feedback": own} if own else {})


def _by_id(document: Document) -> dict[str, Any]:
    entries = sections(document)[0]
    return {name: entry for name, entry in zip(working_ids(entries, "repo"), entries, strict=True) if entry is not None}


def _without_clashes(base: dict[str, Any], ours: dict[str, Any], theirs: dict[str, Any]) -> dict[str, Any]:
    """Their new patterns, under our id if we added the same one, and under a free one if we gave theirs to another."""
    added = {_problem(entry): name for name, entry in ours.items() if name not in base}
    ids = IdSource("repo", [*base, *ours, *theirs], {})
    renamed = {}
    for name, entry in theirs.items():
        twin = added.get(_problem(entry)) if name not in base else None
        if twin and twin != name and twin not in theirs:
            renamed[twin] = mapping(entry) | {key: value for key, value in mapping(ours[twin]).items() if key == "id"}
        elif name not in base and name in ours and mapping(entry).get("pattern") != mapping(ours[name]).get("pattern"):
            free = ids.take(mapping(entry))
            renamed[free] = mapping(entry) | {"id": free}
        else:
            renamed[name] = entry
    return renamed


def _problem(entry: Any) -> str:
    return ascii([mapping(entry).get(key) for key in ("pattern", "title", "place")])


def _substance(entry: Any) -> Any:
    return entry | {"feedback": None} if isinstance(entry, dict) else entry


def _layouts(texts: list[bytes], ours: Document) -> list[Document]:
    """The texts to splice the result into. A merge of the lines keeps the comments of both sides, if it is YAML."""
    with suppress(SlsmError):
        return [parse_document(_merged_lines(texts, "--ours")[0], ours.name), ours]
    return [ours]


def _written(layouts: list[Document], data: dict[str, Any]) -> bytes:
    for layout in layouts[:-1]:
        with suppress(SlsmError):
            return edited(layout, data)
    return edited(layouts[-1], data)


def _merged_lines(texts: list[bytes], *options: str) -> tuple[bytes, bool]:
    with tempfile.TemporaryDirectory() as folder:
        for name, text in zip(("base", "ours", "theirs"), texts, strict=True):
            Path(folder, name).write_bytes(text)
        command = ["git", "merge-file", "--stdout", *options, "ours", "base", "theirs"]
        done = subprocess.run(command, cwd=folder, capture_output=True)
    if not 0 <= done.returncode < 128:  # up to there it counts conflicts
        raise SlsmError(f"git cannot merge the playbook: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout, done.returncode == 0
