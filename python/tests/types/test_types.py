from math import comb
from random import Random

import pytest
from pydantic import TypeAdapter

from polykata.types import Mismatch, Type, to_json
from polykata.types.tuples import count, every, input_size, smaller_tuples

read = TypeAdapter(Type).validate_python
DIGIT = {"type": "int", "min": -1, "max": 2}
TYPES = [
    ("bool", 2),
    (DIGIT, 4),
    ({"type": "string", "alphabet": "ab", "min_length": 1, "max_length": 3}, 2 + 4 + 8),
    ({"type": "enum", "name": "Side", "values": ["left", "right"]}, 2),
    ({"type": "list", "of": DIGIT, "max_length": 2}, 1 + 4 + 16),
    ({"type": "set", "of": DIGIT, "max_length": 3}, sum(comb(4, k) for k in range(4))),
    ({"type": "map", "keys": DIGIT, "values": "bool", "max_length": 4}, 3**4),
    ({"type": "tuple", "of": [DIGIT, "bool"]}, 8),
    ({"type": "optional", "of": DIGIT}, 5),
    (
        {"type": "grid", "of": "bool", "min_rows": 1, "min_cols": 1, "max_cells": 3},
        2 + 2 * 4 + 2 * 8,
    ),
    ({"type": "grid", "of": "bool", "square": True, "max_cells": 4, "max_pieces": 1}, 1 + 2 + 5),
]


@pytest.mark.parametrize(("written", "how_many"), TYPES)
def test_every_value_is_listed_once(written, how_many):
    type = read(written)
    values = [to_json(conform(type, value)) for value in every(type)]
    assert len(values) == len(set(values)) == how_many <= count(type)


@pytest.mark.parametrize("written", [written for written, _ in TYPES])
def test_samples_reach_all_values_of_a_small_type(written):
    type, rng, seen = read(written), Random(0), set()
    for _ in range(6000):
        try:
            seen.add(to_json(conform(type, sample(type, rng))))
        except Mismatch:
            continue
    assert seen == {to_json(conform(type, value)) for value in every(type)}


@pytest.mark.parametrize("written", [written for written, _ in TYPES])
def test_every_step_is_smaller(written):
    types = [read(written)]
    steps = [([v], step) for v in every(types[0]) for step in smaller_tuples(types, [v])]
    assert steps
    assert all(size(types, step) < size(types, args) for args, step in steps)


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("bool", 1),
        ("int", True),
        ("int", 1.0),
        ({"type": "enum", "name": "Bit", "values": [0, 1], "haskell": ["O", "I"]}, True),
        ({"type": "set", "of": "int"}, [1, 2, 1]),
        ({"type": "map", "keys": "int", "values": "int"}, [[1, 2], [1, 3]]),
        ({"type": "tuple", "of": ["int", "int"]}, [1]),
    ],
)
def test_look_alikes_are_refused(written, value):
    with pytest.raises(Mismatch):
        conform(read(written), value, reply=True)


def test_order_never_matters_in_sets_and_maps():
    type = read({"type": "map", "keys": "string", "values": {"type": "set", "of": "int"}})
    assert conform(type, [["b", [2, 1]], ["a", []]]) == conform(type, {"a": [], "b": [1, 2]})
