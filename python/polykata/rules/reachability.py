"""What follows from an outline, in any language: which parts are tests, and what is recursive."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain

from polykata.languages.rules import Entry, Outline, Part, Use


class _Graph:
    def __init__(self, *links: Iterable[tuple[Part, Part]]) -> None:
        self.after: dict[Part, set[Part]] = defaultdict(set)
        for start, end in chain(*links):
            self.after[start].add(end)

    def reached(self, starts: Iterable[Part]) -> set[Part]:
        seen = set(starts)
        pending = list(seen)
        while pending:
            new = self.after.get(pending.pop(), set()) - seen
            seen |= new
            pending += new
        return seen

    def has_cycle_through(self, parts: Iterable[Part]) -> bool:
        return any(part in self.reached(self.after.get(part, ())) for part in parts)


def uses_outside_tests(outline: Outline) -> list[Use]:
    """A test is a part that is marked as one, or that uses the task's function without being used
    by it. What only tests use is left out with them."""
    links = [*outline.calls, *outline.needs]
    forward, backward = _Graph(links), _Graph((end, start) for start, end in links)
    entries = [part for entry in outline.entries.values() for part in entry.parts]
    tests = {*outline.tests, *backward.reached(entries)} - forward.reached(entries)
    tested = forward.reached(tests)
    others = [part for part in forward.after if part not in tested]
    excused = tested - forward.reached([*entries, *others])
    return [use for use in outline.uses if use.part not in excused]


def is_recursive(outline: Outline, entry: Entry) -> bool | None:
    """Whether the calls that are reachable from an entry have a cycle. None means that they may."""
    certain = _Graph(outline.calls)
    if certain.has_cycle_through(certain.reached(entry.parts).intersection(outline.functions)):
        return True
    possible = _Graph(outline.calls, outline.may_call)
    reached = possible.reached(entry.parts)
    is_hidden = any(use.kind == "recursion" and use.part in reached for use in outline.uses)
    if (
        is_hidden
        or not reached
        or possible.has_cycle_through(reached.intersection(outline.functions))
    ):
        return None
    return False
