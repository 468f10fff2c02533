"""Asking a person at a terminal for an incident's fields."""

import importlib
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress

import click

from slsm_cli import output
from slsm_cli.text import one_line
from slsm_memory.incidents.log import IncidentLog
from slsm_memory.incidents.records import type_name

_TYPES_OFFERED = 8
_QUESTIONS = {
    "type": "Type (a short name, such as db-timeout)",
    "symptom": "Symptom (the error, or what you saw)",
    "cause": "Cause",
    "fix": "Fix",
}


def complete(given: Mapping[str, object], log: IncidentLog) -> dict[str, object]:
    """`given`, with the answers for what it lacks."""
    with suppress(ImportError):
        importlib.import_module("readline")  # with it, the arrow keys edit an answer
    if "type" not in given:
        _offer_types(log)
    record = dict(given)
    for name, question in _QUESTIONS.items():
        while not str(record.get(name, "")).strip():
            record[name] = click.prompt(question).strip()
    if "tags" not in record:
        record["tags"] = split_tags([click.prompt("Tags (optional, with commas)", default="", show_default=False)])
    return record


def split_tags(lists: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(tag.strip() for tags in lists for tag in tags.split(",") if tag.strip()))


def _offer_types(log: IncidentLog) -> None:
    """A type can recur only if people reuse its name."""
    incidents = log.read(limit=200).incidents
    if commonest := Counter(type_name(incident.type) for incident in incidents).most_common(_TYPES_OFFERED):
        output.say("Types in use: " + ", ".join(one_line(name, 40) for name, _ in commonest), "dim")
