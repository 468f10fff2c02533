"""What stood in the places of a template's placeholders, and which of it never varied."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from itertools import takewhile

from slsm_reflect.compiling import Hasty, lazy, linear
from slsm_reflect.diagnosis.signals import signals_in
from slsm_reflect.diagnosis.templates import escaped, pieces
from slsm_reflect.identity.evidence import Seen
from slsm_reflect.words import PERSONS, PREPOSITIONS, is_common

_WORD = lazy(r"[^\W\d]{2,}+ (?:'t)?")
_TOP_FOLDER = lazy(r"(?<![\w/.-]) \w++/ (?=<path>)")  # such as src/
_CUED = lazy(r"(\w++) \W{1,3} <")
_GRAMMAR = PREPOSITIONS | {"be", "could", "did", "does", "is", "no", "not", "the", "was"}
_MAX_VAGUE_WORDS = 2
_MAX_PLACEHOLDERS = 40
_MAX_VARYING = 8
_MIN_EVENTS = 3  # with fewer, a value has had no chance to vary
_MAX_CONSTANT_CHARS = 80
_ANY = "(.*?)"
_SUBJECTS = ("<*>", "<str>", "<path>", "<file>", "<url>", "<host>", "<value>")
_SHORT_NAME = lazy(r"[A-Za-z]{1,12}-?\d{1,3}[a-z]?")  # such as x509 and utf-8
_LASTING_SEGMENT = lazy(r"[^\d?<]*+ (?:(?<=[a-z])\d{1,2}+[^\d?<]*+)?")
_LINE_NUMBER = lazy(r"(?:[:(]|\ on\ line\ |[\"']?,\ line\ )$")
_NAMES_SOMETHING = lazy(r"[^\W\d]{2}(?!\w*:)")


def lacks_subject(template: str) -> bool:
    """Whether all that says what it is about is in its placeholders, as in "Cannot open <path>"."""
    parts = pieces(_TOP_FOLDER.sub("", template))
    text = " ".join(text for text, is_placeholder in parts if not is_placeholder)
    if not any(is_placeholder for _, is_placeholder in parts) or any(map(str.isdigit, text)):
        return False
    if any(cue.lower() in PERSONS for cue in _CUED.findall(template)):  # "user <*>" is about users
        return False
    classes = {signal.removeprefix("class:") for signal in signals_in(text)}
    words = [word for word in _WORD.findall(text) if word not in classes and word.lower() not in _GRAMMAR]
    return len(words) <= _MAX_VAGUE_WORDS and all(map(is_common, words))


def values_in(template: str, causes: Mapping[str, int]) -> list[Counter[str]]:
    """For each placeholder, how many events had each value. `causes` says how many had each cause."""
    parts = pieces(template)
    values: list[Counter[str]] = [Counter() for _, is_placeholder in parts if is_placeholder]
    if not values or len(values) > _MAX_PLACEHOLDERS:
        return values
    for cause, events in causes.items():
        for counter, value in zip(values, _values_of(template, cause) or (), strict=False):
            counter[value.strip()] += events
    return values


def fits(template: str, cause: str) -> bool:
    return _values_of(template, cause) is not None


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


def varying(template: str, causes: Mapping[str, int], *, has_place: bool) -> tuple[str, ...]:
    """The template with each subject that was seen, and a placeholder only where the values are data.

    Empty if no placeholder that may stand for a subject turns out to be data.
    """
    values = values_in(template, causes)
    slots = [text for text, is_placeholder in pieces(template) if is_placeholder]
    is_data = [Seen(seen.values(), is_usually_data=has_place).are_data for seen in values]
    if not any(data and slot in (*_SUBJECTS, "<port>") for slot, data in zip(slots, is_data, strict=True)):
        return ()
    fitting = (cause for cause in causes if fits(template, cause))
    return tuple(dict.fromkeys(with_subjects(template, cause, is_data) for cause in fitting))[:_MAX_VARYING]


def with_subjects(template: str, cause: str, is_data: Iterable[bool] = ()) -> str:
    """The template with the names, files and texts that this one cause has. Numbers and ids stay placeholders."""
    values, stays, texts = iter(values_in(template, {cause: 1})), iter(is_data), []
    for text, is_placeholder in pieces(template):
        value = next(iter(next(values)), "") if is_placeholder else text
        is_subject = is_placeholder and not next(stays, False) and value and text in _SUBJECTS
        texts.append(escaped(value) if not is_placeholder or is_subject else text)
    return "".join(texts)


@lru_cache(maxsize=512)  # a proposal's title, template and regex each ask
def _values_of(template: str, cause: str) -> tuple[str, ...] | None:
    match = _regex_of(template).fullmatch(" ".join(cause.split()))
    return match and match.groups()


@lru_cache(maxsize=64)
def _regex_of(template: str) -> Hasty:
    source = "".join(_capture(text) if is_placeholder else _literal(text) for text, is_placeholder in pieces(template))
    source = source.replace(_ANY, "([^:]*?)", 1) if template.startswith("<path>") else source
    source = f"(?i)(?:.*?: )??{source}"  # a template may leave out what the program was doing
    return Hasty(source, lambda: linear(source))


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
