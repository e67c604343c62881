"""Grading a class of different programs: python grading_class.py [OTHER_POLYKATA]

A mixed class is measured beside a loop that only loads each file. A class of right Python answers
is measured beside another installation's `polykata` command, if one is given. A shared machine's
speed drifts, so the two sides take turns, and the median of the rounds' ratios is the figure.
"""

import json
import shutil
import tempfile
from pathlib import Path
from statistics import median

from knights_class import HASKELL, PYTHON, RACKET, write_class
from measuring import POLYKATA, bare_load, peer, ratios, run

MIXED, ALL_PYTHON = 72, 100
ROUNDS = 5


def graded(command, folder, kinds):
    """The wall time for each student. It must have judged them all rightly."""
    shutil.rmtree(folder / "out", ignore_errors=True)
    took = run([*command, "grade", "knights", "--class", "class", "--out", "out"], cwd=folder)
    students = json.loads((folder / "out/results.json").read_text())["students"]
    assert [s["status"] for s in students] == [
        "passed" if right else "failed" for _, right in kinds
    ]
    return took.wall / len(kinds)


def mixed(folder):
    """A third of the class uses each language, and a third is wrong."""
    kinds = [((PYTHON, RACKET, HASKELL)[n % 3], n // 3 % 3 > 0) for n in range(MIXED)]
    files = write_class(folder / "class", kinds)
    run([*POLYKATA, "grade", "knights", *files[:9]])  # fills the cache
    copies = write_class(folder / "copies", kinds)

    def loaded():
        return sum(run(bare_load(path)).wall for path in copies) / MIXED

    rounds = [(graded(POLYKATA, folder, kinds), loaded()) for _ in range(ROUNDS)]
    ours, loop = zip(*rounds, strict=True)
    print(f"{MIXED} mixed answers: {median(ours) * 1000:.0f} ms each")
    print(f"  the loop: {median(loop) * 1000:.0f} ms; ours takes {ratios(ours, loop)} as long")


def all_python(folder):
    kinds = [(PYTHON, True)] * ALL_PYTHON
    files = write_class(folder / "class", kinds)
    commands = [POLYKATA, peer()] if peer() else [POLYKATA]
    for command in commands:
        run([*command, "grade", "knights", files[0]])
    rounds = [[graded(command, folder, kinds) for command in commands] for _ in range(ROUNDS)]
    ours, *other = zip(*rounds, strict=True)
    print(f"{ALL_PYTHON} right Python answers: {median(ours) * 1000:.0f} ms each")
    for theirs in other:
        print(f"  other: {median(theirs) * 1000:.0f} ms; ours is {ratios(theirs, ours)} as fast")


if __name__ == "__main__":
    for benchmark in (all_python, mixed):
        with tempfile.TemporaryDirectory() as name:
            benchmark(Path(name))
