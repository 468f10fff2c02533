"""A template, reworded as the heading that a person would give it."""

from collections.abc import Iterable

from slsm_reflect.compiling import lazy
from slsm_reflect.diagnosis.routes import is_route
from slsm_reflect.diagnosis.templates import GAP, PLACEHOLDER, WILDCARD, unescaped
from slsm_reflect.propose.values import lacks_subject, with_subjects
from slsm_reflect.words import PREPOSITIONS

_MAX_CHARS = 80
_VALUE = rf"(?: [^\s<(\[]*+ {PLACEHOLDER} (?:[^\s<)\]]*+{PLACEHOLDER})*+ [^\s<)\]]*? (?=[:,;.]?(?:[\s)\]]|$)) )"
_PREPOSITION = f"(?:{'|'.join(sorted(PREPOSITIONS))})"
_VERB = r"to\ [a-z]++\ "  # "unable to access" needs it

_REWORDINGS = (
    (lazy(r"^(.+?)\ \(([A-Z][\w:]*(?:Error|Exception))\)$"), r"\2: \1"),  # Ruby's order
    (lazy(r"^(?:\*\*\ \()?([A-Z][\w.:]*+)(?:\)\ (.+)|\ \((.+)\):)$"), r"\1: \2\3"),  # Elixir's and Rails's
    (lazy(r"\(code:\ \S+\)(?=:) | \ in\ \S*<(?:path|file)>(?::|\ on\ line\ )<num>$"), ""),  # PHP's
    (lazy(r"(?<![\w>]) (?: [a-z]++://([\w.-]++)[\w./-]*+ | ([\w./-]*\w)/ ) <path>(?!/)"), r"\1\2"),
    (lazy(r"[^\s'\"]*<path>/(?=\w)"), ""),  # a file's name is enough
    (lazy(r"\[Errno\ [^\]]{1,9}\]\ | \(os\ error\ \d+\) | ^(?i:error|fatal|panic):\ (?!\d) | \ HTTP/\S+"), ""),
    (lazy(r"(?<=\()\d+:\ | @\S*(?=\.service)"), ""),  # an errno before its text, and a unit's instance
    (lazy(r"(?<![\w.]) (?:\w++[.\\])+ (?=[A-Z]\w*+:|\w*(?:Error|Exception)\b)"), ""),  # the package of a class
    (lazy(r"^\S*<(?:file|path)>\S*:\ (?:(?:fatal\ )?error:\ )?"), ""),  # where a compiler found it
    (lazy(r"<(?:ip|host)>(?::|\ port\ )(\d+)"), r"port \1"),
    (lazy(r"(?:,|\ on)?\ port\ <port>"), ""),
    (lazy(r"(?<=\bis\ )<num>"), "N"),
    (lazy(r"(?<=\")(?:[a-z]\w*+\.)+(?=[A-Z]\w*+\.\w++\()"), ""),  # the package of a method
    (lazy(rf"(?<!\S) {_VALUE}\ (?:and|or)\ (?={_VALUE})"), ""),
    (lazy(rf"(?:^|(?<=:\ )) {_VALUE} (?=\ (?!bytes)[a-z])"), "…"),  # the subject of a sentence
    (lazy(r"<num>\ (?:bytes|times|attempts|retries|tries)\b"), "<num>"),
    (lazy(rf"\ \([a-z]++\ {_VALUE}\)"), ""),
    (lazy(rf"(?<!\S) (?!{_VERB}) {_PREPOSITION}\ (?:[a-z]++\ )? {_VALUE} (?=[:,;.]|$|\ {_PREPOSITION}\ )"), ""),
    (lazy(rf"(?<!\S) (?:(?:{_PREPOSITION}|line|column)\ )? {_VALUE} | (?<![^\s(\[]) {_VALUE}"), ""),
    (lazy(PLACEHOLDER), ""),
    (lazy(r"(?<!\w)(?:\([\s,:=]*+\)|\[[\s,:=]*+\])"), ""),
    (lazy(r"(?<!\ )\ ++([:,;.)\]])(?=\s|$)"), r"\1"),
    (lazy(r"[:,;]{1,9}([:,;])(?=\ )"), r"\1"),
    (lazy(r"^(\w++):(?=\ ['\"][^'\"]++['\"]$)"), r"\1"),
)
_ONLY_WORDS = lazy(r"[\w ]*+")
_NAMED_CLAUSE = lazy(r"""(?:^|(?<=:\ )) (?=[^:]{30}) [^:"'`]*+ ["'`] [^:]++ (?=:\ .{60})""")


def title_of(template: str, place: str = "", causes: Iterable[str] = ()) -> str:
    """`causes` lend their subject to a template that has none, the commonest first."""
    if is_route(template):
        return template.replace(WILDCARD, "Many routes") if template.startswith(WILDCARD) else template
    if not place and lacks_subject(template) and (wordings := [with_subjects(template, cause) for cause in causes]):
        return _reworded(wordings[0]) + (" and the like" if len(set(wordings)) > 1 else "")
    if not place:
        return _reworded(template)
    said, _, detail = template.rpartition(GAP)
    names_function = said.endswith(("Error", "Exception")) and " " not in detail
    title = _reworded(said if names_function else template)
    return f"{title} in {place}"


def _reworded(template: str) -> str:
    title = template.replace(GAP, ": ")
    for regex, replacement in () if _ONLY_WORDS.fullmatch(title) else _REWORDINGS:
        title = regex.sub(replacement, title)
    title = unescaped(_fitted(" ".join(title.split()).lstrip(" :,;-=").rstrip(" :,;.-=")) or template[:_MAX_CHARS])
    first = title.partition(" ")[0]
    return title[0].upper() + title[1:] if first.isalpha() and first.islower() else title


def _fitted(title: str) -> str:
    """Whole clauses where possible. The first sentence of a message, and the last of its clauses, say the most."""
    if len(title) > _MAX_CHARS:
        title = title.partition(". ")[0].partition("; ")[0]
    if len(title) > _MAX_CHARS:
        title = title.partition(" while ")[0]
    if len(title) > _MAX_CHARS and (named := _NAMED_CLAUSE.search(title)):
        title = named[0].strip()
    while len(title) > _MAX_CHARS and title.partition(": ")[2].count(" ") >= 3:
        title = title.partition(": ")[2]
    return title if len(title) <= _MAX_CHARS else f"{title[:_MAX_CHARS].rsplit(' ', 1)[0].rstrip(':,;')}…"
