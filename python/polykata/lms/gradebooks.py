"""Where the ids, the grades and the maximum are in a Moodle worksheet or a Canvas gradebook."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice, pairwise
from typing import Literal

from polykata.errors import BadInput
from polykata.lms.tables import Row, Table
from polykata.text import clip

System = Literal["moodle", "canvas"]

_PARTICIPANT = re.compile(r"\D+([0-9]{1,18})")  # "Participant 123", in any language
_USER = re.compile(r"([0-9]{1,18})(?:[.,]0)?")  # a data tool may have saved it as a float
_ASSIGNMENT = re.compile(r"(.*)\(([0-9]+)\)", re.DOTALL)
_NUMBER = re.compile(r"([0-9]{1,9}|[0-9]{1,3}(?:[.,' ][0-9]{3}){1,2}(?=[.,]))(?:[.,]([0-9]{1,9}))?")


@dataclass(frozen=True)
class Gradebook:
    table: Table
    separator: str
    system: System
    header: Row
    body: list[Row]

    def error(self, row: Row, cause: str) -> BadInput:
        return BadInput(f"{self.table.path}, line {row.line}: {cause}")

    def columns(self, *titles: str) -> list[int]:
        return [at for at, title in enumerate(self.header.cells) if key(title) in titles]

    def students(self) -> dict[str, Row]:
        """The rows that have an id, by that id."""
        moodle = self.system == "moodle"
        [column, *_] = (self.columns("identifier") or [0]) if moodle else self.columns("id")
        students: dict[str, Row] = {}
        for row in self.body:
            if not re.search(r"\d", cell := row.cell(column)):
                continue
            if not (found := (_PARTICIPANT if moodle else _USER).fullmatch(cell)):
                raise self.error(row, f"{clip(cell, 40)!r} is not a {self.system.title()} id")
            if any(row.cells[len(self.header.cells) :]):
                raise self.error(row, "more cells than the header has; is a quotation mark lost?")
            if (first := students.setdefault(found[1], row)) is not row:
                raise self.error(row, f"the id {found[1]} is also on line {first.line}")
        if not students:
            raise self.error(self.header, "no student follows this header")
        return students

    def name_columns(self) -> list[int]:
        """Under anonymous marking Moodle has none; in another language, take the second."""
        if self.system == "canvas":
            return self.columns("student") or self.columns("firstname") + self.columns("lastname")
        return self.columns("fullname") if self.columns("identifier") else [1]

    def points_row(self) -> Row | None:
        return next((r for r in self.body[:5] if "pointspossible" in map(key, r.cells)), None)

    def maximum(self, row: Row, column: int) -> Decimal:
        cell = row.cell(column)
        if re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", cell):
            raise self.error(row, f"the maximum {cell!r} reads two ways; give it two decimals")
        if not (value := number(cell)):
            raise self.error(
                row,
                f"the maximum under {self.header.cell(column)!r} is {clip(cell, 40)!r}; "
                "it must be a plain number of points above 0, such as 20.00",
            )
        return value


def key(text: str) -> str:
    """The text without case, spaces or punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", text).casefold())


def number(cell: str) -> Decimal | None:
    """As both systems read a number, its last point or comma is the decimal mark."""
    found = _NUMBER.fullmatch(re.sub(r"\s", " ", cell))
    return found and Decimal(re.sub(r"\D", "", found[1]) + "." + (found[2] or "0"))


def recognise(table: Table) -> Gradebook:
    """Find the separator under which one of the first rows is a header that we know."""
    errors = []
    for separator in ",;\t|":
        top: list[Row] = []
        try:
            top.extend(islice(table.rows(separator), 12))  # keeps the rows before an error
        except BadInput as error:
            errors.append(error)
        for row, below in pairwise([*top, None]):
            if row and (system := _system(row, below)):
                body = [each for each in table.rows(separator) if each.start > row.start]
                return Gradebook(table, separator, system, row, body)
    if len(errors) == 4:
        raise errors[0]
    raise BadInput(
        f"{table.path}: neither a Moodle grading worksheet (whose rows start like "
        "'Participant 123') nor a Canvas gradebook (with the columns Student and ID)"
    )


def _system(header: Row, below: Row | None) -> System | None:
    titles = {key(title) for title in header.cells if title}
    if "id" in titles and titles & {"student", "lastname"}:
        return "canvas"
    translated = (
        below is not None
        and len(titles) > 3
        and not re.search(r"\d", header.cell(0))
        and _PARTICIPANT.fullmatch(below.cell(0))
    )
    return "moodle" if translated or ("identifier" in titles and len(titles) > 1) else None


def canvas_column(book: Gradebook, wanted: str | None, kata_name: str) -> int:
    """The assignment asked for; else the only one, or the only one named after the kata."""
    titles = {at: _ASSIGNMENT.fullmatch(title) for at, title in enumerate(book.header.cells)}
    points = book.points_row()
    assignments = {  # a total may end in a grading period such as "(2025)", but has no maximum
        at: found
        for at, found in titles.items()
        if found and not (points and points.cell(at).startswith("("))
    }
    if not assignments:
        raise book.error(book.header, "no assignment column, which is headed like 'Title (123)'")
    if wanted is not None:
        chosen = [at for at, found in assignments.items() if wanted == found[0]] or [
            at
            for at, found in assignments.items()
            if key(wanted) in (key(found[0]), key(found[1]), found[2])
        ]
    elif len(assignments) == 1:
        chosen = list(assignments)
    else:
        chosen = [at for at, found in assignments.items() if key(kata_name) in key(found[1])]
    return _only(book, chosen, list(assignments), wanted)


def moodle_columns(book: Gradebook, rows: list[Row], wanted: str | None) -> tuple[int, int]:
    """The grade and its maximum. In any language the maximum is next, and the same in all rows."""
    candidates = [
        at - 1
        for at in range(2, len(book.header.cells))
        if all(number(row.cell(at)) == number(rows[0].cell(at)) is not None for row in rows)
        and all(
            row.cell(at - 1) in ("", "-") or number(row.cell(at - 1)) is not None for row in rows
        )
    ]
    if wanted is not None:
        chosen = book.columns(key(wanted))
    elif not (chosen := book.columns("grade")) and len(candidates) == 1:
        # Moodle gives a maximum its decimals; a bare number might be that of a group.
        chosen = [at for at in candidates if not rows[0].cell(at + 1).isdigit()]
    grade = _only(book, chosen, candidates or list(range(1, len(book.header.cells))), wanted)
    if (maxima := book.columns("maximumgrade")) and book.columns("grade") == [grade]:
        return grade, maxima[0]
    if grade in candidates:
        return grade, grade + 1
    raise book.error(
        book.header,
        f"no maximum grade follows the column {book.header.cell(grade)!r}; "
        + (
            f"name the grade with --column, one of: {_titles(book, candidates)}"
            if candidates
            else "the assignment must be graded in points, not on a scale"
        ),
    )


def _only(book: Gradebook, chosen: list[int], candidates: list[int], wanted: str | None) -> int:
    if len(chosen) == 1:
        return chosen[0]
    cause = "it is unclear which column takes the marks"
    if wanted is not None and not chosen:
        cause = f"there is no grade column {wanted!r}"
    raise book.error(
        book.header, f"{cause}; name it with --column, one of: {_titles(book, candidates)}"
    )


def _titles(book: Gradebook, columns: list[int]) -> str:
    return ", ".join(repr(clip(book.header.cell(at), 100)) for at in columns)
