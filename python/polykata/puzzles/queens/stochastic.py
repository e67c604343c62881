"""Ways to place n queens by chance. Each goes on until it succeeds or its budget is spent."""

from operator import add, sub
from random import Random

from polykata.puzzles.queens.steps import Steps

POPULATION, TOURNAMENT, CROSSOVER_RATE = 30, 4, 0.3
MOST_STALE = 5  # generations without a fitter board, for each queen, before starting afresh
TRIES = 100  # columns tried for a row's first queen, before settling for one under attack


def genetic(n: int, steps: Steps, random: Random) -> list[int]:
    """Breed orders of the columns: tournaments choose parents, whose children cross and mutate."""
    rows = range(n)

    def rated(queens: list[int]) -> tuple[int, list[int]]:
        steps.take()
        diagonals = len(set(map(add, rows, queens))) + len(set(map(sub, rows, queens)))
        return 2 * n - diagonals, queens

    def parent() -> list[int]:
        return ranked[min(random.choices(range(POPULATION), k=TOURNAMENT))][1]

    def child() -> list[int]:
        queens = parent().copy()
        if random.random() < CROSSOVER_RATE:
            head = queens[: random.randrange(n)]
            queens = list(dict.fromkeys(head + parent()))
        a, b = random.randrange(n), random.randrange(n)
        queens[a], queens[b] = queens[b], queens[a]
        return queens

    while True:
        boards = [random.sample(rows, n) for _ in range(POPULATION)]
        ranked: list[tuple[int, list[int]]] = []
        fewest, stale = 2 * n, 0
        while stale < MOST_STALE * n:
            newborn = []
            for clashes, queens in map(rated, boards):
                if clashes == 0:
                    return queens
                newborn.append((clashes, queens))
            ranked = sorted(newborn + ranked, key=lambda board: board[0])[:POPULATION]
            stale = 0 if ranked[0][0] < fewest else stale + 1
            fewest = min(fewest, ranked[0][0])
            boards = [child() for _ in range(POPULATION)]


def min_conflicts(n: int, steps: Steps, random: Random) -> list[int]:
    """Start from a greedy board, and move an attacked queen to her row's least attacked square."""
    while True:
        board = _Board(n)
        unused = random.sample(range(n), n)
        for row in range(n):
            steps.take()
            for _ in range(TRIES):
                pick = random.randrange(len(unused))
                if not board.attackers(row, unused[pick]):
                    break
            unused[pick], unused[-1] = unused[-1], unused[pick]
            board.put(row, unused.pop())
        for _ in range(50 + 2 * n):  # small boards have dead ends that only a fresh start escapes
            attacked = board.attacked_rows()
            if not attacked:
                return board.queens
            steps.take()
            row = random.choice(attacked)
            board.lift(row)
            board.put(row, random.choice(board.quietest_columns(row)))


class _Board:
    """One queen a row, and how many queens stand on each column and diagonal."""

    def __init__(self, n: int) -> None:
        self.n, self.queens = n, [0] * n
        self.columns, self.rising, self.falling = [0] * n, [0] * 2 * n, [0] * 2 * n

    def put(self, row: int, column: int) -> None:
        self.queens[row] = column
        self._tally(row, 1)

    def lift(self, row: int) -> None:
        self._tally(row, -1)

    def attackers(self, row: int, column: int) -> int:
        diagonals = self.rising[column + row] + self.falling[column + self.n - row]
        return self.columns[column] + diagonals

    def attacked_rows(self) -> list[int]:
        # A queen counts herself on each of her three lines.
        return [row for row, column in enumerate(self.queens) if self.attackers(row, column) > 3]

    def quietest_columns(self, row: int) -> list[int]:
        diagonals = map(add, self.rising[row:], self.falling[self.n - row :])
        attackers = list(map(add, self.columns, diagonals))
        fewest = min(attackers)
        return [column for column, number in enumerate(attackers) if number == fewest]

    def _tally(self, row: int, change: int) -> None:
        column = self.queens[row]
        self.columns[column] += change
        self.rising[column + row] += change
        self.falling[column + self.n - row] += change
