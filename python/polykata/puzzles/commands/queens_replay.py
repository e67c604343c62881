"""polykata queens replay: backtracking as a page to step through."""

from pathlib import Path
from typing import Annotated

import typer

from polykata.console import print_json, say
from polykata.errors import BadInput
from polykata.puzzles.commands.options import AsJson, Queens
from polykata.text import plural, write_file

MOST_MOVES = 100_000


def run(
    n: Queens,
    out: Annotated[Path, typer.Option(metavar="PAGE", help="The HTML file to write.")],
    whole: Annotated[bool, typer.Option("--all", help="Go on past the first solution.")] = False,
    as_json: AsJson = False,
) -> None:
    """Write a page that replays backtracking step by step."""
    from polykata.puzzles import queens
    from polykata.puzzles.errors import natural
    from polykata.puzzles.pages import replay_page

    moves = []
    for move in queens.trace(natural("n for a replay", n, least=1)):
        moves.append(move)
        if len(moves) > MOST_MOVES:
            raise BadInput(f"this search has more steps than a replay's limit of {MOST_MOVES:,}")
        if move[:2] == ("place", n - 1) and not whole:
            break
    write_file(out, replay_page(n, moves))
    if as_json:
        print_json({"n": n, "steps": len(moves), "page": str(out)})
    else:
        say(f"Wrote {out}: {plural(len(moves), 'step')}.")
