"""Verdicts with their points. Every report of `grade` is drawn from these, and so is its JSON."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import PlainSerializer

from polykata.findings import Finding, Record
from polykata.results.verdicts import GroupVerdict, Growth, Verdict

Status = Literal["passed", "failed", "error", "review"]
Points = Annotated[
    float, PlainSerializer(lambda points: int(points) if points % 1 == 0 else points)
]


class MarkedFinding(Finding):
    deduction: Points = 0


class MarkedGroup(GroupVerdict):
    points: Points
    max_points: Points


class MarkedGrowth(Growth):
    points: Points
    max_points: Points


class Marked(Verdict):
    """One student's answer in one language, with its mark."""

    student: str
    id: str
    status: Status
    score: Points | None
    max_score: Points
    earlier_score: Points | None = None  # under review: the mark of an earlier run, which stands
    findings: Sequence[MarkedFinding] = []
    groups: Sequence[MarkedGroup] = []
    growth: MarkedGrowth | None = None

    @property
    def fails_only_hidden(self) -> bool:
        lost = [group for group in self.groups if group.max_points and not group.passed]
        return bool(lost) and all(group.hidden for group in lost)


class StudentMark(Record):
    """One student's mark, once their languages are combined."""

    student: str
    id: str
    status: Status
    score: Points | None  # under review it is null, unless an earlier mark stands
    max_score: Points
    late: bool = False
    notes: Sequence[str] = []
    page: str  # the name of their page, in the folders feedback and teacher

    @property
    def is_settled(self) -> bool:
        """Whether the mark stands, even if one of the student's answers is under review."""
        return self.status != "review"


class Change(Record):
    student: str
    id: str
    before: Points | None
    after: Points | None


class GradeReport(Record):
    version: Literal[1] = 1
    kata: str
    seed: int | None = None
    sandbox: str
    system: str | None = None  # the course system that a class download came from
    submissions: Sequence[Marked]
    students: Sequence[StudentMark]
    strays: Sequence[str] = []  # files of no student
    reused: int = 0  # students whose stored verdicts were still good
    changes: Sequence[Change] = []  # marks that moved since the last finished run
    sheet_notes: Sequence[str] = []

    def settled_ids(self) -> set[str]:
        return {mark.id for mark in self.students if mark.is_settled}

    def results_by_id(self) -> dict[str, list[Marked]]:
        results: dict[str, list[Marked]] = {mark.id: [] for mark in self.students}
        for result in self.submissions:
            results[result.id].append(result)
        return results
