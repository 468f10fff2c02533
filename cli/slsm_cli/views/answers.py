"""The answer to a look-up, as replies show it."""

from collections.abc import Sequence
from functools import partial

from slsm_cli.around import Around
from slsm_cli.output import say
from slsm_cli.views.captures import capture_json, show_capture
from slsm_cli.views.patterns import SEVERITY_MARKS, hanging, pattern_json, show_pattern
from slsm_daemon.changes.wording import change_line, suspects_json
from slsm_memory.lookup.library import Answer, Match
from slsm_reflect.changes.change import Suspect
from slsm_reflect.hints import TYPE_CHECKING
from slsm_reflect.output.causes import Cause

if TYPE_CHECKING:
    from slsm_memory.drafts.captures import Capture
    from slsm_memory.lookup.pages import Section

_CAUSES_IN_JSON = 10
_OTHER_CAUSES_SHOWN = 2
_CAUSE_CHARS = 300


def context_json(query: str, answer: Answer, captured: Sequence["Capture"], around: Around) -> dict[str, object]:
    """`query` is repeated as it is given, so pass it redacted."""
    return {
        "query": query,
        "causes": [cause_json(cause) for cause in answer.causes[:_CAUSES_IN_JSON]],
        "matchCount": len(answer.matches),
        "patterns": [match_json(match) for match in answer.matches],
        "possible": [match_json(match) for match in answer.possible],
        "unconfirmed": [capture_json(capture) for capture in captured],
        **around_json(around),
    }


def around_json(around: Around) -> dict[str, object]:
    return {"suspects": suspects_json(around.suspects), "docs": [section._asdict() for section in around.docs]}


def cause_json(cause: Cause) -> dict[str, object]:
    return {"line": cause.line, "startLine": cause.start_line, "endLine": cause.end_line, "message": cause.message}


def match_json(match: Match) -> dict[str, object]:
    judged = {"score": match.score, "why": match.why, "relation": match.verdict.relation.name.lower()}
    return pattern_json(match.pattern) | judged | {"warning": match.warning, "line": match.cause and match.cause.line}


def show_answer(answer: Answer, captured: Sequence["Capture"], around: Around, *, with_cause: bool) -> None:
    """Each fix is printed under the cause that it answers. What is known of this project comes before a starter."""
    causes = _causes_to_show(answer) if with_cause else []
    first = [match for match in answer.matches if not causes or match.cause is causes[0]]
    if causes:
        say(f"Cause, line {causes[0].line}: {shortened(causes[0].message)}", "bold")
        say()
    blocks = [
        *(partial(show_capture, capture) for capture in captured),
        *(partial(show_match, match) for match in first if match.pattern.origin != "starter"),
        *(partial(show_suspect, suspect) for suspect in around.suspects),
        *(partial(show_section, section) for section in around.docs),
        *(partial(show_match, match) for match in first if match.pattern.origin == "starter"),
    ]
    for number, show in enumerate(blocks):
        if number:
            say()
        show()
    if not (first or captured or around.docs):
        say("\n" * bool(blocks) + "No pattern matches this error.")
    _show_other_causes(causes[1:], answer.matches)
    if answer.possible:
        say()
        say("Possible (slsm playbook get ID shows one):", "bold")
        for match in answer.possible:
            say(f"  {match_line(match)}")
            say(f"      {match.why[0].upper()}{match.why[1:]}.", "dim")
    if not (answer.matches or captured or around.docs):
        say()
        say("Search more loosely with `slsm similar WORDS`. Once you have the fix, keep it: `slsm learn -`.", "dim")


def _causes_to_show(answer: Answer) -> list[Cause]:
    answered = {match.cause.line for match in answer.matches if match.cause}
    return [cause for rank, cause in enumerate(answer.causes) if rank <= _OTHER_CAUSES_SHOWN or cause.line in answered]


def _show_other_causes(causes: Sequence[Cause], matches: Sequence[Match]) -> None:
    was_answered = True
    for cause in causes:
        own = [match for match in matches if match.cause is cause]
        if own or was_answered:
            say()
        say(
            f"{'Also' if cause.is_strong else 'Or'}, line {cause.line}: {shortened(cause.message)}",
            "bold" if own else "dim",
        )
        for match in own:
            say()
            show_match(match)
        was_answered = bool(own)


def shortened(message: str) -> str:
    return message if len(message) <= _CAUSE_CHARS else f"{message[:_CAUSE_CHARS]}…"


def show_match(match: Match) -> None:
    show_pattern(match.pattern, match.score)
    if match.warning:
        say(f"    Warning: {match.warning}", "red")
    say(f"    Why: {match.why}", "dim")


def show_suspect(suspect: Suspect, mark: str = "") -> None:
    say(f"{mark}Changed before this failure: {change_line(suspect.change)}", "yellow")
    say(f"    {suspect.why}")
    if suspect.fix:
        say(f"    {suspect.fix.text}{':' if suspect.fix.command else '.'}")
    if suspect.fix and suspect.fix.command:
        say(f"      $ {suspect.fix.command}", "cyan")


def show_section(section: "Section", mark: str = "") -> None:
    say(f"{mark}In this repository's docs, {section.path}:{section.line}", "bold")
    say(hanging("    ", section.text))


def match_line(match: Match) -> str:
    pattern = match.pattern
    warning = f", {match.warning}" if match.warning else ""
    return f"[{SEVERITY_MARKS[pattern.severity]}] {pattern.id}: {pattern.title} ({match.score}%{warning})"
