"""Plain-text tables and indented blocks."""

import textwrap
from collections.abc import Collection, Sequence

from rich.cells import cell_len

from polykata.text import one_line


def table(rows: Sequence[Sequence[object]], right: Collection[int] = ()) -> str:
    """Columns that line up; those numbered in `right` are aligned to the right."""
    cells = [[one_line(str(cell)) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]

    def padded(index: int, cell: str) -> str:
        padding = " " * (widths[index] - _width(cell))
        return padding + cell if index in right else cell + padding

    return "\n".join("  ".join(map(padded, range(len(row)), row)).rstrip() for row in cells)


def indented(text: str, width: int = 2) -> str:
    return textwrap.indent(text, " " * width)


def _width(text: str) -> int:
    return len(text) if text.isascii() else cell_len(text)
