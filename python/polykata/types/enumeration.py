"""Every value of a bounded type."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations, product

from polykata.types import types as t
from polykata.types.types import Type, Value
from polykata.types.values import simplest

_ROWS_WITHOUT_COLUMNS = 3
_BEYOND_REACH = 64  # so many items are too many to list, whatever they are


def count(type: Type) -> float:
    """At most how many values `every` gives; infinity where a bound is missing or huge."""
    match type:
        case t.Bool():
            return 2
        case t.Enum():
            return len(type.values)
        case t.Int():
            if type.min is None or type.max is None or type.max - type.min > 2**_BEYOND_REACH:
                return math.inf
            return type.max - type.min + 1
        case t.Optional():
            return 1 + count(type.of)
        case t.Tuple():
            return count_all(type.of)
        case t.Grid():
            if _most_cells(type) > _BEYOND_REACH:
                return math.inf
            return sum(_power(count(type.of), rows * cols) for rows, cols in _shapes(type))
    if type.max_length is None or type.max_length > _BEYOND_REACH:
        return math.inf
    if isinstance(type, t.String):
        items = len(set(type.alphabet)) if type.alphabet else math.inf
    else:
        items = count(type.of)
    return sum(_power(items, length) for length in _lengths(type))


def count_all(types: Sequence[Type]) -> float:
    return math.prod(map(count, types))


def every(type: Type) -> Iterator[Value]:
    """All values in canonical form, short before long. Grids are the rectangular ones."""
    match type:
        case t.Bool():
            yield from (False, True)
        case t.Enum():
            yield from type.values
        case t.Int(min=int(low), max=int(high)):
            yield from sorted(range(low, high + 1), key=abs)
        case t.String():
            letters = list(dict.fromkeys(type.alphabet or ""))
            yield from ("".join(s) for n in _lengths(type) for s in product(letters, repeat=n))
        case t.Optional():
            yield None
            yield from every(type.of)
        case t.Tuple():
            yield from every_tuple(type.of)
        case t.List():
            items = list(every(type.of)) if type.max_length else []
            yield from (list(s) for n in _lengths(type) for s in product(items, repeat=n))
        case t.Set():
            items = list(every(type.of)) if type.max_length else []
            yield from (list(s) for n in _lengths(type) for s in combinations(items, n))
        case t.Map():
            yield from _maps(type)
        case t.Grid():
            yield from _grids(type)


def every_tuple(types: Sequence[Type]) -> Iterator[list[Value]]:
    """The first type is walked once and never held, so it may have millions of values."""
    if not types:
        return iter([[]])
    rests = list(product(*map(every, types[1:])))
    return ([first, *rest] for first in every(types[0]) for rest in rests)


def smallest(types: Sequence[Type], most: int) -> list[Type] | None:
    """The types narrowed around their simplest values, until they allow at most `most` inputs."""
    for reach in range(12, -1, -1):
        narrowed = [_near_simplest(type, reach) for type in types]
        if count_all(narrowed) <= most:
            return narrowed
    return None


def _near_simplest(type: Type, reach: int) -> Type:
    def capped(bound: int | None, cap: int) -> int:
        return cap if bound is None else min(bound, cap)

    changes: dict[str, object] = {}
    if isinstance(type, t.Int):
        centre = simplest(type)
        changes["min"] = centre - reach if type.min is None else max(type.min, centre - reach)
        changes["max"] = capped(type.max, centre + reach)
    if isinstance(type, t.String):
        changes["alphabet"] = (type.alphabet or "ab ")[: 3 if reach else 1]
    if isinstance(type, t.String | t.List | t.Set | t.Map):
        changes["max_length"] = capped(type.max_length, max(type.min_length, reach))
    if isinstance(type, t.Grid):
        changes["max_cells"] = capped(type.max_cells, reach)
    for name, part in type:
        if name == "of" and isinstance(part, list):
            changes[name] = [_near_simplest(each, reach) for each in part]
        elif name in ("of", "keys", "values") and not isinstance(type, t.Enum):
            changes[name] = _near_simplest(part, reach)
    return type.model_copy(update=changes)


def _power(base: float, exponent: int) -> float:
    return math.inf if exponent and base > 2 ** (512 / exponent) else base**exponent


def _lengths(type: t.String | t.List | t.Set | t.Map) -> range:
    return range(type.min_length, (type.max_length or 0) + 1)


def _maps(type: t.Map) -> Iterator[Value]:
    for length in _lengths(type):
        for keys in combinations(every(type.keys) if length else (), length):
            for values in product(every(type.values) if length else (), repeat=length):
                yield [list(pair) for pair in zip(keys, values, strict=True)]


def _most_cells(type: t.Grid) -> float:
    area = (
        math.inf
        if type.max_rows is None or type.max_cols is None
        else type.max_rows * type.max_cols
    )
    return area if type.max_cells is None else min(area, type.max_cells)


def _shapes(type: t.Grid) -> list[tuple[int, int]]:
    cells = int(_most_cells(type))
    side = max(cells, _ROWS_WITHOUT_COLUMNS)
    shapes = [
        (rows, cols)
        for rows in range(
            type.min_rows, 1 + (side if type.max_rows is None else min(side, type.max_rows))
        )
        for cols in range(
            type.min_cols, 1 + (side if type.max_cols is None else min(side, type.max_cols))
        )
        if 0 < rows * cols <= cells or (cols == 0 and rows <= _ROWS_WITHOUT_COLUMNS)
        if rows == cols or not type.square
    ]
    return sorted(shapes, key=math.prod)


def _grids(type: t.Grid) -> Iterator[Value]:
    empty = simplest(type.of)
    for rows, cols in _shapes(type):
        lines = [list(line) for line in product(every(type.of) if cols else (), repeat=cols)]
        boards = map(list, product(lines, repeat=rows))
        if type.max_pieces is None or type.max_pieces >= rows * cols:
            yield from boards
        else:
            fewest_empty = rows * cols - type.max_pieces
            yield from (b for b in boards if sum(row.count(empty) for row in b) >= fewest_empty)
