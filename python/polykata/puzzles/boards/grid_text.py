"""Boards written a row to a line: typed by hand, or saved by a spreadsheet."""

import re
from itertools import pairwise
from typing import NamedTuple

from polykata.puzzles.boards.cells import check_size
from polykata.puzzles.boards.notation import Reader, meaning, split_row
from polykata.puzzles.boards.rules import PIECES

MOST_TITLE_LINES, LONGEST_TITLE = 20, 500
_LETTERS = list("abcdefghijklmnopqrstuvwxyz")
_ROW_OR_BLANK = "is this an empty row or a blank line? Fill it with 0s, or delete it"
_RULE = re.compile(r"\s*([-=~*]{3,}|[1-9]\d* ?[x×] ?[1-9]\d*)[\s,;]*")  # "=====", or "8x8"
_PROSE = re.compile(r"(?=[^\W\d_]{2})[nkqrbx]*[^\W\d_nkqrbx]", re.IGNORECASE)


class Line(NamedTuple):
    start: int
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_bare(self) -> bool:
        """Whether it holds nothing but separators."""
        return not self.text.strip(',;\t "')


def read_grid(reader: Reader) -> None:
    lines = _lines(reader.text)
    lines = lines[_pass_titles(reader, lines) :]
    if separator := _separator(lines):
        _read_fields(reader, lines, separator)
    else:
        _read_spaced(reader, [line for line in lines if line.text.strip()])


def _lines(text: str) -> list[Line]:
    return [Line(found.start(), found[0]) for found in re.finditer(r"(?m)^ *[^ \n].*", text)]


def _pass_titles(reader: Reader, lines: list[Line]) -> int:
    """Note the title lines at the top, and say how many lines to skip."""
    width, skipped = len(_fields(lines[-1].text)) if lines else 0, 0
    for index, line in enumerate(lines[:MOST_TITLE_LINES]):
        if line.is_bare:
            continue
        if not _is_title(line.text, width) and not _is_piece_name(line, lines):
            break
        reader.titles.append(reader.line_of(line.start))
        skipped = index + 1
    return skipped


def _is_piece_name(line: Line, lines: list[Line]) -> bool:
    """Whether the line is a word such as "Knight", above rows that are not written in words."""
    name = line.text.strip(",; \t").lower()
    return name in PIECES and not any(
        re.search(r"[^\W\d]{3}", other.text) for other in lines if other is not line
    )


def _fields(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", text[:LONGEST_TITLE])


def _is_title(text: str, width: int) -> bool:
    """Only what cannot be a mistyped row: that must be refused, not passed over."""
    fields = _fields(text)
    if not fields or len(text.rstrip(",; \t")) > LONGEST_TITLE:
        return False
    column_letters = len(fields) > 1 and list(map(str.lower, fields)) == _LETTERS[: len(fields)]
    if column_letters or _RULE.fullmatch(text):
        return True
    if not any(meaning(field) is None and _PROSE.search(field) for field in fields):
        return False
    if len(fields) == 1:
        word = fields[0].lower()
        return 3 * sum(map(word.count, "01.")) < len(word) and len(set(word)) > 1
    cells = [mark for mark in map(meaning, fields) if mark is not None]
    return 2 * len(cells) <= len(fields) and not (len(fields) == width and "" in cells)


def _separator(lines: list[Line]) -> str | None:
    for separator in ";,":
        if any(separator in line.text for line in lines):
            return separator
    if not any("\t" in line.text for line in lines):
        return None
    # Tabs may also indent rows, or trail after them, whose cells are parted in another way.
    first = next((line.text for line in lines if line.text.strip()), "")
    return "\t" if "\t" in first.strip() or len(split_row(first)) < 2 else None


def _read_spaced(reader: Reader, lines: list[Line]) -> None:
    for line in lines:
        words = split_row(line.text)
        check_size(len(lines), len(words))
        expected = reader.width
        reader.add_words(words, line.start)
        if expected not in (0, len(words)):
            raise reader.error(
                line.end,
                f"this row's length is {len(words)}, but the first row's is {expected}; "
                "write every empty square, or give a ragged board as JSON",
            )
    if all(reader.values.values()):
        for line in lines:
            if line.text.rstrip() != lines[0].text.rstrip():
                raise reader.error(line.start, "spaces cannot stand for empty squares; write dots")


def _read_fields(reader: Reader, lines: list[Line], separator: str) -> None:
    """Read a spreadsheet, whose empty squares may be written out or left blank."""
    for line in lines:
        check_size(len(lines), line.text.count(separator) + 1)
        reader.add_words(line.text.split(separator), line.start)
    if any(word.strip(' \t"') for word, value in reader.values.items() if not value):
        _drop_margins(reader, lines, separator)
    else:
        _refuse_gaps(reader, lines)
    reader.rows = [row.ljust(reader.width, b"\0")[: reader.width] for row in reader.rows]


def _drop_margins(reader: Reader, lines: list[Line], separator: str) -> None:
    """Where empty squares are written out, blank rows and columns around them are not the board."""
    filled = [index for index, line in enumerate(lines) if not line.is_bare] or [0]
    for line in lines[filled[0] : filled[-1]]:
        if line.is_bare:
            raise reader.error(line.start, _ROW_OR_BLANK)
    reader.rows = reader.rows[filled[0] : filled[-1] + 1]
    reader.width = max(line.text.rstrip(',;\t "').count(separator) for line in lines) + 1


def _refuse_gaps(reader: Reader, lines: list[Line]) -> None:
    """Where blank means empty, a blank line may be a row, unless one follows every row."""
    gaps = [above.end + 1 for above, below in pairwise(lines) if below.start > above.end + 1]
    if 0 < len(gaps) < len(lines) - 1 and not all(reader.values.values()):
        raise reader.error(gaps[0], _ROW_OR_BLANK)
