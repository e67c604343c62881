"""Running one loaded answer through all groups, and finding the failure to show its author."""

from collections.abc import Sequence
from dataclasses import dataclass

from polykata.grading import hints
from polykata.judging.comparison import LIMIT, Failure, judge
from polykata.judging.group_run import Trial, run_trials
from polykata.judging.plan import Plan, reference_oracle
from polykata.judging.shrinking import shrink
from polykata.katas.kata import Call
from polykata.katas.schema import Group
from polykata.languages.base import Source
from polykata.languages.solution import Solution
from polykata.results.grade import SmallestFailure
from polykata.types import Value


@dataclass(frozen=True)
class Lead:
    """A group's least failure, and what it shrank to in the process that had run the group."""

    group: Group
    found: Failure
    shrunk: Failure


class Examination:
    """An answer could repeat what it has seen. So all that its author is shown comes from before
    the first hidden input, or from a fresh process."""

    def __init__(
        self, solution: Solution, groups: Sequence[Group], plan: Plan, reference: Source
    ) -> None:
        self._solution, self._plan, self._reference = solution, plan, reference
        visible = run_trials(solution, (g for g in groups if not g.hidden), plan)
        self.output = solution.output
        secret = {each.call for g in groups if g.hidden for each in plan[g.name]}
        self.lead = self._lead(visible, secret - {i.call for t in visible for i in t.inputs})
        hidden = run_trials(solution, (g for g in groups if g.hidden), plan, visible)
        self.lead = self.lead or self._lead(hidden, set())
        self.trials = sorted([*visible, *hidden], key=lambda trial: groups.index(trial.group))

    @property
    def passed(self) -> bool:
        return not any(trial.failures for trial in self.trials if trial.group.points)

    def counterexample(self) -> tuple[SmallestFailure | None, bool]:
        """The smallest failure, and whether the answer depends on earlier calls."""
        if (lead := self.lead) is None:
            return None, False
        if lead.found.severity == LIMIT:
            return self._record(lead.found, lead.group, confirmed=False), False
        if again := self._afresh(lead.shrunk, lead.group):
            return self._record(again, lead.group, confirmed=True), False
        again = None if lead.shrunk is lead.found else self._afresh(lead.found, lead.group)
        return self._record(again or lead.found, lead.group, confirmed=bool(again)), True

    def _lead(self, trials: Sequence[Trial], secret: set[Call]) -> Lead | None:
        solution = self._solution
        # A missing function has its own finding, and no input is to blame for it.
        failures = [
            (trial.group, failure)
            for trial in trials
            if trial.group.points and (failure := trial.least(solution.found))
        ]
        if not failures:
            return None
        group, found = min(failures, key=lambda pair: pair[1].rank(solution.kata))
        with reference_oracle(solution.kata, self._reference, self._plan) as oracle:

            def discreet(calls: Sequence[Call]) -> dict[Call, Value]:
                return oracle([call for call in calls if call not in secret])

            return Lead(group, found, shrink(solution, found, discreet, group.seconds))

    def _afresh(self, failure: Failure, group: Group) -> Failure | None:
        problem = failure.outcome.problem
        self._solution.restart(trace=bool(problem and problem.kind == "exception"))
        outcome = self._solution.call_one(failure.call, 3 * group.seconds)  # tracing is slow
        return judge(self._solution.kata, failure.call, failure.expected, outcome)

    def _record(self, failure: Failure, group: Group, confirmed: bool) -> SmallestFailure:
        solution, problem = self._solution, failure.outcome.problem
        function = failure.call.function
        found = solution.found.get(function)
        return SmallestFailure(
            **dict(failure.record()),
            name=found.name if found else solution.language.spelling(solution.kata, function),
            hidden=group.hidden,
            confirmed=confirmed,
            excerpt=hints.excerpt(problem, solution.source) if problem else None,
            hint=hints.hint(problem, solution, function) if problem else None,
        )
