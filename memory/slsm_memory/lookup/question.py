"""What was asked: pasted output with errors in it, or a description in plain words."""

import re
from typing import NamedTuple

from slsm_memory.errors import SlsmError
from slsm_memory.lookup.terms import Terms, Wording, read_wording
from slsm_reflect.commands.causes import causes_in
from slsm_reflect.limits import MAX_CAUSE_CHARS
from slsm_reflect.rules import Rules

MAX_QUERY_CHARS = 4_000_000

_FAILURES_AT_EACH_END = 4  # the first errors of a long output tend to be the cause, and the last the verdict
_COLOURS = re.compile(r"\x1b\[[0-9;?]{0,40}[A-Za-z]")
_PRINTED = re.compile(r"""[:\[\]{}()<>=`"\n]|/\w+/""")
_MAX_DESCRIPTION_CHARS = 200


class Question(NamedTuple):
    whole: str  # not redacted: regexes are tried on it, and none of it is ever shown
    causes: list[str]
    messages: list[str]
    wordings: list[Wording]  # of the causes
    surroundings: Terms  # of the messages
    in_plain_words: bool


def check_size(length: int) -> None:
    if length > MAX_QUERY_CHARS:
        raise SlsmError(
            f"the error text is longer than {MAX_QUERY_CHARS:,} characters. "
            "Pass the part that failed (| tail -n 200), or read a whole log with `slsm reflect`."
        )


def read_question(text: str, rules: Rules) -> Question:
    check_size(len(text))
    whole = _COLOURS.sub("", text.encode(errors="replace").decode()).replace("\r\n", "\n").strip("\ufeff \t\n")
    failures = [cause for cause in causes_in(whole, rules) if cause.is_strong]
    del failures[_FAILURES_AT_EACH_END:-_FAILURES_AT_EACH_END]
    causes = [failure.message for failure in failures]
    return Question(
        whole,
        causes,
        [failure.text for failure in failures],
        [read_wording(cause[:MAX_CAUSE_CHARS]) for cause in causes],
        read_wording("\n".join(failure.text[:MAX_CAUSE_CHARS] for failure in failures)).terms,
        in_plain_words=len(whole) <= _MAX_DESCRIPTION_CHARS and not _PRINTED.search(whole),
    )
