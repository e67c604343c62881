"""Records and unions, recursive ones above all."""

from math import comb
from random import Random

import pytest

from polykata.collection import Collection
from polykata.deep import TooDeep, from_json, to_json
from polykata.errors import BadInput
from polykata.types import Mismatch
from polykata.types.tuples import input_size
from support import write

TYPES = """
types:
  Bit: {type: int, min: 0, max: 1}
  Tree: {type: union, max_size: 9, of: {Empty: {}, Node: {value: Bit, left: Tree, right: Tree}}}
  Rose: {type: record, max_size: 5, fields: {kids: {type: list, of: Rose, max_length: 4}}}
  Even: {type: union, max_size: 7, of: {Zero: , Up: {odd: Odd}}}
  Odd: {type: record, fields: {even: Even}}
  Chain: {type: record, fields: {cost: float, next: {type: optional, of: Chain}}}
  Edge: {type: record, fields: {start: {type: char, alphabet: ab}, tree: Tree}}
"""


def read(folder, written, types=TYPES, more=""):
    function = f"functions:\n  f:\n    args: {{x: {written}}}\n    returns: int\n{more}"
    write(folder, {"fixtures/k/kata.yaml": f"version: 1\ntitle: K{types}{function}"})
    return Collection(folder).kata("k").bounds["f"].random[0]


def catalan(n):
    return comb(2 * n, n) // (n + 1)


COUNTS = [
    ("Tree", sum(catalan(nodes) * 2**nodes for nodes in range(5))),
    ("Rose", sum(catalan(nodes - 1) for nodes in range(1, 6))),
    ("Even", 4),
    ("Edge", 2 * sum(catalan(nodes) * 2**nodes for nodes in range(5))),
    ("{type: Tree, max_size: 3}", 3),
]


@pytest.mark.parametrize(("written", "how_many"), COUNTS)
def test_every_value_is_listed_once_and_each_step_is_smaller(tmp_path, written, how_many):
    type = read(tmp_path, written)
    values = [type.conform(value) for value in type.every()]
    assert len(values) == len(set(map(to_json, values))) == how_many == type.count()
    assert type.simplest() == values[0]
    for value in values:
        assert all(
            input_size([type], [s]) < input_size([type], [value]) for s in type.smaller(value)
        )


@pytest.mark.parametrize("written", ["Rose", "Even", "{type: Tree, max_size: 7}"])
def test_samples_stay_in_bounds_and_reach_every_value(tmp_path, written):
    type, rng = read(tmp_path, written), Random(0)
    seen = {to_json(type.conform(type.sample(rng))) for _ in range(3000)}
    assert seen == set(map(to_json, type.every()))


def test_a_tree_shrinks_to_each_subtree_and_is_held_to_its_size(tmp_path):
    tree = read(tmp_path, "Tree", more="    random: {x: {max_size: 5}}")
    leaf = {"Node": {"value": 1, "left": "Empty", "right": "Empty"}}
    two = {"Node": {"right": leaf, "left": {"Empty": {}}, "value": 0}}
    assert to_json(tree.conform(two)).startswith('{"Node":{"value":0,"left":"Empty"')
    assert leaf in list(tree.smaller(tree.conform(two)))
    with pytest.raises(Mismatch, match="constructors must be at most 5, not 7"):
        tree.conform({"Node": {"value": 0, "left": leaf, "right": leaf}})
    with pytest.raises(
        Mismatch, match=r"at \.Node: unknown field of Node 'lft'; did you mean left"
    ):
        tree.conform({"Node": {"value": 0, "lft": leaf, "right": leaf}})


def chain(length, last):
    value = {"cost": last, "next": None}
    for _ in range(length - 1):
        value = {"cost": 1.0, "next": value}
    return value


def test_a_chain_10000_deep_can_be_read_compared_and_shrunk(tmp_path):
    type = read(tmp_path, "Chain")
    value = type.conform(from_json(to_json(chain(10_000, 2.0))))
    assert type.equal(value, chain(10_000, 2.0000001))
    assert type.label(chain(900, 2.0)) == type.label(chain(900, 2.0000001))
    assert not type.equal(chain(900, 2.0), chain(900, 2.1))
    steps = type.smaller(value)
    assert [type.size(next(steps))[0] for _ in range(2)] == [2, 10_000]


def test_a_cyclic_value_is_refused(tmp_path):
    loop = {"cost": 1.0}
    loop["next"] = loop
    with pytest.raises(TooDeep):
        to_json(loop)


@pytest.mark.parametrize(
    ("types", "written", "said"),
    [
        (TYPES, "Tre", r"yaml:13: .*args.x: unknown type 'Tre'; did you mean Tree"),
        ("T: {type: record, fields: {t: T}}", "int", "yaml:4: types.T: T has no finite value"),
        (
            "U: {type: record, fields: {t: T}}\n  T: {type: union, of: {A: {t: T}}}",
            "U",
            "yaml:5: types.T: T has no finite value",
        ),
        ("T: {type: list, of: T}", "T", "yaml:4: types.T: only a record or a union can refer"),
        (TYPES, "{type: record, fields: {a: int}}", "a record needs a name"),
        ("T: {type: union, of: {A: {}}, shapes: {racket: {B: list}}}", "T", "constructor 'B'"),
        ("T: {type: record, fields: {a: int}, shapes: {racket: pair}}", "T", "2 items, not 1"),
        (TYPES, "{type: set, of: int, shapes: {haskell: set}}", "did you mean Set"),
        (TYPES, "{type: int, shapes: {raket: {}}}", "did you mean racket"),
        ("T: {type: record, feilds: {a: int}}", "T", "yaml:4: .*did you mean fields"),
    ],
)
def test_a_type_that_cannot_be_used_is_refused_at_its_line(tmp_path, types, written, said):
    with pytest.raises(BadInput, match=said):
        read(tmp_path, written, types if types is TYPES else f"\ntypes:\n  {types}\n")
