"""What else a regex would catch: the other errors that were seen here, and the stock ones."""

from collections.abc import Iterable
from contextlib import nullcontext
from typing import Self

from slsm_memory.home import Home
from slsm_memory.lookup.breadth import Lines, Overlap, one_of_each
from slsm_memory.lookup.kinds import kind_of
from slsm_memory.lookup.known import Known
from slsm_memory.lookup.library import Library
from slsm_memory.patterns import Pattern
from slsm_memory.store import problems
from slsm_memory.store.database import Store, open_state
from slsm_reflect.diagnosis.diagnose import Diagnosis
from slsm_reflect.identity.relate import place_fits
from slsm_reflect.identity.relations import Use
from slsm_reflect.rules import NO_RULES

_SAMPLES_SEARCHED = 2000  # the newest; the search runs at every key press in the regex field
_EXAMPLES = 3
_EXAMPLE_CHARS = 100


class Bystanders:
    """All that a pattern should leave alone."""

    def __init__(self, seen: Iterable[Overlap], library: Library) -> None:
        self._seen = Lines(seen)
        self._stock = library.stock

    @classmethod
    def of(cls, home: Home) -> Self:
        """Makes no store where there is none, as in the CI job that validates a team's playbook."""
        with Library.open(home, None) as library, open_state(home) if home.state.exists() else nullcontext() as db:
            return cls.in_store(db, library) if db else cls((), library)

    @classmethod
    def in_store(cls, db: Store, library: Library) -> Self:
        return cls(problems.recent_errors(db, _SAMPLES_SEARCHED), library)

    @classmethod
    def of_proposal(cls, db: Store, library: Library, cluster_id: int) -> Self:
        return cls(problems.other_errors(db, cluster_id, _SAMPLES_SEARCHED), library)

    def caught_by(self, regex: str, place: str, own_ids: Iterable[str] = ()) -> list[Overlap]:
        """One example of each other problem. With a place, a pattern is sure of nothing that is not there."""
        own = set(own_ids)
        seen = (each for each in self._seen.matching(regex) if each.owner not in own and place_fits(place, each.place))
        return one_of_each(seen) + ([] if place else self._stock.caught_by(regex))

    def warning_for(self, pattern: Pattern) -> str | None:
        """For a pattern that is written already, whose own errors are those that its symptoms came from."""
        seen = self._seen.matching(pattern.pattern)
        own = {each.owner for each in seen if each.cause in pattern.symptoms and place_fits(pattern.place, each.place)}
        own = own if len(own) <= len(pattern.symptoms) else {min(own)}  # one wording in many places
        caught = self.caught_by(pattern.pattern, pattern.place, own)
        if not own and caught and caught[0].owner.startswith("p-"):
            del caught[0]  # it was written for some error
        examples = [each.cause for each in caught if each.cause not in pattern.symptoms]
        if (known := Known(pattern._replace(place=""), NO_RULES)).is_drafted:  # it is sure only with grounds
            examples = [each for each in examples if known.judge(Diagnosis(each, kinds=kind_of)).allows(Use.KNOWN)]
        if not examples:
            return None
        quoted = ", ".join(f"`{_shortened(cause)}`" for cause in list(dict.fromkeys(examples))[:_EXAMPLES])
        return (
            f"the regex of {pattern.id} is broad. It would also give its fix for {quoted}. "
            f"Narrow it with `slsm playbook edit {pattern.id} --pattern REGEX`, or with --place."
        )


def _shortened(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _EXAMPLE_CHARS else f"{line[:_EXAMPLE_CHARS]}…"
