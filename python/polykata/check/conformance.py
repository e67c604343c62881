"""`check`: do a kata's answers give identical verdicts, on named, small and random inputs?"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import groupby, islice, zip_longest
from pathlib import Path

from polykata.collection import suggested
from polykata.errors import BadInput, Fault
from polykata.inputs.stages import random_stage, small_stage
from polykata.judging.comparison import judge
from polykata.judging.shrinking import shrink
from polykata.katas.kata import Call, Kata
from polykata.languages.base import Source
from polykata.languages.solution import Solution, open_solution
from polykata.results.check import STAGES, Answer, Checked, Disagreement
from polykata.results.failure import Failure
from polykata.running.protocol import Outcome
from polykata.types import Value

SMALL_BATCH, RANDOM_BATCH = 4000, 250
_UNKNOWN = object()  # no model answer gave a value


@dataclass(frozen=True)
class Participant:
    source: Source
    path: Path
    is_model: bool  # only model answers have a say in what is expected
    reported: bool = True  # the reference runs even when it is not asked about


@dataclass
class _Runner:
    participant: Participant
    solution: Solution
    stages: Counter[str] = field(default_factory=Counter)  # how many inputs it had in each
    failures: list[Disagreement] = field(default_factory=list)
    failed: set[str] = field(default_factory=set)  # the functions it is no longer asked

    def result(self) -> Checked:
        return Checked(
            kata=self.solution.kata.name,
            language=self.solution.language.name,
            file=str(self.participant.path),
            inputs=self.stages.total(),
            stages={stage: self.stages[stage] for stage in STAGES},
            failures=self.failures,
            output=self.solution.output,
        )

    def outcomes(self, calls: Sequence[Call], seconds: float) -> list[Outcome]:
        return list(self.solution.call(calls, seconds))


def check_kata(
    kata: Kata,
    participants: Sequence[Participant],
    seed: int,
    thorough: bool,
    advance: Callable[[int], None],
) -> list[Checked]:
    """One result for each reported participant. `advance` is told of each batch of inputs done."""
    with ExitStack() as stack:
        runners = [_start(kata, participant, stack) for participant in participants]
        check = _Check(kata, runners, advance)
        check.named(thorough)
        check.generated("small", small_stage(kata, thorough), SMALL_BATCH)
        check.generated("random", random_stage(kata, seed), RANDOM_BATCH)
        if not any(runner.stages.total() or runner.failures for runner in runners):
            cause = "nothing was checked: it has no case, and no input was found within its bounds"
            raise BadInput(f"{kata.folder / 'kata.yaml'}: {cause}")
        for runner in runners:
            if runner.failures and not runner.participant.reported:
                raise Fault(
                    f"{runner.participant.path}: the kata's fault: this reference answer fails; "
                    f"see `{suggested('check', kata, '--lang', kata.reference)}`"
                )
        return [runner.result() for runner in runners if runner.participant.reported]


def _start(kata: Kata, participant: Participant, stack: ExitStack) -> _Runner:
    solution = stack.enter_context(open_solution(kata, participant.source))
    runner = _Runner(participant, solution)
    if problem := solution.load_problem:
        compiles = any(solution.absence(each).kind == "compile" for each in kata.functions)
        runner.failures.append(Disagreement(cause=problem, compiles=compiles))
        runner.failed.update(kata.functions)
    return runner


class _Check:
    def __init__(self, kata: Kata, runners: list[_Runner], advance: Callable[[int], None]) -> None:
        self._kata, self._runners, self._advance = kata, runners, advance

    def named(self, thorough: bool) -> None:
        limits = {group.name: group.seconds for group in self._kata.groups}
        for function in self._kata.functions:
            cases = [case for case in self._kata.cases if case.call.function == function]
            if cases := [case for case in cases if thorough or not case.costly]:
                seconds = max(limits[case.group] for case in cases)
                self._compare("named", [case.call for case in cases], seconds)

    def generated(self, stage: str, calls: Iterable[Call], batch_size: int) -> None:
        for batch in _batches(calls, batch_size):
            if all(runner.failed.issuperset(self._kata.functions) for runner in self._runners):
                return
            self._compare(stage, batch, self._kata.seconds(batch[0].function))

    def _compare(self, stage: str, calls: list[Call], seconds: float) -> None:
        """Put calls of one function to everyone who has not yet failed it."""
        function = calls[0].function
        runners = [runner for runner in self._runners if function not in runner.failed]
        outcomes = [runner.outcomes(calls, seconds) for runner in runners]
        expected = self._expected(calls, runners, outcomes)
        values, verdicts = [expected.get(call, _UNKNOWN) for call in calls], []
        for runner, answers in zip(runners, outcomes, strict=True):
            judged = [
                judge(self._kata, call, None if value is _UNKNOWN else value, outcome)
                for call, value, outcome in zip(calls, values, answers, strict=False)
                if value is not _UNKNOWN or not outcome.is_answer
            ]
            runner.stages[stage] += len(judged)
            if failures := [failure for failure in judged if failure]:
                runner.failed.add(function)
                verdicts.append((runner, failures))
        for runner, failures in verdicts:
            runner.failures.append(self._disagreement(runner, stage, failures))
        self._advance(len(calls))

    def _expected(
        self, calls: Sequence[Call], runners: list[_Runner], outcomes: list[list[Outcome]]
    ) -> dict[Call, Value]:
        """What the kata states, or else what most model answers say. The first breaks a tie."""
        models = [each for r, each in zip(runners, outcomes, strict=True) if r.participant.is_model]
        returns, expected = self._kata.returns(calls[0].function), {}
        for call, given in zip(calls, zip_longest(*models), strict=False):
            if values := [outcome.value for outcome in given if outcome and outcome.is_answer]:
                expected[call] = returns.majority(values)
        stated = self._kata.stated
        return expected | {call: stated[call] for call in calls if call in stated}

    def _disagreement(self, runner: _Runner, stage: str, failures: list[Failure]) -> Disagreement:
        kata, function = self._kata, failures[0].function
        seconds = kata.seconds(function)
        judges = [r for r in self._runners if r.participant.is_model and function not in r.failed]

        def oracle(calls: Sequence[Call]) -> dict[Call, Value]:
            return self._expected(calls, judges, [j.outcomes(calls, seconds) for j in judges])

        least = min(failures, key=lambda failure: failure.rank(kata))
        if not any(case.costly and case.call == least.call for case in kata.cases):
            least = shrink(runner.solution, least, oracle, seconds)
        seconds = max(group.seconds for group in kata.groups)
        failed = {failure.call for failure in failures} if stage == "named" else set()
        return Disagreement(
            cause=least,
            stage=stage,
            cases=[case.name for case in kata.cases if case.call in failed],
            answers=[
                _answer(each, least, each is runner, seconds)
                for each in self._runners
                if not each.solution.load_problem
            ],
        )


def _answer(runner: _Runner, failure: Failure, is_own: bool, seconds: float) -> Answer:
    if is_own:
        outcome = Outcome(failure.got, failure.problem)
    else:
        outcome = runner.solution.call_one(failure.call, seconds)
    label = runner.solution.language.name + ("" if runner.participant.reported else " (model)")
    error = str(outcome.problem) if outcome.problem else None
    return Answer(language=label, value=outcome.value, error=error)


def _batches(calls: Iterable[Call], size: int) -> Iterator[list[Call]]:
    for _, run in groupby(calls, key=lambda call: call.function):
        remaining = iter(run)
        while batch := list(islice(remaining, size)):
            yield batch
