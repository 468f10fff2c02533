"""A problem's title: one of its errors as the log had it, with `…` for what varied, and cut to fit a line."""

from collections import Counter
from collections.abc import Mapping

from slsm_reflect.compiling import lazy
from slsm_reflect.diagnosis.routes import is_route
from slsm_reflect.diagnosis.templates import GAP, WILDCARD, pieces
from slsm_reflect.propose.values import lacks_subject, values_in
from slsm_reflect.words import PREPOSITIONS

OWN_WORDS = "many routes and the like in port"  # all that a title may add to those of the log

_MAX_CHARS = 90
_MAX_VALUE_CHARS = 44
_MIN_CLAUSE_WORDS = 4
_VARIED = "…"
_SAY_NOTHING = ("<time>", "<uuid>", "<object>", "<redacted>", "<mac>", "<email>")  # even if there was only one
_COUNTED = ("<num>", "<id>", "<duration>", "<size>", "<ip>")  # it takes a few events to show that one stays
_MIN_EVENTS = 3

_PREPOSITION = f"(?:{'|'.join(sorted(PREPOSITIONS))})"
_TIDYING = (
    (lazy(r"^(.+?)\ \(([A-Z][\w:]*(?:Error|Exception))\)$"), r"\2: \1"),  # Ruby's order
    (lazy(r"^(?:Uncaught\ )?[Ee]xception\ '([\w\\]++)'\ with\ message\ '(.*)'(?:\ in\ .*)?$"), r"\1: \2"),  # PHP's
    (lazy(r"^(?:\*\*\ \()?([A-Z][\w.:]*+)(?<!:)(?:\)\ (.+)|\ \((.+)\):?)$"), r"\1: \2\3"),  # Elixir's and Rails's
    (lazy(r"(?<![\w.]) (?:\w++(?:\.|\\++|::))+ (?=[A-Z]\w*+[:(]|\w*(?:Error|Exception)\b)"), ""),  # a class's package
    (
        lazy(r"\(code:\ \S+\)(?=:) | \[Errno\ [^\]]{1,9}\]\ | \ \(os\ error\ \d+\) | (?<=\()\d+:\ "),
        "",
    ),  # said in words too
    (lazy(r"^\W*+(?i:error|fatal|panic):\ ++(?!\d) | \ HTTP/[\d.…]++$ | @\S*(?=\.service) | ^[^\w!-~…]++"), ""),
    (lazy(r"(?<!\S) … (?::|\ port\ ) (\d{2,5}) \b"), r"port \1"),
    (lazy(r"(?<!\w) ([\"'`]?) … (?:[\ ,:/.-]*+…)* \1"), _VARIED),
    (lazy(r"[(\[] (?:\w++\ )? … [)\]] | (?<=\S)(?::…)+(?=[:\s]|$) | ^…:\ | (?:\ on)?\ line\ …(?=[\s,:]|$)"), ""),
    (lazy(rf"\ {_PREPOSITION}\ … (?=[:,;.]|$|\ {_PREPOSITION}\ )"), ""),
    (lazy(r"\ *+([:,;.])(?:\ ?:)*(?=\s|$)"), r"\1"),
)
# An aside that names a setting is the point.
_ASIDE = lazy(r"\ ?(?: \((?![^()]*[A-Z]_[A-Z])[^()]{20,}+\) | \[[^\[\]]{20,}+\] | \{.{20,}+ )")
_REASON = lazy(r"\ with\ (?:reason|exit\ value):?\ (?=(\S{1,12}))")  # as Erlang reports a crash
_SENTENCE_END = lazy(r"(?<=\S{3}) [.;!]\ (?=\S)")
_NAME = lazy(r"""["'`][^\W\d]""")
_VALUE = lazy(r'[\d"]')  # after a colon it completes the clause before, and is no error of its own
_FOLDER_MARK = lazy(r"[/\\]++")


def title_of(template: str, place: str, causes: Mapping[str, int]) -> str:
    """`causes` says how many events had each wording."""
    if is_route(template):
        return template.replace(WILDCARD, "Many routes") if template.startswith(WILDCARD) else template
    if len(causes) > 1 and not place and "<path>" in template and lacks_subject(template):  # then show one
        commonest = max(causes, key=causes.__getitem__)
        if (example := title_of(template, "", {commonest: 1})) != _worded(template, "", causes):
            return f"{example} and the like"
    return _worded(template, place, causes)


