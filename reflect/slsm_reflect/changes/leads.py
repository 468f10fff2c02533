"""What an error points at, and so what a change can be tied to: its frames, and the files and values that it names."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from slsm_reflect.changes.change import Trouble
from slsm_reflect.compiling import lazy
from slsm_reflect.diagnosis.chains import links_in, links_that_matter
from slsm_reflect.diagnosis.diagnose import Diagnosis
from slsm_reflect.diagnosis.faults import is_environmental
from slsm_reflect.identity.relate import subjects_of
from slsm_reflect.redaction import REDACTED
from slsm_reflect.runtimes import stacks
from slsm_reflect.runtimes.frames import Frame, frames_in
from slsm_reflect.tuples import NamedTuple
from slsm_reflect.words import COMMON, SERVICE_PORTS, SERVICES

MAX_SPOTS = 200
_MAX_DIAGNOSES = 3
_MAX_VALUES = 12

_LINE_AFTER = lazy(r"""(?: ",\ line\ | :line\ | \ on\ line\ | [:(] ) (\d{1,7})""")
_FILE_AND_LINE = lazy(
    r"""(?<![\w./@+-]) (?P<path> [\w./@+-]{1,300}? \.[a-z]{1,6} ) (?: "?,?\ line\ | :line\ | [:(] ) (?P<line>\d{1,7})"""
)
_FILE = lazy(r"(?<![\w./@+:-]) (?: [\w.@+-]*+ (?:/[\w.@+-]++)++ | [\w+-]*+ (?:\.\w++)++ )")
_QUOTED = lazy(r"""(?<!\w) ["'`‘] ([\w@./:$-]{2,80}) ["'`’] | ([\w.]++)\(\)""")
_ADDRESS = lazy(r"(?:://(?:[^/@\s]*+@)? ([\w.-]++) | (?<![\w.]) (\d++(?:\.\d++){3}) ) (?: :(\d{2,5})\b )?")
_THIS_MACHINE = ("localhost", "127.0.0.1", "0.0.0.0")
_NOT_INSTALLED = lazy(r"(?i) module | package | \bimport | \bload | class(?:def|notfound)")
_NAME = lazy(r"[^\W\d]\w*+")
_WORD = lazy(r"[a-z][a-z\d]*+")


class Spot(NamedTuple):
    """A frame, with the file and line that `Frame` leaves out."""

    path: str  # as the trace spells it
    line: int
    function: str  # empty at the top of a file, and where the trace does not say
    is_own: bool
    is_installed: bool  # a package manager put it there. What is neither belongs to the language


class Leads:
    def __init__(self, trouble: Trouble) -> None:
        self._diagnoses, self.services = trouble.diagnoses[:_MAX_DIAGNOSES], trouble.services
        self.said = "\n".join(diagnosis.message for diagnosis in self._diagnoses)

    @cached_property
    def is_outage(self) -> bool:
        """Then it would have struck whatever code came first, and its frames tie nothing to it."""
        return is_environmental(self.said) and not _NOT_INSTALLED.search(self.said)

    @cached_property
    def traces(self) -> list[list[Spot]]:
        """Of each error, innermost first."""
        return [] if self.is_outage else [spots for each in self._diagnoses if (spots := spots_in(each))]

    @cached_property
    def files(self) -> list[str]:
        """Whatever in its words may be a file's name. Nothing is read because it stands here."""
        return list(dict.fromkeys(name.rstrip(".") for name in _FILE.findall(self.said)))[:_MAX_VALUES]

    @cached_property
    def values(self) -> list[str]:
        """The ports, hosts, keys and other names in its words."""
        found = [name.text for diagnosis in self._diagnoses for name in subjects_of(diagnosis)]
        found += [part for regex in (_QUOTED, _ADDRESS) for parts in regex.findall(self.said) for part in parts]
        kept = (each for each in found if len(each) > 1 and each not in _THIS_MACHINE and REDACTED not in each)
        return list(dict.fromkeys(kept))[:_MAX_VALUES]

    @cached_property
    def rare_values(self) -> list[str]:
        """Those that an unrelated file is unlikely to hold."""
        return [each for each in self.values if len(each) > 2 and each.lower() not in COMMON and not each.istitle()]

    @cached_property
    def names(self) -> list[str]:
        """The identifiers in its values: of `cart.total is not a function`, both."""
        plain = (value for value in self.values if "/" not in value and " " not in value)
        return list(dict.fromkeys(name for value in plain for name in _NAME.findall(value)))

    @cached_property
    def called(self) -> set[str]:
        """The well-known services that it names, or whose port it does."""
        ports = (SERVICE_PORTS.get(int(value)) for value in self.values if value.isdecimal())
        return {*filter(None, ports), *services_in(self.said)}


def spots_in(diagnosis: Diagnosis) -> list[Spot]:
    """Innermost first, beginning with the exception that mattered. A compiler's file and line count as one."""
    links = links_in(diagnosis.text.split("\n"))
    traces = [*(link.trace for link in links_that_matter(links) if links), diagnosis.text]
    framed = (_spot(frame, match) for trace in traces for frame, match in frames_in(trace))
    spots = list(dict.fromkeys(filter(None, islice(framed, MAX_SPOTS))))
    if any(spot.is_own or spot.is_installed for spot in spots) and not _FILE_AND_LINE.match(diagnosis.text):
        return spots
    known = {spot[:2] for spot in spots}
    return [*(spot for spot in _mentioned(diagnosis.text) if spot[:2] not in known), *spots]


def services_in(text: str) -> set[str]:
    return {SERVICES[word] for word in _WORD.findall(text.lower()) if word in SERVICES}


def holds(text: str, value: str) -> bool:
    """As a whole, in the same case: port 80 is not in 8080, nor `shop` in `shop_prod`."""
    return value in text and bool(re.search(rf"(?<![\w-]){re.escape(value)}(?![\w-])", text))


def shared_ending(one: str, other: str) -> int:
    """In how many of their last parts two paths agree."""
    pairs = list(zip(reversed(one.split("/")), reversed(other.split("/")), strict=False))
    return next((count for count, (ours, theirs) in enumerate(pairs) if ours != theirs), len(pairs))


def is_named(path: str, name: str) -> bool:
    """Whether an error that names one file may mean the other, as seen from a container or another folder."""
    return shared_ending(path, name) >= min(2, path.count("/") + 1, name.lstrip("./").count("/") + 1)


def _spot(frame: Frame, match: re.Match[str]) -> Spot | None:
    groups, text = match.groupdict(), match.string
    if group := next((name for name in ("path", "bare") if groups.get(name)), None):
        after = _LINE_AFTER.match(text, match.end(group))
        path, line = match[group].replace("\\", "/").removeprefix("file://"), int(after[1]) if after else 0
    elif found := _FILE_AND_LINE.search(text[match.start() :].partition("\n")[0]):
        path, line = found["path"], int(found["line"])
        if "/" not in path:  # on the JVM, the folders are the packages of the class
            path = "/".join((*(groups.get("name") or "").split(".")[:-2], path))
    else:
        return None
    return Spot(path, line, frame.function.rpartition(".")[2], frame.is_own, bool(stacks.INSTALLED.search(path)))


def _mentioned(text: str) -> Iterator[Spot]:
    for found in islice(_FILE_AND_LINE.finditer(text), _MAX_VALUES):
        is_installed = bool(stacks.INSTALLED.search(found["path"]))
        if not found["path"].startswith("//"):  # a URL's host and port
            yield Spot(found["path"], int(found["line"]), "", not is_installed, is_installed)
