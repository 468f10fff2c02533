"""Whether slsm wrote a pattern's regex, or a person did."""

from collections.abc import Sequence

from slsm_memory.patterns import Pattern, checksum, fingerprint
from slsm_memory.playbook.regexes import compile_pattern
from slsm_reflect.compiling import lazy
from slsm_reflect.diagnosis.diagnose import Diagnosis
from slsm_reflect.identity.tokens import TokenKind, tokens_of

# All that slsm ever wrote: escaped text, a few stand-ins for values, and alternatives.
_AS_SLSM_WRITES = lazy(
    r"(?: \\[\\^$.|?*+()\[\]{}] | \\x\w\w | \.\* | \\[Sds]\+ | \\S\* | \[(?:\^/\\s|A-Z)\]\+ | [^\\.?*+()\[\]{}] )++"
)
_WORD = lazy(r"[^\W\d_]{2,}")
_MIN_TITLE_WORDS = 5
_SPELLED_CHARS = 80  # it leaves out the end of a long message


def is_drafted(pattern: Pattern, symptoms: Sequence[Diagnosis]) -> bool:
    """With no mark to go by, a regex is slsm's if it spells out its symptoms word for word. People leave words out."""
    if pattern.drafted:
        return pattern.drafted == checksum(pattern.pattern)
    if not symptoms or not _AS_SLSM_WRITES.fullmatch(pattern.pattern) or _has_a_name_of_its_own(pattern):
        return False
    if not all(compile_pattern(pattern.pattern).search(symptom.message) for symptom in symptoms):
        return False
    spelled = set(_WORD.findall(pattern.pattern.replace(r"\s", " ").replace(r"\S", " ").replace(r"\d", " ").casefold()))
    return set.intersection(*map(_opening_words, symptoms)) <= spelled


def _has_a_name_of_its_own(pattern: Pattern) -> bool:
    """slsm makes a fingerprint from the title, which it makes from the error. People make theirs up."""
    if pattern.fingerprint == fingerprint(pattern.title):
        return False
    words, said = _WORD.findall(pattern.fingerprint), _WORD.findall(pattern.symptoms[0].lower())
    return len(words) < min(_MIN_TITLE_WORDS, len(said)) or not {*words[:2]} <= {*said}


def _opening_words(symptom: Diagnosis) -> set[str]:
    template = symptom.wording.template
    tokens = tokens_of(template if len(template) <= _SPELLED_CHARS else template[:_SPELLED_CHARS].rpartition(" ")[0])
    return {word for token in tokens if token.kind is TokenKind.TEXT for word in _WORD.findall(token.key)}
