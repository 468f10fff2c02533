"""The few events of each shape that are kept as text."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from slsm_memory.store.database import Store
from slsm_reflect.columns import picked
from slsm_reflect.compiling import lazy
from slsm_reflect.diagnosis.shapes import Pile
from slsm_reflect.diagnosis.traces import folded
from slsm_reflect.limits import MAX_SAMPLE_CHARS, MAX_SAMPLES
from slsm_reflect.redaction import REDACTED, redact
from slsm_reflect.rules import Rules
from slsm_reflect.tuples import NamedTuple

CUT = "\n…\n"  # where the middle of a long sample was

_ONE_VALUE = lazy(r"""[^\s&,;"']++""")


class NewSample(NamedTuple):
    """A sample that is about to be stored. Its text is redacted."""

    cause: str
    text: str
    line: int
    time: float


class Selection(NamedTuple):
    new: list[NewSample]
    counts: dict[str, int]  # by cause, of the new samples and of those that were there


def stored_causes(db: Store, shape_id: int) -> set[str]:
    return {cause for (cause,) in db.execute("SELECT cause FROM samples WHERE shape_id = ?", (shape_id,))}


def select(stored: set[str], pile: Pile, rules: Rules) -> Selection:
    """The first distinct wordings are kept, so where a batch ends has no effect on which."""
    causes = picked(pile.causes, pile.places)
    selection, kept, seen = Selection([], defaultdict(int)), set(stored), Counter(causes)
    with_secrets = {cause: cause.split(REDACTED) for cause in sorted(kept) if REDACTED in cause}
    for raw in _worth_looking_at(list(seen), kept):
        has_room = len(kept) < MAX_SAMPLES
        gaps = {cause: found for cause, parts in with_secrets.items() if (found := _between(parts, raw))}
        if not (gaps or has_room):
            continue
        # To redact all of a storm would take seconds, so one that has only other secrets is known by the rest.
        same = (cause for cause, found in gaps.items() if all(map(_ONE_VALUE.fullmatch, found)))
        cause = next(same, None) or safe(raw, rules)
        if cause not in kept and has_room:
            event = pile.events[pile.places[causes.index(raw)]]
            text = cause if event.message == raw else _shortened(safe(event.message, rules))
            selection.new.append(NewSample(cause, text, event.line, event.time))
            kept.add(cause)
            if REDACTED in cause:
                with_secrets[cause] = cause.split(REDACTED)
        if cause in kept:
            selection.counts[cause] += seen.pop(raw)
    for cause in seen.keys() & kept:  # these need no redacting
        selection.counts[cause] += seen[cause]
    return selection


def store(db: Store, shape_id: int, origin: str, selection: Selection) -> None:
    counts = dict(selection.counts)
    db.executemany(
        "INSERT INTO samples (shape_id, source, cause, text, line, time, events) VALUES (?, ?, ?, ?, ?, ?, ?)",
        [(shape_id, origin, *sample, counts.pop(sample.cause)) for sample in selection.new],
    )
    for cause, count in counts.items():
        db.execute("UPDATE samples SET events = events + ? WHERE shape_id = ? AND cause = ?", (count, shape_id, cause))


def safe(text: str, rules: Rules) -> str:
    """Fit to be stored: JSON can spell half a surrogate pair, which SQLite refuses."""
    return redact(text.encode(errors="replace").decode(), rules)


def _worth_looking_at(causes: list[str], kept: set[str]) -> Iterator[str]:
    """Any cause while `kept` has room, and then those that may turn into one of the kept."""
    rest = iter(causes)
    while len(kept) < MAX_SAMPLES and (cause := next(rest, None)) is not None:
        yield cause
    if starts := tuple(cause.partition(REDACTED)[0] for cause in kept if REDACTED in cause):
        yield from (cause for cause in rest if cause.startswith(starts))


def _between(parts: list[str], raw: str) -> list[str]:
    """What it has between these parts. Nothing if it lacks one."""
    if not (raw.startswith(parts[0]) and raw.endswith(parts[-1])):
        return []
    gaps, rest = [], raw[len(parts[0]) : len(raw) - len(parts[-1])]
    for part in filter(None, parts[1:-1]):
        gap, found, rest = rest.partition(part)
        if not found:
            return []
        gaps.append(gap)
    return [*gaps, rest]


def _shortened(text: str) -> str:
    """The libraries' frames go first, and then the middle, since a root cause is at one end or the other."""
    text = text if len(text) <= MAX_SAMPLE_CHARS else folded(text, keep_ends=True)
    half = MAX_SAMPLE_CHARS // 2
    return text if len(text) <= MAX_SAMPLE_CHARS else f"{text[:half]}{CUT}{text[-half:]}"
