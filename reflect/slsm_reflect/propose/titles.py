"""A template, reworded as the heading that a person would give it."""

from slsm_reflect.compiling import lazy
from slsm_reflect.problems.templates import GAP, PLACEHOLDER
from slsm_reflect.words import PREPOSITIONS

_MAX_CHARS = 80
_VALUE = rf"(?: [^\s<(\[]*+ {PLACEHOLDER} (?:[^\s<)\]]*+{PLACEHOLDER})*+ [^\s<)\]]*? (?=[:,;.]?(?:[\s)\]]|$)) )"
_PREPOSITION = f"(?:{'|'.join(sorted(PREPOSITIONS))})"
_VERB = r"to\ [a-z]++\ "  # "unable to access" needs it

_REWORDINGS = (
    (lazy(r"\[Errno\ [^\]]{1,9}\]\ | \(os\ error\ \d+\) | ^(?i:error|fatal|panic):\ | \ HTTP/\S+"), ""),
    (lazy(r"(?<=\()\d+:\ "), ""),  # an errno before its text
    (lazy(r"(?<![\w.]) (?:\w++\.)+ (?=[A-Z]\w*+:|\w*(?:Error|Exception)\b)"), ""),  # the package of a class
    (lazy(r"^\S*<(?:file|path)>\S*:\ (?:(?:fatal\ )?error:\ )?"), ""),  # where a compiler found it
    (lazy(r"<(?:ip|host)>(?::|\ port\ )(\d+)"), r"port \1"),
    (lazy(r"(?<=\bis\ )<num>"), "N"),
    (lazy(r"<num>\ (?:bytes|times|attempts|retries|tries)\b"), "<num>"),
    (lazy(rf"\ \([a-z]++\ {_VALUE}\)"), ""),
    (lazy(rf"(?<!\S) (?!{_VERB}) {_PREPOSITION}\ (?:[a-z]++\ )? {_VALUE} (?=[:,;.]|$|\ {_PREPOSITION}\ )"), ""),
    (lazy(rf"(?<!\S) (?:(?:{_PREPOSITION}|line|column)\ )? {_VALUE} | (?<![^\s(\[]) {_VALUE}"), ""),
    (lazy(PLACEHOLDER), ""),
    (lazy(r"(?<!\w)(?:\([\s,:=]*+\)|\[[\s,:=]*+\])"), ""),
    (lazy(r"(?<!\ )\ ++([:,;.)\]])(?=\s|$)"), r"\1"),
    (lazy(r"[:,;]{1,9}([:,;])(?=\ )"), r"\1"),
)


def title_of(template: str) -> str:
    title = template.replace(GAP, ": ")
    for regex, replacement in _REWORDINGS:
        title = regex.sub(replacement, title)
    title = _fitted(" ".join(title.split()).strip(" :,;.-=")) or template[:_MAX_CHARS]
    first = title.partition(" ")[0]
    return title[0].upper() + title[1:] if first.isalpha() and first.islower() else title


def _fitted(title: str) -> str:
    """Whole clauses where possible. The first sentence of a message, and the last of its clauses, say the most."""
    if len(title) > _MAX_CHARS:
        title = title.partition(". ")[0].partition("; ")[0]
    if len(title) > _MAX_CHARS:
        title = title.partition(" while ")[0]
    while len(title) > _MAX_CHARS and title.partition(": ")[2].count(" ") >= 3:
        title = title.partition(": ")[2]
    return title if len(title) <= _MAX_CHARS else f"{title[:_MAX_CHARS].rsplit(' ', 1)[0].rstrip(':,;')}…"
