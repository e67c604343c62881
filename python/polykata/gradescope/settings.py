"""What the teacher chose when building a bundle."""

from typing import Literal

from polykata.grading.rubric import Rubric
from polykata.results.check import Record

FILE = "settings.json"


class Settings(Record):
    version: Literal[1] = 1
    kata: str
    languages: list[str]  # those that students may answer in
    rubric: Rubric
