"""The names of `typing` that a look-up's modules use. Importing the real one would add a fifteenth to a look-up.

Type checkers see the real names. At run time they say nothing, so a library that reads annotations needs those too.
"""

__all__ = [
    "TYPE_CHECKING", "Any", "AnyStr", "Generic", "Literal", "Protocol", "Self", "TextIO", "TypeVar", "cast", "overload",
]  # fmt: skip

TYPE_CHECKING = False

if TYPE_CHECKING:
    from typing import Any, AnyStr, Generic, Literal, Protocol, Self, TextIO, TypeVar, cast, overload
else:

    class Generic:
        def __class_getitem__(cls, _):
            return cls

    Any = AnyStr = Protocol = Self = TextIO = object
    Literal = Generic

    def TypeVar(_):  # noqa: N802
        return object

    def cast(_, value):
        return value

    def overload(function):
        return function
