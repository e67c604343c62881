"""What `grade` found. Every report is drawn from these records, and they are its JSON format."""

from typing import Annotated, Literal

from pydantic import Field, PlainSerializer

from polykata.results.check import Counterexample, Record

FAULT = "fault"  # the code of a finding that is ours, not the student's
Status = Literal["passed", "failed", "error", "review"]
Points = Annotated[
    float, PlainSerializer(lambda points: int(points) if points % 1 == 0 else points)
]


class Remark(Record):
    """A finding: anything to say about a submission besides its wrong answers."""

    code: str
    message: str
    excerpt: str | None = None  # the author's line that the message is about
    hint: str | None = None
    fix: str | None = None  # one line to add or put in place
    deduction: Points = 0


class SmallestFailure(Counterexample):
    name: str  # the function, as this author spelled it
    hidden: bool  # whether it comes from a hidden group
    confirmed: bool  # whether it failed again as the first call of a fresh process
    excerpt: str | None = None
    hint: str | None = None


class GroupResult(Record):
    name: str
    hidden: bool
    passed: bool
    points: Points = 0
    max_points: Points = 0
    inputs: int
    failed: int  # among the inputs tried before any time-out
    case: str | None = None  # the name of `failure`, if it is a named case
    failure: Counterexample | None = None  # its least failing input, not shrunk


class Mistake(Record):
    name: str
    hint: str


class Growth(Record):
    exponent: float
    description: str
    points: Points = 0
    max_points: Points = 0


class Provenance(Record):
    """What it takes to replay a result."""

    file_sha256: str | None
    kata_hash: str
    seed: int | None  # kept from students, since it gives the hidden inputs
    sandbox: str
    tools: dict[str, str]


class Graded(Record):
    """One student's answer in one language. Without a language, no answer was found."""

    student: str
    id: str
    language: str | None
    file: str | None = None
    status: Status
    score: Points | None = None
    max_score: Points = 0
    earlier_score: Points | None = None  # under review: the mark of an earlier run, which stands
    findings: list[Remark] = Field(default=[])
    counterexample: SmallestFailure | None = None
    mistake: Mistake | None = None
    growth: Growth | None = None
    groups: list[GroupResult] = Field(default=[])
    output: str = ""  # printed while loading and in visible groups
    other_files: list[str] = Field(default=[])  # the rest of what was handed in
    provenance: Provenance

    @property
    def fault(self) -> str | None:
        return next((finding.message for finding in self.findings if finding.code == FAULT), None)

    @property
    def fails_only_hidden(self) -> bool:
        lost = [group for group in self.groups if group.max_points and not group.passed]
        return bool(lost) and all(group.hidden for group in lost)

    def for_student(self) -> "Graded":
        """A copy that gives away no input of a hidden group."""
        secret = {"case": None, "failure": None}
        groups = [g.model_copy(update=secret) if g.hidden else g for g in self.groups]
        shown = None if self.counterexample and self.counterexample.hidden else self.counterexample
        # A hook's exception can quote any input.
        ours = Remark(code=FAULT, message="the grader failed, through no fault of yours")
        findings = [ours if finding.code == FAULT else finding for finding in self.findings]
        return self.model_copy(
            update={
                "groups": groups,
                "counterexample": shown,
                "findings": findings,
                "provenance": self.provenance.model_copy(update={"seed": None}),
            }
        )


class StudentMark(Record):
    """One student's mark, once their languages are combined."""

    student: str
    id: str
    status: Status
    score: Points | None  # under review it is null, unless an earlier mark stands
    max_score: Points
    late: bool = False
    notes: list[str] = Field(default=[])
    page: str  # the name of their page, in the folders feedback and teacher


class Change(Record):
    student: str
    id: str
    before: Points | None
    after: Points | None


class GradeReport(Record):
    version: Literal[1] = 1
    kata: str
    seed: int | None
    sandbox: str
    system: str | None = None  # the course system that a class download came from
    submissions: list[Graded]
    students: list[StudentMark]
    strays: list[str] = Field(default=[])  # files of no student
    reused: int = 0  # students whose stored results were still good
    changes: list[Change] = Field(default=[])  # marks that moved since the last finished run
    sheet_notes: list[str] = Field(default=[])

    def results_by_id(self) -> dict[str, list[Graded]]:
        results: dict[str, list[Graded]] = {mark.id: [] for mark in self.students}
        for result in self.submissions:
            results[result.id].append(result)
        return results
