"""Backtracking, row by row and left to right: the one search behind listing, placing and replay."""

from collections.abc import Iterator
from typing import Literal

from polykata.puzzles.errors import at_most, natural

MOST_BACKTRACKED = 29  # the first solution for 30 is 56 million placements away
Move = tuple[Literal["place", "remove"], int, int]  # with the queen's row and column


def trace(n: int) -> Iterator[Move]:
    """Every move of the search, lazily. Placing a queen in the last row completes a solution."""
    return _moves(_checked(n))


def solutions(n: int) -> Iterator[list[int]]:
    """Every solution as the queen's column in each row, lazily and in dictionary order."""
    return _solutions(_checked(n))


def _checked(n: int) -> int:
    return at_most(MOST_BACKTRACKED, "n for backtracking", natural("n", n))


def _solutions(n: int) -> Iterator[list[int]]:
    if n == 0:
        yield []
    queens = [0] * n
    for action, row, column in _moves(n):
        queens[row] = column
        if row == n - 1 and action == "place":
            yield queens.copy()


def _moves(n: int) -> Iterator[Move]:
    full = (1 << n) - 1
    above: list[tuple[int, int, int, int, int]] = []  # a row's queen, and how to resume that row
    columns, rising, falling, untried = 0, 0, 0, full
    while untried or above:
        if untried:
            queen = untried & -untried
            column = queen.bit_length() - 1
            yield "place", len(above), column
            above.append((column, columns, rising, falling, untried ^ queen))
            columns |= queen
            rising, falling = (rising | queen) >> 1, (falling | queen) << 1
            untried = full & ~(columns | rising | falling)
        else:
            column, columns, rising, falling, untried = above.pop()
            yield "remove", len(above), column
