"""Which incidents speak of an error: those that share most of its words and contradict none of its signals."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from slsm_memory.incidents.records import Incident
from slsm_reflect.commands.causes import causes_in
from slsm_reflect.problems.masks import mask
from slsm_reflect.problems.signals import SERVICE_PORTS, signals_in
from slsm_reflect.rules import Rules

_ENOUGH = 0.7
_MAX_FAILURES = 10
_MAX_CANDIDATES = 200
_MAX_CHARS = 2000
_WORD = re.compile(r"[^\W\d_][^\W_]+")
_PLACEHOLDER = re.compile(r"<[a-z]+>")
_QUOTED_NAME = re.compile(r"""(?<!\w)['"`]([A-Za-z@][A-Za-z_./-]{0,60})['"`]""")
_FILLER = re.compile(
    "an|and|are|as|at|be|but|by|can|cannot|could|did|do|does|err|errno|error|errors|exception|fail|failed|failing|fails"
    "|failure|fatal|for|from|get|got|has|have|how|in|is|it|my|no|not|of|on|or|our|that|the|this|to|unable|was|we|when"
    "|while|why|with"
)


class _Wording(NamedTuple):
    words: frozenset[str]
    signals: frozenset[str]
    names: frozenset[str]  # quoted: with another module or column, it is another incident


def rank(incidents: Sequence[Incident], error_text: str, rules: Rules) -> list[Incident]:
    """The relevant ones among `incidents`, best first and otherwise in the order given."""
    failures = [cause for cause in causes_in(error_text, rules) if cause.is_strong][:_MAX_FAILURES]
    asked = [(_wording(failure.message, rules), _wording(failure.text, rules)) for failure in failures]
    scored = []
    for incident in _candidates(incidents, frozenset().union(*(cause.words for cause, _ in asked))):
        symptom, story = _wording(incident.symptom, rules), _wording(_story(incident), rules)
        score = max(_score(cause, text, symptom, story) for cause, text in asked)
        if score >= _ENOUGH:
            scored.append((-round(score, 1), -incident.time, -incident.line, incident))
    return [entry[-1] for entry in sorted(scored, key=lambda entry: entry[:-1])]


def _candidates(incidents: Sequence[Incident], words: frozenset[str]) -> list[Incident]:
    """Narrow a long log by plain substring search, since finding words and signals costs far more."""
    hits = []
    for incident in incidents:
        story = _story(incident).casefold()
        hits.append((sum(word in story for word in words), incident))
    hits.sort(key=lambda hit: -hit[0])
    return [incident for _, incident in hits[:_MAX_CANDIDATES]] if words else []


def _story(incident: Incident) -> str:
    return "\n".join((incident.type, *incident.tags[:20], incident.cause[:_MAX_CHARS], incident.symptom))[:_MAX_CHARS]


def _score(cause: _Wording, text: _Wording, symptom: _Wording, story: _Wording) -> float:
    """A pasted error holds the symptom's words; a few words of description are held by the incident."""
    names_another = cause.names and symptom.names and not cause.names & symptom.names
    if names_another or _contradict(cause.signals, symptom.signals):
        return 0.0
    described = _share(cause.words, story.words)
    pasted = _share(symptom.words, text.words | cause.words) if len(symptom.words) > 1 else 0.0
    # Clients word one failure in many ways, but they agree on, say, the errno and the port.
    signalled = _ENOUGH if len(cause.signals & symptom.signals) > 1 else 0.0
    best = max(described, pasted, signalled)
    return best + min(described, pasted) if best >= _ENOUGH else 0.0


def _share(part: frozenset[str], whole: frozenset[str]) -> float:
    return len(part & whole) / len(part) if part else 0.0


def _contradict(ours: frozenset[str], theirs: frozenset[str]) -> bool:
    """Both name a port, say, and it is not the same one."""
    return bool(_kinds(ours) & _kinds(theirs) - _kinds(ours & theirs))


def _kinds(signals: frozenset[str]) -> set[str]:
    return {signal.partition(":")[0] for signal in signals}


def _wording(text: str, rules: Rules) -> _Wording:
    text = text[:_MAX_CHARS]
    signals = signals_in(text)
    words = _WORD.findall(_PLACEHOLDER.sub(" ", mask(text, rules)).casefold())
    for kind, _, value in (signal.partition(":") for signal in signals):
        words.append(SERVICE_PORTS.get(int(value), value) if kind == "port" else value.casefold())
    stems = frozenset(_stem(word) for word in words if not _FILLER.fullmatch(word))
    return _Wording(stems, signals, frozenset(_QUOTED_NAME.findall(text.casefold())))


def _stem(word: str) -> str:
    """Enough to let `bundles` meet `bundle` and `postgres` meet `postgresql`."""
    return re.sub(r"(?<=\w{3})(?:ing|ed|es|e|s)$", "", word.removesuffix("ql") if word == "postgresql" else word)
