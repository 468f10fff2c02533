"""Versions, and the ranges of them that pip, Poetry, npm, Bundler and Composer write."""

import re

from slsm_reflect.compiling import lazy

Version = tuple[int, ...]

_NUMBERS = lazy(r"\d{1,9} (?:\.\d{1,9}){0,2}", re.ASCII)
_BOUND = lazy(r"(?P<sign> [<>!=~^]{0,3} ) \s{0,3} v? (?P<version> \d{1,9} (?:\.\d{1,9}){0,2} ) [\w.*+-]*", re.ASCII)


def version_in(text: str) -> Version:
    """The first that the text holds, or ()."""
    found = _NUMBERS.search(text)
    return tuple(map(int, found[0].split("."))) if found else ()


def spelled(version: Version) -> str:
    return ".".join(map(str, version))


def allows(wanted: str, version: Version) -> bool:
    """Compared only as far as both go: 3.8 is within >=3.8.1, since some 3.8 is."""
    choices = (re.sub(r"(\S+) - (\S+)", r">=\1 <=\2", choice) for choice in re.split(r"\|+", wanted[:200]))
    return any(
        all(_holds(bound["sign"], version_in(bound["version"]), version) for bound in _BOUND.finditer(choice))
        for choice in choices
    )


def _holds(sign: str, bound: Version, version: Version) -> bool:
    length = min(len(bound), len(version))
    ours, theirs = version[:length], bound[:length]
    is_finer = any(bound[length:])
    kept = {"^": 1 if bound[0] else 2, "~": 2, "~=": len(bound) - 1, "~>": max(len(bound) - 1, 1)}.get(sign, 0)
    match sign:
        case "<":
            return ours < theirs or (ours == theirs and is_finer)
        case ">" | ">=":
            return ours >= theirs
        case "<=":
            return ours <= theirs
        case "!=":
            return ours != theirs or len(bound) > length
        case "^" | "~" | "~=" | "~>":
            return ours >= theirs and ours[:kept] == theirs[:kept]
    return ours == theirs
