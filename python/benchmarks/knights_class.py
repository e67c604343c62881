"""A made-up class for the knights kata, in which no two students have written the same program.

A program finds the knights in one way, defines an attack in another and searches in a third. Every
choice of the three is a different program, and a wrong program has one wrong part.
"""

# ruff: noqa: E501
import itertools
import random
from textwrap import dedent
from typing import NamedTuple


class Parts(NamedTuple):
    file: str
    header: str
    find: list[str]
    attack: list[str]
    search: list[str]
    wrong_find: list[str]
    wrong_attack: list[str]


PYTHON = Parts(
    "knights.py",
    header="import itertools",
    find=[
        """
        def knights_on(board):
            return [(r, c) for r, row in enumerate(board) for c, cell in enumerate(row) if cell]
        """,
        """
        def knights_on(board):
            found = []
            for r in range(len(board)):
                for c in range(len(board[r])):
                    if board[r][c] == 1:
                        found.append((r, c))
            return found
        """,
        """
        def knights_on(board):
            found = []
            for r, row in enumerate(board):
                found.extend((r, c) for c in range(len(row)) if row[c] != 0)
            return found
        """,
        """
        def knights_on(board):
            return [
                (r, c)
                for r, row in enumerate(board)
                for c in itertools.compress(itertools.count(), row)
            ]
        """,
        """
        def knights_on(board):
            found, r = [], 0
            while r < len(board):
                found += [(r, c) for c, cell in enumerate(board[r]) if cell > 0]
                r += 1
            return found
        """,
        """
        def knights_on(board):
            squares = ((r, c) for r in range(len(board)) for c in range(len(board[r])))
            return list(filter(lambda square: board[square[0]][square[1]], squares))
        """,
        """
        def in_row(r, row):
            return [(r, c) for c, cell in enumerate(row) if cell == 1]

        def knights_on(board):
            return list(itertools.chain.from_iterable(map(in_row, itertools.count(), board)))
        """,
    ],
    attack=[
        "def is_move(down, across):\n    return abs(down * across) == 2",
        "def is_move(down, across):\n    return down * down + across * across == 5",
        "def is_move(down, across):\n    return (abs(down), abs(across)) in ((1, 2), (2, 1))",
        "def is_move(down, across):\n    return {abs(down), abs(across)} == {1, 2}",
        "def is_move(down, across):\n    return abs(down) + abs(across) == 3 and down != 0 != across",
        """
        def is_move(down, across):
            if abs(down) == 1:
                return abs(across) == 2
            return abs(down) == 2 and abs(across) == 1
        """,
    ],
    search=[
        """
        def is_valid(board):
            knights = knights_on(board)
            for r, c in knights:
                for s, d in knights:
                    if is_move(r - s, c - d):
                        return False
            return True
        """,
        """
        def is_valid(board):
            pairs = itertools.combinations(knights_on(board), 2)
            return not any(is_move(r - s, c - d) for (r, c), (s, d) in pairs)
        """,
        """
        MOVES = [(a, b) for a in range(-3, 4) for b in range(-3, 4) if is_move(a, b)]

        def is_valid(board):
            knights = set(knights_on(board))
            return all((r + a, c + b) not in knights for r, c in knights for a, b in MOVES)
        """,
        """
        MOVES = [step for step in itertools.product(range(-3, 4), repeat=2) if is_move(*step)]

        def is_valid(board):
            for r, c in knights_on(board):
                for a, b in MOVES:
                    inside = 0 <= r + a < len(board) and 0 <= c + b < len(board[r + a])
                    if inside and board[r + a][c + b]:
                        return False
            return True
        """,
        """
        MOVES = {(a, b) for a in range(4) for b in range(-3, 4) if is_move(a, b)}

        def is_valid(board):
            knights = knights_on(board)
            attacked = {(r + a, c + b) for r, c in knights for a, b in MOVES}
            return attacked.isdisjoint(knights)
        """,
    ],
    wrong_find=[
        """
        def knights_on(board):
            size = range(len(board))
            return [(r, c) for r in size for c in size if board[r][c]]
        """,
        """
        def knights_on(board):
            return [(r, row.index(1)) for r, row in enumerate(board) if 1 in row]
        """,
    ],
    wrong_attack=[
        "def is_move(down, across):\n    return abs(down) + abs(across) == 3",
        "def is_move(down, across):\n    return abs(down) == 2 and abs(across) == 1",
        "def is_move(down, across):\n    return down * across == 2",
    ],
)

