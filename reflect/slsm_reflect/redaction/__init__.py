"""Taking secrets out of text. Each rule finds a place where one may stand, and `looks` judges what stands there."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import islice

from slsm_reflect.compiling import linear
from slsm_reflect.digits import ZEROED_DIGITS
from slsm_reflect.redaction.commands import COMMANDS
from slsm_reflect.redaction.labelled import LABELLED
from slsm_reflect.redaction.looks import is_opaque
from slsm_reflect.redaction.positional import POSITIONAL
from slsm_reflect.redaction.rule import REDACTED, Secret, Span
from slsm_reflect.redaction.tokens import KEYS, TOKENS
from slsm_reflect.rules import Rules

__all__ = ["REDACTED", "SECRETS", "redact", "redact_together", "replacements", "secrets_in"]

SECRETS = (*KEYS, *POSITIONAL, *COMMANDS, *LABELLED, *TOKENS)
_MAX_FOLLOWED, _MAX_REMEMBERED_BYTES = 20, 4000
_HINTS = tuple({hint for secret in SECRETS for hint in secret.hints})
_HINTS_WITH_DIGITS = tuple(hint for hint in _HINTS if any(map(str.isdigit, hint)))


def redact(text: str, rules: Rules) -> str:
    return _redacted(text, rules, [])


def redact_together(texts: Sequence[str], rules: Rules) -> list[str]:
    """Of texts that follow each other, since one may hold what gives away the secret in the next."""
    lines = iter(_redacted("\n".join(texts), rules, [], keeps_lines=True).split("\n"))
    return ["\n".join(islice(lines, text.count("\n") + 1)) for text in texts]


def secrets_in(text: str, rules: Rules) -> list[tuple[str, str]]:
    """What `redact` replaces: the rule's name, and the value."""
    found: list[tuple[str, str]] = []
    _redacted(text, rules, found)
    return found


def replacements(text: str, rules: Rules) -> list[str]:
    """What `redact` replaces, in words that do not give the secret away."""
    return [
        f"{name} ({f'{value[:3]}…, ' if len(value) > 11 else ''}{len(value)} characters)"
        for name, value in secrets_in(text, rules)
    ]


def _redacted(text: str, rules: Rules, found: list[tuple[str, str]], *, keeps_lines: bool = False) -> str:
    own = [Secret("match of your secret rule", (), partial(_own_matches, regex)) for regex in rules.secrets]
    if own:
        text = text.encode(errors="replace").decode()
    for secret in (*own, *_rules_for(text)):
        parts, position = [], 0
        for start, end in secret.find(text):
            if text[start:end] != REDACTED:
                found.append((secret.name, text[start:end]))
                parts += [text[position:start], secret.stand_in(text[start:end])]
                if keeps_lines:
                    parts.append("\n" * (text.count("\n", start, end) - parts[-1].count("\n")))
                position = end
        text = "".join([*parts, text[position:]]) if parts else text
    # What is a secret in one place is one in every other, unless it could be a word.
    for value in list(dict.fromkeys(value for _, value in found))[:_MAX_FOLLOWED]:
        if len(value) > 7 and value in text and is_opaque(value):
            text = text.replace(value, REDACTED + "\n" * (keeps_lines and value.count("\n")))
    return text


def _rules_for(text: str) -> tuple[Secret, ...]:
    """The samples of one shape differ mostly in their digits, and share the search for the hints that have none."""
    folded = text.lower()
    bare = folded.encode(errors="replace").translate(ZEROED_DIGITS)
    in_words = _remembered_hints(bare) if len(bare) < _MAX_REMEMBERED_BYTES else _hints_in(bare)
    return _rules_with(in_words.union(filter(folded.__contains__, _HINTS_WITH_DIGITS)))


def _hints_in(bare: bytes) -> frozenset[str]:
    return frozenset(filter(bare.decode().__contains__, _HINTS))


_remembered_hints = lru_cache(maxsize=256)(_hints_in)


@lru_cache(maxsize=1024)
def _rules_with(hints: frozenset[str]) -> tuple[Secret, ...]:
    return tuple(secret for secret in SECRETS if not secret.hints or not hints.isdisjoint(secret.hints))


def _own_matches(regex: str, text: str) -> Iterator[Span]:
    """The first group counts, or else the whole match."""
    for match in linear(regex).finditer(text):
        start, end = match.span(next((number for number, part in enumerate(match.groups(), 1) if part), 0))
        if start < end:
            yield start, end
