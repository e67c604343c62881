"""Every documented function, with each argument in turn replaced by values of the wrong kind."""

import inspect
import operator
from copy import copy
from decimal import Decimal
from fractions import Fraction
from functools import reduce
from itertools import combinations, repeat
from pathlib import Path

import numpy as np
import pytest

from polykata.puzzles import boards, knights, queens, walks
from polykata.puzzles.errors import BadArgument, BadBoard, PuzzleError, TooLarge
from polykata.puzzles.walks import Laurent, king, knight

BOARD, SOLUTION, MOVES = [[0, 0, 1], [1, 0, 0]], [1, 3, 0, 2], knight()
VALUES = {
    "None": None,
    "True": True,
    "numpy's True": np.True_,
    "an int": 3,
    "a whole float": 2.0,
    "a float": 2.5,
    "nan": float("nan"),
    "infinity": float("inf"),
    "a complex": 1j,
    "a Fraction": Fraction(1, 2),
    "a Decimal": Decimal(2),
    "a str": "01",
    "an empty str": "",
    "bytes": b"01",
    "a Path": Path("board.txt"),
    "a set": {0, 1},
    "a dict": {0: 1, 1: 0},
    "a dict of text": {"a": "b"},
    "a list of floats": [1.0, 0.0],
    "a list of bools": [True, False],
    "a list of text": ["0", "1"],
    "a list of arrays": [np.zeros((2, 2)), np.zeros((2, 2))],
    "a list too long to print": [0.5, 10**5000],
    "a list too deep to print": reduce(lambda inner, _: [inner], range(5000), []),
    "an array of floats": np.array([0.5, 1.5]),
    "an array of one float": np.array(0.5),
    "an iterator": iter([0.5]),
    "a polynomial": king(),
    "a function": print,
    "an object": object(),
}

# For each kind of argument, the names of the VALUES that are right for it.
WHOLE = {"an int"}
OPTIONAL = {"an int", "None"}
NAME = set()
PROGRESS = {"a function", "None"}
POLYNOMIAL = {"a polynomial"}
EXACT = {"an int", "True", "a whole float", "a Fraction"}
OPERAND = EXACT | POLYNOMIAL
LIST = set()

# Each function's arguments, as a right value and its kind.
SIZE = {"rows": (2, WHOLE), "cols": (3, WHOLE)}
N = {"n": (4, WHOLE)}
COUNTING = {**N, "threads": (1, OPTIONAL), "progress": (None, PROGRESS)}
SEARCH = {"seed": (0, WHOLE), "budget": (99, OPTIONAL)}
JUDGING = {"board": (BOARD, LIST), "piece": ("queen", NAME)}
WALKING = {"moves": (MOVES, POLYNOMIAL), **N}
FUNCTIONS = {
    boards.read: {"text": ("01", {"a str", "an empty str"})},
    boards.is_valid: JUDGING,
    boards.attacks: {**JUDGING, "first": (1, OPTIONAL)},
    knights.max_knights: SIZE,
    knights.max_placement: SIZE,
    knights.count_placements: {**SIZE, "progress": (None, PROGRESS)},
    queens.count: COUNTING,
    queens.count_unique: COUNTING,
    queens.count_dynamic: {**N, "progress": (None, PROGRESS)},
    queens.solutions: N,
    queens.unique_solutions: N,
    queens.trace: N,
    queens.classify: {"solution": (SOLUTION, LIST)},
    queens.transform: {"solution": (SOLUTION, LIST), "symmetry": ("rotate-90", NAME)},
    queens.place: {**N, "method": ("construct", NAME), **SEARCH},
    queens.compare: {**N, **SEARCH},
    walks.knight: {"d": (2, WHOLE)},
    walks.king: {"d": (2, WHOLE)},
    walks.xyz: {"d": (2, WHOLE)},
    walks.constant: {"polynomial": (MOVES, POLYNOMIAL)},
    walks.coeffs: {"polynomial": (MOVES, POLYNOMIAL)},
    walks.returns: WALKING,
    walks.returns_by_length: {**WALKING, "progress": (None, PROGRESS)},
    Laurent: {"terms": ({(1, 0): 1}, {"a dict"}), "dimension": (2, OPTIONAL)},
}
OPERATORS = {
    "p + x": (lambda x: MOVES + x, OPERAND),
    "x + p": (lambda x: x + MOVES, OPERAND),
    "p - x": (lambda x: MOVES - x, OPERAND),
    "x - p": (lambda x: x - MOVES, OPERAND),
    "p * x": (lambda x: MOVES * x, OPERAND),
    "x * p": (lambda x: x * MOVES, OPERAND),
    "p / x": (lambda x: MOVES / x, EXACT),
    "x / p": (lambda x: x / MOVES, set()),
    "p ** x": (lambda x: MOVES**x, WHOLE),
    "x ** p": (lambda x: x**MOVES, set()),
    "p[x]": (lambda x: MOVES[x], WHOLE | POLYNOMIAL),
    "p[x, 0]": (lambda x: MOVES[x, 0], WHOLE),
    "a coefficient": (lambda x: Laurent({(0, 0): x}), EXACT),
}
each_function = pytest.mark.parametrize("function", FUNCTIONS, ids=lambda f: f.__name__)


