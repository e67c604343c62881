"""The symmetry kata's cases, inputs and model answer, against counts and a board really turned."""

import runpy
from collections import Counter
from itertools import combinations

import pytest

from polykata.collection import Collection
from polykata.inputs.groups import group_inputs
from published import QUEENS, UNIQUE_QUEENS
from support import ROOT

KATA = Collection().kata("symmetry")
MODEL = runpy.run_path(ROOT / "python/symmetry.py")
FAMILIES = {0: 1, **UNIQUE_QUEENS}


@pytest.fixture(scope="module")
def marked():
    return [call.args[0] for group in KATA.groups for call in group_inputs(KATA, group, 0)]


def images(solution):
    board = [[column == queen for column in range(len(solution))] for queen in solution]
    found = set()
    for _ in range(4):
        board = list(zip(*reversed(board), strict=True))
        found.add(tuple(row.index(True) for row in board))
        found.add(tuple(row[::-1].index(True) for row in board))
    return sorted(map(list, found))


@pytest.mark.parametrize("n", range(11))
def test_the_model_counts_the_published_families(n):
    assert MODEL["count_unique"](n) == FAMILIES[n]


def test_the_stated_answers_are_true_and_count_every_allowed_size():
    counts = {c.call.args[0]: c.expect for c in KATA.cases if c.call.function == "count_unique"}
    assert counts == {n: FAMILIES[n] for n in range(KATA.types("count_unique")[0].max + 1)}
    for case in KATA.cases:
        if case.call.function == "canonical":
            assert case.expect == images(*case.call.args)[0], case.name


def test_the_model_gives_the_least_image_of_every_marked_solution(marked):
    assert all(MODEL["canonical"](solution) == images(solution)[0] for solution in marked)


def test_the_92_are_eleven_families_of_eight_and_one_of_four(marked):
    sizes = Counter(tuple(MODEL["canonical"](each)) for each in marked if len(each) == 8)
    assert sorted(sizes.values()) == [4] + [8] * 11


def test_all_small_solutions_are_marked_and_some_of_every_size(marked):
    sizes = Counter(map(len, marked))
    assert all(sizes[n] == QUEENS[n] for n in range(1, 10))
    assert all(sizes[n] for n in range(10, 71))
    for solution in marked:
        pairs = combinations(enumerate(solution), 2)
        assert all(abs(c1 - c2) not in (0, r2 - r1) for (r1, c1), (r2, c2) in pairs)


def test_some_least_images_are_decided_only_in_a_late_row(marked):
    rivals = (images(solution)[:2] for solution in marked if len(solution) > 20)
    assert any(least[:6] == second[:6] for least, second in rivals)


@pytest.mark.parametrize("columns", [[0, 1], [1], [0, 0], [1, 3, 0], [0, 2, 1], [2, 4, 1, 3]])
def test_only_solutions_are_asked_about(columns):
    assert KATA.admitted("canonical", [columns]) is None


@pytest.mark.parametrize(
    ("got", "marks"),
    [
        ([0, 2, 4, 1, 3], []),
        ([0, 3, 1, 4, 2], [(1, 3), (2, 1), (3, 4), (4, 2)]),
        ([1, -1, 10**30, 1, 3, 0, 0], [(0, 1)]),
        ([], []),
        (None, []),
    ],
)
def test_the_picture_marks_the_queens_that_belong_elsewhere(got, marks):
    picture = KATA.picture(KATA.call("canonical", [[0, 3, 1, 4, 2]]), got)
    assert (len(picture.cells), picture.marks) == (5, marks)
