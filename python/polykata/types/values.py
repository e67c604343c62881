"""Checking a value against its type, and giving it the one form in which equal values are ==."""

import json
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise, repeat

from polykata.text import clip
from polykata.types import types as t
from polykata.types.types import Type, Value


class Mismatch(ValueError):
    """A value is not of its type. `place` leads to the part at fault."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause
        self.place: list[int] = []

    def __str__(self) -> str:
        where = "".join(f"[{index}]" for index in self.place)
        return f"at {where}: {self.cause}" if where else self.cause


to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def conform(type: Type, value: Value, *, reply: bool = False) -> Value:
    """The canonical value, or Mismatch. A reply is not held to bounds, nor may it be drawn."""
    match type:
        case t.Bool():
            _expect(isinstance(value, bool), "true or false", value)
        case t.Int():
            _expect(value.__class__ is int, "a whole number", value)
            if not reply:
                _within("", value, type.min, type.max)
        case t.Enum():
            if value.__class__ not in (int, str) or value not in type.values:
                _expect(False, "one of " + ", ".join(map(str, type.values)), value)
        case t.String():
            _expect(isinstance(value, str), "a string", value)
            if not reply:
                _check_string(type, value)
        case t.Optional():
            return None if value is None else conform(type.of, value, reply=reply)
        case t.Tuple():
            fits = isinstance(value, list | tuple) and len(value) == len(type.of)
            _expect(fits, f"a list of {len(type.of)} items", value)
            return _each(zip(type.of, value, strict=True), reply)
        case t.Grid():
            return _grid(type, value, reply)
        case _:
            return _collection(type, value, reply)
    return value


def simplest(type: Type) -> Value:
    """The value that shrinking aims for."""
    match type:
        case t.Bool():
            return False
        case t.Int():
            low = 0 if type.min is None else max(0, type.min)
            return low if type.max is None else min(low, type.max)
        case t.Enum():
            return type.values[0]
        case t.String():
            return (type.alphabet or "a")[0] * type.min_length
        case t.Optional():
            return None
        case t.Tuple():
            return [simplest(part) for part in type.of]
        case t.Grid():
            return [[simplest(type.of)] * type.min_cols] * type.min_rows
        case _:
            return [simplest(type.of)] * type.min_length


def _expect(holds: bool, wanted: str, value: Value) -> None:
    if not holds:
        raise Mismatch(f"expected {wanted}, not {clip(json.dumps(value, default=repr), 60)}")


def _within(what: str, number: int, low: int | None, high: int | None) -> None:
    if low is not None and number < low:
        raise Mismatch(f"{what}must be at least {low}, not {clip(str(number), 60)}")
    if high is not None and number > high:
        raise Mismatch(f"{what}must be at most {high}, not {clip(str(number), 60)}")


def _check_string(type: t.String, text: str) -> None:
    _within("the length ", len(text), type.min_length, type.max_length)
    for character in text:
        if "\ud800" <= character <= "\udfff" or character not in (type.alphabet or character):
            raise Mismatch(f"{character!r} is not in the alphabet {type.alphabet or 'Unicode'!r}")


def _each(typed: Iterable[tuple[Type, Value]], reply: bool) -> list[Value]:
    items: list[Value] = []
    try:
        for type, item in typed:
            items.append(conform(type, item, reply=reply))
    except Mismatch as mismatch:
        mismatch.place.insert(0, len(items))
        raise
    return items


def _all_fit(of: Type, items: Sequence[Value], reply: bool) -> bool:
    """A shortcut for many numbers or names. False only means that each needs a closer look."""
    classes = set(map(type, items))
    if isinstance(of, t.Enum):
        return classes <= {int, str} and set(items) <= set(of.values)
    if isinstance(of, t.Int) and classes == {int}:
        above = reply or of.min is None or min(items) >= of.min
        return above and (reply or of.max is None or max(items) <= of.max)
    return False


def _collection(type: t.List | t.Set | t.Map, value: Value, reply: bool) -> list[Value]:
    is_map, item_type = isinstance(type, t.Map), type.of
    if is_map and isinstance(value, dict) and not reply:
        value = list(value.items())
    _expect(isinstance(value, list | tuple), "a list of pairs" if is_map else "a list", value)
    if not reply:
        _within("the length ", len(value), type.min_length, type.max_length)
    fit = _all_fit(item_type, value, reply)
    items = list(value) if fit else _each(((item_type, item) for item in value), reply)
    if isinstance(type, t.List):
        return items
    items.sort(key=_order)
    for first, second in pairwise(item[0] if is_map else item for item in items):
        if first == second:
            raise Mismatch(f"{clip(to_json(first), 60)} is in the {type.type} twice")
    return items


def _order(value: Value) -> tuple[int, Value]:
    if isinstance(value, list):
        return 3, [_order(item) for item in value]
    return (0, 0) if value is None else (2 if isinstance(value, str) else 1, value)


def _grid(type: t.Grid, value: Value, reply: bool) -> list[list[Value]]:
    if isinstance(value, str) and type.symbols and not reply:
        value = _read_drawing(type, value)
    _expect(isinstance(value, list | tuple), "a list of rows", value)
    are_rows = all(isinstance(row, list) for row in value)
    if are_rows and _all_fit(type.of, list(chain.from_iterable(value)), reply):
        rows = list(map(list, value))
    else:
        rows = _each(zip(repeat(t.List(of=type.of)), value), reply)
    if reply:
        return rows
    widths = [len(row) for row in rows] or [0]
    if not type.ragged and len(set(widths)) > 1:
        raise Mismatch(f"rows must be of one length, not {min(widths)} and {max(widths)}")
    if type.square and set(widths) != {len(rows)}:
        raise Mismatch(f"the board must be square, not {len(rows)}×{max(widths)}")
    _within("the number of rows ", len(rows), type.min_rows, type.max_rows)
    for width in (min(widths), max(widths)):
        _within("the number of columns ", width, type.min_cols, type.max_cols)
    _within("the number of cells ", sum(widths), 0, type.max_cells)
    empty = simplest(type.of)
    pieces = sum(widths) - sum(row.count(empty) for row in rows)
    _within("the number of pieces ", pieces, 0, type.max_pieces)
    return rows


def _read_drawing(type: t.Grid, drawing: str) -> list[list[Value]]:
    legend = type.legend
    rows = ["".join(line.split()) for line in drawing.strip().splitlines()]
    for number, row in enumerate(rows):
        if strange := [symbol for symbol in row if symbol not in legend]:
            allowed = " ".join(legend)
            raise Mismatch(f"row {number} has {strange[0]!r}; the symbols are: {allowed}")
    return [[legend[symbol] for symbol in row] for row in rows]
