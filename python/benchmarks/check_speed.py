"""The drivers' speed, and the time and memory of `check` with a warm cache."""

import sys
import tempfile
import time

from measuring import POLYKATA, ROOT, run
from polykata.collection import Collection
from polykata.inputs.stages import small_stage
from polykata.languages.solution import open_solution


def drivers():
    collection = Collection()
    kata = collection.kata("knights")
    calls = list(small_stage(kata, thorough=False))
    for language in collection.languages.values():
        with open_solution(kata, collection.model(kata, language)) as solution:
            began = time.perf_counter()
            answered = sum(not outcome.problem for outcome in solution.call(calls, 5))
            rate = answered / (time.perf_counter() - began)
        print(f"{language.name + ' driver':<28}{rate:8,.0f} small boards a second")


def show(name, result):
    cores = result.cpu / result.wall
    print(f"{name:<28}{result.wall:6.1f} s  {cores:.1f} cores  {result.peak_mb:4.0f} MB")


def main():
    check = [*POLYKATA, "check", "knights"]
    with tempfile.TemporaryDirectory() as cache:
        show("check knights, cold cache", run(["env", f"POLYKATA_CACHE={cache}", *check]))
    run([sys.executable, ROOT / "run_tests.py", "jugs"])
    show("check knights", run(check))
    show("run_tests.py", run([sys.executable, ROOT / "run_tests.py"]))
    show("check --thorough", run([*POLYKATA, "check", "--thorough"]))
    drivers()  # last, since a child's peak memory starts from this process's


if __name__ == "__main__":
    main()
