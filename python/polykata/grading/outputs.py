"""The files that grading leaves in the output folder."""

import json
import shlex
from collections.abc import Mapping
from pathlib import Path

import yaml

from polykata.collection import bundled
from polykata.grading.grader import Grader
from polykata.grading.store import FEEDBACK, GRADES, INDEX, RESULTS, RUBRIC, TEACHER, Store
from polykata.lms.sheets import Mark, Sheet
from polykata.lms.tables import as_csv
from polykata.reports.feedback import headline
from polykata.results.grade import GradeReport
from polykata.running.sandbox import NoSandbox
from polykata.text import write_file

_COLUMNS = [
    "student",
    "id",
    "score",
    "max_score",
    "status",
    "languages",
    "late",
    "mistake",
    "notes",
]


def write_outputs(
    store: Store, report: GradeReport, grader: Grader, origins: Mapping[str, list[str]]
) -> None:
    """`origins` has, for each student's id, the arguments of `grade` that pick out their work."""
    from polykata.reports.pages import class_page, feedback_page

    out, kata, languages = store.out, grader.kata, grader.collection.languages
    rubric = out.absolute() / RUBRIC
    write_file(rubric, yaml.safe_dump(grader.rubric.model_dump(exclude_none=True), sort_keys=False))
    store.expect_pages({mark.page for mark in report.students})
    results = report.results_by_id()
    settings = [
        "--rubric",
        str(rubric),
        *["--no-sandbox"] * (grader.sandbox.name == NoSandbox.name),
    ]
    settings += ["--collection", str(kata.collection)] * (kata.collection != bundled())
    rows = []
    for mark in report.students:
        own = results[mark.id]
        replay = shlex.join(["polykata", "grade", kata.name, *origins[mark.id], *settings])
        shown = [result.for_student() for result in own]
        write_file(
            out / FEEDBACK / mark.page,
            feedback_page(kata, languages, mark, shown, None),
        )
        write_file(out / TEACHER / mark.page, feedback_page(kata, languages, mark, own, replay))
        record = mark.model_dump() | {
            "languages": " ".join(result.language for result in own if result.language),
            "late": "late" * mark.late,
            "mistake": "; ".join(filter(None, map(headline, own))),
            "notes": "; ".join(mark.notes),
        }
        rows.append([record[column] for column in _COLUMNS])
    write_file(out / GRADES, as_csv(_COLUMNS, rows))
    write_file(out / INDEX, class_page(kata, languages, report))
    # Last, so that after an interruption the next run still tells whose mark moved.
    write_file(out / RESULTS, json.dumps(report.model_dump()) + "\n")


def filled_path(out: Path, sheet: Path) -> Path:
    return out / f"{sheet.stem}-filled{sheet.suffix}"


def fill_sheet(store: Store, sheet: Sheet, report: GradeReport, path: Path) -> list[str]:
    """Write a filled-in copy, and give what the teacher should know before uploading it."""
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


def outdated_sheets(out: Path, report: GradeReport, fresh: Path | None) -> list[str]:
    """Earlier filled-in sheets stay, as the teacher may have added to them by hand."""
    earlier = sorted(path for path in out.glob("*-filled.*") if path != fresh)
    return [f"{path} is out of date: marks have moved" for path in earlier if report.changes]
