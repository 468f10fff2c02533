"""Whether two errors are one problem, and why. Whoever wants to know asks here."""

import re
from collections.abc import Iterable

from slsm_reflect.compiling import lazy
from slsm_reflect.diagnosis.diagnose import Diagnosis
from slsm_reflect.diagnosis.faults import Fault, Kind
from slsm_reflect.diagnosis.names import Name, NameRole
from slsm_reflect.diagnosis.routes import is_route
from slsm_reflect.diagnosis.signals import telling_apart, worded
from slsm_reflect.diagnosis.templates import GAP
from slsm_reflect.identity.differences import compare
from slsm_reflect.identity.relations import Relation, Use, Verdict
from slsm_reflect.identity.tokens import QUOTES, TokenKind, keys_in_any_number, persons_in, tokens_of

_PLACE_MARK = lazy(r"::|->|[.\#/\\:]")
_WORD = lazy(r"[^\W\d_]{2,}")
_RAISED_BY_HAND = lazy(r"(?:Value|Argument|IllegalArgument|Range|NotImplemented)(?:Error|Exception)\b")
_MIN_DISTINCTIVE_WORDS = 4
_MAX_QUOTED_CHARS = 60

SAME = Verdict(Relation.SAME, "they are the same error, apart from values such as ids and times")


def relate(known: Diagnosis, seen: Diagnosis) -> Verdict:
    """`known` is the error that a fix was written for, or else the earlier one."""
    verdict = in_words(known, seen)
    if (
        known.kind
        and seen.kind
        and known.kind.id == seen.kind.id
        and not (verdict.learned and is_by_name(verdict, known.kind))
    ):
        verdict = of_one_kind(verdict, known.kind)
    return at_place(verdict, known.place, seen)


def in_words(known: Diagnosis, seen: Diagnosis, *, in_any_number: bool = False) -> Verdict:
    """The first step: by their signals, their sentences and their subjects.

    With `in_any_number`, "1 job is stuck" is "3 jobs are stuck". Grouping goes by the words as they stand.
    """
    if known.message == seen.message:
        return SAME
    ours, theirs = known.wording, seen.wording
    kinds = {each.kind.id for each in (known, seen) if each.kind and not each.kind.is_general}
    is_one_kind = len(kinds) == 1 and known.kind == seen.kind
    excused = ("class:",) if known.kind and known.kind == seen.kind else ()  # each language has its own for it
    signals = [signal for signal in ours.signals if not signal.startswith(excused)]
    if not is_one_kind and (apart := telling_apart(signals, theirs.signals)):
        return Verdict(Relation.OTHER, "one has {}, and the other {}".format(*map(worded, apart)))
    if in_any_number and "<num>" in theirs.template:
        is_recounted = keys_in_any_number(ours.template) == keys_in_any_number(theirs.template)
        theirs = ours if is_recounted else theirs
    comparison = compare(ours.template, theirs.template)
    learned, found = _lacking(known, seen), _lacking(seen, known)
    if is_route(ours.template) and is_route(theirs.template) and ours.template != theirs.template:
        return _other_subject([ours.template], [theirs.template])
    if comparison.relation is Relation.SAME:
        return _other_subject(learned, found) if learned and found else SAME
    if comparison.relation is Relation.OTHER_SUBJECT:
        one, other = zip(*comparison.doubts, strict=True)
        return _other_subject([*one, *learned], [*other, *found])._replace(found=tuple(found))
    if len(kinds) > 1:
        return Verdict(Relation.OTHER, "they are two known problems, {} and {}".format(*sorted(kinds)))
    if comparison.relation is Relation.NEW_REASON:
        return _new_reason(known, seen, *comparison.doubts[0], learned, found)
    return Verdict(Relation.REWORDED, "they are worded differently", tuple(learned), tuple(found))


def of_one_kind(verdict: Verdict, kind: Kind) -> Verdict:
    """The second step, for errors that one starter knows. Its subjects stay, since a fix may still depend on them."""
    if verdict.relation in (Relation.SAME, Relation.OTHER_CASE, Relation.OTHER) or kind.is_several:
        return verdict
    return verdict._replace(relation=Relation.SAME_KIND, why=f"both are the problem of {kind.id}")


def is_by_name(verdict: Verdict, kind: Kind | None) -> bool:
    """Whether the subjects of errors of this kind may decide their fix. Whichever table is missing, one migrates."""
    if kind is None or kind.is_general or kind.is_several or kind.fault is Fault.CODE:
        return True
    only_say_where = verdict.found and all(name.startswith("/") or name.isdigit() for name in verdict.found)
    return kind.takes_names and bool(verdict.found or verdict.relation is Relation.OTHER_SUBJECT) and not only_say_where


