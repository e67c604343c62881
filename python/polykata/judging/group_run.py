"""Putting groups of inputs to an answer."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from typing import NamedTuple

from polykata import cache
from polykata.deep import to_json
from polykata.judging.comparison import judge
from polykata.judging.plan import Input, Plan
from polykata.katas.schema import Group
from polykata.languages.solution import Solution
from polykata.results.failure import Failure
from polykata.running.limits import Problem
from polykata.running.protocol import Outcome

LONG_GROUP_SECONDS = 5
_SKIPPED = Outcome(
    problem=Problem("cpu", "not run, as it timed out at once in every earlier group")
)


class GroupRun(NamedTuple):
    group: Group
    inputs: Sequence[Input]
    judged: list[Failure | None]  # one for each input that was tried

    @property
    def failures(self) -> list[Failure]:
        return [failure for failure in self.judged if failure]

    @property
    def wrong_answers(self) -> str | None:
        """A digest that two runs share if they give the same wrong values for the same inputs."""
        wrong = [
            [place, failure.got]
            for place, failure in enumerate(self.judged)
            if failure and failure.kind == "wrong-answer"
        ]
        return cache.digest(to_json(wrong))[:12] if wrong else None

    @property
    def hung_at_once(self) -> bool:
        """Whether it timed out on the group's smallest input."""
        first = self.judged[0]
        return first is not None and first.kind in ("cpu", "wall", "output")


def least(failures: Iterable[Failure]) -> Failure | None:
    """A group's inputs come smallest first, so this is the first of the mildest kind."""
    return min(failures, key=lambda failure: failure.severity, default=None)


def run_groups(
    solution: Solution, groups: Iterable[Group], plan: Plan, earlier: Sequence[GroupRun] = ()
) -> list[GroupRun]:
    """Run groups in turn. A slow one is skipped and failed if the answer hung in all before it."""
    runs = list(earlier)
    for group in groups:
        first, *_ = inputs = plan[group.name]
        alike = [run for run in runs if run.inputs[0].call.function == first.call.function]
        always_hangs = len(alike) > 1 and all(run.hung_at_once for run in alike)
        if always_hangs and group.seconds > LONG_GROUP_SECONDS:
            skipped = judge(solution.kata, first.call, first.expected, _SKIPPED)
            runs.append(GroupRun(group, inputs, [skipped]))
        else:
            runs.append(run_group(solution, group, inputs))
    return runs[len(earlier) :]


def run_group(
    solution: Solution, group: Group, inputs: Sequence[Input], first_failure_only: bool = False
) -> GroupRun:
    """A group ends early at a broken limit or an endless result, or when the process dies."""
    judged = []
    with closing(solution.call([each.call for each in inputs], group.seconds)) as outcomes:
        for each, outcome in zip(inputs, outcomes, strict=False):
            judged.append(failure := judge(solution.kata, each.call, each.expected, outcome))
            if failure and (first_failure_only or failure.is_endless):
                break
    return GroupRun(group, inputs, judged)
