"""Find one solution by a named method, and compare the methods."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random
from typing import Literal

from polykata.puzzles.errors import OutOfBudget, TooLarge, at_most, choose, natural
from polykata.puzzles.queens import stochastic, systematic
from polykata.puzzles.queens.backtracking import MOST_BACKTRACKED
from polykata.puzzles.queens.steps import Steps

RANDOM_BUDGET, MOST_QUEENS = 1_000_000, 10_000_000
Outcome = Literal["solved", "no solution", "out of budget", "over the limit"]


@dataclass(frozen=True)
class Systematic:
    find: Callable[[int, Steps], list[int] | None]
    most: int
    step: str


@dataclass(frozen=True)
class Stochastic:
    find: Callable[[int, Steps, Random], list[int]]
    most: int
    step: str


METHODS: dict[str, Systematic | Stochastic] = {
    "backtrack": Systematic(systematic.backtrack, MOST_BACKTRACKED, "a queen placed"),
    "permutation": Systematic(systematic.permutation, 12, "a board tested"),
    "propagate": Systematic(systematic.propagate, 100, "a queen placed"),
    "genetic": Stochastic(stochastic.genetic, 200, "a board rated"),
    "min-conflicts": Stochastic(stochastic.min_conflicts, 100_000, "a queen placed or moved"),
    "construct": Systematic(systematic.construct, MOST_QUEENS, "the formula applied"),
}


@dataclass(frozen=True)
class Trial:
    """How one method fared. Its `step` says what it counts, and `limit` is its largest n."""

    method: str
    outcome: Outcome
    columns: list[int] | None
    steps: int
    seconds: float
    step: str
    limit: int


def place(
    n: int, method: str = "construct", seed: int = 0, budget: int | None = None
) -> list[int] | None:
    """The queen's column in each row, or None if there is no solution.

    Past `budget` steps this raises OutOfBudget. The random methods have a million by default.
    """
    return _run(n, method, seed, _steps(method, budget))


def compare(n: int, seed: int = 0, budget: int | None = None) -> Iterator[Trial]:
    """Try each method in turn on n queens. The seconds are processor time."""
    n = at_most(max(method.most for method in METHODS.values()), "n", natural("n", n))
    if budget is not None:
        budget = natural("the budget", budget)
    return _trials(n, natural("the seed", seed), budget)


def _trials(n: int, seed: int, budget: int | None) -> Iterator[Trial]:
    for name, method in METHODS.items():
        steps, columns, start = _steps(name, budget), None, time.process_time()
        outcome: Outcome
        try:
            columns = _run(n, name, seed, steps)
            outcome = "no solution" if columns is None else "solved"
        except OutOfBudget:
            outcome = "out of budget"
        except TooLarge:
            outcome = "over the limit"
        seconds = time.process_time() - start
        yield Trial(name, outcome, columns, steps.taken, seconds, method.step, method.most)


def _steps(name: str, budget: int | None) -> Steps:
    if budget is not None:
        return Steps(natural("the budget", budget))
    return Steps(RANDOM_BUDGET if isinstance(choose("method", name, METHODS), Stochastic) else None)


def _run(n: int, name: str, seed: int, steps: Steps) -> list[int] | None:
    method = choose("method", name, METHODS)
    n = at_most(method.most, f"n for the method {name}", natural("n", n))
    random = Random(natural("the seed", seed))
    if n == 0:
        return []
    if isinstance(method, Systematic):
        return method.find(n, steps)
    # Chance can never show that there is no solution, but only these two sizes have none.
    return None if n in (2, 3) else method.find(n, steps, random)
