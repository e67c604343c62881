"""What the symbols of a picture mean."""

from polykata.pictures.picture import PIECE_NAMES, WALL, Picture

MARKS, LINES, ARROWS = "marks", "lines", "arrows"
_MOST_MARKS_LISTED = 6


def legend(picture: Picture) -> dict[str, str]:
    """The meaning of each label that has one, and of the marks, lines and arrows, if any."""
    usual = {WALL: "a wall"} | {letter: f"a {name}" for letter, name in PIECE_NAMES.items()}
    meanings = {**usual, **picture.legend}
    entries = {label: meaning for label, meaning in meanings.items() if label in picture.labels}
    if picture.arrows:
        entries[ARROWS] = meanings.get(ARROWS, "a step, in the direction taken")
    if picture.lines and LINES in meanings:
        entries[LINES] = meanings[LINES]
    if picture.marks:
        entries[MARKS] = f"{meanings.get(MARKS, 'marked')}, at {_marked_squares(picture)}"
    return entries


def _marked_squares(picture: Picture) -> str:
    squares = [str(picture.numbered(square)) for square in dict.fromkeys(picture.marks)]
    listed = ", ".join(squares[:_MOST_MARKS_LISTED])
    more = len(squares) - _MOST_MARKS_LISTED
    return f"{listed} and {more:,} more" if more > 0 else listed
