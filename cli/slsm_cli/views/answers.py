"""The answer to a look-up, as replies show it."""

from slsm_cli.output import say
from slsm_cli.views.patterns import SEVERITY_MARKS, pattern_json, show_pattern
from slsm_memory.lookup.library import Answer, Match


def context_json(query: str, answer: Answer) -> dict[str, object]:
    """`query` is repeated as it is given, so pass it redacted."""
    return {
        "query": query,
        "matchCount": len(answer.matches),
        "patterns": [match_json(match) for match in answer.matches],
        "possible": [match_json(match) for match in answer.possible],
    }


def match_json(match: Match) -> dict[str, object]:
    return pattern_json(match.pattern) | {"score": match.score, "why": match.why, "warning": match.warning}


def show_answer(answer: Answer) -> None:
    for number, match in enumerate(answer.matches):
        if number:
            say()
        show_match(match)
    if not answer.matches:
        say("No pattern matches this error.")
    if answer.possible:
        say()
        say("Possible (slsm playbook get ID shows one):", "bold")
        for match in answer.possible:
            say(f"  {match_line(match)}")
    if not answer.matches:
        say()
        say(
            "Search more loosely with `slsm similar WORDS`. Once you have the fix, keep it: `slsm playbook add`.", "dim"
        )


def show_match(match: Match) -> None:
    show_pattern(match.pattern, match.score)
    if match.warning:
        say(f"    Warning: {match.warning}", "red")
    say(f"    Why: {match.why}", "dim")


def match_line(match: Match) -> str:
    pattern = match.pattern
    warning = f", {match.warning}" if match.warning else ""
    return f"[{SEVERITY_MARKS[pattern.severity]}] {pattern.id}: {pattern.title} ({match.score}%{warning})"
