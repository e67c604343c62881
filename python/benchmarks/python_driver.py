"""The Python driver: trees a second, and the time for a program's input. CPU time."""

import os
import tempfile
from pathlib import Path

from polykata.collection import Collection
from polykata.katas.kata import Call
from polykata.languages.base import Source
from polykata.languages.solution import open_solution

KATA = """
version: 1
title: Speed
types:
  Tree: {type: union, of: {Empty: {}, Node: {value: int, left: Tree, right: Tree}}}
functions:
  echo: {args: {tree: Tree}, returns: Tree}
  main: {args: {n: int}, stdin: "{n}", returns: output}
"""
ANSWER = b"""
class Empty: pass
class Node:
    def __init__(self, value, left, right):
        self.value, self.left, self.right = value, left, right
def echo(tree): return tree
if __name__ == "__main__": print(input())
"""


def tree(nodes):
    if not nodes:
        return "Empty"
    return {"Node": {"value": nodes, "left": tree(nodes // 2), "right": tree((nodes - 1) // 2)}}


def cpu_for(kata, source, call, count):
    """For each call: the seconds that the driver takes, and those that polykata takes."""
    before = os.times()
    with open_solution(kata, source) as solution:
        assert all(outcome.problem is None for outcome in solution.call([call] * count, 60))
    user, system, driver_user, driver_system, _ = (
        a - b for a, b in zip(os.times(), before, strict=True)
    )
    return (driver_user + driver_system) / count, (user + system) / count


def main():
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "fixtures/speed/kata.yaml")).parent.mkdir(parents=True)
        path.write_text(KATA)
        collection = Collection(Path(folder))
        kata = collection.kata("speed")
        source = Source(collection.language("python"), "speed.py", {"speed.py": ANSWER})
        driver, ours = cpu_for(kata, source, Call("echo", [tree(20)]), 5000)
        print(f"trees of 20 nodes, there and back: {1 / driver:,.0f} a second (target 5,000)")
        print(f"polykata's own check of the replies: {1 / ours:,.0f} a second")
        driver, _ = cpu_for(kata, source, Call("main", [1]), 200)
        print(f"a program: {1000 * driver:.1f} ms an input")


if __name__ == "__main__":
    main()
