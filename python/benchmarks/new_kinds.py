"""How fast do trees cross each driver, how long does a program take, and do many cases scale?"""

import json
import os
import statistics
import tempfile
import time
from pathlib import Path
from random import Random

from measuring import POLYKATA, ROOT, run
from polykata.collection import Collection
from polykata.languages.solution import open_solution

TREES = 5000
NODE = {"value": "int", "left": "Tree", "right": "Tree"}
ECHO = {
    "version": 1,
    "title": "Echo",
    "types": {"Tree": {"type": "union", "max_size": 41, "of": {"Empty": {}, "Node": NODE}}},
    "functions": {"echo": {"args": {"tree": "Tree"}, "returns": "Tree"}},
}
ECHOES = {
    "python/echo.py": "from dataclasses import make_dataclass as new\n"
    "Empty, Node = new('Empty', []), new('Node', ['value', 'left', 'right'])\n"
    "def echo(tree): return tree\n",
    "racket/echo.rkt": "#lang racket/base\n(provide echo)\n"
    "(struct empty ())\n(struct node (value left right))\n(define (echo tree) tree)\n",
    "haskell/Echo.hs": "module Echo where\ndata Tree = Empty | Node Integer Tree Tree\n"
    "echo :: Tree -> Tree\necho tree = tree\n",
}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def trees(folder):
    """There and back, with polykata's own reading and checking of each reply."""
    collection = Collection(write(folder, {"fixtures/echo/kata.yaml": json.dumps(ECHO), **ECHOES}))
    kata, rng = collection.kata("echo"), Random(0)
    [tree] = kata.types("echo")
    calls = [kata.call("echo", [tree.sample(rng, largest=True)]) for _ in range(TREES)]
    nodes = statistics.fmean(call.key.count("Node") for call in calls)
    for language in collection.languages.values():
        with open_solution(kata, collection.model(kata, language)) as solution:
            times = []
            for _ in range(3):
                began = time.perf_counter()
                assert sum(not each.problem for each in solution.call(calls, 10)) == TREES
                times.append(time.perf_counter() - began)
        print(f"{language.name}: {TREES / min(times):,.0f} trees of {nodes:.1f} nodes a second")


def programs():
    for answer in ("python/referee.py", "racket/referee.rkt", "haskell/Referee.hs"):
        walls = [run([*POLYKATA, "grade", "referee", ROOT / answer]).wall for _ in range(4)]
        print(f"{answer} on 50 inputs: {statistics.median(walls[1:]):.2f} s")


def many_cases(folder):
    """The first grade of each, which reads the file and has the reference bear out every case."""
    os.environ["POLYKATA_CACHE"], walls = str(folder / "cache"), []
    for count in (20, 2000, 20_000):
        cases = [{"name": f"c{n}", "args": {"n": n}, "expect": 2 * n} for n in range(count)]
        functions = {"twice": {"args": {"n": "int"}, "returns": "int"}}
        kata = {"version": 1, "title": "Twice", "functions": functions, "cases": cases}
        answer = "def twice(n): return n + n\n"
        write(folder, {"fixtures/twice/kata.yaml": json.dumps(kata), "python/twice.py": answer})
        options = [folder / "python/twice.py", "--collection", folder]
        walls.append(run([*POLYKATA, "grade", "twice", *options]).wall)
    _, few, many = walls
    print(f"2,000 cases: {few:.2f} s; 20,000: {many:.2f} s, which is {many / few:.1f} times that")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        trees(Path(temporary, "trees"))
        programs()
        many_cases(Path(temporary, "cases"))
