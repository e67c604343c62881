"""What `audit` found."""

from pydantic import Field

from polykata.results.check import Record
from polykata.results.grade import Points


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
    models: list[Scored] = Field(default=[])
    examples: int = 0
    constant_score: Points = 0
    mistakes: list[Scored] = Field(default=[])
    mutants: int = 0
    survivors: list[Survivor] = Field(default=[])
    problems: list[str] = Field(default=[])
    notes: list[str] = Field(default=[])
