"""`audit` tests a kata's tests: right answers must pass, and wrong ones must not."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from polykata.errors import BadInput, Fault
from polykata.grading import mistakes
from polykata.grading.grader import Grader
from polykata.judging.comparison import judge
from polykata.judging.group_run import run_trial
from polykata.languages.base import Language, Source
from polykata.languages.python.mutation import Mutant, mutants
from polykata.languages.solution import open_solution
from polykata.results.audit import Audit, Scored, Survivor
from polykata.running.parallel import parallel_map
from polykata.running.protocol import Outcome
from polykata.submissions.unpacking import Bundle
from polykata.text import clip, decode, write_file
from polykata.types import to_json

MOST_FOR_A_CONSTANT = 0.1
_MOST_COMBINATIONS = 1000


def audit_kata(
    grader: Grader, languages: Sequence[Language], show_progress: Callable[[int, int], None]
) -> Audit:
    return _Auditor(grader, languages).run(show_progress)


class _Auditor:
    def __init__(self, grader: Grader, languages: Sequence[Language]) -> None:
        self._grader, self._kata, self._languages = grader, grader.kata, languages
        self._index = mistakes.read_index(self._kata)
        self._audit = Audit(kata=self._kata.name, max_score=grader.rubric.max_score(self._kata))
        self._fingerprints: dict[str, str] = {}
        costly = {case.group for case in self._kata.cases if case.costly}
        marked = (group for group in self._kata.groups if group.points)
        self._marked = sorted(marked, key=lambda group: group.name in costly)

    def run(self, show_progress: Callable[[int, int], None]) -> Audit:
        audit, collection = self._audit, self._grader.collection
        models = [m for each in self._languages if (m := collection.model(self._kata, each))]
        wrong = list(self._mistake_sources())
        for source in (*models, *wrong):
            source.language.toolchain()
        self._check_statement()
        self._check_constants()
        audit.models = parallel_map(self._model, models)
        audit.mistakes = parallel_map(self._mistake, wrong)
        self._store_answers()
        python = next((model for model in models if model.language.name == "python"), None)
        if python and not any(python.main in problem for problem in audit.problems):
            self._mutate(python, show_progress)
        else:
            audit.notes.append("no mutants were tried: that takes a right model answer in Python")
        audit.problems.sort()
        return audit

    def _check_statement(self) -> None:
        """The statement's examples are its example cases, so those are what must be true."""
        kata, problems = self._kata, self._audit.problems
        if not kata.statement.strip():
            problems.append("statement.md is empty")
        examples = [case for case in kata.cases if case.example]
        self._audit.examples = len(examples)
        with open_solution(kata, self._grader.reference) as reference:
            for case in examples:
                outcome = reference.call_one(case.call, max(g.seconds for g in kata.groups))
                if judge(kata, case.call, case.expect, outcome):
                    said = outcome.problem or clip(to_json(outcome.value))
                    problems.append(
                        f'the example "{case.name}" is false: the reference says {said}'
                    )
        for case in kata.cases:
            if case.has_expect and (
                no := judge(kata, case.call, case.expect, Outcome(case.expect))
            ):
                problems.append(f'the checker refuses what "{case.name}" expects: {no.reason}')

    def _check_constants(self) -> None:
        """The most that an answer can earn by returning one value from each function."""
        kata, plan = self._kata, self._grader.plan
        options: dict[str, dict[str, object]] = {function: {} for function in kata.functions}
        for group in self._marked:  # to pass a group, a constant must suit its first input
            for each in {i.call.function: i for i in reversed(plan[group.name])}.values():
                options[each.call.function][to_json(each.expected)] = each.expected

        def earned(constants: Sequence[object]) -> float:
            outcomes = dict(zip(options, map(Outcome, constants), strict=True))
            return sum(
                group.points
                for group in self._marked
                if not any(
                    judge(kata, i.call, i.expected, outcomes[i.call.function])
                    for i in plan[group.name]
                )
            )

        tried = itertools.product(*(list(each.values()) or [None] for each in options.values()))
        best = max(map(earned, itertools.islice(tried, _MOST_COMBINATIONS)))
        self._audit.constant_score = best
        if best > MOST_FOR_A_CONSTANT * self._audit.max_score:
            self._audit.problems.append(
                f"a constant answer earns {best:g} points, which is over 10%"
            )

    def _model(self, model: Source) -> Scored:
        [result] = self._grader.grade(model.main, model.main, Bundle(dict(model.files), [], []))
        if result.fault:
            raise Fault(result.fault)
        causes = [finding.message for finding in result.findings]
        for group in result.groups:
            if failure := group.failure:
                where = f'"{group.case}"' if group.case else clip(to_json(failure.args))
                cause = failure.error or failure.reason or f"got {clip(to_json(failure.got))}"
                causes.append(f"group {group.name}, on {where}: {cause}")
        self._audit.problems += [f"the model answer {model.main} fails: {c}" for c in causes]
        return Scored(file=model.main, score=result.score or 0)

    def _mistake_sources(self) -> Iterator[Source]:
        folder: Path = self._kata.folder / "mistakes"
        for name in self._index.mistakes:
            if not (folder / name).is_file():
                self._audit.problems.append(f"mistakes/index.yaml names {name}, which is missing")
        for language in self._languages:
            for path in sorted(folder.glob(f"*{language.extension}")):
                yield Source(language, path.name, {path.name: path.read_bytes()})

    def _mistake(self, source: Source) -> Scored:
        grader, file = self._grader, source.main
        with open_solution(self._kata, source, grader.sandbox) as solution:
            if solution.load_problem:
                self._audit.problems.append(
                    f"mistakes/{file} does not load: {solution.load_problem}"
                )
            trials = [run_trial(solution, g, grader.plan[g.name]) for g in self._marked]
        if not any(trial.failures for trial in trials):
            self._audit.problems.append(
                f"mistakes/{file} earns full marks: add an input that it fails"
            )
        entry = self._index.mistakes.get(file)
        if entry:
            self._fingerprints[file] = mistakes.fingerprint(self._kata, trials)
        else:
            self._audit.notes.append(f"mistakes/{file} has no name in index.yaml")
        score = sum(trial.group.points for trial in trials if not trial.failures)
        return Scored(file=file, score=score, name=entry.name if entry else None)

    def _store_answers(self) -> None:
        """Keep the answers of any languages that were left out, if they are to the same probes."""
        old, names = mistakes.read_answers(self._kata), self._index.mistakes
        probes = mistakes.probes_hash(self._kata, self._grader.plan)
        kept = old.fingerprints if old and old.probes == probes else {}
        merged = {f: marks for f, marks in {**kept, **self._fingerprints}.items() if f in names}
        for first, second in itertools.combinations(sorted(merged), 2):
            if merged[first] == merged[second] and names[first].name != names[second].name:
                self._audit.notes.append(f"{first} and {second} answer alike, under two names")
        if (new := mistakes.StoredAnswers(probes, merged)) != old and (merged or old):
            path = mistakes.answers_path(self._kata)
            try:
                write_file(path, new.as_json())
                self._audit.notes.append(f"stored the mistakes' answers in {path}")
            except BadInput as error:
                self._audit.notes.append(f"mistakes may go unnamed: {error}")

    def _mutate(self, model: Source, show_progress: Callable[[int, int], None]) -> None:
        audit, original = self._audit, decode(model.files[model.main])
        candidates, done = mutants(original), itertools.count(1)

        def survives(mutant: Mutant) -> bool:
            source = Source(model.language, model.main, {model.main: mutant.source.encode()})
            with open_solution(self._kata, source, self._grader.sandbox) as solution:
                plan = self._grader.plan
                trials = (run_trial(solution, g, plan[g.name], True) for g in self._marked)
                caught = any(trial.failures for trial in trials)
            show_progress(next(done), len(candidates))
            return not caught

        reasons = {(each.line, each.becomes): each.why for each in self._index.equivalent}
        survivors = list(itertools.compress(candidates, parallel_map(survives, candidates)))
        audit.mutants = len(candidates)
        for mutant in survivors:
            why, diff = (
                reasons.get((mutant.line, mutant.becomes)),
                mutant.diff(original, model.main),
            )
            audit.survivors.append(
                Survivor(line=mutant.line, becomes=mutant.becomes, diff=diff, equivalent=why)
            )
            if why is None:
                audit.problems.append(f"a mutant of {model.main}:{mutant.number} earns full marks")
        for _, becomes in sorted(reasons.keys() - {(m.line, m.becomes) for m in survivors}):
            audit.notes.append(
                f"index.yaml calls this equivalent, but it is no survivor: {becomes}"
            )
