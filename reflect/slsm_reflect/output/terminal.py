"""What a terminal would show of a line."""

from slsm_reflect.compiling import lazy
from slsm_reflect.logs.wrappers import without_colour

_ESC = r"(?:\x1b|\^\[)"  # gh spells it out
_TO_FIRST_COLUMN = lazy(rf"{_ESC}\[[01]?G")
_JENKINS_NOTE = lazy(r"\x1b\[8mha:[^\x1b]*+")  # concealed text
_RUBBED_OUT = lazy(r"(\x08++)")
_UNPRINTED = lazy(r"\x1b[()][A-Z0-9] | \x1b[78=>M] | [\x00-\x08\x0b-\x1f\x7f\ufeff]")
_STYLE = lazy(_ESC + r"\[([\d;]{1,20})m")
_COLOURS = {"31": "red", "91": "red", "41": "red", "32": "green", "92": "green", "33": "yellow", "93": "yellow"}


def rendered(line: str) -> str:
    """Without controls or trailing blanks. Of texts that were written over one another, the last stays."""
    if "\x1b" in line or "^[" in line:
        line = without_colour(_TO_FIRST_COLUMN.sub("\r", _JENKINS_NOTE.sub("", line)))
    if line.isprintable():
        return line.rstrip()
    line = line.rstrip().rpartition("\r")[2].replace("\xa0", " ")
    if "\x08" in line:
        line = _after_backspaces(line)
    return line if line.replace("\t", "").isprintable() else _UNPRINTED.sub("", line).rstrip()


def colour_of(line: str) -> str:
    """The first of red, green and yellow that the line uses, or nothing."""
    codes = (code for style in _STYLE.findall(line) for code in style.split(";"))
    return next((_COLOURS[code] for code in codes if code in _COLOURS), "")


def _after_backspaces(line: str) -> str:
    shown: list[str] = []
    for piece in _RUBBED_OUT.split(line):
        if piece.startswith("\x08"):
            del shown[-len(piece) :]
        else:
            shown += piece
    return "".join(shown)
