"""Marks into a copy of the teacher's own Moodle worksheet or Canvas gradebook."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from pathlib import Path

from polykata.errors import BadInput
from polykata.lms import gradebooks
from polykata.lms.gradebooks import Gradebook, key, number
from polykata.lms.layouts import Student
from polykata.lms.tables import Row, Table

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


@dataclass(frozen=True)
class Sheet:
    book: Gradebook
    rows: dict[str, Row]  # by student id
    grade_column: int
    maxima: dict[str, Decimal]  # by student id; empty if the sheet gives none
    decimal_mark: str

    @property
    def system(self) -> gradebooks.System:
        return self.book.system

    @property
    def column(self) -> str:
        return self.book.header.cell(self.grade_column)

    @property
    def names(self) -> dict[str, str]:
        """Each student's name as the sheet spells it, by id."""
        columns = self.book.name_columns()
        return {
            id_: " ".join(word for at in columns for word in row.cell(at).split())
            for id_, row in self.rows.items()
        }

    def introduced(self, students: list[Student], system: str | None) -> list[Student]:
        """The students under their proper names, which a Canvas download runs together."""
        if system not in (None, "folders", self.system):
            raise BadInput(
                f"the download is from {system}, but the sheet is from {self.system}, "
                "so their ids are different people's"
            )
        names = self.names if self.system == "canvas" else {}
        same = {
            s.id
            for s in students
            if s.id in names and _alike(Mark(s.id, s.name, None), names[s.id])
        }
        return [replace(s, name=names[s.id]) if s.id in same else s for s in students]

    def filled(self, marks: Iterable[Mark]) -> Filled:
        """The sheet with these marks in it, one a student, and every other byte as it was."""
        names, groups = self.names, self._group_names()
        unmarked, unknown, edits, notes = dict(names), [], {}, self._general_notes()
        for mark in marks:
            who = _who(mark.name, mark.id)
            if mark.id not in self.rows:
                unknown.append(who)
                continue
            if mark.name in groups and mark.name != mark.id:  # its id may be a student's too
                unknown.append(who)
                notes.append(f"{who}: a group, not a student; enter its mark by hand")
                continue
            if not _alike(mark, names[mark.id]):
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
        if "No" in row.cells and "No" in map(row.cell, self.book.columns("gradecanbechanged")):
            return new, "Moodle has locked this grade, and will skip it on upload"
        return new, f"{old} is replaced by {new}" if old not in ("", "-") else None

    def _group_names(self) -> set[str]:
        """Every cell that may name a Moodle group, as that column's title is translated."""
        rows = self.rows.values() if self.system == "moodle" else ()
        return {cell for row in rows for cell in row.cells} - set(self.names.values())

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


def read_sheet(path: Path, column: str | None, kata_name: str) -> Sheet:
    """Read and check a sheet, so that filling it in later cannot fail."""
    book = gradebooks.recognise(Table(path))
    rows = book.students()
    if book.system == "moodle":
        grade, at = gradebooks.moodle_columns(book, list(rows.values()), column)
        sources = rows
    else:
        grade = at = gradebooks.canvas_column(book, column, kata_name)
        points = book.points_row()
        sources = dict.fromkeys(rows, points) if points else {}
    maxima = {id_: book.maximum(row, at) for id_, row in sources.items()}
    return Sheet(book, rows, grade, maxima, _decimal_mark(book, [at, grade]))


def _decimal_mark(book: Gradebook, columns: list[int]) -> str:
    """That of the maximum or the grades, else of any mark, else the one the separator implies."""
    for at in [*columns, *range(min(columns), len(book.header.cells))]:
        for row in book.body:
            if found := re.fullmatch(r"[0-9][0-9.,' \xa0]{0,15}([.,])[0-9]{1,2}%?", row.cell(at)):
                return found[1]
    return "," if book.separator == ";" else "."


def _who(name: str, id_: str) -> str:
    return id_ if name in ("", id_) else f"{name} ({id_})"


def _alike(mark: Mark, name: str) -> bool:
    """Whether the download's name shares a word with the sheet's. Canvas runs words together."""
    words = [word for word in map(key, name.split()) if len(word) > 1]
    return not words or mark.name.endswith(mark.id) or any(word in key(mark.name) for word in words)
