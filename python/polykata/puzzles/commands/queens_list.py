"""polykata queens list: the solutions, as they are found."""

from collections.abc import Iterable
from itertools import islice
from typing import Annotated

import typer

from polykata.console import print_json, say
from polykata.errors import BadInput
from polykata.puzzles.commands.drawing import queens_text, save_solutions, spaced
from polykata.puzzles.commands.options import AsJson, Queens, SvgFolder, Unique
from polykata.text import plural

# What is saved and not just printed is gathered first, so it must have an end in sight.
MOST_GATHERED, MOST_GATHERED_N = 100_000, 13


def run(
    n: Queens,
    unique: Unique = False,
    first: Annotated[
        int | None, typer.Option(min=1, max=MOST_GATHERED, metavar="K", help="Stop after K.")
    ] = None,
    svg: SvgFolder = None,
    as_json: AsJson = False,
) -> None:
    """Draw each solution, in dictionary order."""
    from polykata.puzzles import queens

    found: Iterable[list[int]] = islice(
        queens.unique_solutions(n) if unique else queens.solutions(n), first
    )
    if svg or as_json:
        if first is None and n > MOST_GATHERED_N:
            raise BadInput(
                f"with --json or --svg, n is over the limit of {MOST_GATHERED_N}; add --first K"
            )
        found = list(found)
        if svg:
            save_solutions(svg, found)
    if as_json:
        print_json({"n": n, "unique": unique, "solutions": found})
        return
    count = 0
    for count, columns in enumerate(found, 1):
        print(f"Solution {count}: {spaced(columns)}\n{queens_text(columns)}\n", flush=True)
    total = plural(count, "solution") + (" up to symmetry" if unique else "")
    say(f"Stopped after {total}." if count == first else f"{total}.")
