"""A short regex that matches a cluster's errors, and not those of the clusters around it."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence

from slsm_reflect.compiling import lazy
from slsm_reflect.signals import signals_in
from slsm_reflect.templates import GAP, pieces

Search = Callable[[str, str], tuple[int, int] | None]  # the span of a regex's first match in a text

_READABLE_CHARS = 110
_MAX_ALTERNATIVES = 8
_MAX_EXCLUSIONS = 3
_ANY, _WORD = ".*", r"\S+"
_NEVER_SPACED = ("<ip>", "<host>", "<uuid>", "<email>", "<url>", "<mac>", "<id>", "<num>")

_SPECIAL = lazy(r"[\\^$.|?*+()\[\]{}]")
_UNPRINTABLE = lazy(r"[\x00-\x1f\x7f-\x9f]")
_LETTERS = lazy(r"[^\W\d_]{2,}")
_LOOSE_START = lazy(r"^\W+(?<![\[(\"'`$-])")
_LOOSE_END = lazy(r"(?<![\s:,.=(\[/-]) [\s:,.=(\[/-]++$")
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
            regex = _escaped(missed[0][:_READABLE_CHARS])
        alternatives.append(regex)
        missed = [cause for cause in missed if not search(regex, cause)]
    return "|".join(alternatives) or next(_candidates(template), _escaped(template))


def _best(template: str, causes: list[str], rivals: Sequence[str], search: Search) -> str | None:
    """The first candidate that misses the fewest causes, and then matches the fewest rivals."""
    ranked = []
    for regex in dict.fromkeys(_candidates(template)):
        matched = [cause for cause in causes if search(regex, cause)]
        confused = [rival for rival in rivals if search(regex, rival)]
        if len(matched) == len(causes) and not confused:
            return regex
        if matched:
            ranked.append((-len(matched), len(confused), len(ranked), regex, matched, confused))
    return _excluding(*min(ranked)[3:], search) if ranked else None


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
    yield loose.replace(" ", r"\s+")


def _usual(placeholder: str) -> str:
    return r"\d+" if placeholder == "<port>" else _WORD if placeholder in _NEVER_SPACED else _ANY


def _trimmed(parts: list[tuple[str, bool]]) -> list[tuple[str, bool]]:
    """Without the values at either end, which a search does not need."""
    worded = [index for index, (text, is_slot) in enumerate(parts) if not is_slot and any(map(str.isalnum, text))]
    if not worded:
        return []
    kept = parts[worded[0] : worded[-1] + 1]
    if worded[0] > 0 and not kept[0][0][1:2].isdigit():
        kept[0] = (kept[0][0].lstrip("\"'`)]:, "), False)
    kept[-1] = (_LOOSE_END.sub("", kept[-1][0]), False)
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
    """Values with only punctuation between them become one `.*`."""
    written: list[str] = []
    between = None  # the text since the last placeholder
    for text, is_placeholder in parts:
        if is_placeholder and between is not None and not any(map(str.isalnum, between)):
            del written[-2 if between else -1 :]
            written.append(_ANY if " " in between or _ANY in (stand_in(text), previous) else _WORD)
        else:
            written.append(stand_in(text) if is_placeholder else _escaped(text))
        if is_placeholder:
            between, previous = "", written[-1]
        elif between is not None:
            between += text
    return "".join(written)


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
