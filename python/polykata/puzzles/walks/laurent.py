"""Exact polynomials whose exponents are points of a board, and so may be negative."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import islice
from math import gcd, lcm, prod
from numbers import Rational, Real
from operator import add, sub
from typing import Any, NoReturn, SupportsIndex, overload

from flint import fmpz_mpoly

from polykata.puzzles.errors import (
    BadArgument,
    MixedDimensions,
    at_most,
    brief,
    natural,
    whole_numbers,
)
from polykata.puzzles.walks import products
from polykata.puzzles.walks.table import table

Number = int | Fraction
Point = tuple[int, ...]
MOST_ARRAY_CELLS, ROWS_IN_REPR = 25_000_000, 100


class Laurent:
    """An immutable polynomial with rational coefficients, made from {point: coefficient}."""

    # It equals x^corner * poly / denominator, in lowest terms and with poly touching every axis.
    _poly: fmpz_mpoly
    _corner: Point
    _denominator: int
    __iter__ = None  # or Python would try p[0], p[1], ... for ever
    __array_ufunc__ = None  # numpy's numbers then leave `number * p` to us

    def __init__(self, terms: Mapping[Point, Number], dimension: int | None = None) -> None:
        if not isinstance(terms, Mapping):
            raise BadArgument(f"terms must be a dict of points and numbers, not {brief(terms)}")
        if dimension is None:
            dimension = len(_point(next(iter(terms)))) if terms else 2
        dimension = products.checked_dimension(dimension)
        ring = products.ring(dimension)
        values = {_point(point, dimension): _exact(value) for point, value in terms.items()}
        corner = tuple(map(min, zip(*values, strict=True))) or (0,) * dimension
        scale = lcm(*(value.denominator for value in values.values()))
        whole = {tuple(map(sub, p, corner)): int(value * scale) for p, value in values.items()}
        self._set(ring.from_dict(whole), corner, scale)

    @classmethod
    def _of(cls, poly: fmpz_mpoly, corner: Iterable[int], denominator: int = 1) -> Laurent:
        made = cls.__new__(cls)
        made._set(poly, tuple(corner), denominator)
        return made

    def _set(self, poly: fmpz_mpoly, corner: Point, denominator: int) -> None:
        if not poly:
            self._poly, self._corner, self._denominator = poly, (0,) * len(corner), 1
            return
        ((margin, content),) = poly.term_content().terms()
        common = gcd(int(content), denominator)
        if common > 1 or any(margin):
            poly = poly / poly.context().from_dict({margin: common})
        self._poly, self._denominator = poly, denominator // common
        self._corner = tuple(map(add, corner, map(int, margin)))

    @property
    def dimension(self) -> int:
        return len(self._corner)

    def __len__(self) -> int:
        return len(self._poly)

    def terms(self) -> Iterator[tuple[Point, Number]]:
        """Each point with its coefficient, which is not 0, in dictionary order."""
        for index in reversed(range(len(self))):
            point = tuple(map(add, map(int, self._poly.monomial(index)), self._corner))
            yield point, self._number(self._poly.coefficient(index))

    def coeffs(self) -> list[Number]:
        """The coefficients, in the order of `terms`."""
        return [self._number(value) for value in reversed(self._poly.coeffs())]

    def constant(self) -> Number:
        """The coefficient at the origin."""
        return self[(0,) * self.dimension]

    def bounds(self) -> list[range]:
        """For each axis, the coordinates that the terms span."""
        spans = zip(self._corner, self._poly.degrees(), strict=True)
        return [range(low, low + int(span) + 1) for low, span in spans]

    def to_array(self) -> list[Any]:
        """Every coefficient within `bounds` as nested lists, the first axis outermost."""
        shape = [axis.stop - axis.start for axis in self.bounds()]
        cells: list[Any] = [0] * at_most(MOST_ARRAY_CELLS, "the array's size", prod(shape))
        for point, value in self.terms():
            index = 0
            for x, low, side in zip(point, self._corner, shape, strict=True):
                index = index * side + x - low
            cells[index] = value
        for side in reversed(shape[1:]):
            cells = [cells[start : start + side] for start in range(0, len(cells), side or 1)]
        return cells

    @overload
    def __getitem__(self, where: Laurent) -> Laurent: ...
    @overload
    def __getitem__(self, where: Sequence[int] | int) -> Number: ...
    def __getitem__(self, where: Laurent | Sequence[int] | int) -> Laurent | Number:
        """The coefficient at a point, or the terms at the points of another polynomial."""
        if isinstance(where, Laurent):
            fewer, more = sorted((self, self._operand(where)), key=len)
            return Laurent({p: self[p] for p, _ in fewer.terms() if more[p]}, self.dimension)
        exponents = tuple(map(sub, _point(where, self.dimension), self._corner))
        return 0 if min(exponents) < 0 else self._number(self._poly[exponents])

    def __add__(self, other: Laurent | Number) -> Laurent:
        other = self._operand(other)
        corner = tuple(map(min, self._corner, other._corner))
        denominator = lcm(self._denominator, other._denominator)
        poly = self._over(corner, denominator) + other._over(corner, denominator)
        return self._of(poly, corner, denominator)

    def __neg__(self) -> Laurent:
        return self._of(-self._poly, self._corner, self._denominator)

    def __sub__(self, other: Laurent | Number) -> Laurent:
        return self + -self._operand(other)

    def __rsub__(self, other: Number) -> Laurent:
        return -self + other

    def __mul__(self, other: Laurent | Number) -> Laurent:
        other = self._operand(other)
        poly = products.multiply(self._poly, other._poly)
        corner = map(add, self._corner, other._corner)
        return self._of(poly, corner, self._denominator * other._denominator)

    __radd__, __rmul__ = __add__, __mul__

    def __truediv__(self, number: Number) -> Laurent:
        if isinstance(number, Laurent):
            raise BadArgument("a polynomial can be divided only by a number")
        if not (divisor := _exact(number)):
            raise ZeroDivisionError("a polynomial divided by zero")
        return self * (1 / Fraction(divisor))

    def __rtruediv__(self, _: object) -> NoReturn:
        raise BadArgument("cannot divide by a polynomial, only by a number")

    def __rpow__(self, _: object) -> NoReturn:
        raise BadArgument("the power must be a whole number, not a polynomial")

    def __pow__(self, n: int) -> Laurent:
        n = natural("the power", n)
        # A power of a polynomial in lowest terms is in lowest terms.
        made = self.__new__(Laurent)
        made._poly = products.power(self._poly, n, self._denominator)
        made._corner, made._denominator = tuple(n * x for x in self._corner), self._denominator**n
        return made

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Real):
            return bool(self.constant() == other) and len(self) == (1 if other else 0)
        if not isinstance(other, Laurent):
            return NotImplemented
        same_form = (self._corner, self._denominator) == (other._corner, other._denominator)
        return same_form and self._poly == other._poly

    def __reduce__(self) -> tuple[type[Laurent], tuple[dict[Point, Number], int]]:
        return Laurent, (dict(self.terms()), self.dimension)

    def __str__(self) -> str:
        return table(self.terms(), self.dimension)

    def __repr__(self) -> str:
        shown = table(islice(self.terms(), ROWS_IN_REPR), self.dimension)
        return f"{shown}\n… of {len(self):,} terms" if len(self) > ROWS_IN_REPR else shown

    def _number(self, numerator: SupportsIndex) -> Number:
        if self._denominator == 1:
            return int(numerator)
        return _exact(Fraction(int(numerator), self._denominator))

    def _operand(self, other: Laurent | Number) -> Laurent:
        if not isinstance(other, Laurent):
            return Laurent({(0,) * self.dimension: other})
        if other.dimension != self.dimension:
            raise MixedDimensions(
                f"cannot combine polynomials of dimensions {self.dimension} and {other.dimension}"
            )
        return other

    def _over(self, corner: Point, denominator: int) -> fmpz_mpoly:
        """The poly that stands for this polynomial with a lower corner and a larger denominator."""
        factor = {tuple(map(sub, self._corner, corner)): denominator // self._denominator}
        return self._poly * self._poly.context().from_dict(factor)


def constant(polynomial: Laurent) -> Number:
    """The coefficient at the origin: for a piece's nth power, its closed walks of n moves."""
    return checked_polynomial(polynomial).constant()


def coeffs(polynomial: Laurent) -> list[Number]:
    """The coefficients that are not 0, in the dictionary order of their points."""
    return checked_polynomial(polynomial).coeffs()


def checked_polynomial(value: object) -> Laurent:
    if not isinstance(value, Laurent):
        raise BadArgument(f"expected a polynomial, such as knight(2), not {brief(value)}")
    return value


def _exact(value: Any) -> Number:
    if type(value) is int:
        return value
    if isinstance(value, Rational):
        top, bottom = int(value.numerator), int(value.denominator)
        return top if bottom == 1 else Fraction(top, bottom)
    if isinstance(value, float) and value.is_integer():
        return int(value)
    raise BadArgument(f"{brief(value)} is not an exact number; use an int or a Fraction")


def _point(where: Any, dimension: int | None = None) -> Point:
    is_list = isinstance(where, Iterable) and not isinstance(where, bytes | bytearray)
    coordinates = where if is_list else [where]
    point = tuple(whole_numbers("a point", coordinates, products.MOST_DIMENSIONS))
    if dimension not in (None, len(point)):
        raise MixedDimensions(
            f"the point {brief(where)} has dimension {len(point)}, "
            f"but the polynomial has dimension {dimension}"
        )
    return point
