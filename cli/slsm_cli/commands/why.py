"""`slsm why`: why two errors are, or are not, one problem."""

import re
import time
from pathlib import Path

import click

from slsm_cli import output
from slsm_cli.commands.base import TextCommand
from slsm_cli.lookup import open_library, query_text
from slsm_memory.drafts.proposals import load_proposal, resolve_id
from slsm_memory.errors import SlsmError
from slsm_memory.home import Home
from slsm_memory.lookup.library import Library
from slsm_memory.lookup.query import parse_query
from slsm_memory.playbook.changes import unknown_pattern
from slsm_memory.store.problems import cluster_number
from slsm_memory.store.upkeep import open_current
from slsm_reflect.diagnosis.diagnose import Diagnosis
from slsm_reflect.identity.relate import relate
from slsm_reflect.identity.relations import Relation, Use, Verdict

_PATTERN_ID = r"(?:slsm|team|starter)-[\w.-]+"
_UNRELATED = Verdict(Relation.OTHER, "its regex does not match, and none of its symptoms is like this error")
_OUTCOMES = {
    Use.GROUP: "One problem",
    Use.TELL: "One fix serves both",
    Use.MATCH: "Likely one problem",
    Use.POSSIBLE: "Not known to be one problem",
}


@click.command(
    cls=TextCommand,
    examples=[
        "slsm why p-3 p-7",
        "make 2>&1 | slsm why slsm-004 -",
        "slsm why \"KeyError: 'sku'\" \"KeyError: 'price'\"",
    ],
)
@click.argument("known")
@click.argument("other")
def why(known: str, other: str) -> None:
    """Say why two errors are, or are not, one problem.

    Each is an error's text, a proposal's id, or `-` for standard input. KNOWN may also be a pattern's id.
    """
    home = Home.from_environment()
    with open_library(home, Path()) as library:
        known, other = (other, known) if library.get(other) and not library.get(known) else (known, other)
        seen = _diagnosis(home, library, other)
        if library.get(known):
            folder = None if cluster_number(other) is not None else Path.cwd()  # a log belongs to no project
            verdict = library.judge(known, seen, folder) or _UNRELATED
        else:
            verdict = relate(_diagnosis(home, library, known), seen)
    outcome = next((words for use, words in _OUTCOMES.items() if verdict.allows(use)), "Two problems")
    facts = {"relation": verdict.relation.name.lower(), "why": verdict.why}
    uses = [str(use.name).lower() for use in Use if verdict.allows(use)]
    output.reply(facts | {"allows": uses}, lambda: output.say(f"{outcome}: {verdict.why}."))


def _diagnosis(home: Home, library: Library, argument: str) -> Diagnosis:
    if pattern := library.get(argument):
        if not pattern.symptoms:
            raise SlsmError(f"{argument} has no symptom to compare. Give an error's text in its place.")
        argument = pattern.symptoms[0]
    elif re.fullmatch(_PATTERN_ID, argument):
        raise unknown_pattern(argument, [each.id for each in (*library.patterns(), *library.starters())])
    if cluster_number(argument) is not None:
        with open_current(home, Path.cwd(), time.time()) as db:
            samples = load_proposal(db, resolve_id(db, argument)).samples
        found = [library.diagnosis(sample.cause, sample.text) for sample in samples]
    else:
        found = [cause.diagnosis for cause in parse_query(query_text([argument]), library.rules).found]
    if not found:
        raise SlsmError("one of the two is empty. Give an error's text or a proposal's id.")
    return found[0]
