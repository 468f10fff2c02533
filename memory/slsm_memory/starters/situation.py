"""A pattern's fixes for one failure: the variants that suit it, in its tools' words, with its values."""

import re
import shlex
from pathlib import Path
from typing import NamedTuple

from slsm_memory.patterns import Fix, Pattern
from slsm_memory.starters import fitting
from slsm_memory.starters.values import Filling, own_values, starter_values
from slsm_memory.starters.workspace import Workspace
from slsm_reflect.compiling import lazy
from slsm_reflect.output.causes import Cause
from slsm_reflect.redaction import redact
from slsm_reflect.rules import Rules

_LINES_AROUND = 25
_LINE_CHARS = 500
_PLAIN_BUGS = ("typo", "mistake")  # facts that put the fault in the user's own code

_ESCAPE = lazy(r"\\ (?: (\W) | b )")
_PLACEHOLDER = lazy(r"< (\w+) >")
_QUOTED_OR_NOT = lazy(r""" '[^']*' | "(?:\\.|[^"\\])*" | \\. | [^'"\\]+ """, re.DOTALL)
_NEEDS_NO_QUOTES = lazy(r"[\w@%+=:,./-]+", re.ASCII)


class Situation(NamedTuple):
    """Its texts are redacted."""

    cause: str
    around: str = ""  # the output near the cause
    command: str = ""
    folder: Path | None = None
    takes_text: bool = True  # false for a note to an agent: then only numbers and slsm's own words are filled in
    regex: str = ""  # of a pattern that will keep the fixes: then only the values that it spells out are filled in

    def takes(self, value: Filling) -> bool:
        word = rf"(?<!\w){re.escape(value.source or value.text)}(?!\w)"
        is_constant = not self.regex or bool(re.search(word, _ESCAPE.sub(r"\1", self.regex)))
        return is_constant and (self.takes_text or not value.is_free_text)


def situation_of(cause: Cause, output: str, rules: Rules, command: str = "", folder: Path | None = None) -> Situation:
    lines = output.split("\n", cause.line + _LINES_AROUND)[: cause.line + _LINES_AROUND][-2 * _LINES_AROUND :]
    around = "\n".join(line for line in lines if len(line) <= _LINE_CHARS)
    return Situation(f"{cause.message}\n\n{cause.text}", redact(around, rules), redact(command, rules), folder)


def tailored(pattern: Pattern, situation: Situation) -> Pattern:
    """A `<placeholder>` stays as it is unless its value is known and safe."""
    if pattern.origin != "starter":
        return _with_values(pattern, own_values(pattern, situation.cause), situation)
    workspace = Workspace(situation.folder, situation.command, f"{situation.cause}\n{situation.around}")
    values = starter_values(pattern, situation.cause, situation.command, situation.around)
    values |= workspace.values_beside(values)
    fixes = fitting(pattern.variants, values.keys() | workspace.facts()) if pattern.variants else pattern.fixes
    fixes = tuple(fix._replace(command=fix.command and workspace.in_its_words(fix.command)) for fix in fixes)
    plain_bug = pattern.plain_bug or (not values.keys().isdisjoint(_PLAIN_BUGS) and "well_known" not in values)
    return _with_values(pattern._replace(fixes=fixes, plain_bug=plain_bug), values, situation)


def takes_values(pattern: Pattern) -> bool:
    """Whether its commands leave a place for what the error is about."""
    return any(_PLACEHOLDER.search(fix.command or "") for fix in pattern.fixes)


def fixes_by_wording(starter: Pattern, message: str) -> tuple[Fix, ...]:
    """The variants that suit a message alone, with no command or workspace to go by."""
    return fitting(starter.variants, set(starter_values(starter, message, "", "")))


def _with_values(pattern: Pattern, values: dict[str, Filling], situation: Situation) -> Pattern:
    texts = {name: value.text for name, value in values.items() if situation.takes(value)}
    return pattern._replace(fixes=tuple(_filled(fix, texts) for fix in pattern.fixes)) if texts else pattern


def _filled(fix: Fix, values: dict[str, str]) -> Fix:
    def fill(part: re.Match[str]) -> str:
        return _PLACEHOLDER.sub(lambda found: word(found, is_quoted=part[0][0] in "'\""), part[0])

    def word(placeholder: re.Match[str], is_quoted: bool) -> str:
        value = values.get(placeholder[1])
        if value is None:
            return placeholder[0]
        if _NEEDS_NO_QUOTES.fullmatch(value):
            return value
        # Between quotes may be another language, such as SQL, whose quoting is not the shell's.
        return placeholder[0] if is_quoted else shlex.quote(value)

    return fix._replace(command=fix.command and _QUOTED_OR_NOT.sub(fill, fix.command))
