"""Powers of the knight's generating function, beside FLINT's own two methods and sympy.

sympy multiplies its sparse polynomials repeatedly, which is far faster than its own `Poly ** n`.
Times are the least processor time.
"""

import time
import timeit
from functools import reduce
from operator import mul

import sympy
from flint import fmpz_mpoly_ctx

from polykata.puzzles.walks import constant, knight, returns


def best(works, rounds):
    """The least time of each. They take turns, so that a busy moment slows them alike."""
    times = [
        [timeit.timeit(work, timer=time.process_time, number=1) for work in works]
        for _ in range(rounds)
    ]
    return map(min, zip(*times, strict=True))


def report(name, seconds, note=""):
    print(f"  {name:<22}{seconds * 1000:10.2f} ms  {note}".rstrip())


def compare(d, n):
    moves = knight(d)
    shifted = {tuple(x + 2 for x in point): 1 for point, _ in moves.terms()}
    flint = fmpz_mpoly_ctx.get(("x", d), "lex").from_dict(shifted)
    ring = sympy.ring(f"x:{d}", sympy.ZZ)[0](shifted)
    assert constant(moves**n) == returns(moves, n) == (flint**n)[(2 * n,) * d]

    print(f"knight({d}) ** {n}")
    repeated, power, ours, closed = best(
        [
            lambda: reduce(mul, [flint] * n),
            lambda: flint**n,
            lambda: moves**n,
            lambda: returns(moves, n),
        ],
        rounds=10,
    )
    (rival,) = best([lambda: reduce(mul, [ring] * n)], rounds=1)
    peer = min(repeated, power)
    report("FLINT, repeated *", repeated)
    report("FLINT, **", power)
    report("sympy", rival)
    report("polykata, **", ours, f"{ours / peer:.2f}× FLINT's better time")
    print(f"{'':39}{rival / ours:.0f}× as fast as sympy")
    report("polykata, returns", closed, f"{peer / closed:.1f}× as fast as FLINT expands")


if __name__ == "__main__":
    compare(4, 6)
    compare(2, 100)
