"""The files that go back to the course system."""

from pathlib import Path

from polykata.grading.store import Store
from polykata.lms.sheets import Mark, Sheet
from polykata.results.marks import GradeReport


def write_uploads(
    store: Store, report: GradeReport, sheet: Sheet | None, sheet_path: Path | None
) -> list[str]:
    """Write them, and give what the teacher should know before uploading."""
    notes, copy = [], None
    if sheet and sheet_path:
        copy = store.out / f"{sheet_path.stem}-filled{sheet_path.suffix}"
        notes += _fill_sheet(store, sheet, report, copy)
    if report.changes:  # earlier sheets stay, as the teacher may have added to them by hand
        earlier = sorted(path for path in store.out.glob("*-filled.*") if path != copy)
        notes += [f"{path} is out of date: marks have moved" for path in earlier]
    return notes


def _fill_sheet(store: Store, sheet: Sheet, report: GradeReport, path: Path) -> list[str]:
    filled = sheet.filled(
        Mark(mark.id, mark.student, None if mark.score is None else mark.score / mark.max_score)
        for mark in report.students
    )
    kept = store.write_editable(path, filled.data)
    return [
        *([f"you had edited {path.name}, so your copy is kept as {kept}"] if kept else []),
        f"filled in the column {sheet.column!r}: {path}",
        *(f"only in the sheet: {who}" for who in filled.only_in_sheet),
        *(f"only in the download: {who}" for who in filled.only_in_download),
        *filled.notes,
    ]
