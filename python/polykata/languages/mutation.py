"""A model answer with one small change, which the tests should notice."""

import difflib
from dataclasses import dataclass


@dataclass(frozen=True)
class Mutant:
    source: str
    number: int  # of the changed line
    line: str
    becomes: str

    def diff(self, original: str, file: str) -> str:
        old, new = original.splitlines(), self.source.splitlines()
        return "\n".join(difflib.unified_diff(old, new, file, file, n=1, lineterm=""))
