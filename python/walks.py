"""Where can a knight or a king be after n moves on an endless board of d dimensions?

Keep a count of the walks that end on each square, and pass it on along every move, n times over.
Each of those rounds costs the number of squares times the number of moves.
"""

from collections import defaultdict
from itertools import permutations, product
from operator import add

Square = tuple[int, ...]  # one coordinate for each dimension
Walks = dict[Square, int]  # how many walks end on each square


def moves(piece: str, d: int) -> set[Square]:
    """The squares one move from the origin.

    >>> sorted(moves("knight", 2))
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)]
    """
    if piece == "king":
        return king_moves(d)
    return knight_moves(d)


def king_moves(d: int) -> set[Square]:
    """A king goes at most one square along each axis, and may not stand still."""
    nearby = set(product((-1, 0, 1), repeat=d))
    return nearby - {origin(d)}


def knight_moves(d: int) -> set[Square]:
    """A knight goes two squares along one axis, and one square along another."""
    found = set()
    for long_axis, short_axis in permutations(range(d), 2):
        for two, one in product((-2, 2), (-1, 1)):
            move = list(origin(d))
            move[long_axis] = two
            move[short_axis] = one
            found.add(tuple(move))
    return found


def endpoints(piece: str, d: int, n: int) -> Walks:
    """For each square that n moves can reach, how many walks end there.

    On a line, a king's two moves are left-left, left-right, right-left or right-right:

    >>> sorted(endpoints("king", d=1, n=2).items())
    [((-2,), 1), ((0,), 2), ((2,), 1)]
    """
    piece_moves = moves(piece, d)
    walks = {origin(d): 1}
    for _ in range(n):
        walks = one_move_longer(walks, piece_moves)
    return walks


def one_move_longer(walks: Walks, piece_moves: set[Square]) -> Walks:
    longer: Walks = defaultdict(int)
    for square, count in walks.items():
        for move in piece_moves:
            end = tuple(map(add, square, move))  # adds them coordinate by coordinate
            longer[end] += count
    return dict(longer)


def returns(piece: str, d: int, n: int) -> int:
    """How many walks of n moves end at the origin.

    Read backwards, the way home is a second walk from the origin, so count the pairs of
    half-length walks that meet. In two moves, a knight can only jump out and straight back:

    >>> returns("knight", d=2, n=2)
    8
    """
    out = endpoints(piece, d, n // 2)
    home = endpoints(piece, d, (n + 1) // 2)
    return sum(out[square] * home[square] for square in out if square in home)


def origin(d: int) -> Square:
    return (0,) * d
