"""Grading many students at once, redoing only what has changed."""

import itertools
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from polykata import cache
from polykata.errors import BadInput, unknown
from polykata.grading.grader import Grader
from polykata.grading.scoring import combined, scored
from polykata.grading.store import Store, Stored, Verdict
from polykata.lms.downloads import Student
from polykata.results.grade import Change, Graded, GradeReport, StudentMark
from polykata.running.parallel import parallel_map
from polykata.submissions.unpacking import Bundle, unpack
from polykata.text import clip


@dataclass(frozen=True)
class _Done:
    results: list[Graded]
    reused: bool


def students_from_paths(paths: Sequence[Path]) -> list[Student]:
    """Each path is one student, named by its last part."""
    for path in paths:
        if not path.exists():
            raise BadInput(f"{path}: there is no such file or folder")
    paths = list(dict.fromkeys(paths))
    names = [path.resolve().name if path.name in ("", "..") else path.name for path in paths]
    return [
        Student(
            name, name if names.count(name) == 1 else str(path), False, [], partial(unpack, path)
        )
        for name, path in zip(names, paths, strict=True)
    ]


def picked(students: Sequence[Student], id_: str) -> list[Student]:
    if chosen := [student for student in students if student.id == id_]:
        return chosen
    raise BadInput(clip(unknown("student id", id_, (student.id for student in students)), 400))


def mark_students(
    grader: Grader,
    students: Sequence[Student],
    store: Store | None,
    jobs: int | None,
    show_progress: Callable[[int, int], None],
) -> GradeReport:
    finished = itertools.count(1)

    def work(student: Student) -> _Done:
        done = _mark(grader, student, store)
        show_progress(next(finished), len(students))
        return done

    show_progress(0, len(students))
    outcomes = parallel_map(work, students, jobs)
    pages = _page_names(students)
    marks = [_combine(grader, *each) for each in zip(students, outcomes, pages, strict=True)]
    earlier = store.earlier_marks if store else None
    return GradeReport(
        kata=grader.kata.name,
        seed=grader.rubric.seed,
        sandbox=grader.sandbox.name,
        submissions=[result for done in outcomes for result in done.results],
        students=marks,
        reused=sum(done.reused for done in outcomes),
        changes=[] if earlier is None else _changes(earlier, marks),
    )


def _mark(grader: Grader, student: Student, store: Store | None) -> _Done:
    bundle = student.load()
    if store is None:
        return _Done(grader.grade(student.name, student.id, bundle), reused=False)
    key, stored = _key(grader, bundle, None), store.get(student.id)
    earlier = stored.verdicts if stored else []
    if reused := stored is not None and stored.key == key:
        fresh = [_rescored(grader, student, each.result) for each in earlier]
    else:
        fresh = grader.grade(student.name, student.id, bundle)
    settled = [_settle(grader, student, bundle, result, earlier) for result in fresh]
    results = [result for result, _ in settled]
    verdicts = [verdict for _, verdict in settled if verdict]
    if not any(result.fault for result in results):
        if (now := Stored(key=key, verdicts=verdicts)) != stored:
            store.put(student.id, now)
    elif verdicts != earlier:
        store.put(student.id, Stored(key=None, verdicts=verdicts))
    return _Done(results, reused)


def _settle(
    grader: Grader, student: Student, bundle: Bundle, result: Graded, earlier: list[Verdict]
) -> tuple[Graded, Verdict | None]:
    """What to report for one language, and what to store: a fault never replaces a verdict."""
    key = _key(grader, bundle, result.language)
    if not result.fault:
        return result, Verdict(key=key, result=result)
    before = next((each for each in earlier if each.result.language == result.language), None)
    if before and before.key == key:  # only another language's answer has changed
        kept = before.result.model_copy(update={"other_files": result.other_files})
        return _rescored(grader, student, kept), before
    if before and before.result.score is not None:
        fraction = before.result.score / before.result.max_score
        result.earlier_score = round(fraction * result.max_score, 2)
    return result, before


def _key(grader: Grader, bundle: Bundle, language: str | None) -> str:
    """Covers all that decides the verdicts in one language, or else in all."""
    languages = grader.collection.languages.values()
    others = tuple(each.extension for each in languages if language and each.name != language)
    files = (cache.digest(*file) for file in bundle.files.items() if not file[0].endswith(others))
    unread = bundle.problems if language else [*bundle.problems, *bundle.ignored]
    return cache.digest(grader.key, *files, repr(unread))


def _rescored(grader: Grader, student: Student, result: Graded) -> Graded:
    return scored(result.model_copy(update={"student": student.name}), grader.kata, grader.rubric)


def _changes(earlier: Mapping[str, StudentMark], marks: list[StudentMark]) -> list[Change]:
    """Students who have come or gone count too."""
    before = {mark.id: mark.score for mark in earlier.values()}
    after = {mark.id: mark.score for mark in marks}
    names = {mark.id: mark.student for mark in (*earlier.values(), *marks)}
    return [
        Change(student=names[id_], id=id_, before=before.get(id_), after=after.get(id_))
        for id_ in after | before
        if before.get(id_) != after.get(id_)
    ]


def _combine(grader: Grader, student: Student, done: _Done, page: str) -> StudentMark:
    rubric = grader.rubric
    status, score = combined(done.results, rubric)
    given = [result.language for result in done.results if result.language]
    notes = [f"no answer in {name}" for name in rubric.languages if name not in given]
    if rubric.languages:
        notes += [f"{name} does not count" for name in given if name not in rubric.languages]
    if len(given) > 1 or len(rubric.languages) > 1:
        notes.append(f"the mark is the {rubric.combine} of {', '.join(rubric.languages or given)}")
    if status == "review" and score is not None:
        notes.append("it could not be graded this time, so the earlier mark stands")
    return StudentMark(
        student=student.name,
        id=student.id,
        status=status,
        score=score,
        max_score=rubric.max_score(grader.kata),
        late=student.late,
        notes=[*student.notes, *notes],
        page=page,
    )


def _page_names(students: Sequence[Student]) -> list[str]:
    """File names that are safe in a link and differ even where letter case does not count."""
    labels = [s.id if s.name in s.id else f"{s.name}-{s.id}" for s in students]
    slugs = [re.sub(r"\W+", "-", label)[:50].strip("-") or "student" for label in labels]
    counts = Counter(slug.casefold() for slug in slugs)
    return [
        f"{slug}.html" if counts[slug.casefold()] == 1 else f"{slug}-{cache.digest(s.id)[:8]}.html"
        for slug, s in zip(slugs, students, strict=True)
    ]
