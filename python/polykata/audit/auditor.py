"""`audit` tests a kata's tests: right answers must pass, and wrong ones must not."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from polykata.errors import BadInput, Fault
from polykata.grading import mistakes
from polykata.grading.grader import Grader
from polykata.grading.scoring import marked
from polykata.judging.comparison import judge
from polykata.judging.group_run import run_group
from polykata.katas import mistake_files
from polykata.languages.base import Language, Source
from polykata.languages.mutation import Mutant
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
        self._index = mistake_files.read_index(self._kata)
        self._max_score = grader.rubric.max_score(self._kata)
        self._problems: list[str] = []
        self._notes: list[str] = []
        self._fingerprints: dict[str, str] = {}
        costly = {case.group for case in self._kata.cases if case.costly}
        with_points = (group for group in self._kata.groups if group.points)
        self._marked = sorted(with_points, key=lambda group: group.name in costly)

    def run(self, show_progress: Callable[[int, int], None]) -> Audit:
        collection = self._grader.collection
        models = [m for each in self._languages if (m := collection.model(self._kata, each))]
        wrong = list(self._mistake_sources())
        for source in (*models, *wrong):
            source.language.toolchain()
        self._check_statement()
        constant_score = self._best_constant()
        model_scores = parallel_map(self._model, models)
        mistake_scores = parallel_map(self._mistake, wrong)
        self._store_answers()
        right = [m for m in models if not any(m.main in problem for problem in self._problems)]
        mutants = [(m, each) for m in right for each in m.language.mutants(decode(m.files[m.main]))]
        if not mutants:
            self._notes.append("no mutants were tried: that takes a right model answer in Python")
        survivors = self._survivors(mutants, show_progress) if mutants else []
        return Audit(
            kata=self._kata.name,
            max_score=self._max_score,
            models=model_scores,
            examples=sum(case.example for case in self._kata.cases),
            constant_score=constant_score,
            mistakes=mistake_scores,
            mutants=len(mutants),
            survivors=survivors,
            problems=sorted(self._problems),
            notes=self._notes,
        )

    def _check_statement(self) -> None:
        """The statement's examples are its example cases, so those are what must be true."""
        kata, problems = self._kata, self._problems
        if not kata.statement.strip():
            problems.append("statement.md is empty")
        examples = [case for case in kata.cases if case.example]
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

    def _best_constant(self) -> float:
        """The most that an answer can earn by returning one value from each function."""
        kata, plan = self._kata, self._grader.plan
        options: dict[str, dict[str, object]] = {function: {} for function in kata.functions}
        for group in self._marked:  # to pass a group, a constant must suit its first input
            for each in {i.call.function: i for i in reversed(plan[group.name])}.values():
                options[each.call.function][
                    kata.returns(each.call.function).label(each.expected)
                ] = each.expected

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
        if best > MOST_FOR_A_CONSTANT * self._max_score:
            self._problems.append(f"a constant answer earns {best:g} points, which is over 10%")
        return best

    def _model(self, model: Source) -> Scored:
        [verdict] = self._grader.grade(Bundle(dict(model.files), [], []))
        result = marked(verdict, model.main, model.main, self._kata, self._grader.rubric)
        if result.fault:
            raise Fault(result.fault)
        causes = [finding.message for finding in result.findings]
        for group in result.groups:
            if failure := group.failure:
                where = f'"{group.case}"' if group.case else clip(to_json(failure.args))
                cause = failure.error or failure.reason or f"got {clip(to_json(failure.got))}"
                causes.append(f"group {group.name}, on {where}: {cause}")
        self._problems += [f"the model answer {model.main} fails: {c}" for c in causes]
        return Scored(file=model.main, score=result.score or 0)

    def _mistake_sources(self) -> Iterator[Source]:
        folder: Path = self._kata.folder / "mistakes"
        for name in self._index.mistakes:
            if not (folder / name).is_file():
                self._problems.append(f"mistakes/index.yaml names {name}, which is missing")
        for language in self._languages:
            for path in sorted(folder.glob(f"*{language.extension}")):
                yield Source(language, path.name, {path.name: path.read_bytes()})

    def _mistake(self, source: Source) -> Scored:
        grader, file = self._grader, source.main
        with open_solution(self._kata, source, grader.sandbox) as solution:
            if solution.load_problem:
                self._problems.append(f"mistakes/{file} does not load: {solution.load_problem}")
            runs = [run_group(solution, g, grader.plan[g.name]) for g in self._marked]
        if not any(run.failures for run in runs):
            self._problems.append(f"mistakes/{file} earns full marks: add an input that it fails")
        entry = self._index.mistakes.get(file)
        if entry:
            self._fingerprints[file] = mistakes.fingerprint(self._kata, runs)
        else:
            self._notes.append(f"mistakes/{file} has no name in index.yaml")
        score = sum(run.group.points for run in runs if not run.failures)
        return Scored(file=file, score=score, name=entry.name if entry else None)

    def _store_answers(self) -> None:
        """Keep the answers of any languages that were left out, if they are to the same probes."""
        old, names = mistake_files.read_answers(self._kata), self._index.mistakes
        probes = mistakes.probes_hash(self._kata, self._grader.plan)
        kept = old.fingerprints if old and old.probes == probes else {}
        merged = {f: marks for f, marks in {**kept, **self._fingerprints}.items() if f in names}
        for first, second in itertools.combinations(sorted(merged), 2):
            if merged[first] == merged[second] and names[first].name != names[second].name:
                self._notes.append(f"{first} and {second} answer alike, under two names")
        if (new := mistake_files.StoredAnswers(probes, merged)) != old and (merged or old):
            path = mistake_files.answers_path(self._kata)
            try:
                write_file(path, new.as_json())
                self._notes.append(f"stored the mistakes' answers in {path}")
            except BadInput as error:
                self._notes.append(f"mistakes may go unnamed: {error}")

    def _survivors(
        self, mutants: list[tuple[Source, Mutant]], show_progress: Callable[[int, int], None]
    ) -> list[Survivor]:
        plan, done = self._grader.plan, itertools.count(1)
        reasons = {(each.line, each.becomes): each.why for each in self._index.equivalent}

        def survivor(model: Source, mutant: Mutant) -> Survivor | None:
            source = Source(model.language, model.main, {model.main: mutant.source.encode()})
            with open_solution(self._kata, source, self._grader.sandbox) as solution:
                runs = (run_group(solution, g, plan[g.name], True) for g in self._marked)
                caught = any(run.failures for run in runs)
            show_progress(next(done), len(mutants))
            if caught:
                return None
            why = reasons.get((mutant.line, mutant.becomes))
            if why is None:
                self._problems.append(f"a mutant of {model.main}:{mutant.number} earns full marks")
            diff = mutant.diff(decode(model.files[model.main]), model.main)
            return Survivor(line=mutant.line, becomes=mutant.becomes, diff=diff, equivalent=why)

        survivors = list(filter(None, parallel_map(lambda pair: survivor(*pair), mutants)))
        for _, becomes in sorted(reasons.keys() - {(m.line, m.becomes) for m in survivors}):
            self._notes.append(
                f"index.yaml calls this equivalent, but it is no survivor: {becomes}"
            )
        return survivors
