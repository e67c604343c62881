"""The knights model answers beside their peers, on dense valid boards. Least CPU time."""

import runpy
import time
import timeit

from measuring import PAIRWISE, ROOT, numpy_is_valid
from polykata.collection import Collection
from polykata.katas.kata import Call
from polykata.languages.solution import open_solution


def dense(side):
    return [[(r + c) % 2 for c in range(side)] for r in range(side)]


def in_process(is_valid, board):
    assert is_valid(board)
    return min(timeit.repeat(lambda: is_valid(board), timer=time.process_time, number=1, repeat=15))


def through_driver(kata, source, passes):
    with open_solution(kata, source) as solution:
        outcomes = list(solution.call([Call("is_valid", [dense(200)])] * passes, 300, timed=True))
    assert all(outcome.value is True for outcome in outcomes)
    return min(outcome.seconds for outcome in outcomes)


def show(name, ours, peer, theirs, target):
    print(
        f"{name:<18}{ours * 1000:7.1f} ms  {peer:<9}{theirs * 1000:8.1f} ms  "
        f"{theirs / ours:6.1f}× as fast (target {target})"
    )


def main():
    model, board = runpy.run_path(ROOT / "python/knights.py")["is_valid"], dense(1000)
    show(
        "python 1000×1000", in_process(model, board), "numpy", in_process(numpy_is_valid, board), 3
    )
    collection = Collection()
    kata = collection.kata("knights")
    for name, file in (("racket", "pairwise.rkt"), ("haskell", "Pairwise.hs")):
        ours = through_driver(kata, collection.model(kata, collection.language(name)), 9)
        theirs = through_driver(kata, collection.source(PAIRWISE / file), 2)
        show(f"{name} 200×200", ours, "pairwise", theirs, 50)


if __name__ == "__main__":
    main()
