"""Where a knight or a king that moves at random is likely to end up, in any number of dimensions.

Keep the chance of every square, and spread it evenly over that square's moves, once for each move.
That costs the number of squares reached times the moves from each, for every move made.
"""

from collections import defaultdict
from dataclasses import dataclass
from itertools import product
from math import hypot

Square = tuple[int, ...]


@dataclass
class Walk:
    piece: str
    dimension: int
    moves: int


@dataclass
class Outlook:
    home: float
    distance: float


def chance(walk: Walk, squares: set[Square]) -> float:
    """The probability that the walk ends on one of the squares.

    >>> chance(Walk("king", 2, 1), {(0, 1), (1, 1), (5, 5)})
    0.25
    """
    return sum(p for square, p in endings(walk).items() if square in squares)


def outlook_of(walk: Walk) -> Outlook:
    """The probability of ending at the start, and the mean distance from it.

    >>> outlook_of(Walk("knight", 2, 2)).home
    0.125
    """
    chances = endings(walk)
    home = chances.get((0,) * walk.dimension, 0)
    return Outlook(home, sum(p * hypot(*square) for square, p in chances.items()))


def endings(walk: Walk) -> dict[Square, float]:
    """The probability of each square that the walk can end on."""
    if walk.moves < 0:
        raise ValueError("a walk cannot have a negative number of moves")
    steps = [step for step in product([-2, -1, 0, 1, 2], repeat=walk.dimension) if fits(walk, step)]
    chances = {(0,) * walk.dimension: 1.0}
    for _ in range(walk.moves):
        spread: dict[Square, float] = defaultdict(float)
        for (square, p), step in product(chances.items(), steps):
            spread[tuple(a + b for a, b in zip(square, step, strict=True))] += p / len(steps)
        chances = spread
    return chances


def fits(walk: Walk, step: Square) -> bool:
    """Whether the walk's piece can make this step."""
    lengths = sorted(abs(change) for change in step if change)
    if walk.piece == "knight":
        return lengths == [1, 2]
    return set(lengths) == {1}
