"""An event as a chain of exceptions, and the link in it that mattered."""

from itertools import pairwise
from typing import NamedTuple

from slsm_reflect.compiling import lazy
from slsm_reflect.diagnosis.signals import is_environmental
from slsm_reflect.runtimes import stacks
from slsm_reflect.runtimes.frames import frames_in

_RUBY_HEAD = lazy(r"\S+:\d+:in\ [`'][^']*+':\ ")
_OTHER_HEAD = lazy(r"\*\*\ \([A-Z][\w.]*+\)")  # Elixir
_RAILS_HEAD = lazy(r"[A-Z][\w:]*+\ \((.*)\):?")
_RAILS_SECTION = lazy(r"Information\ for(\ cause)?:\ ")  # after a list of the causes, each again with its frames
_PHP_NEXT = lazy(r"Next\ (?=[\w\\]++(?::|\ in\ ))")
_CLASS = lazy(r"^(?:\[object\]\ \()? [\w$.\\]++(?:::\w++)*+ (?:\ ?\([^)]*+\))? (?::\ |:?$) | \ \([A-Z][\w:]*+\)$")
_SECOND_MEMBER = lazy(r"\ *\+-+\ 2\ -+$")
_END_OF_INNER = "--- End of inner exception"

# Programs catch these in order to go the other way.
_MISS = lazy(
    r"""\b(?: (?:Key|Index|Lookup)Error | StopIteration | Empty | NoSuchElement\w* | OutOfBoundsException | NoResult\w*
            | (?:Key|Record|Entity|Entry|Item)?NotFound(?:Error|Exception)? | \w*DoesNotExist )\b"""
)
_PROBE = lazy(r"(?:Attribute|Type)Error:")  # a library tries what it was given, and then says what is wrong with it
_CACHE_MISS = lazy(r"(?i) cache[\ _]?miss | not\ (?:in\ (?:the\ )?cache|cached)")
_ONLY_FAILED = lazy(
    r"""(?i) ^(?:null)?$ | \b(?: fail(?:ed|ure|s)? | error | exception | could\ ?n[o']t | can(?:no|')t | unable
                              | went\ wrong | unexpected | unhandled | aborted | threw )\b"""
)
_MIN_QUOTED_CHARS = 4


class ChainLink(NamedTuple):
    head: str  # the line that names the exception
    line: int  # the index of that line
    trace: str  # all of its lines
    is_implicit: bool = False  # the runtime chained it, only because it was being handled when the next was raised

    @property
    def words(self) -> str:
        """What it says, without its class."""
        return rails[1] if (rails := _RAILS_HEAD.fullmatch(self.head)) else _CLASS.sub("", self.head).strip()


def links_in(lines: list[str]) -> list[ChainLink]:
    """Outermost first. Empty if the lines name no exception and no cause."""
    return _python_links(lines) or _listed_links(lines)


def links_that_matter(links: list[ChainLink]) -> list[ChainLink]:
    """The failure that mattered, and then those that wrap it. What was handled on the way is left out."""
    depth = next((depth for depth, pair in enumerate(pairwise(links)) if _was_handled(*pair)), len(links) - 1)
    return links[depth::-1]


def _was_handled(outer: ChainLink, inner: ChainLink) -> bool:
    if not (outer_frame := next(frames_in(outer.trace), None)):
        return False
    if len(inner.words) >= _MIN_QUOTED_CHARS and inner.words in outer.head:
        return False
    is_outage, is_inner_outage = is_environmental(outer.head), is_environmental(inner.head)
    if is_outage and is_inner_outage:
        return False
    is_miss = bool(_MISS.search(inner.head))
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


def _python_links(lines: list[str]) -> list[ChainLink]:
    """Python prints the root of a chain first, and the members of a group after the group."""
    groups: list[ChainLink] = []
    chain: list[ChainLink] = []
    start, margin = 0, None
    for index, line in enumerate(lines):
        text = line.lstrip(" |+")
        depth = len(line) - len(text)
        if text.startswith(stacks.TRACEBACK_STARTS):
            start, margin = index, depth
        elif margin is not None and depth <= margin and stacks.PYTHON_EXCEPTION.match(text):
            link = ChainLink(text, index, "\n".join(lines[start : index + 3]))
            if "ExceptionGroup" in text.partition(":")[0]:
                groups, chain = [*groups, link._replace(trace="\n".join(lines[start:index]))], []
                start, margin = index, depth + 2
            else:
                chain, margin = [link, *chain], None
        elif chain and text.startswith("During handling of the above"):
            chain[0] = chain[0]._replace(is_implicit=True)
        elif chain and groups and _SECOND_MEMBER.match(line):
            break
    return groups + chain


def _listed_links(lines: list[str]) -> list[ChainLink]:
    """The others print the root last, but for PHP. A suppressed exception has causes of its own."""
    heads: list[tuple[int, str]] = []
    suppressed_at, is_root_first, has_exception = None, False, False
    for index, line in enumerate(lines):
        text = line.lstrip()
        depth = len(line) - len(text)
        if text.startswith("at ") or not text or (suppressed_at is not None and depth >= suppressed_at):
            continue
        suppressed_at = depth if text.startswith("Suppressed: ") else None
        if index and (caused := stacks.CAUSED_BY.match(line)):
            heads += [(index, head)] if (head := line[caused.end() :].strip()) else _last_of_list(lines, index + 1)
        elif text.startswith("Next ") and (php := _PHP_NEXT.match(text)):
            heads, is_root_first = [*(heads or [(0, lines[0])]), (index, text[php.end() :])], True
        elif text.startswith("Information for") and (rails := _RAILS_SECTION.match(text)):
            heads = [*(heads if rails[1] else ()), (index, text[rails.end() :])]
        elif ":in " in text and (ruby := _RUBY_HEAD.match(text)):
            heads.append((index, text[ruby.end() :]))
        elif not heads and not has_exception and _is_head(text, lines[index + 1 : index + 2]):
            heads, has_exception = [(index, text)], True
    links = _with_traces(heads, lines)
    return links[::-1] if is_root_first else links


def _is_head(text: str, following: list[str]) -> bool:
    if text.startswith("error: "):  # a class in JavaScript, if a frame follows
        return any(map(stacks.FRAME.match, following))
    return bool(stacks.EXCEPTION.match(text) or _OTHER_HEAD.match(text))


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
    if traces and _END_OF_INNER in traces[-1]:  # .NET prints every head first, and then the frames from the root out
        for outward, frames in enumerate(traces[-1].split(_END_OF_INNER, len(traces) - 1), 1):
            traces[-outward] = frames
    return [
        ChainLink(
            head, index, trace, is_implicit=bool(_RUBY_HEAD.match(lines[index].lstrip()) or _RAILS_HEAD.fullmatch(head))
        )
        for (index, head), trace in zip(heads, traces, strict=True)
    ]
