"""Plain tables, which stay quick with thousands of rows and friendly to grep."""

import sys
from collections.abc import Collection, Sequence

from slsm_cli.output import plain, say


def show_columns(
    header: Sequence[str],
    rows: Sequence[Sequence[str]],
    right: Collection[str] = (),
    header_style: str | None = "dim",
    indent: int = 0,
) -> None:
    """`right` names the columns of numbers. On a terminal, the last column is cut to fit."""
    table = [[" ".join(plain(cell).split()) for cell in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    room = _width() if sys.stdout.isatty() else sys.maxsize
    for number, row in enumerate(table):
        cells = zip(header[:-1], row, widths, strict=False)
        lead = " " * indent
        lead += "".join((cell.rjust if name in right else cell.ljust)(width) + "  " for name, cell, width in cells)
        say((lead + shortened(row[-1], max(room - len(lead), 20))).rstrip(), None if number else header_style)


def _width() -> int:
    import shutil  # it brings in every module for archives

    return shutil.get_terminal_size().columns


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