def at_place(verdict: Verdict, place: str, seen: Diagnosis) -> Verdict:
    """The last step. `place` is where the known error was raised, if that matters."""
    if not place or not verdict.allows(Use.MATCH) or place_fits(place, seen.site.place):
        return verdict
    if seen.kind and seen.kind.fault is Fault.UNKNOWN and not seen.kind.is_general:  # one mend, made in each place
        return Verdict(Relation.SAME_KIND, f"both are the problem of {seen.kind.id}")
    if seen.site.place:
        return Verdict(Relation.OTHER_PLACE, f"learned in {quoted(place)}; this comes from {quoted(seen.site.place)}")
    if _is_common(seen):
        why = f"learned in {quoted(place)}; this message is common, and has no trace to show where it comes from"
        return Verdict(Relation.NO_TRACE, why)
    return verdict


def place_fits(wanted: str, place: str) -> bool:
    """Either may name more of the module's path. With none wanted, any will do."""
    if not wanted or not place:
        return not wanted
    ours, theirs = (_PLACE_MARK.split(each.strip().removesuffix("()").casefold())[::-1] for each in (wanted, place))
    return all(one == other for one, other in zip(ours, theirs, strict=False))


def subjects_of(diagnosis: Diagnosis) -> list[Name]:
    """All that it names, and that a fix might depend on."""
    fault, template = diagnosis.fault, diagnosis.wording.template
    named = (token for token in tokens_of(template) if token.kind in (TokenKind.QUOTED, TokenKind.CODE))
    shown = (Name(token.text.strip(f" {QUOTES}’”")) for token in named if token not in persons_in(template))
    hidden = (
        name
        for name in diagnosis.wording.names
        if not (name.role is NameRole.LOCATION and fault is Fault.ENVIRONMENT)
        and not (name.role is NameRole.INPUT and (fault is Fault.CODE or " " in name.text))
    )
    return [*shown, *hidden]


def mentions(text: str, name: str) -> bool:
    """As a word of its own: `react-dom` is not `react`. Of a path, the last part will do."""
    last = name.rstrip("/").rpartition("/")[2].casefold()
    return last in text.casefold() and bool(re.search(rf"(?<![\w-]){re.escape(last)}(?![\w-])", text.casefold()))


def other_subject(verdict: Verdict) -> Verdict:
    """For a verdict that its subjects turn out to overrule."""
    return verdict if verdict.relation is Relation.OTHER_SUBJECT else _other_subject(verdict.learned, verdict.found)


def quoted(text: str) -> str:
    text = " ".join(text.replace("`", "'").split())
    return f"`{text}`" if len(text) <= _MAX_QUOTED_CHARS else f"`{text[:_MAX_QUOTED_CHARS]}…`"


def _lacking(one: Diagnosis, other: Diagnosis) -> list[str]:
    theirs = subjects_of(other)
    return [
        name.text
        for name in subjects_of(one)
        if not any(map(name.is_same, theirs)) and ("/" in name.text or not mentions(other.message, name.text))
    ]


def _other_subject(learned: Iterable[str], found: Iterable[str]) -> Verdict:
    learned, found = (tuple(filter(None, dict.fromkeys(each))) for each in (learned, found))
    this = f"this is {quoted(found[0])}" if found else "this does not name it"
    why = f"learned for {quoted(learned[0])}; {this}" if learned else f"learned for another case; {this}"
    return Verdict(Relation.OTHER_SUBJECT, why, learned, found)


def _new_reason(
    known: Diagnosis, seen: Diagnosis, ours: str, theirs: str, learned: list[str], found: list[str]
) -> Verdict:
    if not _WORD.search(theirs) and GAP in known.message and GAP not in seen.message:
        return SAME  # the rest came from a line of its trace
    why = f"this goes on with another reason, {quoted(theirs)}" if theirs else f"this lacks the reason {quoted(ours)}"
    return Verdict(Relation.NEW_REASON, why, tuple(learned), tuple(found))


def _is_common(seen: Diagnosis) -> bool:
    """A runtime words its errors alike wherever the bug is. Words that a programmer chose say where they come from."""
    if seen.kind or len(_WORD.findall(seen.message)) < _MIN_DISTINCTIVE_WORDS:
        return True
    return seen.fault.is_own_mistake and not (_RAISED_BY_HAND.search(seen.message) and not _is_of_runtime(seen))


def _is_of_runtime(seen: Diagnosis) -> bool:
    """The runtime's own complaints of a value quote it, or count it."""
    return "<" in seen.wording.template or bool(subjects_of(seen)) or seen.message.endswith(("'", '"'))
