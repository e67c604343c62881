"""How long calls are laid out in statements and handed-out tests."""

import pytest

from polykata.languages.line_breaks import WIDTH, laid_out

ROOM = 30


@pytest.mark.parametrize(
    "lines",
    [
        ["f([[0, 0, 1],", "   [1, 0, 0]])"],
        ["f(P(1, 2, 3), {4, 5, 6})"],
        ["(paths (list (branch 1 'a)", "             (branch 2 'b)))"],
        ["[Just 1000, Just 2000,", " Just 3000, Nothing]"],
    ],
)
def test_a_board_is_stacked_and_other_lines_break_between_whole_items(lines):
    column, flat = WIDTH - ROOM, " ".join(line.strip() for line in lines)
    assert laid_out(flat, column) == ("\n" + " " * column).join(lines)
