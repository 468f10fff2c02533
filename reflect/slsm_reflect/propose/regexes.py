"""A short regex that matches a problem's errors, and no other problem's."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby

from slsm_reflect.compiling import lazy
from slsm_reflect.diagnosis.routes import is_route
from slsm_reflect.diagnosis.signals import signals_in
from slsm_reflect.diagnosis.templates import GAP, WILDCARD, pieces
from slsm_reflect.propose.values import lacks_subject, with_subjects
from slsm_reflect.tuples import NamedTuple

Search = Callable[[str, str], tuple[int, int] | None]  # the span of a regex's first match in a text

_READABLE_CHARS = 110
_MAX_ALTERNATIVES = 8
_MIN_VARIED = 5  # so many wordings show that the subject is data, and that a list of them would soon be short
_ANY, _WORD, _SPACES = ".*", r"\S+", r"\s+"
_NEVER_SPACED = ("<ip>", "<host>", "<uuid>", "<email>", "<url>", "<mac>", "<id>", "<num>", "<bool>")

_SPECIAL = lazy(r"[\\^$.|?*+()\[\]{}]")
_UNPRINTABLE = lazy(r"[\x00-\x1f\x7f-\x9f]")
_AFTER_RUN = lazy(r"(?:\s\s|[^\S ])(\w)")
_LETTERS = lazy(r"[^\W\d_]{2,}")


class Trial(NamedTuple):
    """What a candidate is tried on."""

    search: Search
    rivals: Sequence[str] = ()  # errors of other problems, at a place where the pattern would answer
    is_broad: Callable[[str], bool] = lambda _: False
    has_place: bool = False  # which narrows the pattern, however little its regex says


class _Result(NamedTuple):
    """The least is the best."""

    misses: int
    is_broad: bool
    confusions: int
    rank: int
    regex: str


def regex_for(template: str, causes: Mapping[str, str], trial: Trial) -> str:
    """`causes` gives the template of each sample's own shape, for those that do not fit the cluster's."""
    alternatives: list[str] = []
    missed = list(causes)
    while missed and len(alternatives) < _MAX_ALTERNATIVES:
        own = causes[missed[0]]
        bases = (*(() if alternatives else (template,)), own, with_subjects(own, missed[0]))
        alternatives.append(regex := _first_narrow(bases, missed, trial, has_varied=len(causes) >= _MIN_VARIED))
        missed = [cause for cause in missed if not trial.search(regex, cause)]
    return "|".join(alternatives) or next(_candidates(template), _escaped(template))


def _first_narrow(templates: Sequence[str], causes: list[str], trial: Trial, *, has_varied: bool) -> str:
    """Each template says more than the one before. The last says all, so its regex stands even if it is broad."""
    best = None
    for template in dict.fromkeys(templates):
        if trial.has_place or has_varied or template == templates[-1] or not lacks_subject(template):
            best = _best(template, causes, trial) or best
            if best and not best.is_broad:
                break
    if best:
        return _with_plain_spaces(best.regex, causes, trial.search)
    return _escaped(causes[0][:_READABLE_CHARS].rstrip("0123456789") or causes[0])  # half a number never matches


def _best(template: str, causes: list[str], trial: Trial) -> _Result | None:
    results: list[_Result] = []
    tried: set[str] = set()
    for rank, regex in enumerate(_candidates(template)):
        matched = [] if regex in tried else [cause for cause in causes if trial.search(regex, cause)]
        tried.add(regex)
        if matched:
            confusions = sum(_is_confused(regex, rival, matched[0], trial.search) for rival in trial.rivals)
            is_still_broad = bool(results) and results[0].is_broad and (regex[0] == "^") != (regex[-1] == "$")
            is_broad = is_still_broad or trial.is_broad(regex)
            results.append(_Result(len(causes) - len(matched), is_broad, confusions, rank, regex))
            if not any(results[-1][:3]):
                break
    return min(results, default=None)


def _is_confused(regex: str, rival: str, cause: str, search: Search) -> bool:
    """An echo, such as "job 7 failed: " and then this error, is the same problem and may match."""
    if not (span := search(regex, rival)):
        return False
    own_end = (search(regex, cause) or span)[1]
    says_more = len(_LETTERS.findall(rival, span[1])) > len(_LETTERS.findall(cause, own_end))
    return says_more or not rival[: span[0]].endswith((": ", GAP))


def _with_plain_spaces(regex: str, causes: list[str], search: Search) -> str:
    """A run of spaces is forgiven only where a cause has one."""
    kept, *rest = regex.split(_SPACES)
    after_runs = {letter for cause in causes for letter in _AFTER_RUN.findall(cause.lower())} if rest else set()
    while rest:
        may_be_run = not rest[0][:1].isalpha() or rest[0][0].lower() in after_runs
        is_single = not may_be_run or all(search(f"{kept} {_SPACES.join(rest)}", cause) for cause in causes)
        kept += (" " if is_single else _SPACES) + rest.pop(0)
    return kept


def _candidates(template: str) -> Iterator[str]:
    """From short and general to long and exact, and then those that forgive odd spacing."""
    whole = pieces(template.replace(GAP, "<gap>"))
    if is_route(template):
        segment = r"[A-Z]+ /\S*" if template.startswith(WILDCARD) else r"[^/\s]+"
        yield "".join(segment if is_placeholder else _escaped(text) for text, is_placeholder in whole)
        return
    parts = _trimmed(whole)
    words = _LETTERS.findall(" ".join(text for text, is_placeholder in parts if not is_placeholder))
    if not words:
        return
    exact = _written(whole, _usual)
    if len(words) == 1 and not signals_in(template):  # a lone word is in too many other errors
        yield f"^{exact}$"
    if lacks_subject(template):
        yield exact
    for basis in (_shortened(parts), parts):
        yield _written(basis, _usual)
        yield _written(basis, lambda placeholder: _ANY if placeholder == "<gap>" else _WORD)
    yield from (f"{exact}$", f"^{exact}", f"^{exact}$")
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
