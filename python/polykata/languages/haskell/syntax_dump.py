"""Reading what GHC's -ddump-rn-ast writes: each module's syntax tree, with every name resolved."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

_LINE = re.compile(r"( *)[\[(,]*(.*)")
_CONSTRUCTOR = re.compile(r"\{?(\w*)")
_NAME = re.compile(r"\{(?:Module)?Name: (\S+?)\}[\])}]*$")
_PLACE = re.compile(r"\{ (.*):\(?(\d+)[:,][-\d,()]+ \}")


@dataclass
class Node:
    """One line of the dump. Its children are the lines that are indented below it."""

    text: str
    children: "list[Node]" = field(default_factory=list)

    @property
    def kind(self) -> str:
        found = _CONSTRUCTOR.match(self.text)
        return found[1] if found else ""

    def walk(self) -> "Iterator[Node]":
        """Itself and all below it, but for the sets of free names that GHC notes for itself."""
        pending = [self]
        while pending:
            node = pending.pop()
            if node.kind != "NameSet":
                yield node
                pending += reversed(node.children)

    def name(self) -> str:
        """The first name in it: `Module.name` at the top level, and else one with a suffix."""
        return next((found[1] for each in self.walk() if (found := _NAME.match(each.text))), "")

    def place(self) -> tuple[str, int]:
        """The file and the line of that name, or ("", 0) if it has none."""
        place = "", 0
        for each in self.walk():
            if found := _PLACE.search(each.text):
                place = found[1], int(found[2])
            elif _NAME.match(each.text):
                break
        return place


def read_dump(text: str) -> Node:
    """Indentation gives the nesting. Brackets would not, as literals and operators hold some."""
    root = Node("")
    open_nodes = [(-1, root)]
    for line in _LINE.finditer(text):
        if line[2]:
            depth, node = len(line[1]), Node(line[2])
            while open_nodes[-1][0] >= depth:
                open_nodes.pop()
            open_nodes[-1][1].children.append(node)
            open_nodes.append((depth, node))
    return root
