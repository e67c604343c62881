"""Random values of a type, which favour small ones and the bounds."""

from random import Random

from polykata.types import types as t
from polykata.types.types import Type, Value
from polykata.types.values import simplest, to_json

# What stands in where a type gives no bound.
_REACH, _LENGTH, _SIDE = 1000, 12, 12
_LETTERS = "aabbcdeXYZ019   .,-'\"\\\t\néč♞😀"
_MOST_DRAWS = 200
_LONGEST = 100_000


def sample(type: Type, rng: Random, largest: bool = False) -> Value:
    """One value. It can miss a minimum length, so callers pass it through `conform`."""
    match type:
        case t.Bool():
            return rng.choice((False, True))
        case t.Enum():
            return rng.choice(type.values)
        case t.Int():
            centre = simplest(type)
            low = centre - _REACH if type.min is None else type.min
            high = centre + _REACH if type.max is None else type.max
            if rng.choice((False, True)):
                return _between(centre, high, rng)
            return -_between(-centre, -low, rng) if low < centre else rng.randint(low, high)
        case t.Optional():
            return sample(type.of, rng) if rng.randrange(5) else None
        case t.Tuple():
            return [sample(part, rng) for part in type.of]
        case t.Grid():
            return _grid(type, rng, largest)
    most = type.min_length + _LENGTH if type.max_length is None else type.max_length
    length = _between(type.min_length, min(most, type.min_length + _MOST_DRAWS), rng)
    if largest:
        length = min(most, _LONGEST)
    if isinstance(type, t.String):
        return "".join(rng.choice(type.alphabet or _LETTERS) for _ in range(length))
    items = [sample(type.of, rng) for _ in range(length)]
    if isinstance(type, t.List):
        return items
    return list({to_json(x[0] if isinstance(type, t.Map) else x): x for x in items}.values())


def _between(low: int, high: int, rng: Random) -> int:
    match rng.randrange(10):
        case 0 | 1 | 2 | 3:
            return rng.randint(low, min(high, low + 8))
        case 9:
            return rng.choice((low, high))
        case _:
            return rng.randint(low, high)


def _grid(type: t.Grid, rng: Random, largest: bool) -> list[list[Value]]:
    """A shape and a few pieces, since a board drawn cell by cell is nearly always crowded."""
    most_rows = type.min_rows + _SIDE if type.max_rows is None else type.max_rows
    most_cols = type.min_cols + _SIDE if type.max_cols is None else type.max_cols
    cells = most_rows * most_cols if type.max_cells is None else type.max_cells
    cells = min(cells, max(_LONGEST, type.min_rows * type.min_cols))

    def up_to(low: int, high: int) -> int:
        return high if largest else _between(low, high, rng)

    if type.square:
        low = max(type.min_rows, type.min_cols)
        rows = cols = up_to(low, max(low, min(most_rows, most_cols, int(cells**0.5))))
    else:
        rows = up_to(type.min_rows, min(most_rows, cells // max(type.min_cols, 1)))
        cols = up_to(type.min_cols, min(most_cols, cells // max(rows, 1)))
    board = [[simplest(type.of)] * cols for _ in range(rows)]
    pieces = rows * cols if type.max_pieces is None else min(rows * cols, type.max_pieces)
    for _ in range(up_to(0, pieces if largest else min(pieces, _MOST_DRAWS // 4))):
        board[rng.randrange(rows)][rng.randrange(cols)] = sample(type.of, rng)
    if type.ragged and rng.randrange(6) == 5:
        return [row[: rng.randint(type.min_cols, cols)] for row in board]
    return board
