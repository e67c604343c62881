"""polykata walks returns: closed walks, in each of the three senses."""

from math import comb

from polykata.console import print_json, progress, say
from polykata.puzzles.commands.options import AsJson, Dimension, Moves, Walker
from polykata.puzzles.commands.walking import moves_of, walker
from polykata.text import plural


def run(
    n: Moves, piece: Walker = "knight", dimension: Dimension = 2, as_json: AsJson = False
) -> None:
    """Count the ways back to the start: in exactly N moves, with passing, in at most N."""
    from polykata.puzzles.walks import returns_by_length

    with progress("Counting closed walks") as advance:
        counts = returns_by_length(moves_of(piece, dimension), n, progress=advance)
    # With passing, a walk is a shorter one and a choice of the turns on which it moves.
    passing = sum(comb(n, length) * count for length, count in enumerate(counts))
    if as_json:
        asked = {"piece": piece, "dimension": dimension, "moves": n}
        print_json({**asked, "exactly": counts[n], "passing": passing, "at_most": sum(counts)})
        return
    say(f"Ways for a {walker(piece, dimension)} to return to its square")
    say(f"  in exactly {plural(n, 'move')}: {counts[n]}")
    say(f"  in {plural(n, 'turn')}, with passing allowed: {passing}")
    say(f"  in at most {plural(n, 'move')}: {sum(counts)}")
