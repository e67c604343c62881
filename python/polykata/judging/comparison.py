"""The one comparison that decides whether an answer is right."""

from dataclasses import dataclass

from polykata.katas.kata import Call, Kata
from polykata.results.check import Counterexample
from polykata.running.protocol import Outcome
from polykata.types import Value
from polykata.types.tuples import input_size

WRONG_VALUE, CRASH, LIMIT = range(3)


@dataclass(frozen=True)
class Failure:
    call: Call
    expected: Value
    outcome: Outcome
    reason: str | None = None  # the checker's

    @property
    def severity(self) -> int:
        """The lower, the more a failure teaches."""
        problem = self.outcome.problem
        if problem is None or problem.kind == "type":
            return WRONG_VALUE
        return LIMIT if problem.is_limit else CRASH

    @property
    def ends_process(self) -> bool:
        problem = self.outcome.problem
        return problem is not None and (problem.is_limit or problem.kind == "crash")

    def rank(self, kata: Kata) -> tuple[object, ...]:
        """The least is the one to show: a wrong value before a crash, then cells, then pieces."""
        return self.severity, *input_size(kata.types(self.call.function), self.call.args)

    def record(self) -> Counterexample:
        problem = self.outcome.problem
        return Counterexample(
            function=self.call.function,
            args=self.call.args,
            expected=self.expected,
            got=self.outcome.value,
            reason=self.reason,
            kind=problem.kind if problem else "wrong-answer",
            error=str(problem) if problem else None,
        )


def judge(kata: Kata, call: Call, expected: Value, outcome: Outcome) -> Failure | None:
    """Both values are canonical and of the declared type, so == cannot take True for 1."""
    if outcome.problem:
        return Failure(call, expected, outcome)
    if kata.functions[call.function].checker:
        reason = kata.hooks.check(call.function, call.args, expected, outcome.value)
        return Failure(call, expected, outcome, reason) if reason else None
    return None if outcome.value == expected else Failure(call, expected, outcome)
