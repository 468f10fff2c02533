"""What stood in the places of a template's placeholders, and which of it never varied."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from itertools import takewhile

from slsm_reflect.compiling import lazy, linear
from slsm_reflect.diagnosis.templates import escaped, pieces

_MAX_PLACEHOLDERS = 40
_MIN_EVENTS = 3  # with fewer, a value has had no chance to vary
_MAX_CONSTANT_CHARS = 80
_ANY = "(.*?)"
_SUBJECTS = ("<*>", "<str>", "<path>", "<file>", "<url>", "<host>", "<value>")
_SHORT_NAME = lazy(r"[A-Za-z]{1,12}-?\d{1,3}[a-z]?")  # such as x509 and utf-8
_LASTING_SEGMENT = lazy(r"[^\d?<]*+ (?:(?<=[a-z])\d{1,2}+[^\d?<]*+)?")
_LINE_NUMBER = lazy(r"(?:[:(]|\ on\ line\ |[\"']?,\ line\ )$")
_NAMES_SOMETHING = lazy(r"[^\W\d]{2}(?!\w*:)")


def values_in(template: str, causes: Mapping[str, int]) -> list[Counter[str]]:
    """For each placeholder, how many events had each value. `causes` says how many had each cause."""
    parts = pieces(template)
    values: list[Counter[str]] = [Counter() for _, is_placeholder in parts if is_placeholder]
    if not values or len(values) > _MAX_PLACEHOLDERS:
        return values
    source = "".join(_capture(text) if is_placeholder else _literal(text) for text, is_placeholder in parts)
    source = source.replace(_ANY, "([^:]*?)", 1) if template.startswith("<path>") else source
    regex = linear(f"(?i)(?:.*?: )??{source}")  # a template may leave out what the program was doing
    for cause, events in causes.items():
        if match := regex.fullmatch(" ".join(cause.split())):
            for counter, value in zip(values, match.groups(), strict=True):
                counter[value.strip()] += events
    return values


def with_constants(template: str, causes: Mapping[str, int], place: str) -> tuple[str, list[Counter[str]]]:
    """Put back what was masked but never varied, if it says what the problem is about. Also gives the other values."""
    values = values_in(template, causes)
    parts, each, texts = pieces(template), iter(values), []
    for (text, is_placeholder), (following, _) in zip(parts, [*parts[1:], ("", False)], strict=False):
        if not is_placeholder:
            texts.append(escaped(text))
        elif (seen := next(each)).total() < sum(causes.values()):  # some sample is worded otherwise
            texts.append(text)
        else:
            is_incidental = (text == "<str>" and place) or (text != "<host>" and _LINE_NUMBER.match(following))
            texts.append(text if is_incidental and text != "<port>" else _constant(text, seen))
    filled = "".join(texts)
    return filled, values if filled == template else values_in(filled, causes)


def with_subjects(template: str, cause: str) -> str:
    """The template with the names, files and texts that this one cause has. Numbers and ids stay placeholders."""
    values = iter(values_in(template, {cause: 1}))
    texts = []
    for text, is_placeholder in pieces(template):
        value = next(iter(next(values)), "") if is_placeholder else text
        texts.append(escaped(value) if not is_placeholder or (value and text in _SUBJECTS) else text)
    return "".join(texts)


def _constant(placeholder: str, seen: Counter[str]) -> str:
    only = next(iter(seen)) if len(seen) == 1 else ""
    if placeholder == "<id>" and _SHORT_NAME.fullmatch(only):
        return only
    if seen.total() < _MIN_EVENTS:
        return placeholder
    if placeholder == "<port>":
        return only or placeholder
    if placeholder in ("<path>", "<url>"):
        return _shared_path(seen) or placeholder
    is_lasting = only and len(only) <= _MAX_CONSTANT_CHARS and not any(map(str.isdigit, only))
    is_subject = placeholder in ("<file>", "<str>") or (placeholder == "<host>" and only != "localhost")
    return escaped(only) if is_lasting and is_subject else placeholder


def _shared_path(paths: Collection[str]) -> str:
    """The folders that all have, up to one with a number, such as a release's; and their file, if they have one."""
    split = [path.split("/") for path in paths]
    columns = takewhile(lambda each: len(set(each)) == 1, zip(*split, strict=False))
    lasting = list(takewhile(_LASTING_SEGMENT.fullmatch, (column[0] for column in columns)))
    if split == [lasting]:
        return escaped("/".join(lasting))
    folder = "".join(f"{segment}/" for segment in lasting[: min(map(len, split)) - 1])
    names = {segments[-1] for segments in split}
    file = f"/{name}" if len(names) == 1 and _LASTING_SEGMENT.fullmatch(name := names.pop()) else ""
    file = file if min(map(len, split)) > folder.count("/") + 1 and "." in file else ""
    return f"{escaped(folder)}<path>{escaped(file)}" if _NAMES_SOMETHING.search(folder + file) else ""


def _capture(placeholder: str) -> str:
    return r"(\S+)" if placeholder in ("<num>", "<port>", "<ip>", "<host>", "<uuid>") else _ANY


def _literal(text: str) -> str:
    return re.escape(text).replace(r"\ ", " ?")  # a placeholder may stand for nothing