def right_arguments(function):
    return {name: value for name, (value, _) in FUNCTIONS[function].items()}


def not_refused(call, right, errors):
    """What came of each wrong value that did not raise one of the errors, in one short line."""
    outcomes = {}
    for name in VALUES.keys() - right:
        try:
            call(copy(VALUES[name]))  # so that the iterator is not used up
            outcomes[name] = "accepted"
        except Exception as error:
            if not isinstance(error, errors):
                outcomes[name] = repr(error)
            elif "\n" in str(error) or len(str(error)) > 200:
                outcomes[name] = f"a long message: {error}"
    return outcomes


def test_the_sweep_has_every_function_and_argument():
    modules = boards, knights, queens, walks
    assert {getattr(m, name) for m in modules for name in m.__all__} == set(FUNCTIONS)
    for function, arguments in FUNCTIONS.items():
        assert list(inspect.signature(function).parameters) == list(arguments)


@each_function
def test_each_wrong_argument_is_refused_at_the_call(function):
    arguments = right_arguments(function)
    function(**arguments)
    for name, (_, right) in FUNCTIONS[function].items():
        errors = {"board": BadBoard, "solution": (BadArgument, BadBoard)}.get(name, BadArgument)

        def call(value, name=name):
            function(**{**arguments, name: value})

        assert not_refused(call, right, errors) == {}, name


@each_function
def test_swapped_arguments_are_refused(function):
    arguments = right_arguments(function)
    for a, b in combinations(arguments, 2):
        if type(arguments[a]) is not type(arguments[b]):
            with pytest.raises((BadArgument, BadBoard)):
                function(**{**arguments, a: arguments[b], b: arguments[a]})


@each_function
@pytest.mark.parametrize("kind", [np.uint8, np.int64, np.array])
def test_numpy_integers_serve_as_whole_numbers(function, kind):
    def result(arguments):
        found = function(**arguments)
        if function is queens.compare:
            return [(trial.columns, trial.steps) for trial in found]
        return list(found) if inspect.isgenerator(found) else found

    plain = right_arguments(function)
    converted = {name: kind(x) if type(x) is int else x for name, x in plain.items()}
    assert result(converted) == result(plain)


@pytest.mark.parametrize("expression", OPERATORS)
def test_each_wrong_operand_is_refused(expression):
    call, right = OPERATORS[expression]
    assert not_refused(call, right, BadArgument) == {}


def test_a_polynomial_can_be_compared_with_anything():
    assert [name for name, value in VALUES.items() if operator.eq(MOVES, value)] == []


@pytest.mark.parametrize("kind", [tuple, iter, np.array, bytes])
def test_a_solution_may_be_anything_in_order(kind):
    assert queens.transform(kind(SOLUTION), "flip-top-bottom") == [2, 0, 3, 1]


def test_an_iterator_is_read_only_up_to_the_limit():
    zeros = repeat(0, 2 * 10**7)
    with pytest.raises(TooLarge, match="limit of 10,000,000"):
        queens.classify(zeros)
    assert next(zeros) == 0


def test_a_table_that_yields_its_column_labels_is_no_board():
    class DataFrame(list):
        shape = (2, 2)

    with pytest.raises(BadBoard, match="row 0 is 0, not a list of cells"):
        boards.is_valid(DataFrame([0, 1]))


@pytest.mark.parametrize("board", [range(10**30), [range(10**30)]])
def test_a_board_too_large_to_measure(board):
    with pytest.raises(TooLarge, match="25,000,000 cells"):
        boards.is_valid(board)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: walks.returns(3, 2), "expected a polynomial, such as knight(2), not 3"),
        (lambda: boards.read(b"01"), "a board's text must be a str, not b'01'"),
        (lambda: queens.count(iter([8])), "n must be a whole number, not a value of type list_it"),
        (lambda: queens.classify({1, 0}), "a solution must be a list of whole numbers, not {0, 1}"),
    ],
)
def test_the_message_says_what_was_wanted_and_what_came(call, message):
    with pytest.raises(PuzzleError) as refusal:
        call()
    assert str(refusal.value).startswith(message)
