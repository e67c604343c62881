"""`grade`: from what one student handed in to a result for each language."""

import hashlib
import platform
from collections.abc import Iterable
from dataclasses import asdict
from functools import cached_property
from pathlib import Path

from polykata import __version__, cache
from polykata.collection import PACKAGE, Collection, bundled
from polykata.errors import PolykataError
from polykata.grading import hints, mistakes
from polykata.grading.examination import Examination
from polykata.grading.rubric import Rubric
from polykata.grading.scoring import scored
from polykata.judging.comparison import LIMIT
from polykata.judging.group_run import run_trial
from polykata.judging.growth import Series, growth_inputs, measure_growth
from polykata.judging.plan import Plan, engine_hash, kata_hash, load_plan, require_agreement
from polykata.katas.kata import Kata
from polykata.languages.base import Source
from polykata.languages.solution import Solution, open_solution
from polykata.results.grade import FAULT, Graded, Mistake, Provenance, Remark
from polykata.running.limits import Problem
from polykata.running.sandbox import Sandbox, choose
from polykata.submissions.discovery import Choice, discover
from polykata.submissions.unpacking import Bundle
from polykata.text import clip

SHOWN_OUTPUT = 4000
_STATEFUL = Remark(
    code="depends-on-earlier-calls",
    message="the answer depends on earlier calls, or on chance: an input that it got wrong is "
    "answered rightly by a fresh process",
    hint="Look for a global variable, a cache or a default argument that keeps data between calls.",
)


def sandbox_for(collection: Collection, private: Iterable[Path] = ()) -> Sandbox:
    """A sandbox that hides the answers, the tests and the teacher's other files."""
    return choose([PACKAGE, bundled(), collection.root, cache.root(), *private])


