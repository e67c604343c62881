"""Boards as callers give them, checked and packed for arithmetic on whole rows."""

import sys
from collections.abc import Iterable, Mapping, Sequence, Sized
from typing import Any, NamedTuple

from polykata.puzzles.errors import BadBoard, TooLarge, brief

MOST_CELLS = 25_000_000
Board = Iterable[Any]  # rows of 0 and 1: lists, tuples, bytes or a numpy array


class Packed(NamedTuple):
    """Each row is one integer, with the cell of column c as its byte c."""

    rows: list[int]
    width: int

    @property
    def full_row(self) -> int:
        return int.from_bytes(b"\1" * self.width, "little")


def check_size(rows: int, columns: int) -> None:
    if max(rows, 1) * max(columns, 1) > MOST_CELLS:
        raise TooLarge(
            f"a board of {brief(rows)} by {brief(columns)} is over the limit "
            f"of {MOST_CELLS:,} cells"
        )


def pack(board: Board) -> Packed:
    """Check every cell. In a ragged board, each keeps its row and column."""
    if not _is_list(board) or not isinstance(board, Sized):
        raise BadBoard(f"a board is a list of rows, not {brief(board)}")
    try:
        check_size(len(board), 1)
        packed = Packed([], _width(board))
    except OverflowError:  # from len() of a vast range
        raise TooLarge(f"this board is over the limit of {MOST_CELLS:,} cells") from None
    check_size(len(board), packed.width)
    stray_bits = packed.full_row * 0xFE
    for number, row in enumerate(board):
        try:
            bits = int.from_bytes(bytearray(row) if type(row) is list else _cells(row), "little")
        except (TypeError, ValueError):
            bits = stray_bits
        if bits & stray_bits:
            bits = int.from_bytes(_cell_by_cell(row, number), "little")
        packed.rows.append(bits)
    return packed


def _is_list(value: Any) -> bool:
    if isinstance(value, str | Mapping):
        return False
    return isinstance(value, Sequence) or getattr(value, "ndim", 0) > 0


def _width(board: Board) -> int:
    shape: tuple[int, ...] = getattr(board, "shape", ())
    if len(shape) == 2 and _is_list(next(iter(board), [])):  # a data frame yields labels instead
        return shape[1]
    if len(shape) > 2:
        raise BadBoard(f"a board has two dimensions, not {len(shape)}")
    for number, row in enumerate(board):
        if type(row) is not list and not _is_list(row):
            raise BadBoard(f"row {number} is {brief(row)}, not a list of cells")
    return max(map(len, board), default=0)


def _cells(row: Any) -> bytes | bytearray:
    """One byte a cell. An array's own buffer will not do: it may have eight."""
    numpy = sys.modules.get("numpy")
    if numpy and type(row) is numpy.ndarray and row.ndim == 1 and row.dtype.kind in "biuf":
        pieces = row == 1
        if numpy.count_nonzero(pieces) == numpy.count_nonzero(row):
            return bytes(pieces)
    return bytearray(iter(row))


def _cell_by_cell(row: Any, number: int) -> bytes:
    cells = row.tolist() if hasattr(row, "tolist") else row
    for column, cell in enumerate(cells):
        if getattr(cell, "ndim", 0) or cell not in (0, 1):
            raise BadBoard(f"row {number}, column {column}: a cell is 0 or 1, not {brief(cell)}")
    return bytes(1 if cell else 0 for cell in cells)
