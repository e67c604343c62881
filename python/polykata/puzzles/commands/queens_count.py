"""polykata queens count: the number of solutions."""

import warnings
from typing import Annotated

import typer

from polykata.console import print_json, progress, say, warn
from polykata.errors import BadInput
from polykata.puzzles.commands.options import AsJson, Queens, Unique


def run(
    n: Queens,
    unique: Unique = False,
    dynamic: Annotated[
        bool, typer.Option("--dynamic", help="By dynamic programming over occupied lines.")
    ] = False,
    threads: Annotated[int | None, typer.Option(help="One for each core, unless given.")] = None,
    as_json: AsJson = False,
) -> None:
    """Count the ways to place N queens with no attack."""
    from polykata.puzzles import queens

    if dynamic and (unique or threads is not None):
        raise BadInput("--dynamic counts all solutions on one thread: drop --unique and --threads")
    with warnings.catch_warnings(), progress(f"Counting {n} queens") as advance:
        warnings.showwarning = lambda message, *_, **__: warn(f"polykata: {message}")
        if dynamic:
            count = queens.count_dynamic(n, progress=advance)
        else:
            count = (queens.count_unique if unique else queens.count)(n, threads, progress=advance)
    if as_json:
        print_json({"n": n, "unique": unique, "count": count})
    else:
        say(str(count))
