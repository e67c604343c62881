"""Queens that do not attack each other: check a board, list every solution, or find one.

Queens are at peace when no two share a line, which takes one pass over a board. Solutions grow a
row at a time, backing out of dead ends: exponential, but far short of trying all n! orders.
"""

from collections.abc import Iterator

Line = tuple[str, int]
Columns = tuple[int, ...]  # the queen's column in each row, from the top


def is_valid(board: list[list[int]]) -> bool:
    """True when no queen (1) attacks another; 0 is an empty square.

    >>> is_valid([[1, 0, 0],
    ...           [0, 0, 1]])
    True
    """
    queens = [(r, c) for r, row in enumerate(board) for c, cell in enumerate(row) if cell == 1]
    lines = [line for r, c in queens for line in lines_through(r, c)]
    return len(set(lines)) == len(lines)  # no line is taken twice


def solutions(n: int) -> set[Columns]:
    """Every way to place n queens at peace on an n×n board.

    >>> sorted(solutions(4))
    [(1, 3, 0, 2), (2, 0, 3, 1)]
    """
    return set(completions(n, (), set()))


def place(n: int) -> list[int] | None:
    """The first solution that the search meets, if there is one.

    >>> place(4)
    [1, 3, 0, 2]
    """
    first = next(completions(n, (), set()), None)
    return None if first is None else list(first)


def completions(n: int, placed: Columns, taken: set[Line]) -> Iterator[Columns]:
    """The solutions that begin with the queens already placed, whose lines are `taken`."""
    if len(placed) == n:
        yield placed
        return
    row = len(placed)
    for column in range(n):
        lines = lines_through(row, column)
        if taken.isdisjoint(lines):
            yield from completions(n, (*placed, column), taken | lines)


def lines_through(row: int, column: int) -> set[Line]:
    return {("row", row), ("column", column), ("rising", row + column), ("falling", row - column)}
