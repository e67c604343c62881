"""Each student's verdicts, stored or fresh, and the marks that follow from them."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from polykata import cache
from polykata.grading.grader import Grader
from polykata.grading.scoring import combined, lacks_timing, marked
from polykata.grading.store import Store, Stored, StoredVerdict
from polykata.lms.downloads import Student
from polykata.results.marks import Change, Marked, StudentMark
from polykata.results.verdicts import Verdict
from polykata.running.parallel import stop_if_cancelled
from polykata.submissions.unpacking import Bundle


class Done(NamedTuple):
    results: list[Marked]
    reused: bool


def mark_student(grader: Grader, student: Student, store: Store | None) -> Done:
    bundle = student.load()
    if store:
        verdicts, reused = _stored_or_fresh(grader, student.id, bundle, store)
    else:
        verdicts, reused = grader.grade(bundle), False
    results = []
    for verdict in verdicts:
        earlier = store.earlier_share(student.id, verdict.language) if store else None
        results.append(
            marked(verdict, student.name, student.id, grader.kata, grader.rubric, earlier)
        )
    return Done(results, reused)


def _stored_or_fresh(
    grader: Grader, student_id: str, bundle: Bundle, store: Store
) -> tuple[list[Verdict], bool]:
    """A fault is never stored, and never replaces a verdict that still holds."""
    stored = store.get(student_id)
    holding = {
        each.verdict.language: each.verdict
        for each in stored.verdicts
        if each.key == _verdict_key(grader, bundle, each.verdict)
        and not lacks_timing(each.verdict, grader.kata, grader.rubric)
    }
    is_complete = stored.key == _whole_key(grader, bundle, stored.verdicts)
    if is_complete and len(holding) == len(stored.verdicts):
        return list(holding.values()), True
    verdicts, to_store = [], {each.verdict.language: each for each in stored.verdicts}
    for verdict in grader.grade(bundle):
        language = verdict.language
        if verdict.fault and language in holding:
            verdict = holding[language].model_copy(update={"other_files": verdict.other_files})
        if not verdict.fault:
            key = _verdict_key(grader, bundle, verdict)
            to_store[language] = StoredVerdict(key=key, verdict=verdict)
        verdicts.append(verdict)
    kept = [to_store[each.language] for each in verdicts if each.language in to_store]
    stop_if_cancelled()  # whatever stops the run may have reached this answer too
    if not any(verdict.fault for verdict in verdicts):
        store.put(student_id, Stored(key=_whole_key(grader, bundle, kept), verdicts=kept))
    elif kept != stored.verdicts:
        store.put(student_id, Stored(key=None, verdicts=kept))
    return verdicts, False


def _verdict_key(grader: Grader, bundle: Bundle, verdict: Verdict) -> str:
    """It covers the verdict itself too, so one that was damaged on disk does not hold."""
    content = json.dumps(verdict.model_dump(), sort_keys=True)
    return cache.digest(_key(grader, bundle, verdict.language), content)


def _whole_key(grader: Grader, bundle: Bundle, verdicts: Sequence[StoredVerdict]) -> str:
    return cache.digest(_key(grader, bundle, None), *(each.key for each in verdicts))


def _key(grader: Grader, bundle: Bundle, language: str | None) -> str:
    """Covers all that decides the verdicts in one language, or else in all."""
    languages = grader.languages.values()
    other_languages = [each for each in languages if language and each.name != language]
    others = tuple(extension for each in other_languages for extension in each.extensions)
    files = (cache.digest(*file) for file in bundle.files.items() if not file[0].endswith(others))
    unread = bundle.problems if language else [*bundle.problems, *bundle.ignored]
    return cache.digest(grader.key, *files, repr(unread))


def changes(earlier: Sequence[StudentMark], marks: Sequence[StudentMark]) -> list[Change]:
    """Students who have come or gone count too."""
    before = {mark.id: mark.score for mark in earlier}
    after = {mark.id: mark.score for mark in marks}
    names = {mark.id: mark.student for mark in (*earlier, *marks)}
    return [
        Change(student=names[id_], id=id_, before=before.get(id_), after=after.get(id_))
        for id_ in after | before
        if before.get(id_) != after.get(id_)
    ]


def student_mark(grader: Grader, student: Student, done: Done, page: str) -> StudentMark:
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


def page_names(students: Sequence[Student]) -> list[str]:
    """File names that are safe in a link and differ even where letter case does not count."""
    labels = [s.id if s.name in s.id else f"{s.name}-{s.id}" for s in students]
    slugs = [re.sub(r"\W+", "-", label)[:50].strip("-") or "student" for label in labels]
    counts = Counter(slug.casefold() for slug in slugs)
    return [
        f"{slug}.html" if counts[slug.casefold()] == 1 else f"{slug}-{cache.digest(s.id)[:8]}.html"
        for slug, s in zip(slugs, students, strict=True)
    ]
