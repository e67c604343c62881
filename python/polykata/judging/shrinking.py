"""From a failing input to the smallest one that can be found."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, takewhile

from polykata.judging.comparison import judge
from polykata.judging.inputs import tiny_inputs
from polykata.katas.kata import Call, Kata
from polykata.languages.solution import Solution
from polykata.results.failure import LIMIT, Failure
from polykata.types import Value
from polykata.types.tuples import input_size, smaller_tuples

MOST_TRIES = 2500
MOST_RESTARTS = 2
LARGEST_BATCH = 64

# The expected value of each call that has one.
Oracle = Callable[[Sequence[Call]], dict[Call, Value]]


def shrink(solution: Solution, failure: Failure, oracle: Oracle, seconds: float) -> Failure:
    """Time-outs and other broken limits are not shrunk, since every try would cost a limit."""
    if failure.severity == LIMIT:
        return failure
    return _Shrinker(solution, oracle, seconds).shrink(failure)


class _Shrinker:
    def __init__(self, solution: Solution, oracle: Oracle, seconds: float) -> None:
        self._solution, self._kata = solution, solution.kata
        self._oracle, self._seconds = oracle, seconds
        self._tried: set[Call] = set()
        self._restarts = 0

    def shrink(self, failure: Failure) -> Failure:
        while better := self._first_better(failure, self._steps(failure.call)):
            failure = better
        # Steps can end in a dead end, so also try the very smallest inputs, in order.
        return self._first_better(failure, _tiny(self._kata, failure.call)) or failure

    def _steps(self, call: Call) -> Iterator[Call]:
        for args in smaller_tuples(self._kata.types(call.function), call.args):
            if Call(call.function, args) not in self._tried and (
                step := self._kata.admitted(call.function, args)
            ):
                yield step

    def _first_better(self, failure: Failure, calls: Iterable[Call]) -> Failure | None:
        rank, batch_size = failure.rank(self._kata), 4
        fresh = (call for call in calls if call not in self._tried)
        while len(self._tried) < MOST_TRIES and self._restarts < MOST_RESTARTS:
            if not (batch := list(islice(fresh, batch_size))):
                break
            better = (each for each in self._failures(batch) if each.rank(self._kata) < rank)
            if best := min(better, key=lambda each: each.rank(self._kata), default=None):
                return best
            batch_size = min(2 * batch_size, LARGEST_BATCH)
        return None

    def _failures(self, batch: list[Call]) -> list[Failure]:
        self._tried.update(batch)
        expected = self._oracle(batch)
        outcomes = list(self._solution.call(list(expected), self._seconds))
        judged = (
            judge(self._kata, call, expected[call], outcome)
            for call, outcome in zip(expected, outcomes, strict=False)
        )
        failures = [failure for failure in judged if failure]
        if any(failure.ends_process for failure in failures):
            self._restarts += 1
        return failures


def _tiny(kata: Kata, than: Call) -> Iterator[Call]:
    types = kata.types(than.function)
    limit = input_size(types, than.args)
    calls = takewhile(
        lambda call: input_size(types, call.args) < limit, tiny_inputs(kata, than.function)
    )
    return (kata.call(call.function, call.args) for call in calls)
