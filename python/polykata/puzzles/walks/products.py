"""Products and powers of FLINT's polynomials: by the faster method, and only within limits.

FLINT cannot be interrupted and aborts when memory runs out, so each size is estimated first.
"""

from math import comb, log2, prod

from flint import fmpz_mpoly, fmpz_mpoly_ctx

from polykata.puzzles.errors import TooLarge, at_most, natural

MOST_DIMENSIONS, MOST_POWER = 100, 100_000
MOST_BYTES, MOST_PRODUCTS = 10**9, 10**9


def checked_dimension(dimension: object) -> int:
    return at_most(MOST_DIMENSIONS, "the dimension", natural("the dimension", dimension, 1))


def ring(dimension: int) -> fmpz_mpoly_ctx:
    return fmpz_mpoly_ctx.get(("x", dimension), "lex")


def multiply(a: fmpz_mpoly, b: fmpz_mpoly) -> fmpz_mpoly:
    box = prod(x + y + 1 for x, y in zip(_spans(a), _spans(b), strict=True))
    pairs = len(a) * len(b)
    _check("this product", len(_spans(a)), min(box, pairs), pairs, _bits(a), _bits(b))
    return a * b


def power(base: fmpz_mpoly, n: int, denominator: int) -> fmpz_mpoly:
    check_power(base, n, denominator)
    # FLINT's own power visits each term of the result once, but slowly. Multiplying again and again
    # visits the lower powers too, which in three dimensions or more are few terms by comparison.
    axes = sum(span > 0 for span in _spans(base))
    if axes < 3 or not 0 < n < 6 * axes:
        return base**n
    result = base
    for _ in range(n - 1):
        result = result * base
    return result


def check_power(base: fmpz_mpoly, n: int, denominator: int) -> None:
    at_most(MOST_POWER, "the power", n)
    if n < 2 or not base:
        return
    bits, axes = _bits(base) + log2(denominator), len(_spans(base))

    def check(terms: int, terms_before: int) -> None:
        _check(f"the power {n:,}", axes, terms, terms_before * len(base), bits, bits * (n - 1))

    try:
        check(_terms_in_box(base, n), _terms_in_box(base, n - 1))
    except TooLarge:  # look closer, which takes a pass over the terms
        reach = _reach(base)
        check(*(min(_terms_in_box(base, k), _points_within(k * reach, axes)) for k in (n, n - 1)))


def _check(what: str, axes: int, terms: int, pairs: int, a_bits: float, b_bits: float) -> None:
    if terms * int(16 + axes + (a_bits + b_bits) / 8) > MOST_BYTES:
        raise TooLarge(f"{what} could need more memory than the limit of {MOST_BYTES // 10**9} GB")
    if pairs * int(1 + a_bits * b_bits / 2**16) > MOST_PRODUCTS:  # long numbers count as several
        raise TooLarge(
            f"{what} could need more multiplications than the limit of {MOST_PRODUCTS:,}"
        )


def _spans(poly: fmpz_mpoly) -> list[int]:
    return [max(int(degree), 0) for degree in poly.degrees()]


def _bits(poly: fmpz_mpoly) -> float:
    """At most how many bits multiplying by this adds to a coefficient."""
    return log2(int(sum(map(abs, poly.coeffs()))) or 1)


def _terms_in_box(base: fmpz_mpoly, n: int) -> int:
    """A power has no more terms than its box has points, or than there are ways to pick n terms."""
    box = prod(n * span + 1 for span in _spans(base))
    if min(n, len(base) - 1) > 64:  # then the ways are past every limit, and slow to work out
        return box
    return min(box, comb(len(base) + n - 1, n))


def _reach(base: fmpz_mpoly) -> int:
    """How far the terms lie from the middle of their box, in steps along the axes."""
    middle = [span // 2 for span in _spans(base)]
    if len(base) > 50_000:
        return sum(middle) + len(middle)
    return max(sum(abs(int(x) - m) for x, m in zip(p, middle, strict=True)) for p in base.monoms())


def _points_within(steps: int, axes: int) -> int:
    return sum(comb(axes, k) * comb(steps, k) << k for k in range(axes + 1))
