"""The moves of chess pieces as polynomials. A piece must move: add 1 to let it pass."""

from itertools import permutations, product
from math import prod

from polykata.puzzles.errors import at_most, natural
from polykata.puzzles.walks.laurent import Laurent
from polykata.puzzles.walks.products import checked_dimension, ring

MOST_KING_DIMENSIONS = 14  # 4.8 million moves


def knight(d: int = 2) -> Laurent:
    """Two squares along one axis and one along another: 4d(d - 1) moves."""
    d = checked_dimension(d)
    polynomials, moves = ring(d), {}
    for (far, near), long, short in product(permutations(range(d), 2), (-2, 2), (-1, 1)):
        move = [2] * d
        move[far] += long
        move[near] += short
        moves[tuple(move)] = 1
    return Laurent._of(polynomials.from_dict(moves), (-2,) * d)


def king(d: int = 2) -> Laurent:
    """At most one square along every axis: 3^d - 1 moves."""
    d = at_most(MOST_KING_DIMENSIONS, "a king's dimension", natural("the dimension", d, least=1))
    axes, one = ring(d).gens(), ring(d).constant(1)
    moves = prod((1 + x + x * x for x in axes), start=one) - prod(axes, start=one)
    return Laurent._of(moves, (-1,) * d)


def xyz(d: int = 2) -> Laurent:
    """One step along every axis at once. Multiplying by it shifts a polynomial diagonally."""
    d = checked_dimension(d)
    return Laurent._of(ring(d).constant(1), (1,) * d)
