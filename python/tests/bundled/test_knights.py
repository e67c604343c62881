import runpy
import subprocess

import numpy
import pytest

from knights_samples import has_attack
from polykata.collection import Collection
from polykata.inputs.groups import group_inputs
from polykata.inputs.stages import random_stage, small_stage
from support import ROOT

KATA = Collection().kata("knights")
is_valid = runpy.run_path(ROOT / "python" / "knights.py")["is_valid"]


def attack_count(board):
    knights = {(r, c) for r, row in enumerate(board) for c, cell in enumerate(row) if cell}
    return sum(
        (r + a, c + b) in knights for r, c in knights for a, b in [(1, 2), (1, -2), (2, 1), (2, -1)]
    )


def test_named_cases_follow_the_rule():
    assert [case.expect for case in KATA.cases] == [
        not has_attack(*c.call.args) for c in KATA.cases
    ]


def test_the_reference_follows_the_rule_on_all_small_boards():
    boards = [call.args[0] for call in small_stage(KATA, thorough=False)]
    shapes = [(r, c) for r in range(1, 13) for c in range(1, 13) if r * c <= 12]
    assert len({str(board) for board in boards if any(board)}) == sum(
        2 ** (r * c) for r, c in shapes
    )
    assert all(is_valid(board) != has_attack(board) for board in boards)


def test_random_stage_hold_large_valid_boards_and_single_attacks():
    boards = [call.args[0] for call in random_stage(KATA, seed=3)]
    crowded = [board for board in boards if sum(map(sum, board)) >= 250]
    assert {0, 1} <= {attack_count(board) for board in crowded}
    assert all(is_valid(board) == (attack_count(board) == 0) for board in boards)


def test_the_seed_and_nothing_else_fixes_generated_inputs():
    group = KATA.groups[-1]
    assert (
        group_inputs(KATA, group, 1) == group_inputs(KATA, group, 1) != group_inputs(KATA, group, 2)
    )


@pytest.mark.parametrize("cell", [2, -1, 256, "N", None, 0.5])
def test_python_refuses_other_cells(cell):
    with pytest.raises(ValueError, match="must be 0 or 1"):
        is_valid([[0, 0, cell], [1, 0, 0]])


def test_python_reads_numpy_rows_cell_by_cell():
    assert is_valid(numpy.array([[0, 0, 1], [1, 0, 0]])) is False


def run(folder, *command):
    return subprocess.run(command, cwd=ROOT / folder, capture_output=True, text=True, timeout=120)


def test_racket_works_alone_and_refuses_other_cells():
    done = run(
        "racket",
        "racket",
        "-e",
        "(require \"knights.rkt\") (is_valid? '((1 1))) (is_valid? '((2)))",
    )
    assert done.stdout == "#t\n"
    assert "0 or 1" in done.stderr


def test_haskell_works_alone():
    call = "is_valid [[Nil, Nil, Knight], [Knight, Nil, Nil]]"
    assert run("haskell", "ghc", "-e", call, "Knights.hs").stdout == "False\n"
