"""Moodle: its download and its grading worksheet."""

import re

from polykata.lms.filling import Sheet
from polykata.lms.gradebooks import Gradebook, key, number
from polykata.lms.layouts import (
    ONLY_TEXT,
    Found,
    Item,
    grouped,
    sort_out,
    student_with,
)
from polykata.lms.tables import Row

_PARTICIPANT = re.compile(r"\D+([0-9]{1,18})")  # "Participant 123", in any language
_NAME = re.compile(
    r"(?P<name>.*?)_(?:(?P<id>[0-9]+)_)?assignsubmission_(?P<plugin>[a-z0-9]+)(?:_(?P<file>.*))?"
)


def find_students(items: list[Item]) -> Found:
    named, rest = sort_out(items, _NAME)
    groups = grouped(named, lambda match: match["id"] or match["name"])
    # Under anonymous marking all are called "Participant", in the teacher's language.
    names = {match["name"] for match, _ in named}
    anonymous = len(names) == 1 and " " not in min(names) and len(groups) > 1
    students = []
    for id_, group in groups.items():
        name = group[0][0]["name"].strip()
        if anonymous or name in ("", "Participant"):
            name = f"{name} {id_}".strip()
        entries = [
            entry
            for match, item in group
            for entry in (item.renamed(match["file"]) if match["file"] else item.contents())
        ]
        only_text = all(match["plugin"] == "onlinetext" for match, _ in group)
        students.append(student_with(name, id_, entries, [ONLY_TEXT] if only_text else []))
    return students, rest


class Worksheet(Sheet):
    system = "moodle"

    @staticmethod
    def is_header(header: Row, below: Row | None) -> bool:
        titles = {key(title) for title in header.cells if title}
        if "identifier" in titles:
            return len(titles) > 1
        if below is None or len(titles) < 4 or re.search(r"\d", header.cell(0)):
            return False
        return bool(_PARTICIPANT.fullmatch(below.cell(0)))

    def __init__(self, book: Gradebook, column: str | None, title: str) -> None:
        english = book.columns("identifier")
        rows = book.rows_by_id(english[0] if english else 0, _PARTICIPANT, "Moodle")
        grade, maximum = _grade_columns(book, list(rows.values()), column)
        maxima = {id_: book.maximum(row, maximum) for id_, row in rows.items()}
        # Under anonymous marking there is no name; in another language, it is second.
        name_columns = book.columns("fullname") if english else [1]
        super().__init__(
            book, rows, name_columns, grade, maxima, book.decimal_mark([maximum, grade])
        )
        # Every cell may name a group, as that column's title is translated.
        cells = {cell for row in rows.values() for cell in row.cells}
        self.groups = cells - set(self.names.values())

    def is_locked(self, row: Row) -> bool:
        return any(row.cell(at) == "No" for at in self.book.columns("gradecanbechanged"))


def _grade_columns(book: Gradebook, rows: list[Row], wanted: str | None) -> tuple[int, int]:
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
    grade = book.only_column(chosen, candidates or list(range(1, len(book.header.cells))), wanted)
    if (maxima := book.columns("maximumgrade")) and book.columns("grade") == [grade]:
        return grade, maxima[0]
    if grade in candidates:
        return grade, grade + 1
    raise book.error(
        book.header,
        f"no maximum grade follows the column {book.header.cell(grade)!r}; "
        + (
            f"name the grade with --column, one of: {book.titles(candidates)}"
            if candidates
            else "the assignment must be graded in points, not on a scale"
        ),
    )
