"""The pawns kata's cases and model answer, against published counts and the rules themselves."""

import runpy
from itertools import combinations, product

import pytest

from polykata.collection import Collection
from published import QUEENS
from support import ROOT

KATA = Collection().kata("pawns")
count_placements = runpy.run_path(ROOT / "python/pawns.py")["count_placements"]

# By the number of pawns, for n from 1: https://oeis.org/A000170, A103330, A129551 and A129553
PUBLISHED = {
    0: [QUEENS[n] for n in range(1, 10)],
    1: [0, 0, 0, 0, 0, 16, 20, 128, 396],
    2: [0, 0, 0, 0, 0, 0, 4, 44, 280],
    3: [0, 0, 0, 0, 0, 0, 0, 8, 44],
}


def brute_force(n, pawns):
    """Pawns go anywhere, and queens anywhere out of sight of those before them."""
    board = set(product(range(n), repeat=2))

    def sight(square, empty):
        for down, across in ((0, 1), (1, -1), (1, 0), (1, 1)):
            r, c = square
            while (r := r + down, c := c + across) in empty:
                yield r, c

    def ways(queens, free, seen):
        if queens == 0:
            return 1
        starts = enumerate(free[: len(free) - queens + 1], start=1)
        return sum(
            ways(queens - 1, [s for s in free[i:] if s not in seen[queen]], seen)
            for i, queen in starts
        )

    total = 0
    for blocked in combinations(board, pawns):
        empty = board - set(blocked)
        total += ways(n + pawns, sorted(empty), {s: set(sight(s, empty)) for s in empty})
    return total


@pytest.mark.parametrize("pawns", PUBLISHED)
def test_the_model_gives_the_published_counts(pawns):
    assert [count_placements(n, pawns) for n in range(1, 10)] == PUBLISHED[pawns]


@pytest.mark.parametrize(("n", "pawns"), [*product(range(6), range(3)), (6, 0), (6, 1)])
def test_the_model_follows_the_statement(n, pawns):
    assert count_placements(n, pawns) == brute_force(n, pawns)


def test_every_allowed_input_is_a_case_with_its_true_count():
    sizes, numbers = (range(bound.max + 1) for bound in KATA.types("count_placements"))
    assert {tuple(case.call.args) for case in KATA.cases} == set(product(sizes, numbers))
    for case in KATA.cases:
        n, pawns = case.call.args
        assert case.expect == (PUBLISHED[pawns][n - 1] if n else brute_force(n, pawns)), case.name
