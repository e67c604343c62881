"""Moodle: its download, its grading worksheet and its zip of feedback files."""

import html
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from polykata.lms.filling import Mark, Match, Sheet, who
from polykata.lms.gradebooks import Gradebook, key, number
from polykata.lms.layouts import ONLY_TEXT, Found, Item, grouped, sort_out, student_with
from polykata.lms.student import Student
from polykata.lms.tables import Row
from polykata.lms.times import read_times, whole_days
from polykata.text import clip, plural, printable

_PARTICIPANT = re.compile(r"\D+([0-9]{1,18})")  # "Participant 123", in any language
_NAME = re.compile(
    r"(?P<name>.*?)_(?:(?P<id>[0-9]+)_)?assignsubmission_(?P<plugin>[a-z0-9]+)(?:_(?P<file>.*))?"
)
_LEFT_OUT_OF_NAMES = re.compile(r"""&?amp;|[&<>"`|':\\/?*\x00-\x1f]""")
_GROUP_WORD = re.compile(r"\b(team|group|groep|grup|[eé]quip|skupin|ryhm|групп)", re.IGNORECASE)
_FORMULA_START = re.compile(r'(?:^|(?<=;))[ "]*[=+\-@＝＋－＠][ "=+\-@＝＋－＠]*')

# A worksheet is in the teacher's language. Its other columns are found by their places.
_STATUS = (
    *("status", "statut", "estado", "estatus", "estat", "stato", "stav", "stare", "tila", "olek"),
    *(
        "állapot",
        "durum",
        "egoera",
        "статус",
        "состояние",
        "κατάσταση",
        "ステータス",
        "状态",
        "상태",
    ),
)
_NO = {
    *("no", "nein", "non", "nee", "ne", "nie", "não", "nej", "nei", "ei", "nem", "nu", "ez"),
    *("hayır", "нет", "ні", "не", "όχι", "いいえ", "否", "아니오"),
}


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
    advice = (
        "Moodle skips grades changed since this worksheet was downloaded; for a regrade, "
        "download a new one, or tick the option to update recently modified records"
    )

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
        self.id_column = english[0] if english else 0
        rows = book.rows_by_id(
            lambda row: book.numeric_id(row, self.id_column, _PARTICIPANT, "Moodle")
        )
        grade, maximum = _grade_columns(book, list(rows.values()), column)
        maxima = {id_: book.maximum(row, maximum, row.cell(maximum)) for id_, row in rows.items()}
        status = book.columns(*map(key, _STATUS))[-1:]  # a field of the profile may come before it
        # Under anonymous marking there is no name.
        names = book.columns("fullname") if english or status == [1] else [1]
        # Moodle never groups a number's thousands, so 20.000 is twenty.
        point = re.search(r"([.,])[0-9]+$", next(iter(rows.values())).cell(maximum))
        decimal_mark = point[1] if point else book.decimal_mark([maximum, grade])
        super().__init__(book, rows, names, grade, maxima, decimal_mark)

        # The columns run: status, group, marker, grade, maximum, workflow state, can be changed,
        # last modified (submission), online text, last modified (grade), comments.
        after = range(maximum + 1, len(book.header.cells))
        dated = [at for at in after if book.header.cell(at).endswith((")", "）"))][:2]
        between = range(status[0] + 1 if status else 2, grade)
        self.group_columns = book.columns("group") or list(between)
        if english:
            self.lock_columns = book.columns("gradecanbechanged")
            submitted = book.columns("lastmodifiedsubmission")
            comments = book.columns("feedbackcomments")
        else:
            self.lock_columns = list(after[:2])
            submitted = dated[:1] if len(dated) == 2 else []
            comments = [dated[-1] + 1] if dated and book.header.cell(dated[-1] + 1) else []
        self.comment_column = comments[0] if comments else None
        self.statuses = {id_: row.cell(status[0]) for id_, row in rows.items() if status}
        self.submitted = {id_: row.cell(submitted[0]) for id_, row in rows.items() if submitted}
        self.times = read_times(self.submitted.values())

    def matches(self, names: Mapping[str, str]) -> dict[str, Match]:
        """A group's number in the download may also be a participant's, so names decide."""
        groups: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        if (column := self._group_column(names)) is not None:
            for id_, row in self.rows.items():
                groups[_as_in_download(row.cell(column))][row.cell(column)].append(id_)
        handed_in = Counter(map(_as_in_download, names.values()))
        matches = {}
        for id_, name in names.items():
            plain = _as_in_download(name)
            if plain and plain in groups:
                matches[id_] = self._members(list(groups[plain].values()), handed_in[plain])
            elif id_ not in self.rows:
                matches[id_] = Match([])
            elif self._is_participant(name, id_):
                matches[id_] = Match([id_])
            else:
                other = self.names[id_] or "a participant with no name"
                matches[id_] = Match([], f"not filled in, as in the sheet that id is {other}")
        return matches

    def _group_column(self, names: Mapping[str, str]) -> int | None:
        """The first that may hold groups and names someone who is no participant."""
        others = {
            _as_in_download(name)
            for id_, name in names.items()
            if id_ not in self.rows or _words(name) != _words(self.names[id_])
        }
        for column in self.group_columns:
            if any(_as_in_download(row.cell(column)) in others for row in self.rows.values()):
                return column
        return None

    def _members(self, spellings: list[list[str]], submissions: int) -> Match:
        """Two groups may share a name. Then their members differ in when they handed in."""
        members = spellings[0]
        times = {self.submitted.get(member) for member in members}
        if len(spellings) > 1 or submissions > 1 or len(times) > 1:
            return Match([], "more than one group has this name; enter its mark by hand")
        return Match(members)

    def _is_participant(self, name: str, id_: str) -> bool:
        identifier = key(self.rows[id_].cell(self.id_column))
        if name == id_ or identifier in (key(name), key(name) + id_):
            return True
        ours, theirs = _words(name), _words(self.names[id_])
        if not theirs:
            return not self.group_columns
        return bool(ours) and (ours <= theirs or theirs <= ours)

    def _introduce(self, students: list[Student]) -> list[Student]:
        matches = self.matches({student.id: student.name for student in students})
        introduced = []
        for student in students:
            members = matches[student.id].rows
            if not members:
                introduced.append(student)
                continue
            notes = list(student.notes)
            if members != [student.id]:
                people = ", ".join(who(self.names[member], member) for member in members)
                notes.append(f"the work of a group: {people}")
            time = self.submitted.get(members[0], "")
            known = replace(student, notes=notes, submitted=self.times.get(time))
            # A member may have an extension of their own; then the group is only known to be late.
            statuses = dict.fromkeys(self.statuses.get(member, "") for member in members)
            introduced.append(known if time == "-" else _with_statuses(known, list(statuses)))
        return introduced

    def _is_locked(self, row: Row) -> bool:
        return any(row.cell(at).casefold() in _NO for at in self.lock_columns)

    def _comment(self, summary: str) -> str:
        """Moodle shows the cell as HTML, whose entities also keep a spreadsheet from running it."""
        text = html.escape(printable(" ".join(summary.split())), quote=False)
        encoding = self.book.table.encoding
        text = text.encode(encoding, "xmlcharrefreplace").decode(encoding)
        return _FORMULA_START.sub(lambda run: "".join(f"&#{ord(c)};" for c in run[0]), text)

    def _general_notes(self) -> list[str]:
        notes = super()._general_notes()
        if not self.statuses:
            notes.append("no status column was found, so drafts and late work are not noted")
        unclear = [
            t for t in self.submitted.values() if re.search(r"\d", t) and t not in self.times
        ]
        if unclear:
            notes.append(
                f"the time of handing in is not read in {plural(len(unclear), 'row')}, as "
                f"{clip(unclear[0], 60)!r} is unclear; export the worksheet in English"
            )
        return notes


