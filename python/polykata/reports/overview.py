"""A class at a glance: how its marks spread, and who made the same mistake."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from polykata.findings import KINDS
from polykata.katas.kata import Kata
from polykata.reports.feedback import kind_in_words
from polykata.results.marks import GradeReport, Marked, MarkedFinding, StudentMark
from polykata.types.tuples import input_size


def finding_title(finding: MarkedFinding) -> str:
    title = KINDS[finding.code].title
    return f"{title}: {finding.rule}" if finding.rule else title


@dataclass
class Shared:
    """One mistake, and the students who made it. One comment serves them all."""

    title: str
    example: Marked  # the result that shows it best
    hint: str | None = None
    finding: MarkedFinding | None = None  # the example's, where the mistake is no wrong answer
    students: list[StudentMark] = field(default_factory=list)


def by_mistake(katas: Mapping[str, Kata], report: GradeReport) -> list[Shared]:
    """The commonest first. A student stands under each of their mistakes."""
    marks = report.marks_by_id()
    alike: dict[tuple[str, ...], list[Shared]] = defaultdict(list)
    for result in report.submissions:
        for key, mistake in _mistakes(result):
            alike[(result.kata, *key)].append(mistake)
    groups = []
    for mistakes in alike.values():
        group = min(
            mistakes, key=lambda mistake: _example_size(katas[mistake.example.kata], mistake)
        )
        group.students = [marks[id] for id in dict.fromkeys(m.example.id for m in mistakes)]
        groups.append(group)
    return sorted(groups, key=lambda group: (-len(group.students), group.title))


def _mistakes(result: Marked) -> Iterator[tuple[tuple[str, ...], Shared]]:
    if result.status == "review":
        return
    if named := result.mistake:
        yield ("named", named.name), Shared(named.name, result, hint=named.hint)
    elif failure := result.counterexample:
        kind = kind_in_words(failure)
        if failure.is_of_whole_group:
            yield ("group", str(failure.group)), Shared(f'{kind} of "{failure.group}"', result)
        else:
            yield ("input", kind, failure.call.key), Shared(f"{kind} on this input", result)
    for finding in result.findings:
        title = finding_title(finding)
        yield ("finding", title), Shared(title, result, finding=finding)


def _example_size(kata: Kata, mistake: Shared) -> tuple[object, ...]:
    failure = mistake.example.counterexample
    if mistake.finding or failure is None:
        return (2,)
    return not failure.confirmed, input_size(kata.types(failure.function), failure.args)


def distribution(students: Sequence[StudentMark]) -> list[tuple[str, int]]:
    """How many have each tenth of the maximum. Full marks stand apart."""
    tenths = Counter(
        int(round(10 * mark.score / mark.max_score, 6))
        for mark in students
        if mark.score is not None
    )
    labels = [*(f"{10 * tenth}–{10 * tenth + 9}%" for tenth in range(10)), "100%"]
    return [(label, tenths[tenth]) for tenth, label in enumerate(labels)]
