"""Knights that leave each other in peace: how many fit on a board, and in how many ways."""

from collections import defaultdict

from polykata.puzzles.boards.cells import check_size
from polykata.puzzles.errors import Progress, at_most, check_progress, natural

__all__ = ["count_placements", "max_knights", "max_placement"]

MOST_WIDTH, MOST_SQUARES = 12, 10_000
# For each way to fill the last two rows, as bits, the number of valid boards that end so.
Endings = dict[int, int]


def max_knights(rows: int, cols: int) -> int:
    """The most knights that fit with none attacking another (OEIS A030978 for squares)."""
    short, long = sorted(_size(rows, cols))
    if short == 1:
        return long
    if short == 2:
        return 4 * (long // 4) + 2 * min(long % 4, 2)
    return (short * long + 1) // 2


def max_placement(rows: int, cols: int) -> list[list[int]]:
    """A valid board that holds the most knights."""
    rows, cols = _size(rows, cols)
    check_size(rows, cols)
    if min(rows, cols) == 1:
        tile = [[1]]
    elif rows == 2:
        tile = [[1, 1, 0, 0]]
    elif cols == 2:
        tile = [[1], [1], [0], [0]]
    else:
        tile = [[1, 0], [0, 1]]  # a knight attacks only squares of the other colour
    return [(tile[row % len(tile)] * cols)[:cols] for row in range(rows)]


def count_placements(rows: int, cols: int, *, progress: Progress | None = None) -> int:
    """The number of valid boards, the empty one included (OEIS A141243 for squares).

    No knight reaches across two rows. So a board is an upper and a lower part that share two rows,
    and the lower part is an upper part turned over: only half of the rows need be filled.
    """
    width, height = sorted(_size(rows, cols))
    check_progress(progress)
    at_most(MOST_WIDTH, "the shorter side for counting placements", width)
    at_most(MOST_SQUARES, "the number of squares for counting placements", width * height)
    if width < 2:
        return int(2 ** (width * height))
    upper_rows = (height + 3) // 2
    upper = above = {0: 1}
    for row in range(upper_rows):
        above = upper
        for column in range(width):
            upper = _add_square(upper, width, column)
            if progress:
                progress(row * width + column + 1, upper_rows * width)
    lower = above if height % 2 else upper
    last_row = (1 << width) - 1
    return sum(
        ways * lower[(pair & last_row) << width | pair >> width] for pair, ways in upper.items()
    )


def _size(rows: int, cols: int) -> tuple[int, int]:
    return natural("the number of rows", rows), natural("the number of columns", cols)


def _add_square(endings: Endings, width: int, column: int) -> Endings:
    """Fill the next square. Bit k of an ending is the square filled k + 1 turns before it."""
    attackers = sum(
        1 << (up * width - right - 1)
        for up, right in ((1, -2), (1, 2), (2, -1), (2, 1))
        if 0 <= column + right < width
    )
    # The next square looks back two rows and one square, unless it starts a row.
    looks_back = 2 * width if column == width - 1 else 2 * width + 1
    remembered = (1 << looks_back) - 1
    extended: Endings = defaultdict(int)
    for ending, ways in endings.items():
        empty = (ending << 1) & remembered
        extended[empty] += ways
        if not ending & attackers:
            extended[empty | 1] += ways
    return extended
