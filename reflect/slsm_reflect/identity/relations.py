"""How two errors can stand to each other, and what slsm may do about each relation."""

from enum import Enum, Flag, auto

from slsm_reflect.tuples import NamedTuple


class Relation(Enum):
    """From the nearest to the furthest."""

    SAME = auto()  # they differ only in data
    SAME_KIND = auto()  # one starter knows both as one problem with one fix
    BROAD = auto()  # a person's regex takes it in, but takes in much else too
    ALIKE = auto()  # in other words, most of them shared, and nothing tells them apart
    OTHER_PROJECT = auto()  # the same error, but its fix uses another project's scripts or files
    NO_TRACE = auto()  # a common message, with nothing to show where it was raised
    OTHER_SUBJECT = auto()  # the same sentence about another database, file or port
    OTHER_CASE = auto()  # one starter knows both, and has a different fix for each
    OTHER_PLACE = auto()  # the same fault in another function
    NEW_REASON = auto()  # the same start, and then another reason
    REWORDED = auto()  # in other words
    OTHER = auto()  # something tells them apart, such as an errno


class Use(Flag):
    NONE = 0
    GROUP = auto()  # their events are one problem
    GROUP_IF_DATA = auto()  # they are once the logs show the subject to be data
    KNOWN = auto()  # a pattern for one covers the other, which is then not proposed
    TELL = auto()  # its fix is given unasked
    MATCH = auto()  # its fix is a confident answer to one who asks
    POSSIBLE = auto()  # it is listed, with the difference named
    AMEND = auto()  # review offers to widen the pattern


# Grouping may be generous. Being sure may not.
POLICY = {
    Relation.SAME:          Use.GROUP | Use.KNOWN | Use.TELL | Use.MATCH | Use.AMEND,
    Relation.SAME_KIND:     Use.TELL | Use.MATCH | Use.AMEND,
    Relation.BROAD:         Use.KNOWN | Use.MATCH,
    Relation.ALIKE:         Use.MATCH | Use.AMEND,
    Relation.OTHER_PROJECT: Use.POSSIBLE,
    Relation.NO_TRACE:      Use.POSSIBLE,
    Relation.OTHER_SUBJECT: Use.GROUP_IF_DATA | Use.POSSIBLE | Use.AMEND,
    Relation.OTHER_CASE:    Use.POSSIBLE,
    Relation.OTHER_PLACE:   Use.POSSIBLE,
    Relation.NEW_REASON:    Use.POSSIBLE | Use.AMEND,
    Relation.REWORDED:      Use.POSSIBLE,
    Relation.OTHER:         Use.NONE,
}  # fmt: skip


class Verdict(NamedTuple):
    relation: Relation
    why: str  # a clause, which may quote either error
    learned: tuple[str, ...] = ()  # the known error's subjects, and words in their place, that the other lacks
    found: tuple[str, ...] = ()  # the names that the other has instead

    def allows(self, use: Use) -> bool:
        return bool(POLICY[self.relation] & use)

    @property
    def distance(self) -> int:
        return int(self.relation.value)
