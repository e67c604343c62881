"""A knight's tour: visit every square of a board exactly once.

Search depth first from a corner, trying first the square with the fewest onward moves
(Warnsdorff's rule). That seldom has to back up, so the time is usually linear in the squares;
showing that there is no tour takes exponential time.
"""

from itertools import product
from math import dist
from statistics import fmean

Square = tuple[int, int]

JUMPS = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)]


def tour(rows: int, cols: int) -> list[Square] | None:
    """The (row, column) of each square in the order visited, or None if there is no tour.

    >>> route = tour(3, 4)
    >>> len(route)
    12
    >>> route[:4]
    [(0, 0), (1, 2), (2, 0), (0, 1)]
    >>> print(tour(3, 3))  # no jump reaches the middle square
    None
    """
    unvisited = set(product(range(rows), range(cols)))
    jumps = {(r, c): [(r + down, c + across) for down, across in JUMPS] for r, c in unvisited}
    # The centre of the board lies at its average row and its average column.
    centre = fmean(range(rows)), fmean(range(cols))

    def onward(square: Square) -> list[Square]:
        return [target for target in jumps[square] if target in unvisited]

    def priority(square: Square) -> tuple[int, float]:
        """Fewest onward moves first; among equals, the farthest from the centre."""
        return len(onward(square)), -dist(square, centre)

    def tour_from(square: Square) -> list[Square] | None:
        """A route from here through all the unvisited squares, if there is one."""
        unvisited.remove(square)
        if not unvisited:
            return [square]
        for target in sorted(onward(square), key=priority):
            rest = tour_from(target)
            if rest is not None:
                return [square, *rest]
        unvisited.add(square)  # a dead end, so back up
        return None

    corner = min(unvisited)
    return tour_from(corner)