def _as_in_download(name: str) -> str:
    text = _LEFT_OUT_OF_NAMES.sub("", unicodedata.normalize("NFC", name))
    return " ".join(text.replace("_", " ").split())


def _words(name: str) -> set[str]:
    return {key(word) for word in re.split(r"[\s_-]", name)} - {""}


def _with_statuses(student: Student, statuses: list[str]) -> Student:
    """Each is like "Draft (not submitted) - 2 days 3 hours late - Extension granted until: …"."""
    notes, days, extensions, unread = list(student.notes), [], [], False
    for status in statuses:
        state, *remarks = re.split(r"\s[-–—]\s", status)
        counted = [remark for remark in remarks if re.search(r"\d", remark)]
        dated = [remark for remark in counted if re.search(r"\d{4}", remark)]
        late = [remark for remark in counted if remark not in dated]
        # Moodle cuts the time short, so after "1 day" the second day has begun.
        whole = whole_days(late[0]) if late else -1
        days.append(None if whole is None else whole + 1)
        until = re.split("[:：]", dated[0], maxsplit=1)[-1] if dated else ""
        extensions.append(read_times([until]).get(until))
        unread = unread or (bool(dated) and extensions[-1] is None)
        is_draft = state.endswith((")", "）")) or state == "Reopened"
        if counted or is_draft:
            notes.append(f"Moodle's status is {clip(status.rstrip('- '))!r}")
    # Without its deadline, the time would make late work of what Moodle knows to be on time.
    is_deadline_known = len(set(extensions)) == 1 and not unread
    return replace(
        student,
        notes=notes,
        submitted=student.submitted if is_deadline_known else None,
        late=any(count != 0 for count in days),
        late_days=(days[0] or None) if len(set(days)) == 1 else None,
        extended_until=extensions[0] if len(set(extensions)) == 1 else None,
    )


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


def feedback_files(
    marks: Sequence[Mark], students: Sequence[Student], sheet: Sheet | None
) -> tuple[dict[str, bytes], list[str]]:
    """Moodle gives a file to the participant whose number follows its folder's first underscore."""
    names = {mark.id: mark.name for mark in marks}
    if sheet:
        recipients = {id_: match.rows for id_, match in sheet.matches(names).items()}
        names, notes = sheet.names, []
    elif any(_GROUP_WORD.search(name) for name in names.values()):
        return {}, ["these look like groups, whose feedback needs --sheet to find their members"]
    else:
        recipients = {id_: [id_] for id_ in names if id_.isdigit()}
        notes = ["if students handed in as groups, grade with --sheet before uploading feedback"]
    files = {}
    for mark in marks:
        if mark.page:
            for id_ in recipients.get(mark.id, []):
                name = _as_in_download(printable(names[id_])).lstrip(". ")[:80] or "Participant"
                files[f"{name}_{id_}_assignsubmission_file_/feedback.html"] = mark.page.encode(
                    errors="backslashreplace"
                )
    return files, notes
