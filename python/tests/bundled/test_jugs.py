"""The jugs kata against a search through every state of the two jugs."""

import runpy
from functools import cache
from itertools import product

from polykata.collection import Collection
from polykata.inputs.groups import group_inputs
from support import ROOT

KATA = Collection().kata("jugs")
can_measure = runpy.run_path(ROOT / "python/jugs.py")["can_measure"]


@cache
def amounts(x, y):
    seen, waiting = set(), [(0, 0)]
    while waiting:
        a, b = state = waiting.pop()
        if state not in seen:
            seen.add(state)
            right, left = min(a, y - b), min(b, x - a)
            waiting += [
                (x, b),
                (a, y),
                (0, b),
                (a, 0),
                (a - right, b + right),
                (a + left, b - left),
            ]
    return set(map(sum, seen))


def test_the_model_agrees_with_the_search_on_all_small_jugs():
    for x, y in product(range(21), repeat=2):
        assert {z for z in range(70) if can_measure(x, y, z)} == amounts(x, y)


def test_the_named_cases_agree_with_the_search():
    for case in KATA.cases:
        x, y, z = case.call.args
        assert case.expect == (z in amounts(x, y)), case.name


def test_every_group_mixes_verdicts_that_the_search_confirms():
    for group in KATA.groups:
        inputs = [call.args for call in group_inputs(KATA, group, 0)]
        verdicts = [z in amounts(x, y) for x, y, z in inputs]
        assert [can_measure(*args) for args in inputs] == verdicts
        assert set(verdicts) == {True, False}
        assert all(max(x, y) <= 1000 and z <= 3000 for x, y, z in inputs)
