"""Pictures as plain text. Marked cells stand in brackets, so they show without colour too."""

from itertools import islice

from polykata.pictures.picture import EMPTY, Picture
from polykata.text import printable

MOST_ROWS, MOST_COLUMNS = 32, 24


def as_text(picture: Picture) -> str:
    """The board with its row and column numbers. Of a large one, the part around what matters."""
    if not picture.width:
        return f"({picture.caption})"
    marks = {(row, column) for row, column in picture.marks}
    focus = sorted(marks) or _first_pieces(picture)
    rows = _shown(len(picture.cells), [row for row, _ in focus], MOST_ROWS)
    columns = _shown(picture.width, [column for _, column in focus], MOST_COLUMNS)
    labels = {
        (row, column): _one_line(picture.cells[row][column])
        for row in rows
        if row is not None
        for column in columns
        if column is not None and column < len(picture.cells[row])
    }
    numbers = ["…" if column is None else str(column) for column in columns]
    width = max(map(len, [*labels.values(), *numbers]))
    margin = len(str(len(picture.cells) - 1))

    def cell(row: int, column: int | None) -> str:
        label = "…" if column is None else labels.get((row, column), "")
        return f"[{label:>{width}}]" if (row, column) in marks else f" {label:>{width}} "

    lines = [" " * (margin + 1) + "".join(f" {number:>{width}} " for number in numbers)]
    for row in rows:
        cells = "" if row is None else "".join(cell(row, column) for column in columns)
        lines.append(f"{'⋮' if row is None else row:>{margin}} {cells}")
    if None in rows or None in columns:
        lines.append(f"(part of {picture.caption})")
    return "\n".join(line.rstrip() for line in lines)


def _one_line(label: str) -> str:
    return printable(label).replace("\n", "\\n").replace("\t", "\\t")


def _first_pieces(picture: Picture) -> list[tuple[int, int]]:
    corner = picture.cells[:1000]
    found = ((r, c) for r, row in enumerate(corner) for c, x in enumerate(row[:1000]) if x != EMPTY)
    return list(islice(found, 100))


def _shown(count: int, focus: list[int], most: int) -> list[int | None]:
    """At most `most` of range(count), those near the focus first, with None for each gap."""
    if count <= most:
        return list(range(count))
    wanted = [0, count - 1, *(i + step for i in focus[:most] for step in (0, -1, 1)), *range(most)]
    kept = sorted(list(dict.fromkeys(i for i in wanted if 0 <= i < count))[:most])
    shown: list[int | None] = []
    for previous, index in zip([-1, *kept], kept, strict=False):
        shown += [index] if index == previous + 1 else [None, index]
    return shown
