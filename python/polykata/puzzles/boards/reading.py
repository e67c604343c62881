"""Read a board from text, in whichever format it is written."""

import re
from typing import NamedTuple

from polykata.puzzles.boards.grid_text import read_grid
from polykata.puzzles.boards.literal_text import is_literal, read_literal
from polykata.puzzles.boards.notation import Reader
from polykata.puzzles.errors import BadArgument, at_most, brief

MOST_LINES = 1_000_000
# What word processors and web pages put in.
_SPACES, _INVISIBLE = "\xa0\u2009\u202f\u3000", "\ufeff\u200b\ufe0e\ufe0f"


class Reading(NamedTuple):
    rows: list[bytes]  # of 0 and 1
    piece: str | None  # the piece that the letters or symbols name, if they name one
    titles: list[int]  # the numbers of the lines that were passed over as a title


def read(text: str) -> Reading:
    """The board in the text. BadBoard names the line and column of anything unclear."""
    if not isinstance(text, str):
        raise BadArgument(f"a board's text must be a str, not {brief(text)}")
    reader = Reader(_tidied(text))
    lines = reader.text.count("\n") + reader.text.count("[") + reader.text.count("(")
    at_most(MOST_LINES, "the number of lines and lists in a board's text", lines)
    if "-" in reader.text and re.search(r"(?m)^ *-\s", reader.text):
        from polykata.puzzles.boards.yaml_text import read_yaml

        read_yaml(reader)
    elif is_literal(reader.text):
        read_literal(reader)
        return Reading(reader.rows, reader.piece, [])  # which may have no rows, if it says so
    else:
        read_grid(reader)
    if not reader.rows:
        raise reader.error(0, "there is no board here; write rows of 0 and 1, one to a line")
    return Reading(reader.rows, reader.piece, reader.titles)


def _tidied(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("…", "...")
    for space in _SPACES:
        text = text.replace(space, " ")
    for character in _INVISIBLE:
        text = text.replace(character, "")
    return re.sub(r"(?m)^ *```.*", "", text) if "```" in text else text  # Markdown's fences
