"""`NamedTuple`, as type checkers know it, but much quicker to define.

The standard library compiles a constructor for each class, and a look-up defines a hundred classes. Here, classes with
as many fields share one.
"""

from collections import _tuplegetter  # type: ignore[attr-defined]
from functools import cache
from types import CodeType, FunctionType

from slsm_reflect.hints import TYPE_CHECKING, Any

__all__ = ["NamedTuple"]


class _Definer(type):
    def __new__(mcs, name: str, bases: tuple[type, ...], body: dict[str, Any]) -> type:
        cls: Any = super().__new__(mcs, name, bases, {**body, "__slots__": ()})
        if fields := tuple(cls.__annotations__):
            cls._fields = cls.__match_args__ = fields  # type: ignore[misc]
            cls._field_defaults = defaults = {field: body[field] for field in fields if field in body}
            if tuple(defaults) != fields[len(fields) - len(defaults) :]:
                raise TypeError(f"{name} has a field with no default after one that has one")
            code = _constructor(len(fields)).replace(co_varnames=("_cls", *fields), co_qualname=name)
            cls.__new__ = FunctionType(code, {"new": tuple.__new__}, name, tuple(defaults.values()))
            for index, field in enumerate(fields):
                setattr(cls, field, _tuplegetter(index, None))
        return cls  # type: ignore[no-any-return]


@cache
def _constructor(size: int) -> CodeType:
    names = "".join(f"_{index}, " for index in range(size))
    return eval(f"lambda _cls, {names}: new(_cls, ({names}))").__code__  # type: ignore[no-any-return]


if TYPE_CHECKING:
    from typing import NamedTuple  # noqa: TID251
else:

    class NamedTuple(tuple, metaclass=_Definer):
        @classmethod
        def _make(cls, values):
            if len(made := tuple.__new__(cls, values)) != len(cls._fields):
                raise TypeError(f"{cls.__name__} has {len(cls._fields)} fields, not {len(made)}")
            return made

        def _replace(self, /, **changes):
            changed = tuple.__new__(type(self), map(changes.pop, self._fields, self))
            if changes:
                raise ValueError(f"{type(self).__name__} has no field {', '.join(changes)}")
            return changed

        def _asdict(self):
            return dict(zip(self._fields, self, strict=True))

        def __getnewargs__(self):
            return tuple(self)

        def __repr__(self):
            return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in self._asdict().items())})"
