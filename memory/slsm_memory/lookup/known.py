"""How an error stands to one of the user's patterns.

A regex or shared words only bring the two together. `relate` then compares the error with the pattern's symptoms.
A regex that a person wrote has the last word on what it matches. One that slsm wrote needs grounds.
"""

import os
from collections.abc import Sequence
from functools import cached_property

from slsm_memory.lookup.authorship import is_drafted
from slsm_memory.lookup.hits import Hit, by_regex, hit_in
from slsm_memory.lookup.kinds import is_part_of, kind_of
from slsm_memory.patterns import Pattern
from slsm_memory.playbook.regexes import literal_text
from slsm_memory.starters.situation import fixes_by_wording, takes_values
from slsm_reflect.compiling import lazy
from slsm_reflect.diagnosis.diagnose import Diagnosis
from slsm_reflect.diagnosis.faults import Kind
from slsm_reflect.diagnosis.signals import LOCALHOST, hosts_in
from slsm_reflect.hints import TYPE_CHECKING
from slsm_reflect.identity.differences import compare, shares_sentence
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
from slsm_reflect.identity.tokens import code_names, persons_in
from slsm_reflect.rules import Rules

if TYPE_CHECKING:
    from slsm_memory.lookup.index import Index

_SYMPTOMS_OF_A_VARIED_PROBLEM = 3  # slsm once kept three wordings, and no more of what it had seen
_HOSTS_OF_REPLICAS = 3  # two are as likely to be two servers
_NUMBERED = lazy(r"(?=[\w.-]{2,}\w) [\w.-]*\d(?:[\w.-]*\w)?")
_VERSION = lazy(r"(?<![\d.]) \d(?:\.?\d)++ | (?<=[a-z]\.) \d(?:\.?\d)++")
_PORT = lazy(r"(?: (?<=:) | (?<=port[\ =]) | \b(?=\d++/(?:tcp|udp)) ) \d{2,5} \b")
_SITE = lazy(r"(?:^|//) (?:[\w-]++\.)*? ([\w-]++\.[a-z]{2,}+) (?:$|[:/])")
_SPELLED_NAME = lazy(r"""["'`] ([\w./@-]++) ["'`]""")
_ROLE = lazy(r"""(?i) (?<![a-z])role ["']? [\ =:]{1,3} ["'`\[]? ([\w.-]*\w)""")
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

    def judge_as(self, seen: Diagnosis, hit: Hit | None) -> Verdict:
        """`hit` is where its regex matched."""
        if hit is not None and not self.is_drafted:
            verdict = by_regex(hit)
            if self._is_broad and not self._nearest(seen, None).allows(Use.TELL):
                verdict = Verdict(Relation.BROAD, f"{verdict.why}, but is broad")
        else:
            verdict = self._with_grounds(self._nearest(seen, None), seen, hit)
            verdict = self._of_role(self._at_host(verdict, seen), seen)
        return at_place(verdict, self.pattern.place, seen)

    def judge_resemblance(self, seen: Diagnosis, kind: Kind | None, *, is_described: bool) -> Verdict:
        """For an error that its regex misses: what holds if the two resemble enough. `kind` is a starter for both."""
        if not self._symptoms and (other := self._by_spelled_subjects(seen)):
            return other
        verdict = self._with_grounds(self._nearest(seen, kind), seen, None)
        is_other_case = self._depends_on(verdict, kind or seen.kind)
        match verdict.relation:
            case Relation.REWORDED if is_described or not (verdict.found and (is_other_case or self.is_drafted)):
                verdict = verdict._replace(relation=Relation.ALIKE)
            case Relation.OTHER_SUBJECT | Relation.NEW_REASON if not (self.is_drafted or is_other_case):
                verdict = verdict._replace(relation=Relation.ALIKE)
        return at_place(self._of_role(self._at_host(verdict, seen), seen), self.pattern.place, seen)

    def has_sentence_of(self, seen: Diagnosis) -> bool:
        """Whether a symptom is the same sentence with a part exchanged, as one program's errors often are."""
        return any(shares_sentence(symptom.wording.template, seen.wording.template) for symptom in self._symptoms)

    @cached_property
    def is_drafted(self) -> bool:
        return is_drafted(self.pattern, self._symptoms)

    @cached_property
    def _commands(self) -> str:
        return " ".join(fix.command or "" for fix in self.pattern.fixes)

    @cached_property
    def _is_broad(self) -> bool:
        return bool(self._index and self._index.is_broad(self.pattern))

    def _by_spelled_subjects(self, seen: Diagnosis) -> Verdict | None:
        """With no symptom to go by, the ports and quoted names in its regex are what it was written for."""
        spelled, subjects = literal_text(self.pattern.pattern), [name.text for name in subjects_of(seen)]
        for finder, is_port in ((_PORT, True), (_SPELLED_NAME, False)):
            learned = tuple(finder.findall(spelled))
            found = tuple(name for name in subjects if name.isdigit() is is_port)
            if learned and found and not any(mentions(seen.text, name) for name in learned):
                return other_subject(_UNCOMPARED._replace(learned=learned, found=found))
        return None

    def _nearest(self, seen: Diagnosis, kind: Kind | None) -> Verdict:
        verdicts = []
        for symptom in self._symptoms:
            verdict = in_words(symptom, seen, in_any_number=True)
            shared = seen.kind if seen.kind and symptom.kind and seen.kind.id == symptom.kind.id else kind
            is_same_case = self._is_same_case(shared, symptom, seen)
            if shared and is_same_case is False:
                verdict = Verdict(Relation.OTHER_CASE, f"{shared.id} has another fix for this case")
            elif verdict.relation is Relation.SAME:
                return verdict
            verdicts.append(
                self._as_kind(verdict, shared._replace(is_several=False) if shared and is_same_case else shared)
            )
        return min(verdicts, key=lambda each: each.distance, default=self._as_kind(_UNCOMPARED, kind))

    def _is_same_case(self, kind: Kind | None, symptom: Diagnosis, seen: Diagnosis) -> bool | None:
        """A starter of several problems may tell them apart by their fixes. None if it has nothing to say."""
        starter = self._index.get(kind.id) if self._index and kind and kind.is_several and not kind.is_general else None
        if not (starter and starter.variants):
            return None
        return fixes_by_wording(starter, symptom.message) == fixes_by_wording(starter, seen.text)

    def _as_kind(self, verdict: Verdict, kind: Kind | None) -> Verdict:
        """A starter shows a subject to be data, unless this pattern's own fix depends on it."""
        if kind is None or (of_kind := of_one_kind(verdict, kind)) is verdict:
            return verdict
        return other_subject(verdict) if self._depends_on(verdict, kind) else of_kind

    def _depends_on(self, verdict: Verdict, kind: Kind | None) -> bool:
        """Whether its fix may hold only for a subject that the error lacks."""
        ports, own_ports = set(filter(str.isdigit, verdict.found)), _PORT.findall(self._commands)
        if ports and own_ports and ports.isdisjoint(own_ports) and self.is_drafted:
            return True  # many errors leave out the port that their fix is for
        spelled = self.pattern.pattern.replace("\\", "")
        learned = [name for name in verdict.learned if self.is_drafted or mentions(spelled, name)]
        learned = [name for name in learned if not (kind and is_part_of(kind, name))]
        if not learned or takes_values(self.pattern):
            return False
        is_elsewhere = bool(self._commands.strip()) and (bool(ports) or _is_other_site(learned, verdict.found))
        return is_by_name(verdict, kind) or is_elsewhere or any(self._is_in_advice(name) for name in learned)

    def _with_grounds(self, verdict: Verdict, seen: Diagnosis, hit: Hit | None) -> Verdict:
        if verdict.relation is Relation.OTHER_CASE:
            return verdict
        if verdict.relation is Relation.SAME and hit is None and (names := self._names_replaced_in(seen)):
            return other_subject(verdict._replace(learned=names))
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

    def _names_replaced_in(self, seen: Diagnosis) -> tuple[str, ...]:
        """A name such as `s3` is masked as an id. It is none if it never varied, and a word now has its place."""
        if not any(compare(each.wording.template, seen.wording.template).has_word_for_value for each in self._symptoms):
            return ()
        names = (word for word in literal_text(self.pattern.pattern).split() if any(map(str.isdigit, word)))
        return tuple(name for name in names if not mentions(seen.text, name))

    def _has_varied(self, verdict: Verdict, seen: Diagnosis) -> bool:
        """Whether the logs showed that what differs is data."""
        if self.pattern.drafted:
            from slsm_reflect.propose.values import fits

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
        """A number, an id or a person is data, but not to a fix that holds it: `createdb shop_v2`."""
        if seen.message in (symptom.message for symptom in self._symptoms):
            return verdict
        commands = self._commands
        values = [value for symptom in self._symptoms for value in _NUMBERED.findall(symptom.message)]
        persons = [name.key for symptom in self._symptoms for name in persons_in(symptom.wording.template)]
        advised = [*(each for each in values if mentions(commands, each)), *filter(self._is_in_advice, persons)]
        learned = tuple(each for each in advised if not mentions(seen.text, each))
        versions = {each for symptom in self._symptoms for each in _VERSION.findall(symptom.message)}
        learned += tuple(sorted(versions & {*_VERSION.findall(commands)} - {*_VERSION.findall(seen.text)}))
        return other_subject(verdict._replace(learned=learned)) if learned else verdict

    def _at_host(self, verdict: Verdict, seen: Diagnosis) -> Verdict:
        """A replica's address is data to grouping. But one port may be two servers', until the host is seen to vary."""
        if not (verdict.allows(Use.MATCH) and (found := hosts_in(seen.message))) or takes_values(self.pattern):
            return verdict
        machines = [hosts for symptom in self._symptoms if (hosts := hosts_in(symptom.message))]
        learned = [host for hosts in machines for host in hosts]
        if len({hosts[0] for hosts in machines}) >= _HOSTS_OF_REPLICAS or not set(found).isdisjoint(learned):
            return verdict
        if not (self.pattern.drafted and self.is_drafted):  # with no mark, a person may have left the host open
            learned = [host for host in learned if mentions(self.pattern.pattern.replace("\\", ""), host)]
        is_named = any(host[-1].isalpha() for host in found)  # a masked address stands for no name
        masked = (host for host in learned if _is_stand_in(host) and (host[0].isalpha() or not is_named))
        if not learned or (LOCALHOST not in found and any(masked)):
            return verdict
        return other_subject(Verdict(verdict.relation, verdict.why, tuple(learned), tuple(found)))

    def _of_role(self, verdict: Verdict, seen: Diagnosis) -> Verdict:
        """A team's playbook masks a role as it does a person. But a role is one only if it has the user's own name."""
        found = _ROLE.findall(seen.message) if verdict.allows(Use.MATCH) and "role" in seen.message.lower() else ()
        if not found or not self.is_drafted or takes_values(self.pattern):
            return verdict
        learned = [role for symptom in self._symptoms for role in _ROLE.findall(symptom.message)]
        if found[0] in (*learned, os.environ.get("USER")) or not any(map(_is_stand_in, learned)):
            return verdict
        return other_subject(Verdict(verdict.relation, verdict.why, found=(found[0],)))

    def _is_in_advice(self, name: str) -> bool:
        advice = " ".join(
            (*self.pattern.root_causes, *(f"{fix.step} {fix.command or ''}" for fix in self.pattern.fixes))
        )
        return mentions(advice.replace("-", " ").replace("_", " "), name) or mentions(advice, name)


def _is_stand_in(name: str) -> bool:
    """Whether a team's playbook has it in place of a name that it masked."""
    from slsm_reflect.redaction.personal import Detail  # few look-ups come this far

    return name in set(Detail)


def _is_other_site(learned: Sequence[str], found: Sequence[str]) -> bool:
    """Whether the error names a host in a domain of which the pattern knows nothing."""
    ours, theirs = ({site[1] for site in map(_SITE.search, names) if site} for names in (learned, found))
    return bool(theirs) and ours.isdisjoint(theirs)
