"""Grading a class of different programs: python grading_class.py [OTHER_POLYKATA]

A mixed class is measured beside a loop that only loads each file. A class of right Python answers
is measured beside another installation's `polykata` command, if one is given.
"""

import json
import shutil
import tempfile
from pathlib import Path

from knights_class import HASKELL, PYTHON, RACKET, write_class
from measuring import POLYKATA, bare_load, peer, run

MIXED, ALL_PYTHON = 180, 200
ROUNDS = 2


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
    ours = graded(POLYKATA, folder, kinds)
    loop = sum(run(bare_load(path)).wall for path in copies) / MIXED
    print(
        f"{MIXED} mixed answers: {ours * 1000:.0f} ms each; the loop {loop * 1000:.0f} ms; "
        f"{ours / loop:.2f}× as long"
    )


def all_python(folder):
    kinds = [(PYTHON, True)] * ALL_PYTHON
    files = write_class(folder / "class", kinds)
    commands = [POLYKATA, peer()] if peer() else [POLYKATA]
    for command in commands:
        run([*command, "grade", "knights", files[0]])
    rounds = [[graded(command, folder, kinds) for command in commands] for _ in range(ROUNDS)]
    ours, *other = map(min, zip(*rounds, strict=True))
    print(f"{ALL_PYTHON} right Python answers: {ours * 1000:.0f} ms each")
    for theirs in other:
        print(f"  the other polykata: {theirs * 1000:.0f} ms; ours is {theirs / ours:.2f}× as fast")


if __name__ == "__main__":
    for benchmark in (all_python, mixed):
        with tempfile.TemporaryDirectory() as name:
            benchmark(Path(name))
