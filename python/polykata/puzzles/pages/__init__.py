"""Two self-contained pages for the classroom: a board to play on, and a replay of backtracking."""

from collections.abc import Mapping, Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from polykata.pictures.svg import PIECES
from polykata.text import plural


def board_page(
    rows: Sequence[Sequence[int]],
    piece: str,
    pieces: Mapping[str, Mapping[str, object]],
    most: int,
) -> str:
    """A board of 0 and 1 to click on, which can grow to `most` squares a side.

    Each of `pieces` has its `letter`, its `steps` as (down, right), and whether it `slides`.
    """
    data = {"rows": [list(row) for row in rows], "piece": piece, "pieces": pieces, "most": most}
    return _render("board", "Pieces that attack", data)


def replay_page(n: int, moves: Sequence[tuple[str, int, int]]) -> str:
    """A search to step through. Each move is "place" or "remove", a row and a column."""
    title = f"Backtracking with {plural(n, 'queen')}"
    return _render("replay", title, {"n": n, "moves": moves})


def _render(name: str, title: str, data: Mapping[str, object]) -> str:
    pages = Environment(
        loader=PackageLoader(__name__, "templates"), autoescape=True, undefined=StrictUndefined
    )
    return pages.get_template(f"{name}.html").render(title=title, data={**data, "glyphs": PIECES})
