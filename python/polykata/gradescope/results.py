"""One student's marks as Gradescope's results.json. All of it is shown to the student."""

from collections.abc import Iterator, Mapping

from polykata.katas.kata import Kata
from polykata.languages.base import Language
from polykata.reports.feedback import group_label, group_verdict, headline
from polykata.reports.grade import feedback
from polykata.results.marks import GradeReport, Marked
from polykata.results.student_view import for_student
from polykata.text import printable

NO_MARK = "This 0 is no mark: a person must look at your submission. Please tell the course staff."

Json = dict[str, object]


def results(report: GradeReport, kata: Kata, languages: Mapping[str, Language]) -> Json:
    [mark] = report.students
    shown = [
        for_student(each.model_copy(update={"student": "Your answer"}))
        for each in report.submissions
    ]
    tests = [test for result in shown for test in _tests(result)]
    if mark.score is None or [result.score for result in shown] != [mark.score]:
        # The tests' points would not add up to the mark.
        tests = [{k: v for k, v in test.items() if not k.endswith("score")} for test in tests]
    parts = [
        NO_MARK if mark.score is None else f"Mark: {mark.score:g}/{mark.max_score:g}",
        *(f"Note: {note}." for note in mark.notes),
        *(f"\n{feedback(result, kata, languages, mark.is_settled)}" for result in shown),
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


def _tests(result: Marked) -> Iterator[Json]:
    def test(name: str, passed: bool, output: str, score: float, most: float) -> Json:
        return {
            "name": printable(f"{result.language}: {name}" if result.language else name),
            "status": "passed" if passed else "failed",
            "output": printable(output),
            "score": score,
            "max_score": most,
        }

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
