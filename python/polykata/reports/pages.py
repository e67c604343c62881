"""The pages of `grade`: feedback for one student, and the class at a glance."""

from collections import Counter
from collections.abc import Mapping
from statistics import fmean, median

from polykata.katas.kata import Kata
from polykata.languages.base import Language
from polykata.reports.feedback import MOOT, Explanation, explain, group_verdict, headline, subtotals
from polykata.reports.html import render
from polykata.reports.overview import by_mistake, distribution, finding_title
from polykata.results.failure import Failure
from polykata.results.marks import GradeReport, Marked, StudentMark


def feedback_page(
    kata: Kata,
    languages: Mapping[str, Language],
    mark: StudentMark,
    results: list[Marked],
    replay: str | None,
) -> str:
    """The teacher's copy has the command that replays it. A student's has redacted results."""
    return render(
        "feedback.html",
        **_common(kata, languages, for_teacher=replay is not None),
        mark=mark,
        results=results,
        group_verdict=group_verdict,
        replay=replay,
    )


def class_page(kata: Kata, languages: Mapping[str, Language], report: GradeReport) -> str:
    scores = [mark.score for mark in report.students if mark.score is not None]
    namesakes = Counter(mark.student for mark in report.students)
    return render(
        "class.html",
        **_common(kata, languages, for_teacher=True),
        report=report,
        results=report.results_by_id(),
        students=sorted(report.students, key=lambda mark: mark.status != "review"),
        namesakes={name for name, count in namesakes.items() if count > 1},
        statuses=Counter(mark.status for mark in report.students),
        median=round(median(scores), 2) if scores else None,
        mean=round(fmean(scores), 1) if scores else None,
        distribution=distribution(report.students),
        mistakes=by_mistake(kata, report),
        headline=headline,
        subtotals=subtotals,
    )


def _common(kata: Kata, languages: Mapping[str, Language], for_teacher: bool) -> dict[str, object]:
    whose = "Their answer" if for_teacher else "Your answer"

    def shown(result: Marked, failure: Failure) -> Explanation:
        return explain(kata, languages[result.language or ""], failure, whose)

    return {
        "kata": kata,
        "languages": languages,
        "for_teacher": for_teacher,
        "shown": shown,
        "MOOT": MOOT,
        "finding_title": finding_title,
    }
