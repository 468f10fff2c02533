"""Letting a person edit one pattern in $EDITOR."""

import sys
import tempfile
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from pathlib import Path

import click

from slsm_cli import output
from slsm_cli.forms.pattern_options import warn_of_redaction
from slsm_memory.errors import SlsmError
from slsm_memory.patterns import Pattern
from slsm_memory.playbook.entries import read_entry, to_entry
from slsm_memory.playbook.regexes import check_pattern
from slsm_memory.yaml_text import read_document, to_yaml

_FIELDS = (
    "title",
    "pattern",
    "place",
    "services",
    "projects",
    "severity",
    "category",
    "symptoms",
    "root_causes",
    "fixes",
)
_HELP = (
    "Save and close to finish; empty the file to cancel.",
    "With a `place` (such as cart.total), `services` or `projects`, it answers only for errors there.",
    "A fix is a `step`, with an optional `command` and `destructive: true`:",
    "  fixes: [{step: Start Redis, command: sudo systemctl start redis}]",
)


def edit_pattern(
    pattern: Pattern, check: Callable[[Pattern], object] | None = None, notes: Sequence[str] = ()
) -> Pattern | None:
    """The pattern as it was saved, or None if the person cancelled.

    `notes` are shown as comments. `check` may refuse the result with SlsmError. A refused text is opened again on
    a terminal, and otherwise left in its file.
    """
    entry = {"place": "", "services": [], "projects": []} | to_entry(pattern)
    comments = "".join(f"# {output.plain(line)}\n" for note in (*notes, *_HELP) for line in note.splitlines())
    with tempfile.NamedTemporaryFile("wb", prefix="slsm-", suffix=".yaml", delete=False) as file:
        file.write((comments + to_yaml({name: entry[name] for name in _FIELDS})).encode())
    path = Path(file.name)
    while True:
        click.edit(filename=file.name)
        try:
            edited = _read(path, pattern)
            if edited and check:
                check(edited)
        except SlsmError as error:
            if not sys.stdin.isatty() or not click.confirm(f"{output.plain(str(error))}\nEdit again?", True, err=True):
                raise SlsmError(f"{error} Your text is kept in {path}.", **error.details) from error
        else:
            path.unlink(missing_ok=True)
            warn_of_redaction([new for new, old in zip(edited or (), pattern, strict=False) if new != old])
            return edited


def _read(path: Path, original: Pattern) -> Pattern | None:
    document = read_document(path)
    if document.data is None:
        return None
    if not isinstance(document.data, dict):
        raise document.error("expected the fields of one pattern, such as `title: ...`.")
    pattern, problems = read_entry(document.data, original.id, original.origin)
    for name in document.data.keys() - _FIELDS:
        meant = get_close_matches(name.lower(), _FIELDS, n=1)
        problems[name] = f"`{name}` is not edited here. " + (f"Did you mean `{meant[0]}`?" if meant else "Remove it.")
    if pattern.pattern != original.pattern:
        try:
            check_pattern(pattern.pattern)
        except SlsmError as error:
            problems.setdefault("pattern", str(error))
    if problems:
        first = min(problems, key=document.line_of)
        raise document.error(problems[first], first)
    return original._replace(**{name: getattr(pattern, name) for name in _FIELDS})
