from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from polykata.cli.options import CollectionDir, GradingSeed, Junit, KataName, RubricFile
from polykata.console import AsJson, print_json, progress, say, warn
from polykata.errors import BadInput
from polykata.text import write_file

if TYPE_CHECKING:
    from polykata.grading.grader import Grader
    from polykata.results.grade import GradeReport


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
    from polykata.grading import marking, outputs
    from polykata.grading.grader import Grader, sandbox_for
    from polykata.grading.rubric import read_rubric
    from polykata.grading.store import open_store
    from polykata.lms.downloads import open_download
    from polykata.lms.sheets import read_sheet
    from polykata.running.sandbox import NoSandbox

    paths = [download] if download else submissions or []
    _check_options(paths, bool(download and submissions), out, sheet_file, column)
    if only is not None and (out or not download):
        raise BadInput("--student needs --class, and cannot share the class's --out")
    collection = Collection(directory)
    kata = collection.kata(name)
    rubric = read_rubric(rubric_file, collection, kata, seed)
    sheet = read_sheet(sheet_file, column, kata.name) if sheet_file else None
    with ExitStack() as stack:
        course = stack.enter_context(open_download(download)) if download else None
        students = course.students if course else marking.students_from_paths(paths)
        if only is not None:
            students = marking.picked(students, only)
        if sheet:
            students = sheet.introduced(students, course.system if course else None)
        private = [path.resolve() for path in (*paths, out, rubric_file, sheet_file) if path]
        sandbox = NoSandbox() if no_sandbox else sandbox_for(collection, private)
        grader = Grader(collection, kata, rubric, sandbox)
        store = stack.enter_context(open_store(out, kata.name)) if out else None
        if store:
            store.require_same_class({student.id for student in students})
            if store.earlier_seed not in (None, rubric.seed):
                warn(f"polykata: the seed was {store.earlier_seed} and is now {rubric.seed}.")
        try:
            with progress("Grading") as show:
                report = marking.mark_students(grader, students, store, jobs, show)
        except KeyboardInterrupt:
            if store:
                warn("polykata: stopped. The same command goes on from here.")
            raise
        if course:
            report.system, report.strays = course.system, course.strays
        if store:
            copy = outputs.filled_path(store.out, sheet_file) if sheet_file else None
            if sheet and copy:
                report.sheet_notes = outputs.fill_sheet(store, sheet, report, copy)
            report.sheet_notes += outputs.outdated_sheets(store.out, report, copy)
            outputs.write_outputs(store, report, grader, _origins(report, download, paths))
    if student_view:
        report.submissions = [result.for_student() for result in report.submissions]
        report.seed = None
    _show(report, grader, out, junit, as_json)
    if faults := [result.fault for result in report.submissions if result.fault]:
        warn(f"polykata: {len(faults)} held for review: {faults[0]}")
        raise typer.Exit(2)


def _origins(
    report: "GradeReport", download: Path | None, paths: list[Path]
) -> dict[str, list[str]]:
    ids = [mark.id for mark in report.students]
    if download:
        return {id_: ["--class", str(download.absolute()), f"--student={id_}"] for id_ in ids}
    return {id_: [str(p.absolute())] for id_, p in zip(ids, dict.fromkeys(paths), strict=True)}


def _check_options(
    paths: list[Path], both: bool, out: Path | None, sheet: Path | None, column: str | None
) -> None:
    from polykata.grading.store import OUTPUTS

    if both or not paths:
        raise BadInput("give either submissions or --class PATH")
    if sheet and not out:
        raise BadInput("--sheet needs --out DIR, where the filled-in copy goes")
    if column and not sheet:
        raise BadInput("--column needs --sheet")
    for path in paths:
        if out and out.resolve().is_relative_to(path.resolve()):
            raise BadInput(f"{out}: --out must be outside {path}, which is never changed")
    for given in filter(None, [*paths, sheet]):
        if out and any(given.resolve().is_relative_to((out / n).resolve()) for n in OUTPUTS):
            raise BadInput(f"{given}: grading writes there; move it, or choose another --out")


def _show(
    report: "GradeReport", grader: "Grader", out: Path | None, junit: Path | None, as_json: bool
) -> None:
    from polykata.reports.grade import as_junit, class_summary, combined_marks, feedback, run_notes

    kata, languages = grader.kata, grader.collection.languages
    if as_json:
        print_json(report.model_dump())
    else:
        each = (feedback(result, kata, languages) for result in report.submissions)
        parts = [] if report.system and out else [*each, *combined_marks(report)]
        parts += [class_summary(report)] if report.system else []
        closing = "Sandbox" if report.seed is None else f"Seed {report.seed}, sandbox"
        closing += f": {report.sandbox}."
        closing += f" Open {out / 'index.html'}" if out else ""
        say("\n\n".join([*parts, *run_notes(report), closing]))
    if junit:
        write_file(junit, as_junit(report, kata, languages))
