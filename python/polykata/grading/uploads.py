"""The files that go back to the course system."""

from collections.abc import Sequence
from pathlib import Path

from polykata.grading.store import FEEDBACK, UPLOAD, Store
from polykata.lms.feedback import feedback_zip, needs_download, takes_feedback
from polykata.lms.sheets import Mark, Sheet
from polykata.lms.student import Student
from polykata.reports import totals
from polykata.reports.grade import student_feedback
from polykata.reports.subject import Subject
from polykata.results.marks import GradeReport, Marked, StudentMark
from polykata.results.student_view import for_student
from polykata.text import clip, write_file


def write_uploads(
    store: Store,
    subject: Subject,
    report: GradeReport,
    students: Sequence[Student] | None,
    sheet: Sheet | None,
) -> list[str]:
    """Write them, and give what the teacher should know first.

    `students` are those of the open download, or None if that is needed and has gone.
    """
    system = report.system if takes_feedback(report.system) else None
    results = report.results_by_id()
    marks = [_mark(store, subject, each, results[each.id], system) for each in report.students]
    written, steps, notes = _write_sheets(store, sheet, marks) if sheet else ([], [], [])
    if report.changes:  # earlier sheets stay, as the teacher may have added to them by hand
        earlier = {*store.out.glob("*-filled.*"), *store.out.glob("*-upload.csv")} - set(written)
        steps += [f"{path} is out of date: marks have moved" for path in sorted(earlier)]
    if students is None:
        data, warnings = None, [f"the download has moved, so {UPLOAD} is not made; grade again"]
    else:
        data, warnings = feedback_zip(system, marks, students, sheet) if system else (None, [])
    if data:
        write_file(store.out / UPLOAD, data)
        steps.append(f"after the marks, upload the feedback: {store.out / UPLOAD}")
    else:
        (store.out / UPLOAD).unlink(missing_ok=True)
    return steps + warnings + notes


def _mark(
    store: Store, subject: Subject, mark: StudentMark, results: list[Marked], system: str | None
) -> Mark:
    """`system` is the one that takes the feedback, if any does."""
    fraction = None if mark.score is None else mark.score / mark.max_score
    if fraction is None or mark.status == "review":  # an earlier mark may stand, with nothing new
        return Mark(mark.id, mark.student, fraction)
    shown = [for_student(result) for result in results]
    summary = _summary(subject, mark, shown, fraction)
    if not system:
        return Mark(mark.id, mark.student, fraction, summary)
    return Mark(
        mark.id,
        mark.student,
        fraction,
        summary,
        page=(store.out / FEEDBACK / mark.page).read_text("utf-8"),
        text=f"{summary}\n\n{student_feedback(subject, mark, shown)}"
        if needs_download(system)
        else "",
        files=tuple(result.file for result in shown if result.file),
    )


def _summary(subject: Subject, mark: StudentMark, shown: list[Marked], fraction: float) -> str:
    """It gives per cent, as the sheet's maximum need not be ours."""
    summary = f"Score {fraction * 100:.4g}%"
    if mark.decision and mark.decision.sets_a_mark:
        summary += (
            " (set by the teacher)"
            if mark.decision.mark is not None
            else " (in part set by the teacher)"
        )
    if mark.penalty and mark.subtotal:
        before = mark.subtotal / mark.max_score * 100
        summary += f" ({totals.lateness(mark)}; {before:.4g}% before the penalty)"
    if faults := totals.faults(subject, [each for each in shown if each.status != "review"]):
        summary += f": {clip(faults)}"
    if comments := totals.comments(subject, mark):
        summary += f". From your teacher: {' '.join(comments)}"
    return summary


def _write_sheets(
    store: Store, sheet: Sheet, marks: list[Mark]
) -> tuple[list[Path], list[str], list[str]]:
    """The paths written, what to do with them, and notes on single students."""
    filled, given = sheet.filled(marks), sheet.book.table.path
    copy = store.out / f"{given.stem}-filled{given.suffix}"
    files, steps = {copy: filled.data}, [f"filled in the column {sheet.column!r}: {copy}"]
    if filled.upload:
        upload = store.out / f"{given.stem}-upload.csv"
        files[upload] = filled.upload
        steps.append(f"import {upload} instead, which leaves the other assignments alone")
    if sheet.advice:
        steps.append(sheet.advice)
    for path, data in files.items():
        if kept := store.write_editable(path, data):
            steps.append(f"you had edited {path.name}, so your copy is kept as {kept}")
    notes = [
        *filled.notes,
        *(f"only in the download: {who}" for who in filled.only_in_download),
        *(f"only in the sheet: {who}" for who in filled.only_in_sheet),
    ]
    return list(files), steps, notes
