"""Rotations and reflections of solutions, and the classes that they sort solutions into."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from polykata.puzzles.errors import BadBoard, choose, natural, whole_numbers
from polykata.puzzles.queens.backtracking import solutions
from polykata.puzzles.queens.placing import MOST_QUEENS

# Each is made of: swap rows with columns, then reverse the rows, then reverse the columns.
# Rotations are clockwise, and the diagonal runs from the top left.
SYMMETRIES = {
    "identity": (False, False, False),
    "rotate-90": (True, False, True),
    "rotate-180": (False, True, True),
    "rotate-270": (True, True, False),
    "flip-left-right": (False, False, True),
    "flip-top-bottom": (False, True, False),
    "flip-diagonal": (True, False, False),
    "flip-antidiagonal": (True, True, True),
}


class Classification(NamedTuple):
    """The least solution of a class, and the symmetry that takes a given solution to it."""

    canonical: list[int]
    symmetry: str


def transform(solution: Sequence[int], symmetry: str) -> list[int]:
    """The solution as it stands after the board is rotated or reflected."""
    return _image(_permutation(solution), *choose("symmetry", symmetry, SYMMETRIES))


def classify(solution: Sequence[int]) -> Classification:
    """The solution's class, and the rotation or reflection that leads there."""
    return _classify(_permutation(solution))


def unique_solutions(n: int) -> Iterator[list[int]]:
    """The least solution of each class, lazily and in dictionary order."""
    return (found for found in solutions(n) if _classify(found).canonical == found)


def _classify(queens: list[int]) -> Classification:
    images = (Classification(_image(queens, *how), name) for name, how in SYMMETRIES.items())
    return min(images, key=lambda image: image.canonical)


def _image(queens: list[int], swap: bool, reverse_rows: bool, reverse_columns: bool) -> list[int]:
    if swap:
        queens = sorted(range(len(queens)), key=queens.__getitem__)
    if reverse_rows:
        queens = queens[::-1]
    return [len(queens) - 1 - column for column in queens] if reverse_columns else queens


def _permutation(solution: Sequence[int]) -> list[int]:
    queens = whole_numbers("a solution", solution, MOST_QUEENS)
    natural("a queen's column", min(queens, default=0))
    if missing := set(range(len(queens))).difference(queens):
        raise BadBoard(f"not a solution: column {min(missing)} has no queen")
    return queens
