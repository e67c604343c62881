"""How few queens cover an n×n board, and in how many ways?

Some queen must cover the first bare square, so try only those that do, and allow one more queen
until the search succeeds. That is at most (4n)^k steps for k queens, against n² choose k.
"""

from itertools import product

Square = tuple[int, int]


def fewest_queens(n: int, independent: bool) -> int:
    """The size of the smallest cover. If `independent`, no queen may attack another.

    >>> fewest_queens(4, independent=False)
    2
    >>> fewest_queens(4, independent=True)
    3
    """
    size, _ = smallest_covers(n, independent)
    return size


def count_sets(n: int, independent: bool) -> int:
    """How many covers have that size. One queen covers a 2×2 board from any of its squares:

    >>> count_sets(2, independent=False)
    4
    """
    _, count = smallest_covers(n, independent)
    return count


def smallest_covers(n: int, independent: bool) -> tuple[int, int]:
    """The size of the smallest covers, and their number."""
    board = set(product(range(n), range(n)))
    if not board:
        return 0, 1  # the only cover is the one without queens
    reach = {queen: covered_by(queen, board) for queen in board}

    def ways(queens: int, bare: set[Square], allowed: set[Square]) -> int:
        """Ways to cover the bare squares with queens on allowed squares, when fewer cannot."""
        # The queens that reach a square stand on the squares that a queen there would reach.
        choices = reach[min(bare)] & allowed
        if queens == 1:
            return len([queen for queen in choices if bare.issubset(reach[queen])])
        total = 0
        untried = set(allowed)
        for queen in choices:
            untried.remove(queen)  # so that no later choice finds the same cover again
            still_allowed = untried - reach[queen] if independent else untried
            total += ways(queens - 1, bare - reach[queen], still_allowed)
        return total

    size = 1
    while True:
        count = ways(size, bare=board, allowed=board)
        if count > 0:
            return size, count
        size += 1


def covered_by(queen: Square, board: set[Square]) -> set[Square]:
    return {square for square in board if covers(queen, square)}


def covers(queen: Square, square: Square) -> bool:
    """Does the queen attack the square, or stand on it?"""
    queen_row, queen_column = queen
    row, column = square
    down, across = abs(queen_row - row), abs(queen_column - column)
    return down == 0 or across == 0 or down == across
