"""Canvas: its download and its gradebook."""

import re
from collections import Counter
from dataclasses import replace

from polykata.lms.filling import Sheet, alike
from polykata.lms.gradebooks import Gradebook, key
from polykata.lms.layouts import (
    ONLY_TEXT,
    Found,
    Item,
    Named,
    Student,
    grouped,
    sort_out,
    student_with,
)
from polykata.lms.tables import Row

_USER = re.compile(r"([0-9]{1,18})(?:[.,]0)?")  # a data tool may have saved it as a float
_ASSIGNMENT = re.compile(r"(.*)\(([0-9]+)\)", re.DOTALL)
_NAME = re.compile(
    r"(?:(?P<late_anon>late_)?anon_(?P<anon>[a-z0-9]+)|(?P<name>.+?)_(?P<late>late_)?(?P<id>[0-9]+))"
    r"_(?:(?P<attachment>[0-9]+)_(?P<file>.+)|(?P<online>text\.html|link\.html))",
    re.IGNORECASE,
)
_RESUBMITTED = re.compile(r"(?<=.)-(?:[1-7]|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=\.\w+$)")


def find_students(items: list[Item]) -> Found:
    named, rest = sort_out(items, _NAME)
    groups = grouped(named, lambda match: match["id"] or match["anon"])
    if all(item.is_folder for _, item in named):
        return [], items  # Canvas makes no folders
    if any(len({match["name"] for match, _ in group}) > 1 for group in groups.values()):
        return [], items  # such as ada_2025_01_hw.py and bob_2025_01_hw.py: that number is no id
    return [_one_student(id_, group) for id_, group in groups.items()], rest


def _one_student(id_: str, group: list[Named]) -> Student:
    first = group[0][0]
    given = [match["file"] or match["online"] for match, _ in group]
    plain = [_RESUBMITTED.sub("", name) for name in given]
    given_count, plain_count = Counter(given), Counter(plain)
    entries = []
    notes = [ONLY_TEXT] if all(match["online"] for match, _ in group) else []
    for (match, item), name, original in zip(group, given, plain, strict=True):
        if given_count[name] > 1:
            name = f"{match['attachment']}/{name}"
        elif original != name and plain_count[original] == 1:
            notes.append(f"{name} is read as {original}: Canvas renames a file handed in again")
            name = original
        entries += item.renamed(name)
    late = bool(first["late"] or first["late_anon"])
    return student_with(first["name"] or f"anon_{id_}", id_, entries, notes, late)


class CanvasSheet(Sheet):
    system = "canvas"

    @staticmethod
    def is_header(header: Row, below: Row | None) -> bool:
        titles = {key(title) for title in header.cells}
        return "id" in titles and ("student" in titles or "lastname" in titles)

    def __init__(self, book: Gradebook, column: str | None, title: str) -> None:
        rows = book.rows_by_id(book.columns("id")[0], _USER, "Canvas")
        grade = _grade_column(book, column, title)
        points = _points_row(book)
        maxima = dict.fromkeys(rows, book.maximum(points, grade)) if points else {}
        names = book.columns("student") or book.columns("firstname") + book.columns("lastname")
        super().__init__(book, rows, names, grade, maxima, book.decimal_mark([grade]))

    def introduce(self, student: Student) -> Student:
        """The download runs a name's words together, and the sheet spells it properly."""
        name = self.names.get(student.id)
        if name is not None and alike(student.name, student.id, name):
            return replace(student, name=name)
        return student


def _points_row(book: Gradebook) -> Row | None:
    return next((row for row in book.body[:5] if "pointspossible" in map(key, row.cells)), None)


def _grade_column(book: Gradebook, wanted: str | None, kata_name: str) -> int:
    """The assignment asked for; else the only one, or the only one named after the kata."""
    titles = {at: _ASSIGNMENT.fullmatch(title) for at, title in enumerate(book.header.cells)}
    points = _points_row(book)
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
    return book.only_column(chosen, list(assignments), wanted)
