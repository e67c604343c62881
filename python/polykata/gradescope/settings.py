"""What the teacher chose when building a bundle."""

from typing import Literal

from polykata.findings import Record
from polykata.grading.rubric import Rubric

FILE = "settings.json"


class Settings(Record):
    version: Literal[1] = 1
    kata: str
    languages: list[str]  # those that students may answer in
    rubric: Rubric
