"""What an error is about: the paths, hosts, ports and quoted words that its template hides."""

from enum import Enum
from functools import lru_cache

from slsm_reflect.compiling import lazy
from slsm_reflect.tuples import NamedTuple
from slsm_reflect.words import PERSONS

_MASKS_OF_NAMES = ("quoted", "url", "path", "file", "host")
_LINE_NUMBER = lazy(r"""[:(]\d | ["']?,?\ (?:on\ )?line\ \d | :\ (?:line\ )?\d++: | :\(""")
_WORD_BEFORE = lazy(r"(\w++) [:=]? \ ?$")
_GENERATED = lazy(  # an id, or else the number in a name
    r"""(?<![^\W_]) (?: (?=[^\W_]{7}) [^\W\d_]*+\d++[^\W\d_][^\W_]*+ | [\da-f-]{8,}+(?![^\W_]) )
      | \d[\d.,-]*+(?<=\d) | \d++ | <[\w-]++>"""
)
_URL_START = lazy(r"^[\w+:]++// (?:[^/@]*+@)? (?:localhost\b)?")
_LETTERS = lazy(r"[^\W\d_]")
_FOLDER_MARK = lazy(r"[/\\]++")
_SOMEBODYS_FOLDER = lazy(r"/(?:home|users|tmp|private|var/folders|root)/ | ~/ | [a-z]:")
_MAX_KEY_CHARS = 120


class NameRole(Enum):
    SUBJECT = "what it is about"
    PORT = "the port that could not be reached or taken"
    LOCATION = "the file that it was found in"
    INPUT = "the text that was refused"


class Name(NamedTuple):
    text: str
    role: NameRole = NameRole.SUBJECT

    @property
    def key(self) -> str:
        """Without what a machine made up, such as ids. Only a port's holds digits."""
        if self.role is NameRole.PORT:
            return self.text
        return _GENERATED.sub("*", _URL_START.sub("", self.text.partition("?")[0]).casefold())[-_MAX_KEY_CHARS:]

    def is_same(self, other: "Name") -> bool:
        """One file has another path in each clone and each release."""
        (ours, is_somebodys), (theirs, is_anothers) = _parts_of(self), _parts_of(other)
        depth = 1 if is_somebodys or is_anothers else 2
        depth = min(depth + (ours[-1].rpartition(".")[0] in ("*", "index")), len(ours), len(theirs))
        return ours[-depth:] == theirs[-depth:]


@lru_cache(maxsize=1024)  # each name of a problem is compared with every other
def _parts_of(name: Name) -> tuple[list[str], bool]:
    """Also whether it lies in somebody's own folder."""
    return _FOLDER_MARK.split(name.key.strip("./\\")), bool(_SOMEBODYS_FOLDER.match(name.key))


def name_at(text: str, start: int, end: int, mask: str, replacement: str) -> Name | None:
    """The name that one mask replaced. None for data, and for a quoted word that the template still shows."""
    if mask not in _MASKS_OF_NAMES:
        return None
    is_quoted, before = mask == "quoted", text[max(start - 30, 0) : start]
    value = text[start + is_quoted : end - is_quoted]
    is_input = is_quoted and before.rstrip().endswith((":", "=")) and "<path>" not in replacement
    if value == "localhost" or (is_quoted and not (is_input or "<" in replacement)):
        return None
    if (word := _WORD_BEFORE.search(before)) and word[1].lower() in PERSONS:
        return None
    role = NameRole.LOCATION if _LINE_NUMBER.match(text, end) else NameRole.INPUT if is_input else NameRole.SUBJECT
    name = Name(value, role)
    return name if _LETTERS.search(name.key) or (is_quoted and value and "*" not in name.key) else None
