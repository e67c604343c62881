"""Boards in brackets: JSON, and Racket, Haskell or Python as pasted from a task sheet."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from polykata.puzzles.boards.cells import check_size
from polykata.puzzles.boards.notation import QUOTES, Reader, meaning, split_row
from polykata.puzzles.errors import brief

DEEPEST = 20
_CLOSER = {"(": ")", "[": "]", "{": "}"}
_STRING = f'"[^"\n]*"|[{QUOTES}][^{QUOTES}\n]*[{QUOTES}]'
# Comments and type signatures, and double-quoted strings since these hide both.
_ASIDE = re.compile(r'"[^"\n]*"|(?:;|--|//|#(?=[\s#!])).*|(?:::|: ?[Ll]ist\[)[^=\n]*')
_LIST_WORD = re.compile(r"\s*(?:list|vector)\b")
_NOT_BETWEEN_ROWS = re.compile(rf"[^\s,#{QUOTES}]+")
_STRAY_ROW = re.compile(r"(?m)^[ \t,\[(]*[01][01 \t,\])]+$")


@dataclass(slots=True)
class Group:
    """What a pair of brackets holds: `start` and `end` are the offsets of the two."""

    start: int
    end: int = 0
    inner: list["Group"] = field(default_factory=list)


def is_literal(text: str) -> bool:
    """Whether the brackets in the text are a list, and not just part of a title."""
    if "[" not in text and "(" not in text:
        return False
    opening = rf"[\[(]\s*(?:(?:list|vector)\s+)?(?:[#{QUOTES}]?[\[(]|[\])])|\[\s*[{QUOTES}]"
    row = r"(?:\[|^\()[ \t]*(?:[01]|Nil|Knight)[, ]+[01NK]"
    return bool(re.search(f"{opening}|{row}", _code(text), re.MULTILINE))


def read_literal(reader: Reader) -> None:
    code = _code(reader.text)
    outermost = _groups(reader, code)
    lists = [found for group in outermost for found in _unwrapped(code, group)]
    boards = [group for group in lists if group.inner] or lists
    if not boards:
        raise reader.error(len(code.rstrip()), "there is no list of rows in this text")
    if len(boards) > 1 and boards == outermost and not boards[0].inner:
        boards = [Group(boards[0].start - 1, boards[-1].end + 1, boards)]  # no brackets around all
    if len(boards) > 1:
        raise reader.error(boards[1].start, "a second board; give one at a time")
    board = boards[0]
    read_board = _read_rows if board.inner else _read_strings
    read_board(reader, code, board)
    if stray := _STRAY_ROW.search(code, 0, board.start) or _STRAY_ROW.search(code, board.end + 1):
        raise reader.error(stray.start(), "a row outside the board's brackets")
    if operator := re.compile(r"\s*([*+])").match(code, board.end + 1):
        raise reader.error(operator.start(1), "write the rows out; expressions are not worked out")


def _code(text: str) -> str:
    """The text with spaces for comments and for brackets in strings, so that offsets hold."""

    def blanked(aside: re.Match[str]) -> str:
        return re.sub(r"[][(){}]", " ", aside[0]) if aside[0][0] == '"' else " " * len(aside[0])

    return _ASIDE.sub(blanked, text) if any(sign in text for sign in '";-/#:') else text


def _groups(reader: Reader, code: str) -> list[Group]:
    stack = [Group(-1)]
    for found in re.finditer(r"[][(){}]", code):
        bracket, at = found[0], found.start()
        if bracket in _CLOSER:
            if len(stack) > DEEPEST:
                raise reader.error(at, f"brackets nest deeper than the limit of {DEEPEST}")
            stack[-1].inner.append(Group(at))
            stack.append(stack[-1].inner[-1])
        elif len(stack) > 1 and bracket == _CLOSER[code[stack[-1].start]]:
            stack.pop().end = at
        elif stack[0].inner:  # before any bracket opens, it is a title's, as in "1) Knights"
            raise reader.error(at, f"this {bracket} matches no opening bracket")
    if len(stack) > 1:
        raise reader.error(stack[-1].start, f"this {code[stack[-1].start]} is never closed")
    return stack[0].inner


def _unwrapped(code: str, group: Group) -> Iterator[Group]:
    """The lists inside whatever call, definition or JSON object holds them."""
    if _is_wrapper(code, group):
        for inner in group.inner:
            yield from _unwrapped(code, inner)
    else:
        yield group


def _is_wrapper(code: str, group: Group) -> bool:
    if code[group.start] != "(":
        return code[group.start] == "{"
    if group.start and re.match(r"\w", code[group.start - 1]):  # is_valid([...])
        return True
    if head := re.compile(r"\s*([^\W\d][^\s,()\[\]]*)").match(code, group.start + 1):
        return head[1] not in ("list", "vector") and meaning(head[1]) is None  # (is_valid? ...)
    return (
        len(group.inner) == 1 and bool(group.inner[0].inner) and code[group.inner[0].start] == "["
    )


def _contents(code: str, group: Group) -> int:
    word = _LIST_WORD.match(code, group.start + 1)
    return word.end() if word else group.start + 1


def _read_rows(reader: Reader, code: str, board: Group) -> None:
    after = _contents(code, board)
    for row in board.inner:
        _refuse_between(reader, code, after, row.start)
        if row.inner:
            raise reader.error(row.inner[0].start, "a list where a cell should be")
        start = _contents(code, row)
        cells = code[start : row.end]
        check_size(len(board.inner), cells.count(","))
        if gap := re.search(r"(?:^|,)\s*(,)", cells):
            raise reader.error(start + gap.start(1), "a cell is missing before this comma")
        words = cells.rstrip().removesuffix(",").split(",") if "," in cells else cells.split()
        check_size(len(board.inner), len(words))
        reader.add_words(words, start)
        after = row.end + 1
    _refuse_between(reader, code, after, board.end)


def _read_strings(reader: Reader, code: str, board: Group) -> None:
    """Read a list such as ["N..", "..N"], or an empty one."""
    after = _contents(code, board)
    for string in re.compile(_STRING).finditer(code, after, board.end):
        _refuse_between(reader, code, after, string.start())
        reader.add_words(split_row(reader.text[string.start() + 1 : string.end() - 1]), after)
        after = string.end()
    _refuse_between(reader, code, after, board.end)


def _refuse_between(reader: Reader, code: str, start: int, end: int) -> None:
    if found := _NOT_BETWEEN_ROWS.search(code, start, end):
        raise reader.error(found.start(), f"{brief(found[0])} where a row in brackets should be")
