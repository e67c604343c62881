"""Judging a large board of knights given as lists, beside numpy. Times are the least CPU time."""

import time
import timeit

import numpy as np

from polykata.puzzles import boards, knights


def numpy_is_valid(board):
    a = np.array(board)
    return not (
        (a[:-1, :-2] & a[1:, 2:]).any()
        or (a[:-1, 2:] & a[1:, :-2]).any()
        or (a[:-2, :-1] & a[2:, 1:]).any()
        or (a[:-2, 1:] & a[2:, :-1]).any()
    )


def best(is_valid, rows, columns):
    board = knights.max_placement(rows, columns)  # valid, so that nothing can stop early
    assert is_valid(board)
    return min(timeit.repeat(lambda: is_valid(board), timer=time.process_time, number=1, repeat=9))


def main():
    peer, ours = best(numpy_is_valid, 1000, 1000), best(boards.is_valid, 1000, 1000)
    print(f"numpy     1000×1000 {peer * 1000:7.1f} ms")
    print(f"polykata  1000×1000 {ours * 1000:7.1f} ms  {peer / ours:.1f}× as fast")
    for rows, columns in (3163, 3163), (10_000, 1000), (1000, 10_000):
        large, size = best(boards.is_valid, rows, columns), f"{rows}×{columns}"
        print(
            f"polykata {size:>10} {large * 1000:7.1f} ms  {large / ours:.1f}× the time (linear: 10)"
        )


if __name__ == "__main__":
    main()
