"""Count closed walks by meeting in the middle.

A closed walk is a walk out to some point, and a walk to the same point with its moves reversed.
So half the power is enough, which in d dimensions has about 1/2^d of the terms.
"""

from fractions import Fraction
from operator import mul, sub

from polykata.puzzles.errors import Progress, check_progress, natural
from polykata.puzzles.walks.laurent import Laurent, Number, checked_polynomial
from polykata.puzzles.walks.products import check_power


def returns(moves: Laurent, n: int) -> Number:
    """The walks of exactly n moves that end where they began: constant(moves ** n), but faster."""
    moves = checked_polynomial(moves)
    half, odd = divmod(natural("the number of moves", n), 2)
    check_power(moves._poly, half + odd, moves._denominator)
    backwards = _reversed(moves)
    back = backwards**half
    out = back if backwards == moves else moves**half
    return _meetings(out * moves if odd else out, back)


def returns_by_length(moves: Laurent, n: int, *, progress: Progress | None = None) -> list[Number]:
    """The closed walks of 0, 1, ..., n moves. Their sum counts the returns in at most n."""
    moves, n = checked_polynomial(moves), natural("the number of moves", n)
    check_progress(progress)
    check_power(moves._poly, (n + 1) // 2, moves._denominator)
    backwards = _reversed(moves)
    symmetric = backwards == moves
    out = back = moves**0
    counts: list[Number] = [1]
    for length in range(1, n + 1):
        if length % 2:
            out = out * moves
        else:
            back = out if symmetric else back * backwards
        counts.append(_meetings(out, back))
        if progress:  # later lengths take longer
            progress(length**3, n**3)
    return counts


def _reversed(moves: Laurent) -> Laurent:
    poly, spans = moves._poly, moves._poly.degrees()
    turned = {tuple(map(sub, spans, point)): value for point, value in poly.terms()}
    corner = (1 - axis.stop for axis in moves.bounds())
    return Laurent._of(poly.context().from_dict(turned), corner, moves._denominator)


def _meetings(a: Laurent, b: Laurent) -> Number:
    """The sum of a[point] * b[point], found from sums of squares so as to read no points."""
    total = _squares(a) if a is b else (_squares(a + b) - _squares(a - b)) / 4
    return total.numerator if total.denominator == 1 else total


def _squares(polynomial: Laurent) -> Fraction:
    values = polynomial._poly.coeffs()
    return Fraction(int(sum(map(mul, values, values))), polynomial._denominator**2)
