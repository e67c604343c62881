"""polykata walks table: a power of a piece's generating function."""

from polykata.console import print_json, say
from polykata.puzzles.commands.options import AsJson, Dimension, Moves, Passing, Walker
from polykata.puzzles.commands.walking import endpoints, moves_of

MOST_ROWS = 1_000_000


def run(
    n: Moves,
    piece: Walker = "knight",
    dimension: Dimension = 2,
    passing: Passing = False,
    as_json: AsJson = False,
) -> None:
    """List how many walks of N moves end on each square."""
    from polykata.puzzles.errors import at_most

    ends = endpoints(moves_of(piece, dimension, passing), n)
    at_most(MOST_ROWS, "the table's length", len(ends))
    if as_json:
        asked = {"piece": piece, "dimension": dimension, "moves": n, "passing": passing}
        print_json({**asked, "terms": list(ends.terms())})
    else:
        say(str(ends))
