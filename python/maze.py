"""The shortest way through a maze.

Breadth-first search meets the squares in order of distance. Spreading from the goal, each square
notes the neighbour it was reached from, which is its next step. The time is linear in the squares.
"""

from collections import deque

Square = tuple[int, int]


def shortest_path(grid: list[list[int]], start: Square, goal: Square) -> list[Square] | None:
    """The (row, column) of each square from start to goal, or None if there is no way.

    >>> maze = [[0, 1, 0],
    ...         [0, 0, 0]]
    >>> shortest_path(maze, start=(0, 0), goal=(0, 2))
    [(0, 0), (1, 0), (1, 1), (1, 2), (0, 2)]
    """
    floor = {(r, c) for r, row in enumerate(grid) for c, wall in enumerate(row) if not wall}
    next_step = steps_towards(goal, floor)
    if goal not in floor or start not in next_step:
        return None
    path = [start]
    while path[-1] != goal:
        path.append(next_step[path[-1]])
    return path


def steps_towards(goal: Square, floor: set[Square]) -> dict[Square, Square]:
    """For each square from which the goal can be reached, where to go next."""
    next_step = {goal: goal}
    queue = deque([goal])
    while queue:
        r, c = queue.popleft()
        for neighbour in [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]:
            if neighbour in floor and neighbour not in next_step:
                next_step[neighbour] = (r, c)
                queue.append(neighbour)
    return next_step
