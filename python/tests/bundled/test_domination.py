"""The domination kata's cases and model answer, against published counts and every combination."""

import runpy
from itertools import combinations, product

import pytest

from polykata.collection import Collection
from support import ROOT

KATA = Collection().kata("domination")
MODEL = runpy.run_path(ROOT / "python/domination.py")

# By function and independence, for n from 1.
PUBLISHED = {
    ("fewest_queens", False): [1, 1, 1, 2, 3, 3, 4, 5],  # https://oeis.org/A075458
    ("fewest_queens", True): [1, 1, 1, 3, 3, 4, 4, 5],  # https://oeis.org/A075324
    ("count_sets", False): [1, 4, 1, 12, 186, 4, 86, 4860],  # https://oeis.org/A002564
    ("count_sets", True): [1, 4, 1, 16, 16, 120, 8, 728],  # https://oeis.org/A002568
}


def brute_force(n, independent):
    board = set(product(range(n), repeat=2))
    moves = list(product((-1, 0, 1), (-1, 0, 1), range(n)))
    reach = {(r, c): {(r + dr * far, c + dc * far) for dr, dc, far in moves} for r, c in board}
    for size in range(n + 1):
        sets = [
            queens
            for queens in combinations(board, size)
            if not board.difference(*map(reach.get, queens))
            and not (independent and any(a in reach[b] for a, b in combinations(queens, 2)))
        ]
        if sets:
            return {"fewest_queens": size, "count_sets": len(sets)}
    raise AssertionError("n queens are always enough")


@pytest.mark.parametrize(("function", "independent"), PUBLISHED)
def test_the_model_gives_the_published_counts(function, independent):
    found = [MODEL[function](n, independent) for n in range(1, 9)]
    assert found == PUBLISHED[function, independent]


@pytest.mark.parametrize(("n", "independent"), list(product(range(7), (False, True))))
def test_the_model_follows_the_statement(n, independent):
    found = {function: MODEL[function](n, independent) for function in KATA.functions}
    assert found == brute_force(n, independent)


@pytest.mark.parametrize("function", KATA.functions)
def test_every_allowed_input_is_a_case_with_its_true_count(function):
    cases = [case for case in KATA.cases if case.call.function == function]
    sizes = range(KATA.types(function)[0].max + 1)
    assert {tuple(case.call.args) for case in cases} == set(product(sizes, (False, True)))
    for case in cases:
        n, independent = case.call.args
        true = [brute_force(0, independent)[function], *PUBLISHED[function, independent]]
        assert case.expect == true[n], case.name
