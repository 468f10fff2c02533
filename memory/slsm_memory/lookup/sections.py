"""The sections of a page in Markdown or reStructuredText, with the errors that each quotes."""

import textwrap
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from slsm_memory.lookup.pages import ADVICE, HISTORY
from slsm_reflect.compiling import lazy
from slsm_reflect.output.causes import causes_in
from slsm_reflect.redaction import redact
from slsm_reflect.rules import Rules
from slsm_reflect.tuples import NamedTuple
from slsm_reflect.words import ERRNO_TEXTS

MAX_SECTION_CHARS = 2_000
MAX_QUOTES = 1_000  # of one page
_MAX_QUOTE_CHARS = 10_000
_MIN_WORDS = 2
_LINES_ABOVE = 3

_IN_QUOTES = lazy(r""" "([^"\n]{12,300})" | “([^”\n]{12,300})” """)
# Under such a heading stands only a part of the advice.
_PART = lazy(
    r"""(?i) (?:the\ |root\ |possible\ )? (?: symptom | error(?:\ message)? | problem | issue | cause | reason | log
        | solution | fix | resolution | workaround | example | diagnosis | remedy | mitigation ) s? :?"""
)
_WRITTEN_CODE = ("py", "python", "js", "javascript", "ts", "yaml", "yml", "toml", "ini", "sql", "dockerfile", "nginx")
_WORD = lazy(r"[^\W\d_]{2,}+")

_Quote = tuple[str, str]  # the message, and that with its trace


class _Mark(NamedTuple):
    """A heading, or at level 0 some text that is set off."""

    line: int  # from 1
    level: int
    text: str


def sections_in(
    page: str, rules: Rules, *, is_rst: bool, is_all_advice: bool
) -> list[tuple[int, str, str, list[_Quote]]]:
    """The line, heading, text and quotes of each. Unless all the page is advice, only a heading can say that it is."""
    lines, marks = page.split("\n"), list[_Mark]()
    with suppress(Exception):  # a page that its parser fails on gives no advice
        marks = sorted(_of_rst(page) if is_rst else _of_markdown(page), key=lambda mark: mark.line)
    headings = [mark for mark in marks if mark.level]
    found: dict[tuple[int, int, str], list[_Quote]] = {}
    above: list[_Mark] = []
    for mark in marks[: MAX_QUOTES + len(headings)]:
        if mark.level:
            above = [*(each for each in above if each.level < mark.level), mark]
        if any(HISTORY.search(each.text) for each in above):
            continue
        if (is_all_advice or any(ADVICE.search(each.text) for each in above)) and (quotes := _quotes(mark.text, rules)):
            found.setdefault(_extent(mark, above, headings, lines), []).extend(quotes)
    return [
        (start, redact(heading, rules), _text(lines[start - 1 : end - 1], rules), list(dict.fromkeys(quotes)))
        for (start, end, heading), quotes in found.items()
    ]


def _extent(mark: _Mark, above: list[_Mark], headings: list[_Mark], lines: list[str]) -> tuple[int, int, str]:
    """A section that is too long to show starts just above the quote."""
    owner = next((each for each in reversed(above) if not _PART.fullmatch(each.text)), _Mark(1, 0, ""))
    later = (each.line for each in headings if each.line > mark.line and (each.level <= owner.level or not above))
    end = next(later, len(lines) + 1)
    is_far = sum(map(len, lines[owner.line : mark.line])) > MAX_SECTION_CHARS // 2
    return mark.line - _LINES_ABOVE if is_far else owner.line, end, owner.text


def _text(lines: list[str], rules: Rules) -> str:
    text = redact("\n".join(lines)[: 2 * MAX_SECTION_CHARS].strip("\n"), rules)
    return text if len(text) <= MAX_SECTION_CHARS else f"{text[:MAX_SECTION_CHARS].rpartition(' ')[0]} …"


def _quotes(text: str, rules: Rules) -> list[_Quote]:
    text = textwrap.dedent(text[:_MAX_QUOTE_CHARS]).strip()
    if len(_WORD.findall(text)) < _MIN_WORDS or text.lower().rstrip(".") in ERRNO_TEXTS:  # any program may say those
        return []
    causes = causes_in(text, rules)
    return [(cause.message, cause.text) for cause in causes if cause.is_error or cause is causes[0]]


def _in_quotes(line: int, text: str) -> Iterator[_Mark]:
    return (_Mark(line, 0, "".join(each)) for each in _IN_QUOTES.findall(text.replace("\n", " ")))


def _of_markdown(page: str) -> Iterator[_Mark]:
    from markdown_it import MarkdownIt

    tokens = MarkdownIt().enable("table").parse(page)
    line, depth = 1, 0
    for before, token in zip([None, *tokens], tokens, strict=False):
        line = token.map[0] + 1 if token.map else line
        depth += token.nesting * (token.tag == "blockquote")
        if token.type in ("fence", "code_block"):
            if token.info.strip().lower() not in _WRITTEN_CODE or "Error" in token.content:
                yield _Mark(line, 0, token.content)
        elif parts := token.children:
            text = "".join(part.content or " " * (part.type == "softbreak") for part in parts)
            if before and before.type == "heading_open":
                yield _Mark(line, int(before.tag[1]), text)
            elif depth or (before and before.type == "td_open"):
                yield _Mark(line, 0, text)
            yield from _in_quotes(line, text)
            for opener, part in zip([None, *parts], parts, strict=False):
                if part.type == "code_inline" or (opener and opener.type in ("strong_open", "em_open")):
                    yield _Mark(line, 0, part.content)


def _of_rst(page: str) -> Iterator[_Mark]:
    """Sphinx's directives are unknown to docutils, which hands them back as literal text."""
    from docutils import nodes
    from docutils.core import publish_doctree

    settings = {"file_insertion_enabled": False, "raw_enabled": False, "report_level": 5, "halt_level": 5}
    settings |= {"doctitle_xform": False, "_disable_config": True, "syntax_highlight": "none"}  # type: ignore[dict-item]
    line = 1
    for node in publish_doctree(page, settings_overrides=settings).findall(nodes.Element):
        line = node.line or line
        if isinstance(node, nodes.title) and isinstance(node.parent, nodes.section):
            line = max(line - 1, 1)  # docutils counts to the underline
            yield _Mark(line, _sections_around(node), node.astext())
        if isinstance(node, nodes.literal_block) and node.astext().startswith(".. "):
            yield _Mark(line, 0, node.astext().partition("\n\n")[2])
        elif isinstance(node, nodes.literal_block | nodes.doctest_block):
            yield _Mark(line, 0, node.astext())
        elif isinstance(node, nodes.literal | nodes.strong | nodes.emphasis | nodes.block_quote | nodes.term):
            yield _Mark(line, 0, " ".join(node.astext().split()))
        elif isinstance(node, nodes.title | nodes.paragraph) and not isinstance(node.parent, nodes.system_message):
            yield from _in_quotes(line, node.astext())


def _sections_around(node: Any) -> int:
    return 0 if node is None else (node.tagname == "section") + _sections_around(node.parent)