def _worded(template: str, place: str, causes: Mapping[str, int]) -> str:
    said, _, detail = template.rpartition(GAP)
    names_function = place and said.endswith(("Error", "Exception")) and " " not in detail
    title = said if names_function else _as_logged(template, causes)
    for regex, replacement in _TIDYING:
        title = regex.sub(replacement, title)
    title = _fitted(" ".join(title.split()).rstrip(" :,;.-=").removesuffix(f": {_VARIED}")) or template[:_MAX_CHARS]
    first = title.partition(" ")[0]
    title = title[0].upper() + title[1:] if first.isalpha() and first.islower() else title
    return f"{title} in {place}" if place and place not in title else title


def _as_logged(template: str, causes: Mapping[str, int]) -> str:
    values = iter(values_in(template, causes))
    return "".join(
        _shown(text, next(values)) if is_placeholder else text.replace(GAP, ": ")
        for text, is_placeholder in pieces(template)
    )


def _shown(placeholder: str, seen: Counter[str]) -> str:
    if placeholder in _SAY_NOTHING or not seen or (placeholder in _COUNTED and seen.total() < _MIN_EVENTS):
        return _VARIED
    if placeholder in ("<path>", "<url>"):
        return _common_path([value.partition("?")[0] for value in seen], is_url=placeholder == "<url>")
    value = next(iter(seen)) if len(seen) == 1 else _VARIED
    return value if len(value) <= _MAX_VALUE_CHARS else value[:_MAX_VALUE_CHARS] + _VARIED


def _common_path(paths: list[str], *, is_url: bool) -> str:
    """What they all end in, or else start with. Of a long path the end says most, and of an address the start."""
    split = [_FOLDER_MARK.split(path.rstrip("/")) for path in paths]
    if len(set(paths)) == 1 and (is_url or len(paths[0]) <= _MAX_VALUE_CHARS):
        return paths[0][:_MAX_VALUE_CHARS] + _VARIED * (len(paths[0]) > _MAX_VALUE_CHARS)
    for depth in () if is_url else (2, 1):
        if (
            len(ends := {"/".join(parts[-depth:]) for parts in split}) == 1
            and len(end := ends.pop()) <= _MAX_VALUE_CHARS
        ):
            return f"{_VARIED}/{end}"
    start = _common_start(paths)[:_MAX_VALUE_CHARS].rpartition("/")[0]
    return f"{start}/{_VARIED}" if any(map(str.isalpha, start.partition("//")[2] if is_url else start)) else _VARIED


def _common_start(texts: list[str]) -> str:
    first, last = min(texts), max(texts)
    return first[
        : next((at for at, pair in enumerate(zip(first, last, strict=False)) if pair[0] != pair[1]), len(first))
    ]


def _fitted(title: str) -> str:
    short = _in_clauses(title)
    if (reason := _REASON.search(title)) and reason[1] not in short:
        return _cut(" ".join((*title[: reason.start()].split()[:2], _VARIED, title[reason.end() :])))
    return short


def _in_clauses(title: str) -> str:
    """Whole clauses where possible. The first sentence of a message, and the last of its clauses, say the most."""
    if len(title) > _MAX_CHARS and (end := _SENTENCE_END.search(title, _MAX_CHARS // 3)):
        title = title[: end.start()]
    if len(title) > _MAX_CHARS and (plain := _ASIDE.sub("", title)).count(" ") >= _MIN_CLAUSE_WORDS:
        title = plain
    while len(title) > _MAX_CHARS:
        wrapper, _, rest = title.partition(": ")
        if rest.count(" ") < _MIN_CLAUSE_WORDS - 1 or (
            (_NAME.search(wrapper) or _VALUE.match(rest)) and wrapper.count(" ") >= _MIN_CLAUSE_WORDS
        ):
            break
        title = rest
    return _cut(title)


def _cut(title: str) -> str:
    if len(title) <= _MAX_CHARS:
        return title
    cut = title[:_MAX_CHARS].rpartition(" ")[0]
    return (cut if len(cut) > _MAX_CHARS // 2 else title[:_MAX_CHARS]).rstrip(":,; …") + _VARIED
