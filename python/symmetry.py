"""Solutions of the n-queens puzzle, up to rotation and reflection.

The least of a solution's eight images stands for them all, and is found in n log n steps. To count
families is then to count the solutions that are their own least image, which is exponential.
"""

from collections.abc import Iterator

Columns = list[int]  # the queen's column in each row, from the top


def canonical(solution: Columns) -> Columns:
    """The image that comes first in dictionary order.

    >>> canonical([2, 0, 3, 1])
    [1, 3, 0, 2]
    """
    return min(images(solution))


def count_unique(n: int) -> int:
    """How many solutions an n×n board has, if images of each other count as one.

    >>> count_unique(4)  # its two solutions mirror each other
    1
    """
    solutions = completions(n, [])
    return len([solution for solution in solutions if solution == canonical(solution)])


def images(solution: Columns) -> Iterator[Columns]:
    """Each of three reflections is made or not, which gives all eight images."""
    for first in (solution, transposed(solution)):
        for second in (first, mirrored(first)):
            yield second
            yield upside_down(second)


def transposed(solution: Columns) -> Columns:
    """Rows and columns change places: list the rows in the order of their queens' columns."""
    return sorted(range(len(solution)), key=lambda row: solution[row])


def mirrored(solution: Columns) -> Columns:
    return [len(solution) - 1 - column for column in solution]


def upside_down(solution: Columns) -> Columns:
    return list(reversed(solution))


def completions(n: int, placed: Columns) -> Iterator[Columns]:
    """The solutions that begin with the queens already placed."""
    if len(placed) == n:
        yield placed
    for column in set(range(n)) - attacked_in_next_row(placed):
        yield from completions(n, [*placed, column])


def attacked_in_next_row(placed: Columns) -> set[int]:
    """A queen attacks her own column, and the two columns as far aside as she is above."""
    attacked = set()
    for row, column in enumerate(placed):
        distance = len(placed) - row
        attacked.update([column - distance, column, column + distance])
    return attacked
