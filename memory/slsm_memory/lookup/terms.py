"""Text as the terms and signals by which errors are compared."""

import errno
import os
import re
from collections.abc import Sequence
from functools import cache, lru_cache

from Stemmer import Stemmer

from slsm_reflect.compiling import built_in
from slsm_reflect.diagnosis.signals import signals_in
from slsm_reflect.diagnosis.templates import pieces
from slsm_reflect.limits import MAX_CAUSE_CHARS
from slsm_reflect.tuples import NamedTuple
from slsm_reflect.words import FILLER, LANGUAGES, PLATFORMS, SERVICE_PORTS, SERVICES, SYNONYMS

Terms = dict[str, float]  # how much each counts, in the order of the text

_COMPONENTS = SERVICES | LANGUAGES | PLATFORMS
_INCIDENTAL = 0.25  # a name, path or host probably differs the next time
_ECHO = 0.5  # an exception's class and an errno's text repeat what the rest says
_QUOTED = built_in(r"""(?<!\w)["'`‘]([^\s"'`’]{1,80})["'`’]""")
_WORD = built_in(r"[^\W_]+")
_HUMP = built_in(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_NEGATION = built_in(r"\b(?:ca|wo|do|does|did|is|are|was|has|have|could|would)n['’]t\b", re.IGNORECASE)
_MIN_RESPELLED_LETTERS = 5  # a shorter word is one letter away from too many others
_MAX_RESPELLED = 20
_CLOSE = 0.75


class Wording(NamedTuple):
    terms: Terms
    signals: frozenset[str]  # those of `signals_in`, and the "service:" and "language:" that it names


def read_wording(text: str) -> Wording:
    text = text[:MAX_CAUSE_CHARS]
    signals = set(signals_in(text))
    text = _NEGATION.sub("not", " ".join(piece for piece, is_placeholder in pieces(text) if not is_placeholder))
    terms = _terms_in(_QUOTED.sub(r" '\1' ", text))
    for signal in sorted(signals):
        terms |= _spelled_out(signal)
    named = components_in(text) | {term for term in terms if term in SERVICES}
    terms |= dict.fromkeys(sorted(named - terms.keys()), _ECHO)
    signals |= {f"service:{SERVICES[name]}" for name in named if name in SERVICES}
    signals |= {f"language:{name}" for name in named if name in LANGUAGES}
    return Wording(terms, frozenset(signals))


def components_in(text: str) -> set[str]:
    return {_COMPONENTS[word] for word in _WORD.findall(text.lower()) if word in _COMPONENTS}


def service_on(port: str) -> str | None:
    name = SERVICE_PORTS.get(int(port))
    return SERVICES.get(name) if name else None


def respelled(wording: Wording, known: Sequence[str]) -> Wording:
    """With the nearest known term in place of each unknown one."""
    from rapidfuzz import distance, process

    unknown = [term for term in wording.terms if len(term) >= _MIN_RESPELLED_LETTERS and term not in known]
    nearest = {
        term: found[0]
        for term in unknown[:_MAX_RESPELLED]
        if (found := process.extractOne(term, known, scorer=distance.OSA.normalized_similarity, score_cutoff=_CLOSE))
    }
    return wording._replace(terms={nearest.get(term, term): emphasis for term, emphasis in wording.terms.items()})


def stem(word: str) -> str:
    return str(Stemmer("english", 0).stemWord(word))  # a stemmer is cheap to make, and not safe to share among threads


@cache
def _synonyms() -> dict[str, str]:
    return {"_".join(map(stem, words.split("_"))): stem(meaning) for words, meaning in SYNONYMS.items()}


def _terms_in(text: str) -> Terms:
    found: list[tuple[str, float]] = []
    for chunk in text.split():
        for term, emphasis in _read_chunk(chunk):
            if found and (phrase := _synonyms().get(f"{found[-1][0]}_{term}")):
                found[-1] = (phrase, emphasis)
            else:
                found.append((_synonyms().get(term, term), emphasis))
    terms: Terms = {}
    for term, emphasis in found:
        terms[term] = max(emphasis, terms.get(term, 0))
    return terms


@lru_cache(maxsize=4096)
def _read_chunk(chunk: str) -> list[tuple[str, float]]:
    """The terms of a run of text without spaces. Of a path or a qualified class, only the last part counts."""
    bare = chunk.strip(".,:;!?()[]{}\"'`")
    if "://" in bare:
        return []
    last = bare.rpartition(".")[2]
    if last[:1].isupper() and "/" not in bare:
        bare = last
    incidental = chunk[0] == chunk[-1] == "'" or any(mark in bare for mark in "/\\.@=")
    if bare.count("/") + bare.count("\\") > 1:
        bare = bare.replace("\\", "/").rpartition("/")[2]
    emphasis = _INCIDENTAL if incidental else _ECHO if bare.endswith(("Error", "Exception")) else 1.0
    return [(term, emphasis) for word in _WORD.findall(bare) for term in _read_word(word)]


def _read_word(word: str) -> list[str]:
    lower = word.lower()
    if component := _COMPONENTS.get(lower):
        return [component] if lower in SERVICES else [stem(lower), component]
    if word.isdecimal():
        return [word] if len(word) == 3 and word[0] in "45" else []  # an HTTP status, however it is introduced
    if not word.isalpha():
        return [lower] if len(word) <= 8 and word[0].isalpha() else []
    parts = [part.lower() for part in _HUMP.findall(word)] if word.isascii() else [lower]
    return [stem(part) for part in parts if part not in FILLER and len(part) > 1]


@lru_cache(maxsize=256)
def _spelled_out(signal: str) -> Terms:
    """What else a signal is called: EMFILE is "too many open files", and 5432 is PostgreSQL."""
    kind, _, value = signal.partition(":")
    if kind == "class":
        return {}
    if kind == "port":
        return {service_on(value) or value: 1.0}
    number = getattr(errno, value, None) if kind == "errno" else None
    return dict.fromkeys(_terms_in(os.strerror(number)) if number else (), _ECHO) | {stem(value.lower()): 1.0}