RACKET = Parts(
    "knights.rkt",
    header="#lang racket\n(provide is_valid?)",
    find=[
        """
        (define (knights-on board)
          (for*/list ([(row r) (in-indexed board)] [(cell c) (in-indexed row)] #:when (= cell 1))
            (cons r c)))
        """,
        """
        (define (knights-on board)
          (append* (for/list ([row board] [r (in-naturals)])
                     (map (λ (c) (cons r c)) (indexes-of row 1)))))
        """,
        """
        (define (in-row row r c)
          (cond [(null? row) '()]
                [(zero? (car row)) (in-row (cdr row) r (add1 c))]
                [else (cons (cons r c) (in-row (cdr row) r (add1 c)))]))
        (define (knights-on board [r 0])
          (if (null? board) '() (append (in-row (car board) r 0) (knights-on (cdr board) (+ r 1)))))
        """,
        """
        (define (knights-on board)
          (append-map (λ (row r) (filter-map (λ (cell c) (and (= cell 1) (cons r c)))
                                             row (range (length row))))
                      board (range (length board))))
        """,
        """
        (define (knights-on board)
          (for/fold ([found '()]) ([row (in-list board)] [r (in-naturals)])
            (for/fold ([found found]) ([cell (in-list row)] [c (in-naturals)])
              (if (positive? cell) (cons (cons r c) found) found))))
        """,
    ],
    attack=[
        "(define (move? down across) (= (abs (* down across)) 2))",
        "(define (move? down across) (= (+ (sqr down) (sqr across)) 5))",
        "(define (move? down across) (member (list (abs down) (abs across)) '((1 2) (2 1))))",
        "(define (move? down across) (case (abs down) [(1 2) (= (+ (abs down) (abs across)) 3)] [else #f]))",
    ],
    search=[
        """
        (define (is_valid? board)
          (define knights (knights-on board))
          (not (for*/or ([a knights] [b knights]) (move? (- (car a) (car b)) (- (cdr a) (cdr b))))))
        """,
        """
        (define (is_valid? board)
          (let loop ([knights (knights-on board)])
            (match knights
              ['() #t]
              [(cons (cons r c) rest)
               (and (not (ormap (λ (b) (move? (- r (car b)) (- c (cdr b)))) rest)) (loop rest))])))
        """,
        """
        (define moves (for*/list ([a (range -3 4)] [b (range -3 4)] #:when (move? a b)) (cons a b)))
        (define (is_valid? board)
          (define knights (list->set (knights-on board)))
          (for*/and ([k knights] [m moves])
            (not (set-member? knights (cons (+ (car k) (car m)) (+ (cdr k) (cdr m)))))))
        """,
    ],
    wrong_find=[
        """
        (define (knights-on board)
          (for*/list ([r (length board)] [c (length board)]
                      #:when (= (list-ref (list-ref board r) c) 1))
            (cons r c)))
        """,
    ],
    wrong_attack=[
        "(define (move? down across) (= (+ (abs down) (abs across)) 3))",
        "(define (move? down across) (= (* down across) 2))",
    ],
)

