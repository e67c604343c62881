"""Counting 16 queens beside a plain bitmask counter in C, and placing a million.

Needs the extra `fast`, a C compiler as `cc`, and two idle cores. Two threads are timed by the
clock, and all else by processor time, so a busy machine can only understate their gain.
"""

import resource
import subprocess
import tempfile
import time
from pathlib import Path

from polykata.puzzles import queens

N, SOLUTIONS = 16, 14_772_512  # OEIS A000170
PLAIN_C = r"""
#include <stdio.h>
#include <stdlib.h>

static unsigned full;

static unsigned long count(unsigned columns, unsigned left, unsigned right) {
    if (columns == full) return 1;
    unsigned long found = 0;
    for (unsigned safe = full & ~(columns | left | right); safe; safe &= safe - 1) {
        unsigned queen = safe & -safe;
        found += count(columns | queen, (left | queen) << 1, (right | queen) >> 1);
    }
    return found;
}

int main(int argc, char **argv) {
    full = (1u << atoi(argv[1])) - 1;
    printf("%lu\n", count(0, 0, 0));
}
"""


def processor_time():
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def best(work, expected, runs):
    """The least processor time, and the least elapsed time."""
    times = []
    for _ in range(runs):
        used, start = processor_time(), time.perf_counter()
        assert work() == expected
        times.append((processor_time() - used, time.perf_counter() - start))
    return map(min, zip(*times, strict=True))


def main():
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "plain"
        build = ["cc", "-O3", "-march=native", "-x", "c", "-", "-o", program]
        subprocess.run(build, input=PLAIN_C, text=True, check=True)
        plain, _ = best(lambda: int(subprocess.check_output([program, str(N)])), SOLUTIONS, 2)
    queens.count(13)  # load numba and the compiled loop
    one, _ = best(lambda: queens.count(N, threads=1), SOLUTIONS, 7)
    _, two = best(lambda: queens.count(N, threads=2), SOLUTIONS, 7)
    million, _ = best(lambda: len(queens.place(10**6)), 10**6, 3)
    print(f"plain C              {plain:6.3f} s")
    print(f"one thread           {one:6.3f} s  {plain / one:.1f}× as fast as C")
    print(f"two threads          {two:6.3f} s  {one / two:.2f}× as fast as one")
    print(f"construct 1,000,000  {million:6.3f} s")


if __name__ == "__main__":
    main()
