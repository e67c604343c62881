"""Ways to place n queens that use no chance, and so can tell that there is no solution."""

from itertools import permutations
from operator import add, sub

from polykata.puzzles.queens.backtracking import trace
from polykata.puzzles.queens.steps import Steps


def backtrack(n: int, steps: Steps) -> list[int] | None:
    """Fill the rows from the top, and take back the last queen at a dead end."""
    queens = [0] * n
    for action, row, column in trace(n):
        if action == "place":
            steps.take()
            queens[row] = column
            if row == n - 1:
                return queens
    return None


def permutation(n: int, steps: Steps) -> list[int] | None:
    """Try each order of the columns in turn, until one has no two queens on a diagonal."""
    rows = range(n)
    for queens in permutations(rows):
        steps.take()
        if len(set(map(add, rows, queens))) == n == len(set(map(sub, rows, queens))):
            return list(queens)
    return None


def propagate(n: int, steps: Steps) -> list[int] | None:
    """Forward checking: each queen strikes squares from the open rows' lists of safe columns.

    The row with the fewest left is filled next, so an emptied row ends the branch at once.
    """
    middle_first = sorted(range(n), key=lambda line: abs(2 * line - n + 1))
    queens = [0] * n

    def fill(safe: dict[int, int]) -> bool:
        if not safe:
            return True
        row = min(safe, key=lambda row: safe[row].bit_count())
        for column in middle_first:
            queen = 1 << column
            if safe[row] & queen:
                steps.take()
                queens[row] = column
                left = {}
                for other, columns in safe.items():
                    if distance := abs(other - row):
                        left[other] = columns & ~(queen | queen << distance | queen >> distance)
                if all(left.values()) and fill(left):
                    return True
        return False

    return queens if fill(dict.fromkeys(middle_first, (1 << n) - 1)) else None


def construct(n: int, steps: Steps) -> list[int] | None:
    """The closed form: two staircases of knight's moves, mended where n mod 6 is 2 or 3."""
    if n in (2, 3):
        return None
    steps.take()
    if n % 6 == 2:
        return [*range(1, n, 2), 2, 0, *range(6, n, 2), 4]
    if n % 6 == 3:
        return [*range(3, n, 2), 1, *range(4, n, 2), 0, 2]
    return [*range(1, n, 2), *range(0, n, 2)]
