"""Untrusted text as Rich text, which is never read as markup."""

from rich.text import Text

from slsm_cli.output import plain
from slsm_memory.playbook.regexes import Regex
from slsm_reflect.diagnosis.templates import pieces

SEVERITY_STYLES = {"high": "bold red", "medium": "yellow", "low": "dim"}
PLACEHOLDER_STYLE = "bold magenta"


def block(text: str, style: str = "") -> Text:
    return Text(plain(text), style, overflow="fold", tab_size=4)


def line(text: str, style: str = "") -> Text:
    return Text(plain(" ".join(text.splitlines())).replace("\t", " "), style)


def template(text: str) -> Text:
    parts = (block(piece, PLACEHOLDER_STYLE if is_placeholder else "") for piece, is_placeholder in pieces(text))
    return Text.assemble(*parts, overflow="fold")


def with_match(text: str, regex: Regex) -> Text:
    """The text with the part that the regex matches picked out."""
    start, end = regex.search(text) or (0, 0)
    return Text.assemble(line(text[:start]), line(text[start:end], "green"), line(text[end:]), overflow="fold")
