"""Putting groups of inputs to an answer."""

from collections.abc import Container, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass

from polykata.judging.comparison import Failure, judge
from polykata.judging.plan import Input, Plan
from polykata.katas.schema import Group
from polykata.languages.solution import Solution
from polykata.results.grade import GroupResult
from polykata.running.limits import Problem
from polykata.running.protocol import Outcome

LONG_GROUP_SECONDS = 5


@dataclass(frozen=True)
class Trial:
    group: Group
    inputs: Sequence[Input]
    verdicts: list[Failure | None]  # one for each input that was tried

    @property
    def failures(self) -> list[Failure]:
        return [verdict for verdict in self.verdicts if verdict]

    def least(self, functions: Container[str] | None = None) -> Failure | None:
        """Inputs come smallest first, so this is the first of the mildest kind."""
        failures = (f for f in self.failures if functions is None or f.call.function in functions)
        return min(failures, key=lambda failure: failure.severity, default=None)

    @property
    def hung_at_once(self) -> bool:
        """Whether it timed out on the group's smallest input."""
        first = self.verdicts[0]
        problem = first.outcome.problem if first else None
        return problem is not None and problem.kind in ("cpu", "wall")

    def record(self) -> GroupResult:
        least = self.least()
        return GroupResult(
            name=self.group.name,
            hidden=self.group.hidden,
            passed=least is None,
            inputs=len(self.inputs),
            failed=len(self.failures),
            case=next((i.case for i in self.inputs if i.call is least.call), None)
            if least
            else None,
            failure=least.record() if least else None,
        )


def run_trials(
    solution: Solution, groups: Iterable[Group], plan: Plan, earlier: Sequence[Trial] = ()
) -> list[Trial]:
    """Run groups in turn. A long one is failed unrun if the answer hangs on everything else."""
    trials = list(earlier)
    for group in groups:
        inputs = plan[group.name]
        alike = [t for t in trials if t.inputs[0].call.function == inputs[0].call.function]
        if (
            group.seconds > LONG_GROUP_SECONDS
            and len(alike) > 1
            and all(t.hung_at_once for t in alike)
        ):
            problem = Problem("cpu", "not run, as it timed out at once in every earlier group")
            failure = Failure(inputs[0].call, inputs[0].expected, Outcome(problem=problem))
            trials.append(Trial(group, inputs, [failure]))
        else:
            trials.append(run_trial(solution, group, inputs))
    return trials[len(earlier) :]


def run_trial(
    solution: Solution, group: Group, inputs: Sequence[Input], first_failure_only: bool = False
) -> Trial:
    """A group ends early at a broken limit, or when the process dies."""
    verdicts = []
    with closing(solution.call([each.call for each in inputs], group.seconds)) as outcomes:
        for each, outcome in zip(inputs, outcomes, strict=False):
            verdicts.append(judge(solution.kata, each.call, each.expected, outcome))
            if first_failure_only and verdicts[-1]:
                break
    return Trial(group, inputs, verdicts)
