"""How large a value is, and the values one step smaller."""

from collections.abc import Iterator, Sequence

from polykata.types import types as t
from polykata.types.types import Type, Value
from polykata.types.values import simplest, to_json


def size(types: Sequence[Type], args: Sequence[Value]) -> tuple[int, int, int, str]:
    """Orders inputs by cells, then pieces. Ties go to the shortest text, so wide before tall."""
    text = to_json(args)
    return *_total(types, args), len(text), text


def _total(types: Sequence[Type], values: Sequence[Value]) -> tuple[int, int]:
    sizes = [_measure(type, value) for type, value in zip(types, values, strict=True)]
    return sum(cells for cells, _ in sizes), sum(pieces for _, pieces in sizes)


def _measure(type: Type, value: Value) -> tuple[int, int]:
    match type:
        case t.Int() | t.Bool():
            return 1, abs(value - simplest(type))
        case t.Enum():
            return 1, type.values.index(value)
        case t.String():
            return len(value), len(value) - value.count((type.alphabet or "a")[0])
        case t.Optional():
            return (0, 0) if value is None else _measure(type.of, value)
        case t.Tuple():
            return _total(type.of, value)
        case t.Grid():
            empty = simplest(type.of)
            pieces = [cell for row in value for cell in row if cell != empty]
            widths = set(map(len, value)) or {0}
            cells = len(value) * max(widths) + (len(widths) > 1)  # a rectangle before a ragged one
            return cells, _total([type.of] * len(pieces), pieces)[1]
        case _:
            return _total([type.of] * len(value), value)


def smaller_tuples(types: Sequence[Type], values: list[Value]) -> Iterator[list[Value]]:
    """Boldest steps first. Some may break the type's bounds: the caller sifts those out."""
    for index, type in enumerate(types):
        for value in _smaller(type, values[index]):
            yield [*values[:index], value, *values[index + 1 :]]


def _smaller(type: Type, value: Value) -> Iterator[Value]:
    match type:
        case t.Bool():
            yield from [False] * value
        case t.Enum():
            yield from type.values[: type.values.index(value)]
        case t.Int():
            gap = value - simplest(type)
            steps = [abs(gap) >> shift for shift in range(abs(gap).bit_length())]
            for step in dict.fromkeys([*steps, *range(min(abs(gap), 4), 0, -1)]):
                yield value - step if gap > 0 else value + step
        case t.String():
            yield from (value[:start] + value[end:] for start, end in _spans(len(value)))
            first = (type.alphabet or "a")[0]
            yield from (value.replace(old, first) for old in dict.fromkeys(value) if old != first)
        case t.Optional():
            if value is not None:
                yield None
                yield from _smaller(type.of, value)
        case t.Tuple():
            yield from smaller_tuples(type.of, value)
        case t.Grid():
            yield from _smaller_grids(type, value)
        case _:
            yield from (value[:start] + value[end:] for start, end in _spans(len(value)))
            yield from smaller_tuples([type.of] * len(value), value)


def _spans(length: int) -> Iterator[tuple[int, int]]:
    """The whole, then halves, quarters and so on down to single items, the last ones first."""
    step = length
    while step:
        yield from ((max(0, end - step), end) for end in range(length, 0, -step))
        step = 0 if step == 1 else (step + 1) // 2


def _smaller_grids(type: t.Grid, board: list[list[Value]]) -> Iterator[list[list[Value]]]:
    """A rectangle stays a rectangle, and a square is also tried as a smaller square."""
    empty, width = simplest(type.of), max(map(len, board), default=0)
    pieces = [(r, c) for r, row in enumerate(board) for c, cell in enumerate(row) if cell != empty]

    def changed(squares: Sequence[tuple[int, int]], cell: Value) -> list[list[Value]]:
        copy = [list(row) for row in board]
        for r, c in squares:
            copy[r][c] = cell
        return copy

    def without(rows: tuple[int, int], cols: tuple[int, int]) -> list[list[Value]]:
        return [row[: cols[0]] + row[cols[1] :] for row in board[: rows[0]] + board[rows[1] :]]

    yield from (changed(pieces[start:end], empty) for start, end in _spans(len(pieces)))
    yield from (without(span, (0, 0)) for span in _spans(len(board)))
    yield from (without((0, 0), span) for span in _spans(width))
    if len(board) == width:
        yield from (without(span, span) for span in _spans(width))
        yield from (without((r, r + 1), (c, c + 1)) for r in range(width) for c in range(width))
    if any(len(row) != width for row in board):
        yield from ([*board[:r], row[:-1], *board[r + 1 :]] for r, row in enumerate(board) if row)
    for r, c in pieces:
        yield from (changed([(r, c)], cell) for cell in _smaller(type.of, board[r][c]))
