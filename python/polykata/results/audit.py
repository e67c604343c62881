"""What `audit` found."""

from collections.abc import Sequence

from polykata.findings import Record
from polykata.results.points import Points


class Scored(Record):
    file: str
    score: Points
    name: str | None = None  # of the mistake


class Survivor(Record):
    line: str
    becomes: str
    diff: str
    equivalent: str | None  # why no input can tell it from the model answer


class Audit(Record):
    kata: str
    max_score: Points
    models: Sequence[Scored]
    examples: int
    constant_score: Points
    mistakes: Sequence[Scored]
    mutants: int
    survivors: Sequence[Survivor]
    problems: Sequence[str]
    notes: Sequence[str]
