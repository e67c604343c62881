from dataclasses import dataclass


@dataclass
class Empty:
    pass


@dataclass
class Node:
    value: int
    left: "Empty | Node"
    right: "Empty | Node"


def has_path_sum(tree: Empty | Node, total: int) -> bool:
    if isinstance(tree, Empty):
        return False
    rest = total - tree.value
    if isinstance(tree.left, Empty) and isinstance(tree.right, Empty):
        return rest == 0
    return has_path_sum(tree.left, rest) or has_path_sum(tree.right, rest)
