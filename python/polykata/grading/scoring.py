"""From verdicts to points. Nothing is run here, so a change of points needs no regrade."""

from collections.abc import Sequence
from statistics import fmean

from polykata.grading.rubric import Rubric
from polykata.katas.kata import Kata
from polykata.results.grade import Graded, Status

_WORST_FIRST: list[Status] = ["review", "error", "failed", "passed"]


def scored(result: Graded, kata: Kata, rubric: Rubric) -> Graded:
    result = result.model_copy(deep=True)
    result.max_score = rubric.max_score(kata)
    worth = {group.name: group.points for group in rubric.groups_of(kata)}
    earned = 0.0
    for group in result.groups:
        group.max_points = worth[group.name]
        group.points = group.max_points * group.passed
        earned += group.points
    if growth := result.growth:
        growth.max_points = rubric.growth.points
        growth.points = growth.max_points * (growth.exponent <= rubric.growth.max_exponent)
        earned += growth.points
    deductible = min(earned, rubric.percent_off("max") * result.max_score / 100)
    charged = set()  # one deduction for each kind, however many functions it concerns
    for finding in result.findings:
        percent = 0 if finding.code in charged else rubric.percent_off(finding.code)
        finding.deduction = round(min(deductible, percent * result.max_score / 100), 2)
        charged.add(finding.code)
        deductible = max(0, deductible - finding.deduction)
        earned -= finding.deduction
    result.score = None if result.status == "review" else max(0.0, round(earned, 2))
    return result


def combined(results: Sequence[Graded], rubric: Rubric) -> tuple[Status, float | None]:
    """One student's status and mark. A language that the rubric asks for and lacks counts as 0."""
    counted = [
        r for r in results if not rubric.languages or r.language in (*rubric.languages, None)
    ]
    if rubric.combine == "best" and any(r.score == r.max_score for r in counted):
        return "passed", counted[0].max_score  # no review could better it
    marks = [(r.earlier_score if r.score is None else r.score, r.status) for r in counted]
    absent = set(rubric.languages) - {result.language for result in counted}
    marks += [(0, "error")] * len(absent)
    status = min((status for _, status in marks), key=_WORST_FIRST.index)
    scores = [score for score, _ in marks if score is not None]
    if len(scores) < len(marks):
        return "review", None
    if rubric.combine != "best":
        return status, min(scores) if rubric.combine == "worst" else round(fmean(scores), 2)
    best = max((each for score, each in marks if score == max(scores)), key=_WORST_FIRST.index)
    return "review" if status == "review" else best, max(scores)
