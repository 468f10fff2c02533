"""An event as a chain of exceptions, and the link in it that mattered."""

from itertools import pairwise

from slsm_reflect.compiling import lazy
from slsm_reflect.diagnosis.faults import is_environmental
from slsm_reflect.runtimes import RUNTIMES, stacks
from slsm_reflect.runtimes.frames import frames_in
from slsm_reflect.runtimes.runtime import Thrown

_CHAINS = [runtime.chain for runtime in RUNTIMES if runtime.chain]
_CLASS = lazy(r"^(?:\[object\]\ \()? [\w$.\\]++(?:::\w++)*+ (?:\ ?\([^)]*+\))? (?::\ |:?$) | \ \([A-Z][\w:]*+\)$")

# Programs catch these in order to go the other way.
_MISS = lazy(
    r"""\b(?: (?:Key|Index|Lookup)Error | StopIteration | Empty | NoSuchElement\w* | OutOfBoundsException | NoResult\w*
            | (?:Key|Record|Entity|Entry|Item)?NotFound(?:Error|Exception)? | \w*DoesNotExist )\b"""
)
_OPTIONAL_IMPORT = lazy(r"(?:ModuleNotFound|Import)Error:")
_BY_THE_RUNTIME = lazy(r"\w++:\ (?: No\ module\ named | \[Errno\  )")
_PROBE = lazy(r"(?:Attribute|Type)Error:")  # a library tries what it was given, and then says what is wrong with it
_CACHE_MISS = lazy(r"(?i) cache[\ _]?miss | not\ (?:in\ (?:the\ )?cache|cached)")
_ONLY_FAILED = lazy(
    r"""(?i) ^(?:null)?$ | \b(?: fail(?:ed|ure|s)? | error | exception | could\ ?n[o']t | can(?:no|')t | unable
                              | went\ wrong | unexpected | unhandled | aborted | threw )\b"""
)
_MIN_QUOTED_CHARS = 4


class ChainLink(Thrown):
    __slots__ = ()

    @property
    def words(self) -> str:
        """What it says, without its class."""
        worded = stacks.WORDED.match(self.head)
        return worded[worded.lastindex or 0] if worded else _CLASS.sub("", self.head).strip()


def links_in(lines: list[str]) -> list[ChainLink]:
    """Outermost first. Empty if the lines name no exception and no cause."""
    text = "\n".join(lines)
    for syntax in _CHAINS:
        if syntax.hint in text and (chain := syntax.read(lines)):
            return [ChainLink(*thrown) for thrown in chain]
    return _listed_links(lines)


def links_that_matter(links: list[ChainLink]) -> list[ChainLink]:
    """The failure that mattered, and then those that wrap it. What was handled on the way is left out."""
    depth = next((depth for depth, pair in enumerate(pairwise(links)) if _was_handled(*pair)), len(links) - 1)
    return links[depth::-1]


def _was_handled(outer: ChainLink, inner: ChainLink) -> bool:
    if not (outer_frame := next(frames_in(outer.trace), None)):
        return False
    is_miss = bool(_MISS.search(inner.head))
    is_only_a_key = is_miss and inner.is_implicit and " " not in inner.words  # the other way uses it too
    if len(inner.words) >= _MIN_QUOTED_CHARS and inner.words in outer.head and not is_only_a_key:
        return False
    is_outage, is_inner_outage = is_environmental(outer.head), is_environmental(inner.head)
    if inner.is_implicit and _OPTIONAL_IMPORT.match(inner.head) and _BY_THE_RUNTIME.match(outer.head):
        return True  # the fallback failed. Any other error is mostly advice on the import
    if is_outage and is_inner_outage:
        return False
    if _CACHE_MISS.search(inner.head) or (is_miss and (is_outage or inner.is_implicit)):
        return True
    only_wraps = bool(_ONLY_FAILED.search(outer.words))
    is_verdict = _PROBE.match(inner.head) and not (only_wraps or outer_frame[0].is_own)
    if is_verdict and not any(frame.is_own for frame, _ in frames_in(inner.trace)):
        return True
    if inner.is_implicit:
        is_raised_by_handler = any(frame.name == outer_frame[0].name for frame, _ in frames_in(inner.trace))
        return not (is_raised_by_handler and (only_wraps or is_inner_outage))
    return is_miss and not only_wraps


def _listed_links(lines: list[str]) -> list[ChainLink]:
    """Most runtimes print the root last."""
    heads: list[tuple[int, str]] = []
    aside_at, is_root_first = None, False
    for index, line in enumerate(lines):
        text = line.lstrip()
        depth = len(line) - len(text)
        if text.startswith("at ") or not text or (aside_at is not None and depth >= aside_at):
            continue
        mark = stacks.CHAIN_MARK.match(text)
        kind, head = (mark.lastgroup, text[mark.end() :].strip()) if mark else (None, text)
        aside_at = depth if kind == "aside" else None
        if kind == "link" and index:
            heads += [(index, head)] if head else _last_of_list(lines, index + 1)
        elif kind == "wrapper":
            heads, is_root_first = [*(heads or [(0, lines[0])]), (index, head)], True
        elif kind == "relisting":
            heads = [(index, head)]
        elif kind == "placed" or (not kind and not heads and _is_head(text, lines[index + 1 : index + 2])):
            heads.append((index, head))
    links = _with_traces(heads, lines)
    return links[::-1] if is_root_first else links


def _is_head(text: str, following: list[str]) -> bool:
    if text.startswith("error: "):  # a class in JavaScript, if a frame follows
        return any(map(stacks.FRAME.match, following))
    return bool(stacks.EXCEPTION.match(text) or stacks.OTHER_HEAD.match(text))


def _last_of_list(lines: list[str], start: int) -> list[tuple[int, str]]:
    """Rust lists its causes under one heading, each indented and perhaps numbered."""
    last: list[tuple[int, str]] = []
    for index, line in enumerate(lines[start:], start):
        if not line[:1].isspace():
            break
        number, _, text = line.strip().partition(": ")
        last = [(index, text)] if number.isdigit() else last or [(index, line.strip())]
    return last


def _with_traces(heads: list[tuple[int, str]], lines: list[str]) -> list[ChainLink]:
    ends = [*(index for index, _ in heads[1:]), len(lines)]
    traces = ["\n".join(lines[index:end]) for (index, _), end in zip(heads, ends, strict=False)]
    if len(traces) > 1 and len(parts := stacks.INNER_END.split(traces[-1], len(traces) - 1)) > 1:
        traces[-len(parts) :] = reversed(parts)
    return [
        ChainLink(head, index, trace, is_implicit=bool(stacks.IMPLICIT.match(lines[index])))
        for (index, head), trace in zip(heads, traces, strict=True)
    ]
