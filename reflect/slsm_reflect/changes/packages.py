"""What ties a package whose version changed to an error."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import takewhile

from slsm_reflect.changes.change import Change, Reason, Tie
from slsm_reflect.changes.leads import Leads, Spot, holds, services_in
from slsm_reflect.compiling import built_in, lazy
from slsm_reflect.hints import TYPE_CHECKING
from slsm_reflect.identity.relate import quoted
from slsm_reflect.tuples import NamedTuple

if TYPE_CHECKING:
    from slsm_reflect.changes.edits import Traced

# The package's own part of a path, after the last of these.
_HOME = lazy(r".* (?: (?:site|dist)-packages | node_modules | /gems | /registry/src/[^/]++ | /pkg/mod ) /")
_ANY_MODULE = r"[\w@-]{1,100}"
_END_OF_NAME = lazy(r"[/@] | \.py | -\d")
_OF_MODULES = lazy(r"(?i) module | package | import | require")
_OF_AN_INTERFACE = lazy(r"\b(?:Type|Attribute|Import)Error\b")
_OF_NOTHING = lazy(r"NoneType | of\ (?:undefined|null)")  # mostly a gap in the data
_OF_A_CHANGE = lazy(r"(?i) module | import | deprecat | removed | no\ longer | renamed | incompatible | upgrade")
_RAISES = lazy(r"\b (?: (?:raise|throw)\b | new\ [\w.]*Error\( )")
_NUMBER = lazy(r"\d{1,9}")
_YEAR = 2000
_FLAVOUR = lazy(
    r"(?: -(?:server|client|common|core|libs?|bin|data|utils|full|light) | [-.]?\d[\d.]*+(?:t64|[a-z])? )++$"
)
_FOR_A_LANGUAGE = lazy(r"(?:python\d?|node|ruby)-(.+)")


class Package(NamedTuple):
    change: Change
    modules: Sequence[str]  # the names that it is imported by

    @property
    def is_routine(self) -> bool:
        """An upgrade whose numbers announce no break. Going back may lose a feature."""
        before, after = (list(map(int, _NUMBER.findall(each))) for each in (self.change.before, self.change.after))
        kept = next((place + 1 for place, number in enumerate(before) if number), 0)
        return bool(kept) and after > before and (before[:kept] == after[:kept] or before[0] >= _YEAR)


class Found(NamedTuple):
    package: Package
    manager: str  # or the language
    project: str = ""  # its folder. The system has none
    lock: str = ""  # the file that says so, if no environment does


def net_of(changes: Iterable[Found]) -> dict[tuple[str, str], Found]:
    """Of several changes to one package, oldest first, what came of them all."""
    net: dict[tuple[str, str], Found] = {}
    for found in changes:
        change, key = found.package.change, (found.manager, found.package.change.what)
        first = net.get(key, found).package
        before = first.change.before or change.before
        package = Package(change._replace(before=before), (*first.modules, *found.package.modules))
        net[key] = found._replace(package=package)
    return {key: found for key, found in net.items() if found.package.change.before != found.package.change.after}


def ties_of_packages(packages: Sequence[Package], leads: Leads, traced: Sequence["Traced"]) -> dict[Change, Reason]:
    """Only those of the first sort of tie that any has: when many change at once, most of them are near the error.

    `traced` has the innermost file, and then the user's own.
    """
    if leads.is_outage:
        return {}
    if traced and _is_refusal(traced[0], leads.said):
        packages = [each for each in packages if not each.is_routine]
    for tier in _tiers(packages, leads, traced):
        if found := dict(tier):
            return found
    return {}


def _tiers(
    packages: Sequence[Package], leads: Leads, traced: Sequence["Traced"]
) -> Iterator[Iterator[tuple[Change, Reason]]]:
    named = Reason(Tie.NAMED, "is named in the error")
    yield ((each.change, named) for each in packages if any(_is_named(module, leads.said) for module in each.modules))
    for trace in leads.traces:
        # What called the user's code, as a framework or a test runner does, is in the trace of every bug.
        inner = [spot for spot in takewhile(lambda spot: not spot.is_own, trace) if _HOME.match(spot.path)]
        for depth, spot in enumerate(inner):
            reason = Reason(Tie.CALLED, "is in the trace") if depth else Reason(Tie.RAISED_IN, "raises the error")
            yield ((each.change, reason) for each in packages if _owns(each, spot))
    # Most code uses some package, and most upgrades are routine.
    breaking = [each for each in packages if not each.is_routine]
    is_of_interface = _OF_AN_INTERFACE.search(leads.said) and not _OF_NOTHING.search(leads.said)
    for frame in traced[:2]:
        clause = f"is used by line {frame.spot.line} of {frame.path}"
        yield _imported(packages if is_of_interface else breaking, frame, frame.on_its_line, clause)
    for frame in traced:
        yield _imported(breaking, frame, frame.used, f"is used by the code that failed in {frame.path}")
    for frame in traced[:1] if is_of_interface else ():
        yield _imported(breaking, frame, None, f"is imported by {frame.path}, where the error is raised")


def _is_refusal(frame: "Traced", said: str) -> bool:
    """Code that raises an error on purpose is mostly doing its job, on input that is bad."""
    return bool(_RAISES.search(frame.line) and not _OF_A_CHANGE.search(said))


def _imported(
    packages: Sequence[Package], frame: "Traced", used: set[str] | None, clause: str
) -> Iterator[tuple[Change, Reason]]:
    modules = [module for module, names in frame.imports.items() if used is None or names & used]
    for package in packages:
        if any(
            module == own or module.startswith((f"{own}.", f"{own}/")) for own in package.modules for module in modules
        ):
            yield package.change, Reason(Tie.NEAR, clause)


def may_tie_a_module(leads: Leads) -> bool:
    """If not, no environment need be read."""
    return bool(leads.traces or (not leads.is_outage and _names(leads.said, _ANY_MODULE, built_in)))


def _is_named(module: str, said: str) -> bool:
    return module in said and _names(said, re.escape(module), re.compile)


def _names(said: str, name: str, regex: Callable[[str], re.Pattern[str]]) -> bool:
    """As code names it. Many packages are called by a plain word."""
    in_code = rf"""(?:-packages|node_modules)/{name}(?![\w-]|/node_modules)|(?<![\w./@-]){name}\.[A-Za-z_]\w*[.:]"""
    as_module = rf"""["'`]{name}["'`./]"""
    return bool(regex(in_code).search(said) or (_OF_MODULES.search(said) and regex(as_module).search(said)))


def _owns(package: Package, spot: Spot) -> bool:
    inside = _HOME.sub("", spot.path, count=1)
    folders = {spelling for module in package.modules for spelling in (module, module.replace(".", "/"))}
    return any(inside.startswith(folder) and _END_OF_NAME.match(inside, len(folder)) for folder in folders)


def modules_of_system(name: str) -> list[str]:
    """A system's package for a language is mostly named after its module."""
    found = _FOR_A_LANGUAGE.fullmatch(name)
    return [found[1], found[1].replace("-", "_")] if found else []


def tie_of_system(name: str, leads: Leads) -> Reason | None:
    """By its name without version and flavour, since libssl3 has libssl.so.3 and nginx-core has nginx."""
    stem = _FLAVOUR.sub("", name) or name
    if (bare := stem.removeprefix("open")) in leads.said:
        if library := re.search(rf"(?<![\w-])(?:lib)?{re.escape(bare)}[\d.-]*\.so\b[.\d]*", leads.said):
            return Reason(Tie.NAMED, f"has {quoted(library[0])}, which the error names")
        is_speaking = re.search(rf"(?m)(?:^|bin/|: ){re.escape(stem)}: ", leads.said)
        if is_speaking or (stem != name and holds(leads.said, name)):
            return Reason(Tie.NAMED, "is named in the error")
    if leads.traces or stem.startswith("lib") or modules_of_system(name):
        return None
    if service := next((each for each in leads.services if _FLAVOUR.sub("", each.lower()) == stem), None):
        return Reason(Tie.NEAR, f"provides {service}, which logged the error")
    if "-" not in stem and (called := leads.called & services_in(stem)):
        return Reason(Tie.NEAR, f"provides {min(called)}, which the error is about")
    return None
