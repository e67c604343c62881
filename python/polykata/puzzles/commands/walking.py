"""What the walks commands share: the piece's moves, and where they lead."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from polykata.errors import BadInput, unknown

if TYPE_CHECKING:
    from polykata.puzzles.walks import Laurent

WALKERS = ("knight", "king")


def moves_of(piece: str, dimension: int, passing: bool = False) -> "Laurent":
    from polykata.puzzles.walks import king, knight

    if piece not in WALKERS:
        raise BadInput(unknown("piece", piece, WALKERS))
    if hasattr(sys, "set_int_max_str_digits"):  # counts may run past Python's 4,300 digits
        sys.set_int_max_str_digits(0)
    moves = (knight if piece == "knight" else king)(dimension)
    return 1 + moves if passing else moves


def endpoints(moves: "Laurent", n: int) -> "Laurent":
    """How many walks of n moves end at each point."""
    from polykata.puzzles.errors import natural

    with _stoppable():
        return moves ** natural("the number of moves", n)


def random_endpoints(moves: "Laurent", n: int) -> tuple["Laurent", int]:
    """The endpoints, and the number of walks in all, which are equally likely."""
    if n > 0 and not moves:
        raise BadInput("a knight has no moves in one dimension, so it cannot walk at random")
    return endpoints(moves, n), len(moves) ** n


def walker(piece: str, dimension: int) -> str:
    return piece if dimension == 2 else f"{dimension}D {piece}"


@contextmanager
def _stoppable() -> Iterator[None]:
    """Python sees no signal while FLINT works, so let Ctrl-C end the process by itself."""
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    for number, handler in handlers.items():
        if callable(handler):
            signal.signal(number, signal.SIG_DFL)
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
