"""What a picture of a board holds."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

Square = tuple[int, int]
EMPTY = "."
WALL = "#"


@dataclass(frozen=True)
class Picture:
    """Rows of short labels: "." is an empty square, "#" a wall, and N, Q, K, R, B, P are pieces.

    Marked squares are highlighted, and each line joins two squares. Squares are (row, column).
    """

    cells: Sequence[Sequence[str]]
    marks: Sequence[Square] = ()
    lines: Sequence[tuple[Square, Square]] = ()

    @classmethod
    def from_hook(cls, drawn: Any) -> "Picture":
        """From what a kata's `draw` returns."""
        return cls(
            [[str(cell) for cell in row] for row in drawn["cells"]],
            [(int(r), int(c)) for r, c in drawn.get("marks", ())],
            [((int(a), int(b)), (int(c), int(d))) for (a, b), (c, d) in drawn.get("lines", ())],
        )

    @cached_property
    def width(self) -> int:
        return max(map(len, self.cells), default=0)

    @property
    def caption(self) -> str:
        rows = len(self.cells)
        if not self.width:
            noun = "row" if rows == 1 else "rows"
            return f"a board of {rows or 'no'} {noun} and no columns"
        if any(len(row) != self.width for row in self.cells):
            return f"a ragged {rows}×{self.width} board"
        return f"{_article(rows)} {rows}×{self.width} board"


def _article(number: int) -> str:
    leading = f"{number:,}".split(",")[0]
    return "an" if leading in ("11", "18") or leading[0] == "8" else "a"
