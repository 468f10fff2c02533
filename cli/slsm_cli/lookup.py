"""What `slsm context` does once its arguments are parsed. It runs after every failed command, so it imports little."""

import sys
import time
from collections.abc import Sequence
from pathlib import Path

from slsm_cli import output
from slsm_cli.around import NOTHING, captured_for, look_around
from slsm_cli.views.answers import context_json, show_answer
from slsm_cli.workspace import warn_of_faults
from slsm_memory.home import Home
from slsm_memory.lookup.library import Answer, Library
from slsm_memory.lookup.query import MAX_QUERY_CHARS, check_size
from slsm_memory.patterns import is_queue_id
from slsm_memory.repo import find_repo
from slsm_reflect.decoding import text_of
from slsm_reflect.redaction import redact

DEFAULT_LIMIT = 5


def query_text(words: Sequence[str]) -> str:
    """The words of the command line; for "-" or none, what is piped in. Blank text is empty."""
    if list(words) not in ([], ["-"]):
        return " ".join(words).strip()
    if not words and sys.stdin.isatty():
        return ""
    piped = sys.stdin.buffer.read(MAX_QUERY_CHARS + 1)
    check_size(len(piped))
    text = text_of(piped)
    text = text if "\n" in text else text.replace("\r", "\n")  # or only the last line would be left on the screen
    return text if text.strip() else ""  # not stripped, or its lines would be counted wrongly


def ask(
    error: str, limit: int = DEFAULT_LIMIT, category: str | None = None, folder: Path = Path(), memory: bool = False
) -> None:
    """Print the patterns for `error`, and with `memory` the incidents: the relevant ones, or else the latest."""
    home = Home.from_environment()
    query, answer, around = "", Answer([], []), NOTHING
    if error:
        with open_library(home, folder, only_for=error) as library:
            answer = library.look_up(error, limit=limit, category=category, folder=folder.resolve())
            if output.wants_json():  # only JSON repeats the text, and a long log takes a while to redact
                query = redact(error.strip(), library.rules)
        around = look_around(home, folder, find_repo(folder.resolve()), answer, library.rules, time.time())
    captured = captured_for(home, folder, answer)[:limit]
    incidents, digest = _recall(home, folder, error, limit) if memory else ({}, "")

    def render() -> None:
        if is_queue_id(error):
            output.say(f"That is a proposal's id, and no error. See `slsm review show {error}`.")
        elif error:
            show_answer(answer, captured, around, with_cause="\n" in error.strip())
        if digest:
            output.say(f"\n{digest}" if error else digest)

    output.reply(context_json(query, answer, captured, around) | incidents, render)


def open_library(home: Home, folder: Path, *, afresh: bool = False, only_for: str = "") -> Library:
    """Warns of the patterns that cannot be used, since one of them may have been the answer."""
    library = Library.open(home, find_repo(folder.resolve()), afresh=afresh, only_for=only_for)
    warn_of_faults(library.faults)
    return library


def _recall(home: Home, folder: Path, error: str, limit: int) -> tuple[dict[str, object], str]:
    from slsm_cli.views.incidents import digest, incident_json, warn_of
    from slsm_memory.incidents.log import IncidentLog

    log = IncidentLog.of(home, folder.resolve())
    incidents, faults = log.search(error, limit) if error else log.read(limit)
    warn_of(faults)
    incidents = sorted(incidents, key=lambda incident: incident.time, reverse=True)
    if error:
        text = digest(incidents, "Related incidents:") or "No related incidents."
    else:
        text = digest(incidents) or "No incidents yet. Record one with `slsm memory add`."
    return {"incidents": [incident_json(incident) for incident in incidents]}, text
