import copy
import typing

import pytest

from slsm_reflect import tuples


def spot_of(base):
    class Spot(base):
        """Where."""

        path: str
        line: int = 1
        count: int = 0

        @property
        def label(self):
            return f"{self.path}:{self.line}"

    return Spot


def seen_of(spot_type):
    spot = spot_type("a.py", count=3)
    match spot:
        case spot_type(path, line):
            matched = path, line
    return [
        *(spot, spot.count, spot.label, repr(spot), hash(spot), matched, spot._asdict(), spot._replace(line=7)),
        *(copy.deepcopy(spot), spot_type._make(["b.py", 2, 0]), spot._fields, spot._field_defaults, spot.__doc__),
    ]


def test_it_behaves_as_the_standard_one():
    assert seen_of(spot_of(tuples.NamedTuple)) == seen_of(spot_of(typing.NamedTuple))


@pytest.mark.parametrize(
    ("misuse", "error"),
    [
        (lambda spot: spot(), TypeError),
        (lambda spot: spot("a", 1, 2, 3), TypeError),
        (lambda spot: spot("a", colour=1), TypeError),
        (lambda spot: spot._make(["a"]), TypeError),
        (lambda spot: spot("a")._replace(colour=1), ValueError),
        (lambda spot: setattr(spot("a"), "line", 2), AttributeError),
        (lambda spot: setattr(spot("a"), "colour", 2), AttributeError),
    ],
)
def test_misuse_is_refused(misuse, error):
    with pytest.raises(error):
        misuse(spot_of(tuples.NamedTuple))


def test_a_default_cannot_slide_to_a_later_field():
    with pytest.raises(TypeError, match="no default"):

        class Spot(tuples.NamedTuple):
            line: int = 1
            path: str
