"""The files that grading leaves in the output folder."""

import json
import shlex
from collections.abc import Mapping

import yaml

from polykata.collection import bundled
from polykata.grading.grader import Grader
from polykata.grading.store import FEEDBACK, GRADES, INDEX, RESULTS, RUBRIC, TEACHER, Store
from polykata.lms.tables import as_csv
from polykata.reports.feedback import headline, subtotals
from polykata.results.marks import GradeReport
from polykata.results.student_view import for_student
from polykata.running.sandbox import NoSandbox
from polykata.text import write_file

_COLUMNS = (
    "student",
    "id",
    "score",
    "max_score",
    "status",
    "languages",
    "late",
    "mistake",
    "notes",
    "subtotals",
)


def write_outputs(
    store: Store, report: GradeReport, grader: Grader, origins: Mapping[str, list[str]]
) -> None:
    """`origins` has, for each student's id, the arguments of `grade` that pick out their work."""
    from polykata.reports.pages import class_page, feedback_page

    out, kata, languages = store.out, grader.kata, grader.languages
    rubric = out.absolute() / RUBRIC
    write_file(rubric, yaml.safe_dump(grader.rubric.model_dump(exclude_none=True), sort_keys=False))
    store.expect_pages({mark.page for mark in report.students})
    results = report.results_by_id()
    settings = ["--rubric", str(rubric)]
    if grader.sandbox.name == NoSandbox.name:
        settings.append("--no-sandbox")
    if kata.collection != bundled():
        settings += ["--collection", str(kata.collection)]
    rows = []
    for mark in report.students:
        own = results[mark.id]
        replay = shlex.join(["polykata", "grade", kata.name, *origins[mark.id], *settings])
        shown = [for_student(result) for result in own]
        write_file(out / FEEDBACK / mark.page, feedback_page(kata, languages, mark, shown, None))
        write_file(out / TEACHER / mark.page, feedback_page(kata, languages, mark, own, replay))
        record = mark.model_dump() | {
            "languages": " ".join(result.language for result in own if result.language),
            "late": "late" if mark.late else "",
            "mistake": "; ".join(filter(None, map(headline, own))),
            "notes": "; ".join(mark.notes),
            "subtotals": subtotals(own),
        }
        rows.append([record[column] for column in _COLUMNS])
    write_file(out / GRADES, as_csv(_COLUMNS, rows))
    write_file(out / INDEX, class_page(kata, languages, report))
    # Last, so that after an interruption the next run still tells whose mark moved.
    write_file(out / RESULTS, json.dumps(report.model_dump()) + "\n")
