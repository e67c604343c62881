"""What `check` found. Every report is drawn from these records, and they are its JSON format."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field


class Record(BaseModel):
    model_config = ConfigDict(defer_build=True)


class Counterexample(Record):
    function: str
    args: list[Any]
    expected: Any
    got: Any
    kind: str  # "wrong-answer", or the kind of problem
    error: str | None = None
    reason: str | None = None  # why the kata's checker refused `got`


class Answer(Record):
    language: str
    value: Any = None
    error: str | None = None


class Disagreement(Record):
    """How an answer failed a check. Without a function, it did not load."""

    kind: str
    error: str | None = None
    function: str | None = None
    args: list[Any] | None = None
    expected: Any = None
    got: Any = None
    reason: str | None = None
    stage: str | None = None
    cases: list[str] = Field(default=[])  # the named cases of this function that it fails
    answers: list[Answer] = Field(default=[])  # what each language says to `args`


class Checked(Record):
    kata: str
    language: str
    file: str
    inputs: int = 0
    stages: dict[str, int]
    failures: list[Disagreement] = Field(default=[])
    output: str = ""


class Unanswered(Record):
    kata: str
    language: str


class CheckReport(Record):
    version: Literal[1] = 1
    ok: bool
    seed: int
    thorough: bool
    results: list[Checked]
    unanswered: list[Unanswered]
