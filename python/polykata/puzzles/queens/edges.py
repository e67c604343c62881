"""Split a count into independent parts, and count each symmetric part only once.

A solution has a queen on each of the four edges. The board's eight symmetries carry one such
choice of edge queens to another with equally many completions, so one of each class will do.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

# The columns of the queens in the top and bottom rows; the rows of those at the left and right.
Edges = tuple[int, int, int, int]
# Occupied lines as bit masks. Square (r, c) is on column c, on rising diagonal c + r, and on
# falling diagonal c + (n - 1 - r).
Lines = tuple[int, int, int]


class Part(NamedTuple):
    """Ways to fill the edges that leave the same rows open, and that each stand for `weight`."""

    rows: tuple[int, ...]
    weight: int
    starts: list[Lines]


def parts(n: int) -> list[Part]:
    """The parts for a board of side 2 or more."""
    starts: dict[tuple[int, int], list[Lines]] = defaultdict(list)
    for (top, bottom, left, right), weight in _classes(n):
        queens = {(0, top), (n - 1, bottom), (left, 0), (right, n - 1)}
        rows = columns = rising = falling = 0
        for r, c in queens:
            rows |= 1 << r
            columns |= 1 << c
            rising |= 1 << (c + r)
            falling |= 1 << (c + n - 1 - r)
        if sum(map(int.bit_count, (rows, columns, rising, falling))) == 4 * len(queens):
            starts[rows, weight].append((columns, rising, falling))
    size = 5 ** max(0, 19 - n)  # a large board's starts go singly, so that progress shows
    return [
        Part(_open_rows(n, rows), weight, found[first : first + size])
        for (rows, weight), found in starts.items()
        for first in range(0, len(found), size)
    ]


def _classes(n: int) -> Iterator[tuple[Edges, int]]:
    """The least choice of edge queens in each class, and the size of that class."""
    last = n - 1
    for t in range((n + 1) // 2):
        # In the least image, no edge queen is nearer to a corner than the top one.
        for b, w, e in product(range(t, n - t), repeat=3):
            edges = t, b, w, e
            if t not in (b, w, e, last - b, last - w, last - e, last - t):
                yield edges, 8  # every other image has its top queen further from the corner
                continue
            images = {
                edges,
                (last - t, last - b, e, w),
                (b, t, last - w, last - e),
                (last - b, last - t, last - e, last - w),
                (w, e, t, b),
                (last - w, last - e, b, t),
                (e, w, last - t, last - b),
                (last - e, last - w, last - b, last - t),
            }
            if edges == min(images):
                yield edges, len(images)


def _open_rows(n: int, taken: int) -> tuple[int, ...]:
    """Bottom up. The top queen is nearest to a corner and attacks least, so dead ends lie below."""
    return tuple(row for row in reversed(range(n)) if not taken >> row & 1)