class Grader:
    """Grades any number of students alike, from any number of threads."""

    def __init__(
        self,
        collection: Collection,
        kata: Kata,
        rubric: Rubric,
        sandbox: Sandbox,
        auditing: bool = False,
    ) -> None:
        """Only an audit goes ahead with a kata whose reference fails its cases, to say how."""
        self.collection, self.kata, self.rubric, self.sandbox = collection, kata, rubric, sandbox
        self.reference = collection.reference(kata)
        if not auditing:
            require_agreement(kata, self.reference)
        self.groups = rubric.groups_of(kata)
        self.plan = load_plan(kata, self.reference, rubric.seed)
        self._index, self._stored = mistakes.read_index(kata), mistakes.read_answers(kata)

    @cached_property
    def key(self) -> str:
        """Covers everything but points: while it stays the same, stored verdicts hold."""
        groups = [(g.name, g.seconds, g.hidden, g.points > 0) for g in self.groups]
        settings = (self.rubric.seed, self.rubric.limits, groups, self.sandbox.name)
        naming = (self._index.mistakes, self._stored, list(self.collection.languages))
        return cache.digest(
            kata_hash(self.kata, self.reference), engine_hash(), repr((settings, naming))
        )

    def grade(self, student: str, id: str, bundle: Bundle) -> list[Graded]:
        choices = discover(self.kata, self.collection.languages.values(), bundle.files)
        graded = {choice.source.main for choice in choices if choice.source}
        unread = [Remark(code="unreadable", message=problem) for problem in bundle.problems]

        def blank(choice: Choice | None) -> Graded:
            source = choice.source if choice else None
            return Graded(
                student=student,
                id=id,
                language=choice.language.name if choice else None,
                file=source.main if source else None,
                status="review",
                findings=list(unread),
                other_files=[
                    *(name for name in bundle.files if name not in graded),
                    *bundle.ignored,
                ],
                provenance=self._provenance(source),
            )

        results = [self._judged(blank(choice), choice) for choice in choices]
        results = results or [self._nothing_found(blank(None), bundle)]
        return [scored(result, self.kata, self.rubric) for result in results]

    def _provenance(self, source: Source | None) -> Provenance:
        return Provenance(
            file_sha256=hashlib.sha256(source.files[source.main]).hexdigest() if source else None,
            kata_hash=kata_hash(self.kata, self.reference),
            seed=self.rubric.seed,
            sandbox=self.sandbox.name,
            tools={"polykata": __version__, "python": platform.python_version()},
        )

    def _nothing_found(self, result: Graded, bundle: Bundle) -> Graded:
        """It is no zero if the answer may be in a file that could not be read."""
        found = [name + _size_note(data) for name, data in bundle.files.items()] + bundle.ignored
        wanted = [each.file_name(self.kata.name) for each in self.collection.languages.values()]
        message = f"no answer found: expected {' or '.join(wanted)}, but found "
        message += clip(", ".join(found), 500) or "nothing"
        result.findings.append(Remark(code="no-answer", message=message))
        result.status = "review" if bundle.problems else "error"
        return result

    def _judged(self, result: Graded, choice: Choice) -> Graded:
        if choice.source is None:
            message = f"cannot tell which file is the answer: {' or '.join(choice.candidates)}"
            hint = (
                "If these are different students' files, use --class."
                if len(choice.candidates) > 2
                else None
            )
            result.findings.append(Remark(code="ambiguous", message=clip(message, 1000), hint=hint))
            return result
        try:
            result.provenance.tools[choice.language.name] = choice.language.toolchain().version
            attempt = result.model_copy(deep=True)
            attempt.findings += [Remark(**asdict(finding)) for finding in choice.findings]
            limits = self.rubric.run_limits()
            with open_solution(self.kata, choice.source, self.sandbox, limits) as solution:
                self._examine(solution, attempt)
            return attempt
        except Exception as error:  # whatever went wrong on our side, it must not become a zero
            cause = (
                str(error) if isinstance(error, PolykataError) else f"polykata failed: {error!r}"
            )
            result.findings.append(Remark(code=FAULT, message=cause))
            return result

    def _examine(self, solution: Solution, result: Graded) -> None:
        result.findings += [Remark(**asdict(finding)) for finding in solution.findings]
        if problem := solution.load_problem:
            result.findings.append(_remark(problem, solution))
            result.status, result.output = "error", clip(solution.output, SHOWN_OUTPUT)
            return
        absent = (function for function in self.kata.functions if function not in solution.found)
        result.findings += [_remark(solution.absence(f), solution, f) for f in absent]
        examination = Examination(solution, self.groups, self.plan, self.reference)
        result.output = clip(examination.output, SHOWN_OUTPUT)
        result.groups = [trial.record() for trial in examination.trials]
        if examination.passed:
            result.status, result.growth = "passed", measure_growth(solution, self._growth_inputs)
            return
        result.status = "failed"
        result.counterexample, is_stateful = examination.counterexample()
        if is_stateful:
            result.findings.append(_STATEFUL)
        result.mistake = self._mistake(solution, examination)

    def _mistake(self, solution: Solution, examination: Examination) -> Mistake | None:
        if self._stored is None or (probes := self._probes) is None:
            return None
        trials = examination.trials
        if probes is not self.plan:
            if any(failure.severity == LIMIT for trial in trials for failure in trial.failures):
                return None  # a name is not worth sitting through the time-outs again
            trials = [run_trial(solution, g, probes[g.name]) for g in self.kata.groups if g.points]
        marks = mistakes.fingerprint(self.kata, trials)
        return mistakes.recognise(marks, self._stored, self._index, self._trivial)

    @cached_property
    def _trivial(self) -> list[str]:
        return mistakes.trivial_fingerprints(self.kata, self._probes or self.plan)

    @cached_property
    def _probes(self) -> Plan | None:
        """The inputs that the stored answers are to, unless the kata has changed since."""
        is_own = self.rubric.seed == mistakes.PROBE_SEED
        plan = self.plan if is_own else load_plan(self.kata, self.reference, mistakes.PROBE_SEED)
        is_fresh = self._stored and self._stored.probes == mistakes.probes_hash(self.kata, plan)
        return plan if is_fresh else None

    @cached_property
    def _growth_inputs(self) -> list[Series]:
        return growth_inputs(self.kata)


def _remark(problem: Problem, solution: Solution, function: str | None = None) -> Remark:
    codes = {"compile": "compile-error", "missing": "missing-function"}
    return Remark(
        code=codes.get(problem.kind, "load-error"),
        message=str(problem),
        excerpt=hints.excerpt(problem, solution.source),
        hint=hints.hint(problem, solution, function),
    )


def _size_note(data: bytes) -> str:
    return " (empty)" if not data.strip() else f" ({len(data) >> 20} MB)" if len(data) >> 20 else ""
