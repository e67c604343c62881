"""In how many ways can k pawns keep n + k queens apart on an n×n board?

Each row must read queen, pawn, queen, ..., queen. Fill the rows in reading order and remember the
lines under attack: a queen takes hers, a pawn frees them. The time is exponential in n.
"""

Line = tuple[str, int]


def count_placements(n: int, pawns: int) -> int:
    """The placements of the pawns and n + pawns queens in which no queen attacks another.

    >>> count_placements(4, pawns=0)
    2
    >>> count_placements(6, pawns=1)
    16
    """
    lines = [[lines_through(row, column) for column in range(n)] for row in range(n)]

    def ways(row: int, start: int, spare: int, attacked: set[Line]) -> int:
        """Ways to finish with `spare` pawns, the next queen in this row at `start` or beyond."""
        if row == n:
            return 1 if spare == 0 else 0
        total = 0
        for queen in range(start, n):
            if attacked.isdisjoint(lines[row][queen]):
                with_queen = attacked | lines[row][queen]
                total += ways(row + 1, 0, spare, with_queen)
                # Columns read like rows, so a pawn needs a queen above it.
                for pawn in range(queen + 1, n):
                    if spare and ("column", pawn) in attacked:
                        with_pawn = with_queen - lines[row][pawn]
                        total += ways(row, pawn + 1, spare - 1, with_pawn)
        return total

    return ways(0, 0, pawns, set())


def lines_through(row: int, column: int) -> set[Line]:
    """The three lines along which a queen attacks the rows below her."""
    return {("column", column), ("rising", row + column), ("falling", row - column)}
