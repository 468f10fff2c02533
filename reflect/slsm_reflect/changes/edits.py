"""What ties an edit of a repository's file to an error."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from slsm_reflect.changes.change import Reason, Tie
from slsm_reflect.changes.diffs import Edit
from slsm_reflect.changes.leads import MAX_SPOTS, Leads, Spot, holds, is_named
from slsm_reflect.changes.outline import Outline, defined_by, imports_in, names_in, set_by
from slsm_reflect.compiling import lazy
from slsm_reflect.identity.relate import quoted

_LINES_AROUND = 1
_CONSTRUCTORS = ("__init__", "constructor", "initialize", "new")

_PROSE = lazy(r"(?i) \.(?:md|rst|txt|adoc|po|svg|lock|sum|snap)$ | -lock\.\w++$ | (?:^|/)(?:docs?/|[a-z]++$(?<!file))")
_TEST = lazy(r"(?:^|[/_.-]) (?:tests?|specs?|examples?|fixtures) (?:$|[/_.-]) | Tests?\.")
_SETTINGS = lazy(r"(?i) \.(?:ya?ml|toml|json|ini|cfg|conf|properties|xml|tf|service)$ | \.env\b | settings | config")
_FOLDER_FILES = ("__init__", "index", "mod")


class Traced:
    """A frame whose file is at hand. The file may have changed since, so the line counts only if it still fits."""

    def __init__(self, spot: Spot, path: str, text: str, depth: int) -> None:
        """`depth` is 0 for the innermost frame that has a file."""
        self.spot, self.path, self.text, self.depth = spot, path, text, depth

    @cached_property
    def outline(self) -> Outline:
        return Outline(self.text.split("\n"))

    @cached_property
    def fits(self) -> bool:
        index, function = self.spot.line - 1, self.spot.function
        return self.outline.is_code(index) and (not function or function in self.outline.within(index))

    @property
    def line(self) -> str:
        return "".join(self.outline.lines[self.spot.line - 1 : self.spot.line]).strip()

    @cached_property
    def function(self) -> str:
        """Its own, or that around a closure, or the variable that a line at the top of a file sets."""
        return self.spot.function or next(iter(self.outline.within(self.spot.line - 1)), "")

    @cached_property
    def body(self) -> range:
        if self.fits:
            return self.outline.body(self.spot.line - 1)
        return next(self.outline.find(self.spot.function or "\0"), range(0))

    @cached_property
    def on_its_line(self) -> set[str]:
        return names_in(self.outline.statement(self.spot.line - 1)) if self.fits else set()

    @cached_property
    def used(self) -> set[str]:
        """The names in all that ran before it in its function, or else at the top of its file."""
        lines, is_top = self.outline.lines, self.fits and not self.spot.function and not self.function
        ran = range(0 if is_top else self.body.start, self.spot.line) if self.fits else self.body
        code = (lines[index] for index in ran if self.outline.is_code(index))
        return self.on_its_line | names_in("\n".join(line for line in code if not _only_declares(line, is_top)))

    @cached_property
    def imports(self) -> dict[str, set[str]]:
        return imports_in(self.text)

    @cached_property
    def _imported(self) -> set[str]:
        return names_in(" ".join(self.imports)).union(*self.imports.values())

    def reaches(self, path: str) -> bool:
        """Whether its file is that one, or imports it or its package, or stands beside it where that is enough."""
        *folders, file = path.split("/")
        stem, _, ending = file.rpartition(".")
        is_beside = ending in ("go", "java", "kt", "cs") and self.path.split("/")[:-1] == folders
        names = {*names_in(stem), *folders[-2:]} - {"src", "lib", *_FOLDER_FILES}
        return path == self.path or is_beside or not names.isdisjoint(self._imported)


def tie_of(edit: Edit, leads: Leads, traced: Sequence[Traced], *, mends: bool) -> Reason | None:
    """The closest. Being in a traced file is none, since most edits of a busy file are harmless."""
    return min(_ties(edit, leads, traced, mends), key=lambda reason: reason.rank, default=None)


def _ties(edit: Edit, leads: Leads, traced: Sequence[Traced], mends: bool) -> Iterator[Reason]:
    here = [each for each in traced if each.path == edit.path]
    if not here and any(is_named(edit.path, name) for name in leads.files):
        yield Reason(Tie.NAMED, f"{'removed' if edit.is_removal else 'changed'} {edit.path}, which the error names")
    if not here and (_PROSE.search(edit.path) or _TEST.search(edit.path)):
        return
    yield from _by_name(edit, leads, traced, mends)
    for frame in here:
        yield from _by_frame(edit, frame, mends)
    for frame in traced[:1]:
        if frame.reaches(edit.path):
            yield from _by_use(edit, frame)


def _by_name(edit: Edit, leads: Leads, traced: Sequence[Traced], mends: bool) -> Iterator[Reason]:
    """Code breaks when a definition goes, and is mended when it comes. A setting may do either in both ways."""
    is_settings = bool(_SETTINGS.search(edit.path))
    for value in (value for value in leads.rare_values if value in edit.patch):
        before, after = holds(edit.removed, value), holds(edit.added, value)
        if before != after and (is_settings or leads.is_outage) and any(holds(each.text, value) for each in edit.lines):
            change = f"added {quoted(value)} to" if after else f"removed {quoted(value)} from"
            yield Reason(Tie.NAMED if is_settings else Tie.NEAR, f"{change} {edit.path}, and the error names that")
    is_reached = any(frame.reaches(edit.path) for frame in traced)
    for name in (name for name in leads.names if name in edit.patch and (is_reached or name in leads.rare_values)):
        sides = {line.is_added for line in edit.lines if name in (defined_by(line.text), set_by(line.text))}
        if sides == {mends} and not holds(edit.removed if mends else edit.added, name):
            change = f"added {quoted(name)} to" if mends else f"removed {quoted(name)} from"
            yield Reason(Tie.NAMED, f"{change} {edit.path}, and the error names that")
        elif (
            is_reached
            and f"{name}()" in leads.said
            and any(defined_by(line.text) == name and line.matters for line in edit.lines)
        ):
            yield Reason(Tie.NAMED, f"changed how {quoted(name)} in {edit.path} is called, and the error names that")


def _by_frame(edit: Edit, frame: Traced, mends: bool) -> Iterator[Reason]:
    tie, role = (Tie.CALLED, "is in the trace") if frame.depth else (Tie.RAISED_IN, "is where the error is raised")
    is_near = any(abs(line.number - frame.spot.line) <= _LINES_AROUND and line.matters for line in edit.lines)
    wrote_it = frame.line and any(line.is_added and line.text == frame.line and line.matters for line in edit.lines)
    distance = frame.depth + (0 if wrote_it else MAX_SPOTS)
    if frame.function and (is_near or not frame.depth or mends or _ran(edit, frame)) and _changes(edit, frame):
        yield Reason(tie, f"changed {quoted(frame.function)} in {edit.path}, which {role}", distance)
    elif is_near and not frame.spot.function:
        yield Reason(tie, f"changed {edit.path} at line {frame.spot.line}, which {role}", distance)


def _changes(edit: Edit, frame: Traced) -> bool:
    """Many classes have a method of one name."""
    around = frame.outline.within(frame.spot.line - 1) if frame.fits else []
    owner = next(iter(around[around.index(frame.function) + 1 :]), "") if frame.function in around else ""
    return any(
        frame.function in line.within
        and (not owner or owner in line.within or line.within[-1] == frame.function)
        and line.matters
        for line in edit.lines
    )


def _ran(edit: Edit, frame: Traced) -> bool:
    """What a caller would have done after the call is not to blame."""
    return not frame.fits or any(
        frame.function in each.within and each.number <= frame.spot.line for each in edit.lines
    )


def _by_use(edit: Edit, frame: Traced) -> Iterator[Reason]:
    """What gave the failing code a bad value has returned by then, and is in no trace."""
    user = quoted(frame.spot.function) if frame.spot.function else frame.path
    for line in edit.lines:
        names = line.within[:2] if line.within[:1] and line.within[0] in _CONSTRUCTORS else line.within[:1]
        for name in (name for name in names if name in frame.used and name != frame.function and line.matters):
            tie = Tie.CALLED if name in frame.on_its_line else Tie.NEAR
            yield Reason(tie, f"changed {quoted(name)} in {edit.path}, which {user} uses where it fails", MAX_SPOTS)


def _only_declares(line: str, is_top: bool) -> bool:
    text = line.strip()
    return text.startswith(("import ", "from ")) or "require(" in text or (is_top and bool(defined_by(text)))
