"""What the module of a runtime describes."""

import re
from collections.abc import Callable

from slsm_reflect.compiling import lazy
from slsm_reflect.hints import Any
from slsm_reflect.tuples import NamedTuple

Groups = dict[str, Any]  # of a frame's regex; None for one that did not match. A `path` has no backslash


class Frame(NamedTuple):
    """What changes with each deploy (line numbers, release folders, hashes, generated numbers) never enters one."""

    module: str
    function: str  # of a closure, the function that holds it, where the runtime says
    is_own: bool
    is_closure: bool = False

    @property
    def name(self) -> str:
        return ".".join(filter(None, (self.module, self.function)))


class FrameSyntax(NamedTuple):
    hints: tuple[str, ...]  # the regex is tried only on a trace that holds one of these
    regex: re.Pattern[str]
    read: Callable[[Groups], Frame]
    samples: dict[str, str]  # a trace, and its place
    innermost_last: bool = False


class Thrown(NamedTuple):
    """One exception of a chain."""

    head: str  # the line that names it
    line: int  # the index of that line
    trace: str  # all of its lines
    is_implicit: bool = False  # the runtime chained it, only because it was being handled when the next was raised


class ChainSyntax(NamedTuple):
    hint: str  # it is tried only on a trace that holds this
    read: Callable[[list[str]], list[Thrown]]  # outermost first


class Runtime(NamedTuple):
    """Each string but the name is a regex in verbose syntax, for the start of a line."""

    name: str
    samples: dict[str, bool]  # a whole trace in a log, and whether it ends the program
    frames: tuple[FrameSyntax, ...] = ()
    installed: str = ""  # anywhere in a frame: a package manager put the file there

    # Which lines are one event
    frame: str = ""  # after any indentation
    footnote: str = ""  # anything else that it prints under an error
    lead_in: str = ""  # an error whose exception comes on a later line
    crash: str = ""  # a process or a thread died, so this never belongs to what was logged before it
    death: str = ""  # some line of the trace shows that the whole program died
    prefixed: str = ""  # may continue an error even under a header of its own; every line is tried, so keep it short
    echo: str = ""  # its build tool reports again that a step failed

    # How exceptions are chained. All come after any indentation.
    head: str = ""  # names an exception, though not as most runtimes do
    link: str = ""  # brings in the cause of the exception before
    wrapper: str = ""  # brings in what wraps the exception before
    relisting: str = ""  # brings in the outermost exception once more, and the chain starts again
    placed: str = ""  # the place of an exception, before its head
    aside: str = ""  # brings in an exception that is no part of the chain, with all that is indented as far
    implicit: str = ""  # a line whose exception was chained with no one asking for it
    worded: str = ""  # a whole head, whose one group is what it says
    inner_end: str = ""  # where all heads come first, this ends the frames of each, from the root out
    chain: ChainSyntax | None = None  # where none of those can say it


# Frameworks have a file of this name in many folders, so the folder says which is meant.
_STOCK_FILES = ("views", "models", "tasks", "forms", "serializers", "admin", "signals", "route", "page", "index")
_TEMPLATES = (".erb", ".haml", ".slim", ".jbuilder", ".blade.php", ".twig")
_FOLDER_FILES = ("__init__", "__main__", "mod")
_STOCK_FOLDERS = ("src", "app", "lib", "dist", "build", "out", "current", "assets", "js")
_BUNDLE_HASH = lazy(r"[.-] (?=[\w-]*\d|(?:[a-z_-]*[A-Z]){3}) (?:\w{7,}|[\w-]{8}) $ | ^[\da-f]{8,}$ | ^\d+$")
GENERICS = lazy(r"`\d+ | \[[^\[\]]*+\]")


def by_line(source: str) -> re.Pattern[str]:
    return lazy(source, re.MULTILINE)


def module_of(path: str) -> str:
    *folders, file = path.partition("?")[0].split("/")
    stem = _BUNDLE_HASH.sub("", file.rpartition(".")[0].removesuffix(".min") or file) or "bundle"
    folder = folders[-1] if folders and folders[-1].replace("_", "").isalpha() else ""
    if file.endswith(_TEMPLATES):
        return ".".join(filter(None, (folder, file.partition(".")[0])))
    if not folder or folder in _STOCK_FOLDERS:
        return stem
    return folder if stem in _FOLDER_FILES else f"{folder}.{stem}" if stem in _STOCK_FILES else stem
