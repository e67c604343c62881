"""Which pieces attack which. One routine serves every piece, a whole row at a time."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from polykata.puzzles.boards.cells import Board, Packed, pack
from polykata.puzzles.errors import TooLarge, choose, natural

MOST_ATTACKS = 5_000_000
Square = tuple[int, int]
Attack = tuple[Square, Square]


class Piece(NamedTuple):
    """Attack is mutual, so only the steps that lead forward in reading order are listed."""

    steps: tuple[tuple[int, int], ...]  # (down, right)
    slides: bool


_STRAIGHT, _DIAGONAL = ((0, 1), (1, 0)), ((1, -1), (1, 1))
PIECES = {
    "knight": Piece(((1, -2), (1, 2), (2, -1), (2, 1)), slides=False),
    "queen": Piece(_STRAIGHT + _DIAGONAL, slides=True),
    "king": Piece(_STRAIGHT + _DIAGONAL, slides=False),
    "rook": Piece(_STRAIGHT, slides=True),
    "bishop": Piece(_DIAGONAL, slides=True),
}


def is_valid(board: Board, piece: str = "knight") -> bool:
    """Whether no piece on the board attacks another."""
    steps, slides = choose("piece", piece, PIECES)
    packed = pack(board)
    return not any(any(_attackers(packed, *step, slides)) for step in steps)


def attacks(board: Board, piece: str = "knight", *, first: int | None = None) -> list[Attack]:
    """The attacking pairs of (row, column), sorted: all of them, or only the `first` so many.

    As in chess, a queen, rook or bishop does not attack through another piece.
    """
    steps, slides = choose("piece", piece, PIECES)
    packed = pack(board)
    attackers = {step: _attackers(packed, *step, slides) for step in steps}
    wanted = sum(row.bit_count() for rows in attackers.values() for row in rows)
    if first is not None:
        wanted = min(wanted, natural("first", first))
    if wanted > MOST_ATTACKS:
        raise TooLarge(
            f"listing {wanted:,} attacks is over the limit of {MOST_ATTACKS:,}; "
            "ask for some with first=N"
        )
    return list(islice(_pairs(packed, attackers), wanted))


def _attackers(board: Packed, down: int, right: int, slides: bool) -> list[int]:
    """For each row, its pieces that attack another in this direction."""
    rows, shift = board.rows, 8 * abs(right)
    if not slides:
        pairs = zip(rows, rows[down:] + [0] * down, strict=False)
        if right < 0:
            return [row & (targets << shift) for row, targets in pairs]
        return [row & (targets >> shift) for row, targets in pairs]
    if not down:
        return [row ^ (1 << (row.bit_length() - 1)) if row else 0 for row in rows]  # not the last
    found, in_sight, full_row = [], 0, board.full_row
    for row in reversed(rows):
        found.append(row & in_sight)
        in_sight |= row
        in_sight = (in_sight << shift) & full_row if right < 0 else in_sight >> shift
    return found[::-1]


def _pairs(board: Packed, attackers: dict[tuple[int, int], list[int]]) -> Iterator[Attack]:
    def unpack(row: int) -> bytes:
        return row.to_bytes(board.width, "little")

    def target(r: int, c: int, down: int, right: int) -> Square:
        while not cells[r + down][c + right]:
            r, c = r + down, c + right
        return r + down, c + right

    cells = [unpack(row) for row in board.rows]
    for r, masks in enumerate(zip(*attackers.values(), strict=True)):
        if any(masks):
            # Each cell gets one bit for each direction in which it attacks.
            directions = unpack(sum(mask << bit for bit, mask in enumerate(masks)))
            for c, bits in enumerate(directions):
                if bits:
                    steps = (step for bit, step in enumerate(attackers) if bits >> bit & 1)
                    for square in sorted(target(r, c, *step) for step in steps):
                        yield (r, c), square
