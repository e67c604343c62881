"""The tree of safe placements that backtracking explores for n queens, and two ways to read it.

Each function follows the shape of the tree: one case for a solution, one for a list of branches.
The tree grows exponentially with n; reading it visits each branch once.
"""

from __future__ import annotations

from dataclasses import dataclass


@dataclass
class Solution:
    """Every row has its queen."""


@dataclass
class Choices:
    branches: list[Branch]


@dataclass
class Branch:
    column: int
    rest: Tree


Tree = Solution | Choices


def search_tree(n: int) -> Tree:
    """All safe ways to go on from an empty n×n board, one row at a time.

    >>> search_tree(1)
    Choices(branches=[Branch(column=0, rest=Solution())])
    """

    def below(placed: list[int]) -> Tree:
        if len(placed) == n:
            return Solution()
        safe = [column for column in range(n) if is_safe(placed, column)]
        return Choices([Branch(column, below([*placed, column])) for column in safe])

    return below([])


def is_safe(placed: list[int], column: int) -> bool:
    """Whether a queen in the next row shares no column and no diagonal with those above."""
    next_row = len(placed)
    return all(abs(column - other) not in (0, next_row - row) for row, other in enumerate(placed))


def paths(tree: Tree) -> list[list[int]]:
    """The columns on the way to each solution, from left to right.

    >>> paths(search_tree(4))
    [[1, 3, 0, 2], [2, 0, 3, 1]]
    """
    if isinstance(tree, Solution):
        return [[]]
    return [[branch.column, *path] for branch in tree.branches for path in paths(branch.rest)]


def prune(tree: Tree) -> Tree:
    """The tree without the branches that lead to no solution.

    >>> prune(search_tree(3))
    Choices(branches=[])
    """
    if isinstance(tree, Solution):
        return tree
    pruned = [Branch(branch.column, prune(branch.rest)) for branch in tree.branches]
    return Choices([branch for branch in pruned if branch.rest != Choices([])])
