"""The files that go back to the course system."""

from collections.abc import Sequence
from pathlib import Path

from polykata.grading.grader import Grader
from polykata.grading.store import UPLOAD, Store
from polykata.lms.downloads import Student
from polykata.lms.feedback import feedback_zip, takes_feedback
from polykata.lms.sheets import Mark, Sheet
from polykata.reports.feedback import headline
from polykata.results.marks import GradeReport, Marked, StudentMark
from polykata.results.student_view import for_student
from polykata.text import clip, write_file


def write_uploads(
    store: Store,
    report: GradeReport,
    grader: Grader,
    students: Sequence[Student],
    sheet: Sheet | None,
) -> list[str]:
    """Write them while the download is open, and give what the teacher should know first."""
    system = report.system if takes_feedback(report.system) else None
    results = report.results_by_id()
    marks = [_mark(grader, each, results[each.id], system is not None) for each in report.students]
    written, steps, notes = _write_sheets(store, sheet, marks) if sheet else ([], [], [])
    if report.changes:  # earlier sheets stay, as the teacher may have added to them by hand
        earlier = {*store.out.glob("*-filled.*"), *store.out.glob("*-upload.csv")} - set(written)
        steps += [f"{path} is out of date: marks have moved" for path in sorted(earlier)]
    data, warnings = feedback_zip(system, marks, students, sheet) if system else (None, [])
    if data:
        write_file(store.out / UPLOAD, data)
        steps.append(f"after the marks, upload the feedback: {store.out / UPLOAD}")
    else:
        (store.out / UPLOAD).unlink(missing_ok=True)
    return steps + warnings + notes


def _mark(grader: Grader, mark: StudentMark, results: list[Marked], with_feedback: bool) -> Mark:
    from polykata.reports.grade import feedback
    from polykata.reports.pages import feedback_page

    fraction = None if mark.score is None else mark.score / mark.max_score
    if fraction is None or mark.status == "review":  # an earlier mark may stand, with nothing new
        return Mark(mark.id, mark.student, fraction)
    shown = [for_student(result) for result in results]
    summary = f"Score {fraction * 100:.4g}%"  # the sheet's maximum need not be ours
    if faults := "; ".join(filter(None, map(headline, shown))):
        summary += f": {clip(faults)}"
    if not with_feedback:
        return Mark(mark.id, mark.student, fraction, summary)
    kata, languages = grader.kata, grader.languages
    parts = [summary, *mark.notes, *(feedback(result, kata, languages) for result in shown)]
    return Mark(
        mark.id,
        mark.student,
        fraction,
        summary,
        page=feedback_page(kata, languages, mark, shown, None),
        text="\n\n".join(parts),
        files=tuple(result.file for result in shown if result.file),
    )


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
