"""One student's marks as Gradescope's results.json. All of it is shown to the student."""

from collections.abc import Iterator

from polykata.reports import totals
from polykata.reports.feedback import group_label, group_verdict, headline
from polykata.reports.grade import feedback
from polykata.reports.subject import Subject
from polykata.results.marks import GradeReport, Marked, StudentMark
from polykata.results.student_view import for_student
from polykata.text import printable

NO_MARK = "This 0 is no mark: a person must look at your submission. Please tell the course staff."

Json = dict[str, object]


def results(subject: Subject, report: GradeReport) -> Json:
    [mark] = report.students
    shown = [
        for_student(each.model_copy(update={"student": "Your answer"}))
        for each in report.submissions
    ]
    tests = [test for result in shown for test in _tests(subject, result)]
    remarks = totals.remarks(subject, mark, shown)
    if (
        subject.is_assignment
        or mark.score is None
        or [result.score for result in shown] != [mark.score]
    ):
        # The tests' points would not add up to the mark.
        tests = [{k: v for k, v in test.items() if not k.endswith("score")} for test in tests]
    if subject.is_assignment and mark.score is not None:
        tests = [*_parts_of_total(subject, mark), *tests]
    parts = [
        NO_MARK if mark.score is None else f"Mark: {mark.score:g}/{mark.max_score:g}",
        *(f"Note: {note}." for note in remarks),
        *(f"\n{feedback(subject, result, mark.settles(result.kata))}" for result in shown),
    ]
    return {
        "score": mark.score or 0,
        "output": printable("\n".join(parts)),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "tests": tests,
    }


def _test(name: str, passed: bool, output: str, score: float, most: float) -> Json:
    return {
        "name": printable(name),
        "status": "passed" if passed else "failed",
        "output": printable(output),
        "score": score,
        "max_score": most,
    }


def _parts_of_total(subject: Subject, mark: StudentMark) -> Iterator[Json]:
    for task in mark.tasks:
        title = subject.katas[task.kata].title
        yield _test(title, task.status == "passed", "", task.score or 0, task.max_score)
    if mark.penalty:
        yield _test("Late work", False, totals.lateness(mark), -mark.penalty, 0)


def _tests(subject: Subject, result: Marked) -> Iterator[Json]:
    prefix = subject.label(result.kata) + (f"{result.language}: " if result.language else "")

    def test(name: str, passed: bool, output: str, score: float, most: float) -> Json:
        return _test(prefix + name, passed, output, score, most)

    if result.status == "error":
        yield test("loading", False, headline(result), 0, result.max_score)
    for group in result.groups:
        name = group_label(group) + ("" if group.max_points else " (not marked)")
        yield test(name, group.passed, group_verdict(group), group.points, group.max_points)
    if (growth := result.growth) and growth.max_points:
        earned = growth.points
        yield test("running time", bool(earned), growth.description, earned, growth.max_points)
    for finding in result.findings:
        if finding.deduction:
            yield test(finding.code, False, finding.message, -finding.deduction, 0)
