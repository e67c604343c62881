"""Breaking an expression into lines, in any bracketed language, so that a board looks like one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

WIDTH = 96
MOST_STACKED = 40  # rows; more would make a file long and show nothing


@dataclass
class _Group:
    """A word, or items between brackets. `opening` and `closing` have all that touches them."""

    opening: str
    items: list["_Group"]
    closing: str = ""

    def __post_init__(self) -> None:
        self.flat: str = self.opening + " ".join(item.flat for item in self.items) + self.closing
        rows = self.items
        are_rows = all(len(row.items) > 2 and row.opening == rows[0].opening != "" for row in rows)
        self.is_board = are_rows and 1 < len(rows) <= MOST_STACKED
        self.has_board: bool = self.is_board or any(item.has_board for item in self.items)


def laid_out(expression: str, column: int, quotes: str = '"') -> str:
    """The expression as it should stand from that column on. Only spaces between items change."""
    strings = "|".join(rf"{quote}(?:[^{quote}\\]|\\.)*{quote}" for quote in quotes)
    word = rf"(?:{strings}|(?!{strings})[^ ()\[\]{{}}])"
    items = _items(iter(re.findall(rf"{word}*[(\[{{]|[)\]}}],?|{word}+", expression)))[0]
    return _lines(items[0], column) if len(items) == 1 else _filled(items, column, column + 2)


def _items(tokens: Iterator[str]) -> tuple[list[_Group], str]:
    items: list[_Group] = []
    for token in tokens:
        if token[0] in ")]}":
            return _between_commas(items), token
        items.append(_Group(token, *_items(tokens)) if token[-1] in "([{" else _Group(token, []))
    return items, ""


def _between_commas(items: list[_Group]) -> list[_Group]:
    """Words that no comma separates, such as Haskell's `Just 3`, become one item."""
    runs: list[list[_Group]] = [[]]
    for item in items:
        runs[-1].append(item)
        if item.flat.endswith(","):
            runs.append([])
    if len(runs) == 1:
        return items
    return [run[0] if len(run) == 1 else _Group("", run) for run in runs if run]


def _lines(group: _Group, column: int) -> str:
    if not group.has_board and column + len(group.flat) <= WIDTH:
        return group.flat
    column += len(group.opening)
    if group.is_board:
        inside = ("\n" + " " * column).join(_lines(row, column) for row in group.items)
    else:
        first = group.items[0].flat if group.items else ""
        is_head = re.fullmatch(r"[A-Za-z][^ ,(]*|->", first)  # as in (f x y)
        inside = _filled(group.items, column, column + (len(first) + 1 if is_head else 0))
    return group.opening + inside + group.closing


def _filled(items: list[_Group], column: int, margin: int) -> str:
    parts: list[str] = []
    for item in items:
        if parts:
            width = 24 if item.has_board else len(item.flat)
            has_room = column + 1 + width <= WIDTH or column < margin  # a new line has no more
            fits = has_room and "\n" not in parts[-1]
            parts.append(" " if fits else "\n" + " " * margin)
            column = column + 1 if fits else margin
        parts.append(_lines(item, column))
        column += len(parts[-1])
    return "".join(parts)
