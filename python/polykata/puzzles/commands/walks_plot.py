"""polykata walks plot: where a random walker ends up."""

from collections import Counter
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from polykata.console import print_json, say
from polykata.errors import BadInput, Fault
from polykata.pictures import chances
from polykata.puzzles.commands.options import AsJson, Dimension, Moves, Passing, Walker
from polykata.puzzles.commands.walking import moves_of, random_endpoints, walker
from polykata.text import plural, write_file

FORMATS = (".png", ".svg", ".pdf")
MOST_SQUARES = 1_000_000


def run(
    n: Moves,
    piece: Walker = "knight",
    dimension: Dimension = 2,
    passing: Passing = False,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write a .png, .svg or .pdf. Needs the extra 'plot'."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Plot where N random moves end. Past two dimensions, the view is of the first two axes."""
    from polykata.puzzles.errors import at_most

    if out and out.suffix.lower() not in FORMATS:
        raise BadInput(f"{out}: the name must end in one of {', '.join(FORMATS)}")
    if out and not find_spec("matplotlib"):
        raise Fault("--out needs the extra 'plot': in polykata's folder, pip install '.[plot]'")
    ends, total = random_endpoints(moves_of(piece, dimension, passing), n)
    at_most(MOST_SQUARES, "the number of squares to plot", len(ends))
    walks: Counter[tuple[int, int]] = Counter()
    for point, count in ends.terms():
        walks[point[0], point[1] if dimension > 1 else 0] += int(count)
    spread = {square: count / total for square, count in walks.items()}
    title = f"A {walker(piece, dimension)} after {plural(n, 'random move')}"
    title += ", with passing" if passing else ""
    title += ", seen on two axes" if dimension > 2 else ""
    if out:
        write_file(out, chances.as_figure(spread, title, out.suffix.lower()[1:]))
    if as_json:
        asked = {"piece": piece, "dimension": dimension, "moves": n, "passing": passing}
        print_json({**asked, "chances": [[at[:dimension], p] for at, p in spread.items()]})
    else:
        say(f"Wrote {out}" if out else f"{title}\n{chances.as_shades(spread)}")
