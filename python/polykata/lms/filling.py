"""Marks into a copy of the teacher's own sheet. Each course system has a subclass of Sheet."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal

from polykata.errors import BadInput
from polykata.lms.gradebooks import Gradebook, key, number
from polykata.lms.layouts import Student
from polykata.lms.tables import Row

_CENT = Decimal("0.01")
_KEPT = {"EX": "excused", "N/A": "not given this assignment"}


@dataclass(frozen=True)
class Mark:
    id: str
    name: str
    fraction: float | None  # of full marks; None while a person must decide


@dataclass(frozen=True)
class Filled:
    data: bytes
    only_in_sheet: list[str]  # each "name (id)"
    only_in_download: list[str]
    notes: list[str]


class Sheet(ABC):
    system: str

    @staticmethod
    @abstractmethod
    def is_header(header: Row, below: Row | None) -> bool: ...

    def __init__(
        self,
        book: Gradebook,
        rows: dict[str, Row],
        name_columns: list[int],
        grade_column: int,
        maxima: dict[str, Decimal],
        decimal_mark: str,
    ) -> None:
        self.book, self.grade_column, self.decimal_mark = book, grade_column, decimal_mark
        self.column = book.header.cell(grade_column)
        self.groups: set[str] = set()
        # These are by student id. A sheet may give no maxima.
        self.rows, self.maxima = rows, maxima
        self.names = {
            id_: " ".join(word for at in name_columns for word in row.cell(at).split())
            for id_, row in rows.items()
        }

    def introduce(self, student: Student) -> Student:
        return student

    def is_locked(self, row: Row) -> bool:
        return False

    def introduced(self, students: list[Student], system: str | None) -> list[Student]:
        """The students, with what the sheet knows of them."""
        if system not in (None, "folders", self.system):
            raise BadInput(
                f"the download is from {system}, but the sheet is from {self.system}, "
                "so their ids are different people's"
            )
        return [self.introduce(student) for student in students]

    def filled(self, marks: Iterable[Mark]) -> Filled:
        """The sheet with these marks in it, one a student, and every other byte as it was."""
        names, unmarked = self.names, dict(self.names)
        unknown, edits, notes = [], {}, self._general_notes()
        for mark in marks:
            who = _who(mark.name, mark.id)
            if mark.id not in self.rows:
                unknown.append(who)
                continue
            if mark.name in self.groups and mark.name != mark.id:  # its id may be a student's too
                unknown.append(who)
                notes.append(f"{who}: a group, not a student; enter its mark by hand")
                continue
            if not alike(mark.name, mark.id, names[mark.id]):
                notes.append(f"{who}: check this one, as the sheet calls that id {names[mark.id]}")
            unmarked.pop(mark.id, None)
            grade, note = self._grade(mark)
            if grade:
                edits[mark.id] = (self.rows[mark.id], grade)
            if note:
                notes.append(f"{who}: {note}")
        data = self.book.table.edited(self.book.separator, self.grade_column, edits.values())
        return Filled(data, [_who(name, id_) for id_, name in unmarked.items()], unknown, notes)

    def _grade(self, mark: Mark) -> tuple[str | None, str | None]:
        """What to write in a student's cell, if anything, and what to tell the teacher."""
        row = self.rows[mark.id]
        old = row.cell(self.grade_column)
        if reason := _KEPT.get(old.upper()):
            return None, f"{reason}, so the cell stays {old}"
        if mark.fraction is None:
            return None, "held for review, so the cell is left as it was"
        maximum = self.maxima.get(mark.id, Decimal(100))
        points = Decimal(f"{max(0.0, mark.fraction):.12f}") * maximum
        # Moodle skips a grade over the maximum, even one that only rounding put there.
        points = min(points.quantize(_CENT, ROUND_HALF_UP), maximum.quantize(_CENT, ROUND_DOWN))
        new = str(points).replace(".", self.decimal_mark) + ("" if self.maxima else "%")
        if old == new or (self.maxima and number(old) == points):
            return None, None
        if self.is_locked(row):
            return new, f"{self.system.title()} has locked this grade, and will skip it on upload"
        return new, f"{old} is replaced by {new}" if old not in ("", "-") else None

    def _general_notes(self) -> list[str]:
        lines = {row.line for row in self.rows.values()}
        first = min(lines)
        notes = [
            f"line {row.line} has no id, and is left as it was"
            for row in self.book.body
            if row.line > first and row.line not in lines
        ]
        if not self.maxima:
            notes.append("the sheet has no Points Possible row, so the marks are percentages")
        return notes


def _who(name: str, id_: str) -> str:
    return id_ if name in ("", id_) else f"{name} ({id_})"


def alike(name: str, id_: str, in_sheet: str) -> bool:
    """Whether the download's name shares a word with the sheet's. Canvas runs words together."""
    words = [word for word in map(key, in_sheet.split()) if len(word) > 1]
    return not words or name.endswith(id_) or any(word in key(name) for word in words)
