"""A short regex that matches a cluster's errors, and not those of the clusters around it."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from string import digits

from slsm_reflect.compiling import lazy
from slsm_reflect.problems.signals import signals_in
from slsm_reflect.problems.templates import GAP, pieces

Search = Callable[[str, str], tuple[int, int] | None]  # the span of a regex's first match in a text

_READABLE_CHARS = 110
_MAX_ALTERNATIVES = 8
_MAX_EXCLUSIONS = 3
_ANY, _WORD, _SPACES = ".*", r"\S+", r"\s+"
_NEVER_SPACED = ("<ip>", "<host>", "<uuid>", "<email>", "<url>", "<mac>", "<id>", "<num>")

_SPECIAL = lazy(r"[\\^$.|?*+()\[\]{}]")
_UNPRINTABLE = lazy(r"[\x00-\x1f\x7f-\x9f]")
_LETTERS = lazy(r"[^\W\d_]{2,}")
_LAST_WORD = lazy(r"\S{1,30}\s*$")
_FIRST_WORD = lazy(r"\W{0,4}\w{1,30}")


def regex_for(template: str, causes: Mapping[str, str], rivals: Sequence[str], search: Search) -> str:
    """`causes` gives the template of each sample's own shape, for those that do not fit the cluster's."""
    alternatives: list[str] = []
    missed = list(causes)
    while missed and len(alternatives) < _MAX_ALTERNATIVES:
        for basis in (*(() if alternatives else (template,)), causes[missed[0]]):
            if regex := _best(basis, missed, rivals, search):
                break
        else:
            regex = _escaped(missed[0][:_READABLE_CHARS].rstrip(digits) or missed[0])  # half a number never matches
        alternatives.append(regex)
        missed = [cause for cause in missed if not search(regex, cause)]
    return "|".join(alternatives) or next(_candidates(template), _escaped(template))


def _best(template: str, causes: list[str], rivals: Sequence[str], search: Search) -> str | None:
    """The first candidate that misses the fewest causes, and then matches the fewest rivals."""
    ranked: list[tuple[int, int, int, str, list[str], list[str]]] = []
    for regex in dict.fromkeys(_candidates(template)):
        matched = [cause for cause in causes if search(regex, cause)]
        confused = [rival for rival in rivals if search(regex, rival)]
        if len(matched) == len(causes) and not confused:
            return _with_plain_spaces(regex, causes, search)
        if matched:
            ranked.append((-len(matched), len(confused), len(ranked), regex, matched, confused))
    return _excluding(*min(ranked)[3:], search) if ranked else None


def _with_plain_spaces(regex: str, causes: list[str], search: Search) -> str:
    """A run of spaces is forgiven only where a cause has one."""
    kept, *rest = regex.split(_SPACES)
    while rest:
        is_single = all(search(f"{kept} {_SPACES.join(rest)}", cause) for cause in causes)
        kept += (" " if is_single else _SPACES) + rest.pop(0)
    return kept


def _candidates(template: str) -> Iterator[str]:
    """From short and general to long and exact, and then those that forgive odd spacing."""
    parts = _trimmed(pieces(template.replace(GAP, "<gap>")))
    words = _LETTERS.findall(" ".join(text for text, is_placeholder in parts if not is_placeholder))
    if not words:
        return
    if len(words) == 1 and not signals_in(template):  # a lone word is in too many other errors
        yield f"^{_written(pieces(template.replace(GAP, '<gap>')), _usual)}$"
    for basis in (_shortened(parts), parts):
        yield _written(basis, _usual)
        yield _written(basis, lambda placeholder: _ANY if placeholder == "<gap>" else _WORD)
    loose = _written(_shortened(parts), lambda _: _ANY)
    yield loose
    yield loose.replace(" ", _SPACES)


def _usual(placeholder: str) -> str:
    return r"\d+" if placeholder == "<port>" else _WORD if placeholder in _NEVER_SPACED else _ANY


def _trimmed(parts: list[tuple[str, bool]]) -> list[tuple[str, bool]]:
    """Without the values at either end, which a search does not need."""
    worded = [index for index, part in enumerate(parts) if _is_worded(part)]
    if not worded:
        return []
    kept = parts[worded[0] : worded[-1] + 1]
    if worded[0] > 0 and not kept[0][0][1:2].isdigit():
        kept[0] = (kept[0][0].lstrip("\"'`’”)]:, "), False)
    kept[-1] = (kept[-1][0].rstrip(" :,.=/-" + ("\"'`‘“([" if worded[-1] < len(parts) - 1 else "")), False)
    return kept


def _shortened(parts: list[tuple[str, bool]]) -> list[tuple[str, bool]]:
    """The start of a long message, and whatever signals come after it."""
    kept, room = [], _READABLE_CHARS
    for index, (text, is_placeholder) in enumerate(parts):
        if not is_placeholder and len(text) > room and not _has_signal(text):
            kept.append((text[:room].rpartition(" ")[0], False))
            later = [part for part in parts[index + 1 :] if not part[1] and _has_signal(part[0])]
            return _trimmed([*_trimmed(kept), *(each for part in later for each in (("<gap>", True), part))]) or parts
        kept.append((text, is_placeholder))
        room = max(room - (3 if is_placeholder else len(text)), 0)
    return kept


def _has_signal(text: str) -> bool:
    return any(map(str.isdigit, text)) or bool(signals_in(text))  # a number that was not masked is a signal


def _written(parts: list[tuple[str, bool]], stand_in: Callable[[str], str]) -> str:
    """Values with only punctuation between them are matched as one."""
    written = ""
    for is_worded, run in groupby(parts, key=_is_worded):
        texts, are_placeholders = zip(*run, strict=True)
        if is_worded or sum(are_placeholders) < 2:
            pairs = zip(texts, are_placeholders, strict=True)
            written += "".join(stand_in(text) if is_slot else _escaped(text) for text, is_slot in pairs)
        else:
            is_spaced = any(" " in text or (text[0] == "<" and stand_in(text) == _ANY) for text in texts)
            written += _ANY if is_spaced else _WORD
    return written


def _is_worded(part: tuple[str, bool]) -> bool:
    text, is_placeholder = part
    return not is_placeholder and any(map(str.isalnum, text))


def _escaped(text: str) -> str:
    return _UNPRINTABLE.sub(lambda match: rf"\x{ord(match[0]):02x}", _SPECIAL.sub(r"\\\g<0>", text))


def _excluding(regex: str, causes: list[str], rivals: list[str], search: Search) -> str:
    """Where a rival holds the whole of this error and more, rule out the word that it adds."""
    for rival in rivals[:_MAX_EXCLUSIONS]:
        if span := search(regex, rival):
            stricter = _guarded(regex, _LAST_WORD.search(rival[: span[0]]), _FIRST_WORD.match(rival, span[1]))
            fit = (each for each in stricter if not search(each, rival) and all(search(each, c) for c in causes))
            regex = next(fit, regex)
    return regex


def _guarded(regex: str, before: re.Match[str] | None, after: re.Match[str] | None) -> Iterator[str]:
    if before and not any(map(str.isdigit, before[0])):
        yield f"(?<!{_escaped(before[0])}){regex}"
    if after and not any(map(str.isdigit, after[0])):
        yield f"{regex}(?!{_escaped(after[0])})"
    yield f"^{regex}"
    yield f"{regex}$"
