"""The walks kata against published counts, a closed formula and walks listed one by one."""

import runpy
from collections import Counter
from itertools import product
from math import comb

import pytest

from polykata.collection import Collection
from polykata.inputs.groups import group_inputs
from published import CLOSED_KING_WALKS, CLOSED_KNIGHT_WALKS
from support import ROOT

KATA = Collection().kata("walks")
MODEL = runpy.run_path(ROOT / "python/walks.py")
moves, endpoints, returns = MODEL["moves"], MODEL["endpoints"], MODEL["returns"]


def nearby_moves(piece, d):
    """By distance: only a knight's move has a squared length of 5 and a step of 2."""
    nearby = [(s, max(map(abs, s))) for s in product(range(-2, 3), repeat=d)]
    if piece == "king":
        return {s for s, longest in nearby if longest == 1}
    return {s for s, longest in nearby if longest == 2 and sum(x * x for x in s) == 5}


def listed_endpoints(piece, d, n):
    walks = product(nearby_moves(piece, d), repeat=n)
    return Counter(tuple(map(sum, zip([0] * d, *walk, strict=True))) for walk in walks)


def king_returns(d, n):
    """A king that may pass moves on each axis independently. Take the passes out again."""

    def on_a_line(turns):
        return sum(comb(turns, 2 * k) * comb(2 * k, k) for k in range(turns + 1))

    return sum((-1) ** (n - k) * comb(n, k) * on_a_line(k) ** d for k in range(n + 1))


def known_returns(piece, d, n):
    if piece == "king":
        return king_returns(d, n)
    if d == 2:
        return 0 if n % 2 else CLOSED_KNIGHT_WALKS[n // 2]
    return listed_endpoints(piece, d, n)[(0,) * d]


@pytest.mark.parametrize("piece", ["knight", "king"])
def test_the_model_agrees_with_walks_listed_one_by_one(piece):
    for d in range(1, 7):
        assert moves(piece, d) == nearby_moves(piece, d)
    for d, n in [*product((1, 2), range(5)), (3, 0), (3, 3), (4, 2), (5, 1)]:
        listed = listed_endpoints(piece, d, n)
        assert endpoints(piece, d, n) == dict(listed)
        assert returns(piece, d, n) == listed[(0,) * d]


def test_the_model_gives_the_published_counts():
    for half, count in CLOSED_KNIGHT_WALKS.items():
        assert returns("knight", 2, 2 * half) == count
    for n, count in CLOSED_KING_WALKS.items():
        assert returns("king", 2, n) == king_returns(2, n) == count


@pytest.mark.parametrize(("d", "n"), [(1, 70), (2, 24), (3, 6), (4, 4), (5, 2)])
def test_the_model_agrees_with_the_formula_for_kings(d, n):
    assert returns("king", d, n) == king_returns(d, n)


def test_the_named_cases_are_true():
    known = {
        "moves": lambda *args: sorted(map(list, nearby_moves(*args))),
        "endpoints": lambda *args: sorted([list(s), n] for s, n in listed_endpoints(*args).items()),
        "returns": known_returns,
    }
    for case in KATA.cases:
        assert case.expect == known[case.call.function](*case.call.args), case.name


@pytest.mark.parametrize("function", ["endpoints", "returns"])
def test_every_size_in_the_statement_is_marked(function):
    [row] = [line for line in KATA.statement.splitlines() if line.startswith(f"| `{function}`")]
    longest = [int(cell.split(",")[0]) for cell in row.split("|")[2:-1]]
    calls = [call for group in KATA.groups for call in group_inputs(KATA, group, 0)]
    assert {tuple(call.args) for call in calls if call.function == function} == {
        (piece, d, n)
        for piece in ("knight", "king")
        for d, most in enumerate(longest, start=1)
        for n in range(most + 1)
    }


def test_the_contract_is_wider_than_the_marked_sizes_but_has_an_end():
    assert KATA.admitted("returns", ["knight", 2, 100])
    assert KATA.admitted("endpoints", ["king", 4, 6])
    assert not KATA.admitted("returns", ["knight", 2, 101])
    assert not KATA.admitted("endpoints", ["king", 8, 2])


def test_a_flat_board_is_drawn_around_the_origin():
    picture = KATA.picture(KATA.call("moves", ["king", 2]), [[-1, 0], [0, 1]])
    assert picture.cells == [[".", "*", "."], [".", "K", "*"], [".", ".", "."]]
    picture = KATA.picture(KATA.call("endpoints", ["king", 2, 2]), [[[0, 0], 8]])
    assert picture.cells == [["8"]]


@pytest.mark.parametrize("square", [[], [1], [1, 2, 3], [10**30, 0]])
def test_squares_that_do_not_fit_a_small_flat_board_are_not_drawn(square):
    assert KATA.picture(KATA.call("moves", ["king", 2]), [square]) is None
    assert KATA.picture(KATA.call("endpoints", ["king", 2, 1]), [[square, 1]]) is None
