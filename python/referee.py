"""A program that reads the squares of some knights, draws the board and lists the attacks.

Reading, judging and printing are kept apart. Every pair of knights is compared, which is quadratic
but plenty for 64 squares.
"""

from itertools import combinations

FILES, RANKS = "abcdefgh", "87654321"


def attacks(first: str, second: str) -> bool:
    """Whether two squares are a knight's move apart.

    >>> attacks("b1", "c3")
    True
    """
    files_apart, ranks_apart = (abs(ord(a) - ord(b)) for a, b in zip(first, second, strict=True))
    return {files_apart, ranks_apart} == {1, 2}


def board(knights: list[str]) -> list[str]:
    def row(rank: str) -> str:
        return " ".join("N" if file + rank in knights else "." for file in FILES)

    return [*(f"{rank} {row(rank)}" for rank in RANKS), f"  {' '.join(FILES)}"]


def verdict(knights: list[str]) -> list[str]:
    lines = [f"{a} attacks {b}" for a, b in combinations(knights, 2) if attacks(a, b)]
    return lines or ["no attacks"]


def main() -> None:
    knights = input().split()
    print(*board(knights), *verdict(knights), sep="\n")


if __name__ == "__main__":
    main()
