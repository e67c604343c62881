from pathlib import Path
from typing import Annotated

import typer

from polykata.cli.options import (
    AsJson,
    CollectionDir,
    GradingSeed,
    Junit,
    KataName,
    RubricFile,
    only_a_report,
)
from polykata.console import print_json, say, warn
from polykata.text import write_file


def grade(
    name: KataName,
    submissions: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[SUBMISSION]...", help="Each a file, folder or zip of one student."
        ),
    ] = None,
    download: Annotated[
        Path | None,
        typer.Option("--class", metavar="PATH", help="A course download, or a folder per student."),
    ] = None,
    only: Annotated[
        str | None, typer.Option("--student", metavar="ID", help="Just this one of the class.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write pages and marks here, and resume.")
    ] = None,
    rubric_file: RubricFile = None,
    seed: GradingSeed = None,
    sheet_file: Annotated[
        Path | None,
        typer.Option("--sheet", metavar="CSV", help="A Moodle or Canvas sheet to fill a copy of."),
    ] = None,
    column: Annotated[
        str | None, typer.Option(metavar="NAME", help="The sheet's column for the marks.")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Students at once. [default: all cores]")
    ] = None,
    regrade: Annotated[
        bool,
        typer.Option("--regrade", help="Forget the verdicts stored in --out, and run all again."),
    ] = False,
    student_view: Annotated[
        bool, typer.Option("--student-view", help="Print nothing of the hidden groups' inputs.")
    ] = False,
    no_sandbox: Annotated[
        bool, typer.Option("--no-sandbox", help="Run submissions with all your own rights.")
    ] = False,
    junit: Junit = None,
    as_json: AsJson = False,
    directory: CollectionDir = None,
) -> None:
    """Mark answers in any language, with the smallest failing input as feedback."""
    from polykata.collection import Collection
    from polykata.grading import workflow
    from polykata.grading.rubric import read_rubric
    from polykata.grading.store import require_apart
    from polykata.reports.grade import as_junit, as_terminal
    from polykata.results.student_view import report_for_students

    if junit and out:
        require_apart(junit, out)
    collection = Collection(directory)
    kata = collection.kata(name)
    request = workflow.Request(
        collection,
        kata,
        read_rubric(rubric_file, collection, kata, seed),
        submissions=submissions or [],
        download=download,
        only_student=only,
        out=out,
        sheet=sheet_file,
        column=column,
        jobs=jobs,
        regrade=regrade,
        sandboxed=not no_sandbox,
        private=[rubric_file] if rubric_file else [],
    )
    report = workflow.grade(request)
    if student_view:
        report = report_for_students(report)
    if as_json:
        print_json(report.model_dump())
    else:
        say(as_terminal(report, kata, collection.languages, out))
    if junit:
        only_a_report(junit)  # again, as grading may have written a sheet of that name
        write_file(junit, as_junit(report, kata, collection.languages))
    if faults := [result.fault for result in report.submissions if result.fault]:
        warn(f"polykata: {len(faults)} held for review: {faults[0]}")
        raise typer.Exit(2)
