"""A model answer with one small change, which the tests should notice."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass

Edit = tuple[int, int, str]  # a start and an end in the source, and what to put there


@dataclass(frozen=True)
class Mutant:
    source: str
    number: int  # of the changed line
    line: str
    becomes: str
    in_main: bool  # whether the change is to code that runs only as a program

    def diff(self, original: str, file: str) -> str:
        old, new = original.splitlines(), self.source.splitlines()
        return "\n".join(difflib.unified_diff(old, new, file, file, n=1, lineterm=""))


def edited(source: str, edits: Iterable[Edit], in_main: bool = False) -> list[Mutant]:
    """A mutant for each edit, in the order of the source."""
    found = {}
    for start, end, text in sorted(edits):
        mutated, index = source[:start] + text + source[end:], source.count("\n", 0, start)
        line, becomes = (each.split("\n")[index].strip() for each in (source, mutated))
        found[mutated] = Mutant(mutated, index + 1, line, becomes, in_main)
    return list(found.values())


def both_ways(*pairs: str) -> dict[str, str]:
    """A table of changes from pairs such as "min max"."""
    changes = dict(pair.split() for pair in pairs)
    return changes | {second: first for first, second in changes.items()}


def neighbours(number: str) -> list[str]:
    """The numbers one above and one below a decimal literal; none for any other spelling."""
    for read in (int, float):
        try:
            return [str(round(read(number) + step, 12)) for step in (1, -1)]
        except ValueError:
            continue
    return []
