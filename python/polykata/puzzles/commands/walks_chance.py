"""polykata walks chance: how likely a random walk is to end on given squares."""

import re
from typing import TYPE_CHECKING, Annotated

import typer

from polykata.console import print_json, say
from polykata.errors import BadInput
from polykata.puzzles.commands.options import AsJson, Dimension, Moves, Passing, Walker
from polykata.puzzles.commands.walking import WALKERS, moves_of, random_endpoints
from polykata.text import clip, plural

if TYPE_CHECKING:
    from polykata.puzzles.walks import Laurent


def run(
    n: Moves,
    to: Annotated[
        list[str],
        typer.Option(
            metavar="SQUARE",
            help="A square such as 1,-2, counted from the start; or knight or king, for every "
            "square one such move from the start. May be repeated.",
        ),
    ],
    piece: Walker = "knight",
    dimension: Dimension = 2,
    passing: Passing = False,
    as_json: AsJson = False,
) -> None:
    """Give the exact chance that N random moves end on one of the given squares."""
    from fractions import Fraction

    moves = moves_of(piece, dimension, passing)
    first, *others = (squares(text, dimension) for text in to)
    ends, total = random_endpoints(moves, n)
    walks = sum(ends[sum(others, first)].coeffs())
    chance = Fraction(walks, total)
    if as_json:
        asked = {"piece": piece, "dimension": dimension, "moves": n, "passing": passing}
        found = {"walks": walks, "all_walks": total, "exact": str(chance), "chance": float(chance)}
        print_json(asked | found)
    else:
        say(f"{float(chance):.7g}, or exactly {chance}")


def squares(text: str, dimension: int) -> "Laurent":
    """A polynomial with a term at each square that the text names."""
    from polykata.puzzles.walks import Laurent

    if text in WALKERS:
        return moves_of(text, dimension)
    numbers = re.split(r"\s*,\s*|\s+", text.replace("−", "-").strip("()[] "))
    if not all(re.fullmatch(r"[+-]?[0-9]{1,18}", number) for number in numbers):
        raise BadInput(f"--to {clip(text, 40)!r}: write a square such as 1,-2, or knight or king")
    if len(numbers) != dimension:
        raise BadInput(
            f"--to {clip(text, 40)!r} has {plural(len(numbers), 'coordinate')}, "
            f"but --dimension is {dimension}"
        )
    return Laurent({tuple(map(int, numbers)): 1})
