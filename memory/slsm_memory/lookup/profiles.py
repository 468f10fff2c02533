"""What the index keeps about a pattern in order to compare errors with it."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence

from slsm_memory.lookup.literals import Literals
from slsm_memory.lookup.similarity import Profile
from slsm_memory.lookup.terms import Terms, Wording, read_wording, service_on
from slsm_memory.playbook.patterns import Pattern
from slsm_reflect.limits import MAX_CAUSE_CHARS

_MAX_WORDINGS = 24
_NAME = re.compile(r"""(?<!\w)["'`]([\w@./-]{3,})|(?<![\w.])([\w-]+\.[a-z]{1,4})(?![\w.])""")
_PORT = re.compile(r"(?::|\bport )(\d{2,5})\b")


def profile_of(
    pattern: Pattern,
    causes: Sequence[str],
    literals: list[Literals],
    keywords: Sequence[str] = (),
    near_misses: Sequence[str] = (),
) -> Profile:
    """`causes` are the causal lines of the pattern's symptoms."""
    title = _read(pattern.title)
    spelled = [] if pattern.origin == "starter" else [_read(" ".join(parts)) for parts in literals[:_MAX_WORDINGS]]
    wordings = [_read(cause) for cause in causes[:_MAX_WORDINGS]] or spelled
    phrases = [title.terms, *(_read(keyword).terms for keyword in keywords)]
    vocabulary = _merged(
        (1.0, phrases),
        (0.8, [wording.terms for wording in (*wordings, *spelled, _read(pattern.category))]),
        (0.7, [_read(text).terms for text in pattern.root_causes]),
        (0.5, [_read(fix.step).terms for fix in pattern.fixes]),
    )
    subject = title.signals
    if spelled:
        common = frozenset.intersection(*(wording.signals for wording in spelled))
        subject |= {signal for signal in common if signal.startswith(("service:", "http:"))}
    names = set.intersection(*map(_names_in, literals)) if spelled else set()
    return Profile(wordings, [_read(text) for text in near_misses], phrases, vocabulary, subject, sorted(names))


def rarities(profiles: Sequence[Profile]) -> Terms:
    """For each term, from near 0 if every pattern uses it to near 1 if only one does."""
    counts = Counter(term for profile in profiles for term in profile.vocabulary)
    return {term: round(1 - math.log(count) / math.log(len(profiles) + 1), 3) for term, count in counts.items()}


def _read(text: str) -> Wording:
    return read_wording(text[:MAX_CAUSE_CHARS])


def _merged(*fields: tuple[float, Iterable[Terms]]) -> Terms:
    merged: Terms = {}
    for weight, texts in fields:
        for terms in texts:
            for term, emphasis in terms.items():
                merged[term] = max(weight * emphasis, merged.get(term, 0))
    return merged


def _names_in(literals: Literals) -> set[str]:
    """What a regex insists on where errors of its kind vary: a quoted name, a file, a port."""
    text = "\n".join(literals)
    ports = {service_on(port) or port for port in _PORT.findall(text)}
    return ports | {quoted or file for quoted, file in _NAME.findall(text)}
