from dataclasses import dataclass


@dataclass
class Empty:
    pass


@dataclass
class Node:
    value: int
    left: "Empty | Node"
    right: "Empty | Node"


def values_in_order(tree: Empty | Node) -> list[int]:
    if isinstance(tree, Empty):
        return []
    return [*values_in_order(tree.left), tree.value, *values_in_order(tree.right)]


def is_search_tree(tree: Empty | Node) -> bool:
    values = values_in_order(tree)
    return values == sorted(set(values))