HASKELL = Parts(
    "Knights.hs",
    header="module Knights (Piece (..), is_valid) where\nimport Data.List\nimport qualified Data.Set as Set\ndata Piece = Nil | Knight deriving Eq",
    find=[
        """
        knightsOn :: [[Piece]] -> [(Int, Int)]
        knightsOn board = [(r, c) | (r, row) <- zip [0 ..] board, (c, Knight) <- zip [0 ..] row]
        """,
        """
        knightsOn :: [[Piece]] -> [(Int, Int)]
        knightsOn = concat . zipWith (\\r row -> map ((,) r) (elemIndices Knight row)) [0 ..]
        """,
        """
        knightsOn :: [[Piece]] -> [(Int, Int)]
        knightsOn = go 0 0
          where
            go _ _ [] = []
            go r _ ([] : rows) = go (r + 1) 0 rows
            go r c ((cell : row) : rows) = [(r, c) | cell == Knight] ++ go r (c + 1) (row : rows)
        """,
        """
        knightsOn :: [[Piece]] -> [(Int, Int)]
        knightsOn board = do
          (r, row) <- zip [0 ..] board
          c <- findIndices (/= Nil) row
          return (r, c)
        """,
        """
        knightsOn :: [[Piece]] -> [(Int, Int)]
        knightsOn = foldr add [] . zip [0 ..]
          where add (r, row) found = [(r, c) | (c, cell) <- zip [0 ..] row, cell /= Nil] ++ found
        """,
    ],
    attack=[
        "isMove :: Int -> Int -> Bool\nisMove down across = abs (down * across) == 2",
        "isMove :: Int -> Int -> Bool\nisMove down across = down * down + across * across == 5",
        "isMove :: Int -> Int -> Bool\nisMove a b = (abs a, abs b) `elem` [(1, 2), (2, 1)]",
        "isMove :: Int -> Int -> Bool\nisMove down across = sort (map abs [down, across]) == [1, 2]",
    ],
    search=[
        """
        is_valid :: [[Piece]] -> Bool
        is_valid board = null [() | (r, c) <- knights, (s, d) <- knights, isMove (r - s) (c - d)]
          where knights = knightsOn board
        """,
        """
        is_valid :: [[Piece]] -> Bool
        is_valid = all peaceful . tails . knightsOn
          where
            peaceful [] = True
            peaceful ((r, c) : rest) = not (any (\\(s, d) -> isMove (r - s) (c - d)) rest)
        """,
        """
        is_valid :: [[Piece]] -> Bool
        is_valid board = and [(r + a, c + b) `Set.notMember` set | (r, c) <- knights, (a, b) <- moves]
          where
            knights = knightsOn board
            set = Set.fromList knights
            moves = [(a, b) | a <- [-3 .. 3], b <- [-3 .. 3], isMove a b]
        """,
    ],
    wrong_find=[
        """
        knightsOn :: [[Piece]] -> [(Int, Int)]
        knightsOn board = [(r, c) | r <- size, c <- size, board !! r !! c == Knight]
          where size = [0 .. length board - 1]
        """,
    ],
    wrong_attack=[
        "isMove :: Int -> Int -> Bool\nisMove down across = abs down + abs across == 3",
        "isMove :: Int -> Int -> Bool\nisMove down across = down * across == 2",
    ],
)


def programs(parts, right):
    """All the right programs of a language, or all the wrong ones, in a fixed random order."""
    halves = itertools.product(parts.find, parts.attack)
    if not right:
        halves = [
            *itertools.product(parts.wrong_find, parts.attack),
            *itertools.product(parts.find, parts.wrong_attack),
        ]
    texts = [
        "\n\n".join(dedent(part).strip() for part in (parts.header, *half, search)) + "\n"
        for half in halves
        for search in parts.search
    ]
    random.Random(0).shuffle(texts)
    return texts


def write_class(folder, kinds):
    """A student for each (parts, whether right). Gives their files."""
    unused, files = {}, []
    for number, (parts, right) in enumerate(kinds):
        pool = unused.setdefault((parts.file, right), programs(parts, right))
        if not pool:
            raise SystemExit(f"there are too few different programs for {len(kinds)} students")
        files.append(folder / f"student {number:04}" / parts.file)
        files[-1].parent.mkdir(parents=True)
        files[-1].write_text(pool.pop())
    return files
