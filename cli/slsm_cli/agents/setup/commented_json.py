"""JSON with comments and trailing commas, as editors' settings are. A change is spliced in, so the comments stay."""

import json
import re
from typing import Any

from slsm_reflect.tuples import NamedTuple

_STRING = r'"(?:[^"\\]|\\.)*+"'
_COMMENT = re.compile(rf"(?s)({_STRING})|//[^\n]*|/\*.*?\*/")
_TRAILING_COMMA = re.compile(rf"({_STRING})|,(?=\s*[}}\]])")
_BETWEEN = re.compile(r"[\s,:]*")
_DECODER = json.JSONDecoder()


class _Member(NamedTuple):
    key: str | None  # none in an array
    value: Any
    start: int
    value_start: int
    end: int


def loads(text: str) -> Any:
    return json.loads(_bare(text).rstrip() or "{}")


def edited(text: str, wanted: Any) -> str:
    indent = re.search(r'(?m)^[ \t]+(?=")', text)
    text = text if _bare(text).strip() else f"{text.rstrip()}\n{{}}".lstrip()
    while (current := loads(text)) != wanted:
        bare = _bare(text)
        text = _one_change(text, bare, _skip(bare, 0), current, wanted, indent[0] if indent else "  ")
    return text


def _bare(text: str) -> str:
    """Plain JSON, with every position as it was."""
    return _blanked(_TRAILING_COMMA, _blanked(_COMMENT, text))


def _blanked(regex: re.Pattern[str], text: str) -> str:
    return regex.sub(lambda found: found[1] or re.sub(r"[^\n]", " ", found[0]), text)


def _skip(bare: str, position: int) -> int:
    found = _BETWEEN.match(bare, position)
    return found.end() if found else position


def _members(bare: str, opening: int) -> tuple[list[_Member], int]:
    """With the position of the closing bracket."""
    members, position = [], _skip(bare, opening + 1)
    while bare[position] not in "}]":
        key, value_start = None, position
        if bare[opening] == "{":
            key, end = _DECODER.raw_decode(bare, position)
            value_start = _skip(bare, end)
        value, end = _DECODER.raw_decode(bare, value_start)
        members.append(_Member(key, value, position, value_start, end))
        position = _skip(bare, end)
    return members, position


def _one_change(text: str, bare: str, start: int, current: Any, wanted: Any, indent: str) -> str:
    if type(current) is not type(wanted) or not isinstance(current, dict | list):
        return (
            text[:start] + _written(wanted, _margin(text, start), indent) + text[_DECODER.raw_decode(bare, start)[1] :]
        )
    members, closing = _members(bare, start)
    keys = [member.key if isinstance(current, dict) else index for index, member in enumerate(members)]
    shrinks = isinstance(current, list) and len(wanted) < len(current)
    for index, (key, member) in enumerate(zip(keys, members, strict=True)):
        if key in keys[index + 1 :]:  # the last of a repeated key counts
            continue
        if wanted[index : index + 1] != [member.value] if shrinks else isinstance(key, str) and key not in wanted:
            return _without(text, members, index)
        if member.value != wanted[key]:
            return _one_change(text, bare, member.value_start, member.value, wanted[key], indent)
    new = next(key for key in wanted if key not in current) if isinstance(current, dict) else len(current)
    outer = _margin(text, start)
    label = f"{json.dumps(new, ensure_ascii=False)}: " if isinstance(current, dict) else ""
    added = f"\n{outer}{indent}{label}{_written(wanted[new], outer + indent, indent)}"
    after = members[-1].end if members else start + 1
    gap = text[after:closing].rstrip()  # a comment on the last line, or a trailing comma
    comma = "," if members and "," not in _blanked(_COMMENT, gap) else ""
    return f"{text[:after]}{comma}{gap}{added}\n{outer}{text[closing:]}"


def _without(text: str, members: list[_Member], index: int) -> str:
    """A comma goes with it: the one after it, or else the one before."""
    member, commas = members[index], _blanked(_COMMENT, text)
    start, end = len(text[: member.start].rstrip(" \t").removesuffix("\n")), member.end
    if "\n" not in text[start : member.start] or commas[end:].lstrip(", \t")[:1] != "\n":
        start = member.start  # its line is not its own, and the line before may end in a comment
    if commas[end:].lstrip()[:1] == ",":
        comma = commas.index(",", end)
        return text[:start] + text[end:comma] + text[comma + 1 :]
    if index:
        comma = commas.index(",", members[index - 1].end)
        return text[:comma] + text[comma + 1 : start] + text[end:]
    rest = text[end:]
    return text[:start] + (rest.lstrip() if text[start - 1] in "{[" and rest.lstrip()[0] in "}]" else rest)


def _margin(text: str, position: int) -> str:
    line = text[text.rfind("\n", 0, position) + 1 : position]
    return line[: len(line) - len(line.lstrip())]


def _written(value: Any, margin: str, indent: str) -> str:
    return json.dumps(value, indent=indent, ensure_ascii=False).replace("\n", f"\n{margin}")
