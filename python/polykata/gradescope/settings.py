"""What the teacher chose when building a bundle."""

from typing import Literal

from polykata.findings import Record

FILE = "settings.json"
ASSIGNMENT, RUBRIC = "assignment.yaml", "rubric.yaml"  # a bundle has one of them


class Settings(Record):
    version: Literal[2] = 2
    kata: str | None  # unless the bundle has an assignment
    languages: dict[str, list[str]]  # for each kata, those that students may answer in

    @property
    def all_languages(self) -> list[str]:
        return list(dict.fromkeys(name for names in self.languages.values() for name in names))
