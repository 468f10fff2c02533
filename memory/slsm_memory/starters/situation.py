"""A pattern's fixes for one failure: the variants that suit it, in its tools' words, with its values."""

import re
from collections.abc import Iterable
from pathlib import Path

from slsm_memory.patterns import Fix, Pattern
from slsm_memory.starters import fitting
from slsm_memory.starters.borrowing import borrowed_run
from slsm_memory.starters.values import Filling, own_values, starter_values
from slsm_reflect.compiling import lazy
from slsm_reflect.output.causes import Cause
from slsm_reflect.redaction import redact
from slsm_reflect.rules import Rules
from slsm_reflect.shell.parsing import PLACEHOLDER
from slsm_reflect.tuples import NamedTuple

_LINES_AROUND = 25
_LAST_LINES = 20
_LINE_CHARS = 500
_PLAIN_BUGS = ("typo", "mistake")  # facts that put the fault in the user's own code

_ESCAPE = lazy(r"\\ (?: (\W) | b )")


class Situation(NamedTuple):
    """Its texts are redacted."""

    cause: str
    around: str = ""  # the output near the cause, and its end
    command: str = ""
    folder: Path | None = None
    takes_text: bool = True  # false for a note to an agent: then only numbers and slsm's own words are filled in
    regex: str = ""  # of a pattern that will keep the fixes: then only the values that it spells out are filled in

    def takes(self, value: Filling) -> bool:
        word = rf"(?<!\w){re.escape(value.source or value.text)}(?!\w)"
        is_constant = not self.regex or bool(re.search(word, _ESCAPE.sub(r"\1", self.regex)))
        return is_constant and (self.takes_text or not value.is_free_text)


def situation_of(cause: Cause, output: str, rules: Rules, command: str = "", folder: Path | None = None) -> Situation:
    read = output.split("\n", cause.line + _LINES_AROUND)[: cause.line + _LINES_AROUND]
    above, lines = read[: -2 * _LINES_AROUND], read[-2 * _LINES_AROUND :]
    # An installer names the package that failed in the heading of its indented output, or at the very end.
    if lines[0].startswith(" "):
        lines.insert(0, next((line for line in reversed(above) if line[:1].strip()), ""))
    if output.count("\n") > cause.line + _LINES_AROUND:
        lines += output.rsplit("\n", _LAST_LINES)[1:]
    around = "\n".join(line for line in lines if len(line) <= _LINE_CHARS)
    return Situation(f"{cause.message}\n\n{cause.text}", redact(around, rules), redact(command, rules), folder)


def tailored(pattern: Pattern, situation: Situation, lender: Pattern | None = None) -> Pattern:
    """The pattern with its fixes as they are to be shown. A `<placeholder>` is filled only if that is safe.

    `lender` is the starter that one of the user's patterns took fixes from, if this error is that starter's too.
    """
    if pattern.origin == "starter":
        pattern, values = _fitted(pattern, situation)
    elif lender:
        lent, values = _fitted(lender, situation)
        fixes, values = list(pattern.fixes), values | own_values(pattern, situation.cause)
        if run := borrowed_run(pattern):
            fixes[run] = lent.fixes
        pattern = pattern._replace(fixes=tuple(fixes))
    else:
        values = own_values(pattern, situation.cause)
    texts = {name: value.text for name, value in values.items() if situation.takes(value)}
    return pattern._replace(fixes=marked(_filled(fix, texts) for fix in pattern.fixes))


def marked(fixes: Iterable[Fix]) -> tuple[Fix, ...]:
    """Each is destructive if its command is, or if its author said so."""
    return tuple(_marked(fix, fix.command) if fix.command else fix for fix in fixes)


def takes_values(pattern: Pattern) -> bool:
    """Whether its commands leave a place for what the error is about."""
    return any(PLACEHOLDER.search(fix.command or "") for fix in pattern.fixes)


def fixes_by_wording(starter: Pattern, message: str) -> tuple[Fix, ...]:
    """The variants that suit its words alone, with no command, workspace or frames to go by."""
    return fitting(starter.variants, starter_values(starter, message, "", "").keys() - {"culprit"})


def _fitted(pattern: Pattern, situation: Situation) -> tuple[Pattern, dict[str, Filling]]:
    from slsm_memory.starters.arrangement import arranged  # a look-up that finds no starter reads no project
    from slsm_memory.starters.workspace import Workspace

    workspace = Workspace(situation.folder, situation.command, f"{situation.cause}\n{situation.around}")
    values = workspace.completed(starter_values(pattern, situation.cause, situation.command, situation.around), pattern)
    facts = {*values, *workspace.facts({fact.lstrip("!") for each in pattern.variants for fact in each.when.split()})}
    fixes = fitting(pattern.variants, facts) if pattern.variants else pattern.fixes
    fixes, has_other_toolchain = arranged(workspace, fixes, values)
    is_slip = not (values.keys().isdisjoint(_PLAIN_BUGS) or "well_known" in values or has_other_toolchain)
    lacks_sign = "sign" not in values and any("(?P<sign" in regex for regex in pattern.values)
    fitted = pattern._replace(fixes=fixes, plain_bug=pattern.plain_bug or is_slip or lacks_sign)
    return fitted, values | workspace.names_of_list(fixes)


def _marked(fix: Fix, command: str) -> Fix:
    from slsm_reflect.shell.harm import is_destructive

    return fix._replace(destructive=fix.destructive or is_destructive(command))


def _filled(fix: Fix, values: dict[str, str]) -> Fix:
    if not (values and fix.command and "<" in fix.command):
        return fix
    from slsm_reflect.shell.filling import filled

    return fix._replace(command=filled(fix.command, values))
