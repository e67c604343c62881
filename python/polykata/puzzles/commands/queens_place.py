"""polykata queens place: one solution, by a chosen method."""

from typing import Annotated

import typer

from polykata.console import print_json, say
from polykata.puzzles.commands import drawing
from polykata.puzzles.commands.options import AsJson, Budget, Queens, Seed, Svg

METHODS = "backtrack, permutation, propagate, genetic, min-conflicts or construct."


def run(
    n: Queens,
    method: Annotated[str, typer.Option(help=METHODS)] = "construct",
    seed: Seed = 0,
    budget: Budget = None,
    svg: Svg = None,
    as_json: AsJson = False,
) -> None:
    """Find one way to place N queens."""
    from polykata.puzzles import queens

    if svg:
        drawing.check_svg_size(n, n)
    columns = queens.place(n, method, seed, budget)
    if svg and columns is not None:
        drawing.save_svg(svg, drawing.queens_picture(columns))
    if as_json:
        print_json({"n": n, "method": method, "columns": columns})
    elif columns is None:
        say(f"There is no solution for {n} queens.")
    else:
        say(drawing.queens_text(columns))
        say(f"Columns: {drawing.spaced(columns)}")
