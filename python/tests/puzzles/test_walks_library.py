import copy
from collections import Counter
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from polykata.puzzles.errors import BadArgument, MixedDimensions, TooLarge
from polykata.puzzles.walks import (
    Laurent,
    coeffs,
    constant,
    king,
    knight,
    returns,
    returns_by_length,
    xyz,
)
from published import CLOSED_KING_WALKS, CLOSED_KNIGHT_WALKS

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
numbers = st.builds(Fraction, st.integers(-4, 4), st.integers(1, 4))
terms = st.dictionaries(st.tuples(*[st.integers(-2, 2)] * 3), numbers, max_size=5)


def nonzero(terms):
    return {point: value for point, value in terms.items() if value}


def times(a, b):
    result = Counter()
    for (p, x), (q, y) in product(a.items(), b.items()):
        result[tuple(i + j for i, j in zip(p, q, strict=True))] += x * y
    return nonzero(result)


def test_the_figures_in_the_manual_of_spray():
    assert constant(knight() ** 6) == 5840
    assert constant((1 + knight(2)) ** 6) == 8481
    assert sum(((king(4) / 80) ** 4)[knight(4)].coeffs()) == Fraction(8151, 128000)
    two = knight() ** 2
    assert (len(two), two[0, 0], two[3, 3], two[-2, -4], two[1, 0]) == (33, 8, 2, 1, 0)


def test_where_a_random_knight_ends_up():
    d = xyz(2)
    spread = d * ((1 + knight()) * d**2 / 9) ** 6
    assert spread.bounds() == [range(1, 26)] * 2
    array = np.array(spread.to_array())
    assert array.shape == (25, 25) and array.sum() == 1
    assert array[12, 12] == Fraction(8481, 9**6)


def test_published_closed_walks():
    assert returns_by_length(knight(), 32)[::2] == list(CLOSED_KNIGHT_WALKS.values())
    assert returns_by_length(king(), 22) == list(CLOSED_KING_WALKS.values())
    for n, count in CLOSED_KING_WALKS.items():
        assert returns(king(), n) == constant(king() ** n) == count


@pytest.mark.parametrize("d", range(1, 6))
def test_moves_in_any_dimension(d):
    near = list(product(range(-2, 3), repeat=d))
    leaps = [p for p in near if sorted(abs(x) for x in p if x) == [1, 2]]
    assert dict(knight(d).terms()) == dict.fromkeys(leaps, 1)
    assert [p for p, _ in king(d).terms()] == [p for p in near if max(map(abs, p)) == 1]
    assert list(xyz(d).terms()) == [((1,) * d, 1)]


@seeded
@given(terms, terms, numbers)
def test_arithmetic_against_dictionaries(a, b, k):
    p, q = Laurent(a, 3), Laurent(b, 3)
    assert dict((p * q).terms()) == times(a, b)
    assert dict((p - q).terms()) == nonzero({x: a.get(x, 0) - b.get(x, 0) for x in a | b})
    assert dict(p[q].terms()) == nonzero({x: a.get(x, 0) for x in nonzero(b)})
    assert (p == q) is (nonzero(a) == nonzero(b))
    assert p + q - q == p and k - p == -(p - k) and p - p + k == k
    assert not k or k * p / k == p


@seeded
@given(terms, st.integers(0, 5))
def test_powers_and_returns_against_dictionaries(a, n):
    powers = [{(0, 0, 0): 1}]
    for _ in range(n):
        powers.append(times(powers[-1], a))
    p, closed = Laurent(a, 3), [power.get((0, 0, 0), 0) for power in powers]
    assert p**n == Laurent(powers[n], 3)
    assert returns(p, n) == closed[n]
    assert returns_by_length(p, n) == closed


def test_numbers_come_out_as_python_numbers():
    assert {type(x) for x in coeffs((knight() + 2) / 2)} == {int, Fraction}
    assert type(returns(knight(), 6)) is int
    assert np.int64(2) * king(1) == king(1) / Fraction(1, 2)


def test_table_array_and_copy():
    p = Laurent({(-1, 10): Fraction(1, 2), (0, 12): -3})
    assert str(p) == repr(p) == " x   y  value\n-1  10    1/2\n 0  12     -3"
    assert p.to_array() == [[Fraction(1, 2), 0, 0], [0, 0, -3]]
    assert knight(1).to_array() == []
    assert repr(king(5)).endswith("… of 242 terms")
    assert copy.deepcopy(p) == p != king(3)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: knight(2) + knight(3), MixedDimensions, "dimensions 2 and 3"),
        (lambda: knight(2) * king(1), MixedDimensions, "dimensions 2 and 1"),
        (lambda: knight(2)[king(3)], MixedDimensions, "dimensions 2 and 3"),
        (lambda: knight(2)[1, 2, 3], MixedDimensions, "has dimension 3"),
        (lambda: knight(2)[0.5, 1], BadArgument, "a point must be a whole number"),
        (lambda: knight() ** -1, BadArgument, "power cannot be negative"),
        (lambda: knight() ** 0.5, BadArgument, "whole number"),
        (lambda: knight() * 0.1, BadArgument, "Fraction"),
        (lambda: knight() / king(), BadArgument, "only by a number"),
        (lambda: knight() / 0, ZeroDivisionError, "zero"),
        (lambda: list(king(1)), TypeError, "not iterable"),
        (lambda: knight(0), BadArgument, "at least 1"),
        (lambda: king(30), TooLarge, "limit of 14"),
        (lambda: knight(10**6), TooLarge, "limit of 100"),
        (lambda: knight() ** 10**400, TooLarge, "limit of 100,000"),
        (lambda: knight(20) ** 6, TooLarge, "limit of 1 GB"),
        (lambda: king(10) * king(10), TooLarge, "limit of 1,000,000,000"),
        (lambda: returns_by_length(knight(), 10**4), TooLarge, "limit of 1 GB"),
        (lambda: knight(20).to_array(), TooLarge, "limit of 25,000,000"),
    ],
)
def test_refusals(call, error, message):
    with pytest.raises(error, match=message):
        call()
