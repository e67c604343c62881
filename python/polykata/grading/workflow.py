"""The one way to grade. The command line and Gradescope both call `grade`."""

import itertools
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from polykata.collection import Collection
from polykata.console import progress, warn
from polykata.errors import BadInput, unknown
from polykata.grading import marking, outputs, uploads
from polykata.grading.grader import Grader, sandbox_for
from polykata.grading.rubric import Rubric
from polykata.grading.store import OUTPUTS, Store, open_store
from polykata.judging.plan import require_agreement
from polykata.katas.kata import Kata
from polykata.lms.downloads import Download, Student, open_download
from polykata.lms.sheets import read_sheet
from polykata.results.marks import GradeReport
from polykata.running.parallel import parallel_map
from polykata.running.sandbox import NoSandbox
from polykata.running.scratch import require_room
from polykata.submissions.unpacking import unpack
from polykata.text import allow_long_numbers, clip


@dataclass(frozen=True)
class Request:
    """What to grade, and how. The options of `polykata grade` say what each part means."""

    collection: Collection
    kata: Kata
    rubric: Rubric
    submissions: Sequence[Path] = ()
    download: Path | None = None
    only_student: str | None = None
    out: Path | None = None
    sheet: Path | None = None
    column: str | None = None
    jobs: int | None = None
    regrade: bool = False
    sandboxed: bool = True
    private: Sequence[Path] = ()  # more that the sandbox must hide
    languages: Sequence[str] = ()  # the only ones accepted, if any are named

    @property
    def paths(self) -> list[Path]:
        return [self.download] if self.download else list(dict.fromkeys(self.submissions))


def grade(request: Request) -> GradeReport:
    allow_long_numbers()
    _refuse_conflicts(request)
    require_room(request.rubric.run_limits().file_mb)
    kata, out = request.kata, request.out
    sheet = read_sheet(request.sheet, request.column, kata.name) if request.sheet else None
    with ExitStack() as stack:
        course = stack.enter_context(open_download(request.download)) if request.download else None
        students = _students(request, course)
        if sheet:
            students = sheet.introduced(students, course.system if course else None)
        grader = _grader(request)
        store = stack.enter_context(open_store(out, kata.name)) if out else None
        report = _marked(grader, students, course, store, request)
        if store:
            notes = uploads.write_uploads(store, report, grader, students, sheet)
            report = report.model_copy(update={"sheet_notes": notes})
            outputs.write_outputs(store, report, grader, _replay_arguments(request, students))
    return report


def _refuse_conflicts(request: Request) -> None:
    out, sheet, paths = request.out, request.sheet, request.paths
    if not paths or (request.download and request.submissions):
        raise BadInput("give either submissions or --class PATH")
    if sheet and not out:
        raise BadInput("--sheet needs --out DIR, where the filled-in copy goes")
    if request.column and not sheet:
        raise BadInput("--column needs --sheet")
    if request.only_student is not None and (out or not request.download):
        raise BadInput("--student needs --class, and cannot share the class's --out")
    for path in paths:
        if out and out.resolve().is_relative_to(path.resolve()):
            raise BadInput(f"{out}: --out must be outside {path}, which is never changed")
    for given in filter(None, [*paths, sheet]):
        if out and any(given.resolve().is_relative_to((out / n).resolve()) for n in OUTPUTS):
            raise BadInput(f"{given}: grading writes there; move it, or choose another --out")


def _students(request: Request, course: Download | None) -> list[Student]:
    if course is None:
        return _one_for_each_path(request.paths)
    wanted = request.only_student
    if chosen := [student for student in course.students if wanted in (None, student.id)]:
        return chosen
    raise BadInput(clip(unknown("student id", wanted, (s.id for s in course.students)), 400))


def _one_for_each_path(paths: Sequence[Path]) -> list[Student]:
    """Each is named by the path's last part."""
    names = [path.resolve().name if path.name in ("", "..") else path.name for path in paths]
    students = []
    for name, path in zip(names, paths, strict=True):
        if not path.exists():
            raise BadInput(f"{path}: there is no such file or folder")
        id_ = name if names.count(name) == 1 else str(path)
        students.append(Student(name, id_, late=False, notes=[], load=partial(unpack, path)))
    return students


def _grader(request: Request) -> Grader:
    collection, kata = request.collection, request.kata
    private = filter(None, [*request.paths, *request.private, request.out, request.sheet])
    hidden = [path.resolve() for path in private]
    sandbox = sandbox_for(collection, hidden) if request.sandboxed else NoSandbox()
    require_agreement(kata, collection.reference(kata))
    return Grader(collection, kata, request.rubric, sandbox, request.languages)


def _marked(
    grader: Grader,
    students: list[Student],
    course: Download | None,
    store: Store | None,
    request: Request,
) -> GradeReport:
    earlier, seed = store.earlier if store else None, grader.rubric.seed
    if store:
        store.require_same_class({student.id for student in students})
    if store and request.regrade:
        for student in students:
            store.forget(student.id)
    if earlier and earlier.seed != seed:
        warn(f"polykata: the seed was {earlier.seed} and is now {seed}.")
    finished = itertools.count(1)

    def work(show: Callable[[int, int], None], student: Student) -> marking.Done:
        done = marking.mark_student(grader, student, store)
        show(next(finished), len(students))
        return done

    try:
        with progress("Grading") as show:
            show(0, len(students))
            everyone = parallel_map(partial(work, show), students, request.jobs)
    except KeyboardInterrupt:
        if store:
            command = "Without --regrade, the" if request.regrade else "The"
            warn(f"polykata: stopped. {command} same command goes on from here.")
        raise
    pages = marking.page_names(students)
    marks = [
        marking.student_mark(grader, student, done, page)
        for student, done, page in zip(students, everyone, pages, strict=True)
    ]
    return GradeReport(
        kata=grader.kata.name,
        seed=seed,
        sandbox=grader.sandbox.name,
        system=course.system if course else None,
        submissions=[result for done in everyone for result in done.results],
        students=marks,
        strays=course.strays if course else [],
        reused=sum(done.reused for done in everyone),
        changes=marking.changes(earlier.students, marks) if earlier else [],
    )


def _replay_arguments(request: Request, students: list[Student]) -> dict[str, list[str]]:
    """For each student's id, the arguments of `polykata grade` that pick out their work."""
    if download := request.download:
        return {s.id: ["--class", str(download.absolute()), f"--student={s.id}"] for s in students}
    return {s.id: [str(path.absolute())] for s, path in zip(students, request.paths, strict=True)}
