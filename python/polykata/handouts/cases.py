"""The named cases that students may see, and what a test can demand of each."""

from dataclasses import dataclass
from functools import cache as once
from typing import Literal

from polykata.collection import Collection
from polykata.grading.rubric import Rubric
from polykata.judging.plan import load_plan
from polykata.katas.kata import Call, Case, Kata
from polykata.types import types as t
from polykata.types.types import Value
from polykata.types.values import simplest

Demand = Literal["equal", "some", "typed"]
"""The expected value itself; any value of the type but none; any value of the type."""


@dataclass(frozen=True)
class Test:
    name: str
    call: Call
    demand: Demand
    expected: Value  # only where the demand is "equal"
    marked: bool  # if not, an answer with full marks may fail it


@dataclass(frozen=True)
class Cases:
    examples: list[Case]
    tests: list[Test]
    costly: int  # how many are left out of the tests

    @property
    def tested(self) -> list[str]:
        return list(dict.fromkeys(test.call.function for test in self.tests))

    @property
    def loosely_tested(self) -> list[str]:
        return list(dict.fromkeys(t.call.function for t in self.tests if t.demand != "equal"))


def visible_cases(collection: Collection, kata: Kata, rubric: Rubric) -> Cases:
    groups = {group.name: group for group in rubric.groups_of(kata)}
    visible = [case for case in kata.cases if not groups[case.group].hidden]

    @once
    def answers() -> dict[Call, Value]:
        plan = load_plan(kata, collection.reference(kata), rubric.seed)
        return {each.call: each.expected for inputs in plan.values() for each in inputs}

    def test(case: Case) -> Test:
        function, marked = kata.functions[case.call.function], groups[case.group].points > 0
        demand: Demand = "typed" if function.checker else "equal"
        if function.checker and isinstance(function.returns, t.Optional):
            right = case.expect if case.has_expect else answers()[case.call]
            demand = _none_or_some(kata, case.call, function.returns, right)
        expected = None if function.checker else case.expect
        return Test(case.name, case.call, demand, expected, marked or case.example)

    tests = [test(case) for case in visible if not case.costly]
    return Cases([case for case in visible if case.example], tests, len(visible) - len(tests))


def _none_or_some(kata: Kata, call: Call, returns: t.Optional, right: Value) -> Demand:
    """Whether there is an answer at all, unless the checker is seen to take either."""
    opposite = simplest(returns.of) if right is None else None
    if kata.hooks.check(call.function, call.args, right, opposite) is None:
        return "typed"
    return "equal" if right is None else "some"
