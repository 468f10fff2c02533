"""How an error stands to one of the user's patterns.

A regex or shared words only bring the two together. `relate` then compares the error with the pattern's symptoms.
A regex that a person wrote has the last word on what it matches. One that slsm wrote needs grounds.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from slsm_memory.lookup.authorship import is_drafted
from slsm_memory.lookup.hits import Hit, by_regex, hit_in
from slsm_memory.lookup.kinds import kind_of
from slsm_memory.patterns import Pattern
from slsm_memory.starters.situation import fixes_by_wording, takes_values
from slsm_reflect.compiling import lazy
from slsm_reflect.diagnosis.diagnose import Diagnosis
from slsm_reflect.diagnosis.faults import Kind
from slsm_reflect.identity.relate import (
    SAME,
    at_place,
    in_words,
    is_by_name,
    mentions,
    of_one_kind,
    other_subject,
    subjects_of,
)
from slsm_reflect.identity.relations import Relation, Use, Verdict
from slsm_reflect.identity.tokens import code_names
from slsm_reflect.propose.values import fits
from slsm_reflect.rules import Rules

if TYPE_CHECKING:
    from slsm_memory.lookup.index import Index

_SYMPTOMS_OF_A_VARIED_PROBLEM = 3  # slsm once kept three wordings, and no more of what it had seen
_NUMBERED = lazy(r"[\w.-]*\d[\w.-]*+ (?<=\w{3})")
_UNCOMPARED = Verdict(Relation.REWORDED, "it has no symptom to compare")


class Known:
    """A pattern with the diagnoses of its symptoms."""

    def __init__(
        self,
        pattern: Pattern,
        rules: Rules,
        messages: Sequence[str] | None = None,
        index: "Index | None" = None,
    ) -> None:
        """`messages` are the causal lines of its symptoms, where those hold more."""
        self.pattern, self._index = pattern, index
        self._symptoms = [Diagnosis(each, rules=rules, kinds=kind_of) for each in messages or pattern.symptoms]

    def judge(self, seen: Diagnosis) -> Verdict:
        return self.judge_as(seen, hit_in(self.pattern, seen))

    def judge_as(
        self,
        seen: Diagnosis,
        hit: Hit | None,
        kind: Kind | None = None,
        *,
        is_alike: bool = False,
        is_described: bool = False,
    ) -> Verdict:
        """With what brought them together: its regex, a starter that knows both, or a great likeness."""
        if hit is not None and not self.is_drafted:
            verdict = by_regex(hit)
            if self._is_broad and not self._nearest(seen, kind).allows(Use.TELL):
                verdict = Verdict(Relation.BROAD, f"{verdict.why}, but is broad")
        else:
            verdict = self._with_grounds(self._nearest(seen, kind), seen, hit)
            if (
                is_alike
                and verdict.relation is Relation.REWORDED
                and (is_described or not self._depends_on(verdict, seen.kind))
            ):
                verdict = Verdict(Relation.ALIKE, "one of its symptoms is worded alike")
        return at_place(verdict, self.pattern.place, seen)

    @cached_property
    def is_drafted(self) -> bool:
        return is_drafted(self.pattern, self._symptoms)

    @cached_property
    def _is_broad(self) -> bool:
        return bool(self._index and self._index.is_broad(self.pattern))

    def _nearest(self, seen: Diagnosis, kind: Kind | None) -> Verdict:
        verdicts = []
        for symptom in self._symptoms:
            if (verdict := in_words(symptom, seen)).relation is Relation.SAME:
                return verdict
            is_shared = seen.kind and symptom.kind and seen.kind.id == symptom.kind.id
            verdicts.append(self._as_kind(verdict, self._case(seen.kind if is_shared else kind, symptom, seen)))
        return min(verdicts, key=lambda each: each.distance, default=self._as_kind(_UNCOMPARED, kind))

    def _case(self, kind: Kind | None, symptom: Diagnosis, seen: Diagnosis) -> Kind | None:
        """A starter of several problems tells them apart by their fixes."""
        starter = self._index.get(kind.id) if self._index and kind and kind.is_several and not kind.is_general else None
        if not (kind and starter and starter.variants):
            return kind
        return kind._replace(is_several=len({fixes_by_wording(starter, each.message) for each in (symptom, seen)}) > 1)

    def _as_kind(self, verdict: Verdict, kind: Kind | None) -> Verdict:
        """A starter shows a subject to be data, unless this pattern's own fix depends on it."""
        if kind is None or (of_kind := of_one_kind(verdict, kind)) is verdict:
            return verdict
        return other_subject(verdict) if self._depends_on(verdict, kind) else of_kind

    def _depends_on(self, verdict: Verdict, kind: Kind | None) -> bool:
        """Whether its fix may hold only for a subject that the error lacks."""
        spelled = self.pattern.pattern.replace("\\", "")
        learned = [name for name in verdict.learned if self.is_drafted or mentions(spelled, name)]
        if not learned or takes_values(self.pattern):
            return False
        return is_by_name(verdict, kind) or any(self._is_in_advice(name) for name in learned)

    def _with_grounds(self, verdict: Verdict, seen: Diagnosis, hit: Hit | None) -> Verdict:
        if verdict.relation is Relation.SAME:
            return self._unless_a_value_is_in_the_fix(by_regex(hit) if hit else SAME, seen)
        if hit is None:
            return verdict
        if hit is not Hit.MESSAGE:
            is_below = verdict.relation in (Relation.REWORDED, Relation.OTHER)
            why = "its regex matches what was logged with this error, but not the reason"
            return Verdict(Relation.NEW_REASON, why) if is_below else verdict
        if not any(map(self._is_in_advice, verdict.learned)) and self._has_varied(verdict, seen):
            return by_regex(hit)
        if verdict.relation is Relation.OTHER_SUBJECT and takes_values(self.pattern):
            return by_regex(hit)
        return verdict

    def _has_varied(self, verdict: Verdict, seen: Diagnosis) -> bool:
        """Whether the logs showed that what differs is data."""
        if self.pattern.drafted:
            is_longer = verdict.relation is Relation.NEW_REASON and len(seen.wording.signals) > min(
                len(symptom.wording.signals) for symptom in self._symptoms
            )
            return not is_longer and any(fits(template, seen.message) for template in self.pattern.varies)
        if verdict.relation in (Relation.REWORDED, Relation.OTHER):  # its regex knows more wordings than it kept
            return True
        if verdict.relation is Relation.NEW_REASON or len(self._symptoms) < _SYMPTOMS_OF_A_VARIED_PROBLEM:
            return verdict.relation is Relation.SAME_KIND
        in_all = (all(mentions(each.message, name) for each in self._symptoms) for name in verdict.learned)
        is_of_code = not self.pattern.place and any(
            name.lower() in code_names(seen.wording.template) for name in verdict.found
        )
        advised = (self._is_in_advice(name.text) for each in self._symptoms for name in subjects_of(each))
        return not (any(in_all) or is_of_code or any(advised))

    def _unless_a_value_is_in_the_fix(self, verdict: Verdict, seen: Diagnosis) -> Verdict:
        """A number or an id is data, but not to a command that holds it: `createdb shop_v2`."""
        commands = " ".join(fix.command or "" for fix in self.pattern.fixes)
        lacking = [
            [each for each in _NUMBERED.findall(symptom.message) if mentions(commands, each) and each not in seen.text]
            for symptom in (self._symptoms if _NUMBERED.search(commands) else ())
        ]
        learned = tuple(value for values in lacking for value in values)
        return other_subject(verdict._replace(learned=learned)) if learned else verdict

    def _is_in_advice(self, name: str) -> bool:
        advice = " ".join(
            (*self.pattern.root_causes, *(f"{fix.step} {fix.command or ''}" for fix in self.pattern.fixes))
        )
        return mentions(advice.replace("-", " ").replace("_", " "), name) or mentions(advice, name)
