"""The maze kata's checker and model answer, against a list of every path."""

import runpy
from itertools import product

import pytest

from polykata.collection import Collection
from polykata.inputs.groups import group_inputs
from support import ROOT

KATA = Collection().kata("maze")
shortest_path = runpy.run_path(ROOT / "python/maze.py")["shortest_path"]
RING = [[0, 0, 0], [0, 1, 0], [0, 0, 0]]


def verdict(grid, start, goal, path):
    """The reference answer is withheld: the checker must not need it."""
    args = [grid, list(start), list(goal)]
    return KATA.hooks.check("shortest_path", args, None, path and [list(s) for s in path])


def all_paths(grid, start, goal):
    def extend(path, left):
        if path[-1] == goal:
            yield path
        for r, c in left:
            if abs(r - path[-1][0]) + abs(c - path[-1][1]) == 1:
                yield from extend([*path, (r, c)], left - {(r, c)})

    floor = {(r, c) for r, c in product(range(len(grid)), range(len(grid[0]))) if grid[r][c] == 0}
    return list(extend([start], floor - {start})) if start in floor else []


def right_answers(paths):
    return [path for path in paths if len(path) == min(map(len, paths))] or [None]


def small_mazes():
    for rows, cols in (1, 1), (1, 4), (2, 3), (3, 2):
        ends = list(product(range(rows), range(cols)))
        yield from product(product(product((0, 1), repeat=cols), repeat=rows), ends, ends)
    yield [[0] * 4] * 3, (0, 0), (2, 3)


def test_the_checker_accepts_exactly_the_shortest_paths_and_the_model_finds_one():
    for maze in small_mazes():
        paths = all_paths(*maze)
        right = right_answers(paths)
        assert [path for path in [*paths, None, []] if verdict(*maze, path) is None] == right
        assert shortest_path(*maze) in right


def test_the_named_cases_are_true():
    for case in KATA.cases:
        grid, start, goal = case.call.args
        expect = case.expect and [tuple(square) for square in case.expect]
        assert expect in right_answers(all_paths(grid, tuple(start), tuple(goal))), case.name


@pytest.mark.parametrize("seed", [0, 1])
def test_every_group_mixes_verdicts_within_the_stated_size(seed):
    for group in KATA.groups:
        mazes = [call.args for call in group_inputs(KATA, group, seed)]
        paths = [shortest_path(grid, tuple(start), tuple(goal)) for grid, start, goal in mazes]
        assert {path is None for path in paths} == {True, False}
        assert all(len(grid) * len(grid[0]) <= 2000 for grid, _, _ in mazes)


@pytest.mark.parametrize(
    ("path", "reason"),
    [
        (None, "there is a path, of 2 steps"),
        ([], "the path is empty"),
        ([(0, 0), (1, 0)], "begins at (0, 0), but the start is (0, 1)"),
        ([(0, 1), (0, 0)], "ends at (0, 0), but the goal is (1, 0)"),
        ([(1, 0), (0, 0), (0, 1)], "begins at (1, 0)"),
        ([(0, 1), (1, 1), (1, 0)], "(1, 1) is a wall"),
        ([(0, 1), (1, 0)], "(0, 1) to (1, 0) is not one step"),
        ([(0, 1), (0, 1), (0, 0), (1, 0)], "(0, 1) to (0, 1) is not one step"),
        ([(0, 1), (0, 2), (0, 1), (0, 0), (1, 0)], "takes 4 steps, but the shortest takes 2"),
        ([(0, 1), (-1, 1), (1, 0)], "(-1, 1) is outside the maze"),
        ([(0, 1), (10**5000, 1), (1, 0)], "outside the maze"),
    ],
)
def test_a_wrong_answer_gets_its_reason_and_can_be_drawn(path, reason):
    assert reason in verdict(RING, (0, 1), (1, 0), path)
    picture = KATA.picture(KATA.call("shortest_path", [RING, (0, 1), (1, 0)]), path)
    assert picture.cells == [[".", "S", "."], ["G", "#", "."], [".", ".", "."]]
    assert set(picture.marks) <= set(product(range(3), repeat=2))


def test_a_path_is_refused_where_there_is_none():
    assert "there is no path" in verdict([[0, 1, 0]], (0, 0), (0, 2), [(0, 0), (0, 1), (0, 2)])
    assert "(0, 0) is a wall" in verdict([[1]], (0, 0), (0, 0), [(0, 0)])


def test_start_and_goal_must_be_inside_the_maze():
    assert KATA.admitted("shortest_path", [[[0, 0]], (0, 0), (0, 1)])
    assert not KATA.admitted("shortest_path", [[[0, 0]], (0, 0), (1, 0)])
    assert not KATA.admitted("shortest_path", [[[0, 0]], (0, 2), (0, 0)])
