"""What was asked: a program's output with errors in it, or a description in plain words."""

import re
from collections.abc import Sequence

from slsm_memory.errors import SlsmError
from slsm_memory.lookup.kinds import kind_of
from slsm_memory.lookup.terms import Terms, Wording, read_wording
from slsm_reflect.compiling import lazy
from slsm_reflect.diagnosis.diagnose import Diagnosis
from slsm_reflect.output.causes import Cause, causes_in
from slsm_reflect.rules import Rules
from slsm_reflect.tuples import NamedTuple
from slsm_reflect.words import SERVICES

MAX_QUERY_CHARS = 4_000_000

_MAX_MATCHED_CAUSES = 8
_COLOURS = lazy(r"\x1b\[[0-9;?]{0,40}[A-Za-z]")
_PRINTED = lazy(r"""[:\[\]{}()<>=`"\n] | /\w+/""")
_QUOTED_WORD = lazy(r"""["'`] ([\w@./-]++) ["'`]""")
_MAX_DESCRIPTION_CHARS = 200


class Query(NamedTuple):
    whole: str  # not redacted: regexes are tried on it, and none of it is ever shown
    found: list[Cause]  # all the causes, best first
    causes: list[Cause]  # those that patterns are matched against
    wordings: list[Wording]  # of their messages
    surroundings: Terms  # of their texts
    in_plain_words: bool

    @property
    def is_one_word(self) -> bool:
        """One word names a topic, not a problem."""
        return len(self.whole.split(maxsplit=1)) < 2

    def has_all(self, names: Sequence[str]) -> bool:
        text = "\n".join(cause.text for cause in self.causes).casefold()
        return all(
            not _is_only_part_of_a_name(name, text)
            and (
                any(name in wording.terms for wording in self.wordings)
                or (name in text and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text))
            )
            for name in names
        )


def _is_only_part_of_a_name(name: str, text: str) -> bool:
    """'react-dom' is not 'react', and 'jwt_helpers' is not 'jwt'."""
    if name not in text or name in SERVICES or re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", text):
        return False
    return any(name in re.split("[-_./]", quoted) for quoted in _QUOTED_WORD.findall(text))


def query_of(diagnosis: Diagnosis) -> Query:
    """For an error that has been diagnosed already."""
    cause = Cause(1, 1, diagnosis.text.count("\n") + 1, diagnosis, is_error=True, is_strong=True, is_own=True)
    return _query(diagnosis.text, [cause], in_plain_words=False)


def check_size(length: int) -> None:
    if length > MAX_QUERY_CHARS:
        raise SlsmError(
            f"the error text is longer than {MAX_QUERY_CHARS:,} characters. "
            "Pass the part that failed (| tail -n 200), or read a whole log with `slsm reflect`."
        )


def parse_query(text: str, rules: Rules, command: str = "") -> Query:
    check_size(len(text))
    text = text.encode(errors="replace").decode().removeprefix("\ufeff")
    found = causes_in(text, rules, command, kind_of)
    whole = (_COLOURS.sub("", text) if "\x1b" in text else text).replace("\r\n", "\n")
    words = whole.strip()
    return _query(whole, found, in_plain_words=len(words) <= _MAX_DESCRIPTION_CHARS and not _PRINTED.search(words))


def _query(whole: str, found: list[Cause], *, in_plain_words: bool) -> Query:
    causes = [cause for cause in found if cause.is_strong][:_MAX_MATCHED_CAUSES]
    return Query(
        whole,
        found,
        causes,
        [read_wording(cause.message) for cause in causes],
        {term: 1.0 for cause in causes for term in read_wording(cause.text).terms},
        in_plain_words,
    )
