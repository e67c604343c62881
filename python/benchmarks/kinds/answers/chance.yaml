python:
  plain: |
    import math
    from collections import Counter
    from dataclasses import dataclass
    from itertools import product
    from operator import add
    @dataclass
    class Walk:
        piece: str
        dimension: int
        moves: int
    @dataclass
    class Outlook:
        home: float
        distance: float
    def steps(piece, d):
        if piece == "king":
            return [s for s in product((-1, 0, 1), repeat=d) if any(s)]
        return [s for s in product(range(-2, 3), repeat=d) if sum(x * x for x in s) == 5]
    def ends(walk):
        if walk.moves < 0:
            raise ValueError("negative")
        counts, moves = {(0,) * walk.dimension: 1}, steps(walk.piece, walk.dimension)
        for _ in range(walk.moves):
            before, counts = counts, Counter()
            for square, ways in before.items():
                for step in moves:
                    counts[tuple(map(add, square, step))] += ways
        return counts, len(moves) ** walk.moves
    def chance(walk, squares):
        counts, total = ends(walk)
        return sum(counts.get(s, 0) for s in squares) / total
    def outlook_of(walk):
        counts, total = ends(walk)
        home = counts.get((0,) * walk.dimension, 0) / total
        return Outlook(home, sum(math.hypot(*s) * ways for s, ways in counts.items()) / total)
  answers:
    - right: gives an exact Fraction
      edits:
        "import math": "import math\nfrom fractions import Fraction"
        "sum(counts.get(s, 0) for s in squares) / total": "Fraction(sum(counts.get(s, 0) for s in squares), total)"
    - right: gives a Decimal
      edits:
        "import math": "import math\nfrom decimal import Decimal"
        "home = counts.get((0,) * walk.dimension, 0) / total": "home = Decimal(counts.get((0,) * walk.dimension, 0)) / total"
    - right: its Walk refuses a negative number of moves when it is made
      edits:
        "    moves: int\n": "    moves: int\n    def __post_init__(self):\n        if self.moves < 0:\n            raise ValueError('negative')\n"
        "    if walk.moves < 0:\n        raise ValueError(\"negative\")\n": ""
    - right: rounds to ten places, takes the complement, and empties the set that it is given
      edits:
        "    return sum(counts.get(s, 0) for s in squares) / total": |-2
              while squares:
                  counts.pop(squares.pop(), None)
              return round(1 - sum(ways / total for ways in counts.values()), 10)
    - right: an Outlook that works out its distance in a property
      edits:
        "@dataclass\nclass Outlook:\n    home: float\n    distance: float": |-
          class Outlook:
              def __init__(self, home, distance):
                  self._figures = {"home": home, "square": distance ** 2}
              home = property(lambda self: self._figures["home"])
              distance = property(lambda self: self._figures["square"] ** 0.5)
    - wrong: rounds to eight places
      input: chance(Walk('king', 3, 1), {(1, 0, 0)})
      edits: {"sum(counts.get(s, 0) for s in squares) / total": "round(sum(counts.get(s, 0) for s in squares) / total, 8)"}
    - wrong: answers for no squares before it checks the moves
      input: chance(Walk('king', 2, -1), set())
      edits: {"def chance(walk, squares):": "def chance(walk, squares):\n    if not squares:\n        return 0.0"}
    - wrong: drops squares with a chance below one in a hundred million
      input: chance(Walk('knight', 2, 9), {(18, 9)})
      edits: {"sum(counts.get(s, 0) for s in squares) / total": "sum(counts[s] for s in squares if counts.get(s, 0) / total > 1e-8) / total"}
    - wrong: refuses with an assertion in outlook_of
      input: outlook_of(Walk('king', 2, -1))
      edits: {"def outlook_of(walk):": "def outlook_of(walk):\n    assert walk.moves >= 0"}
racket:
  plain: |
    #lang racket
    (provide chance outlook-of)
    (struct walk (piece dimension moves) #:transparent)
    (struct outlook (home distance) #:transparent)
    (define (norm s) (apply + (map * s s)))
    (define (steps piece d)
      (if (eq? piece 'king)
          (filter (lambda (s) (> (norm s) 0)) (apply cartesian-product (make-list d '(-1 0 1))))
          (filter (lambda (s) (= (norm s) 5)) (apply cartesian-product (make-list d '(-2 -1 0 1 2))))))
    (define (ends w)
      (when (< (walk-moves w) 0) (error "negative"))
      (define moves (steps (walk-piece w) (walk-dimension w)))
      (define counts
        (for/fold ([counts (hash (make-list (walk-dimension w) 0) 1)]) ([_ (walk-moves w)])
          (define next (make-hash))
          (for* ([(s ways) counts] [m moves]) (hash-update! next (map + s m) (lambda (n) (+ n ways)) 0))
          next))
      (for/hash ([(s ways) counts]) (values s (/ ways (expt (length moves) (walk-moves w))))))
    (define (chance w squares)
      (define table (ends w))
      (for/sum ([s squares]) (hash-ref table s 0)))
    (define (outlook-of w)
      (define table (ends w))
      (outlook (hash-ref table (make-list (walk-dimension w) 0) 0)
               (for/sum ([(s p) table]) (* p (sqrt (norm s))))))
  answers:
    - right: exact rationals, and a guard on the struct that refuses
      edits:
        "(struct walk (piece dimension moves) #:transparent)": "(struct walk (piece dimension moves) #:guard (lambda (p d m name) (when (< m 0) (error name \"negative\")) (values p d m)))"
        "  (when (< (walk-moves w) 0) (error \"negative\"))\n": ""
    - right: refuses by a contract, and prints at the top level
      edits:
        "(provide chance outlook-of)": |-
          (define (forward? w) (>= (walk-moves w) 0))
          (provide (contract-out [chance (-> forward? (set/c list?) real?)] [outlook-of (-> forward? outlook?)]))
          "ready"
        "  (when (< (walk-moves w) 0) (error \"negative\"))\n": ""
    - right: its own kind of exception, a keyword option, and define-struct
      edits:
        "(struct walk": "(struct exn:backwards exn:fail:user ())\n(define-struct walk"
        "(error \"negative\")": "(raise (exn:backwards \"negative\" (current-continuation-marks)))"
        "(define (chance w squares)": "(define (chance w squares #:exact? [exact? #f])"
        "(for/sum ([s squares]) (hash-ref table s 0))": "(- (- 0.0 (for/sum ([s squares]) (hash-ref table s 0))))"
    - right: structs in a submodule, and an outlook with a field more in a subtype
      edits:
        "(struct walk (piece dimension moves) #:transparent)\n(struct outlook (home distance) #:transparent)": |-
          (module types racket/base
            (provide (all-defined-out))
            (struct walk (piece dimension moves) #:authentic)
            (struct outlook (home distance)))
          (require 'types)
          (struct noted outlook (note))
        "  (outlook (hash-ref": "  (noted (hash-ref"
        "(sqrt (norm s))))))": "(sqrt (norm s)))) 'done))"
    - wrong: remembers walks without their dimension
      input: (outlook-of (walk 'king 2 1)), then (outlook-of (walk 'king 3 1))
      edits:
        "(define (outlook-of w)\n  (define table (ends w))": "(define seen (make-hash))\n(define (outlook-of w)\n  (define table (hash-ref! seen (cons (walk-piece w) (walk-moves w)) (lambda () (ends w))))"
    - wrong: refuses a walk of twelve moves
      input: (outlook-of (walk 'king 2 12))
      edits: {"(define (outlook-of w)": "(define (outlook-of w)\n  (unless (< (walk-moves w) 12) (error \"too long\"))"}
    - wrong: its distance is three billionths too large
      input: (outlook-of (walk 'knight 2 1))
      edits: {"(* p (sqrt": "(* p 1.000000003 (sqrt"}
    - wrong: takes no square to be further than 20 away
      input: (chance (walk 'knight 2 11) (set '(21 0)))
      edits: {"([s squares])": "([s squares] #:when (andmap (lambda (x) (<= (abs x) 20)) s))"}
haskell:
  plain: |
    module Chance where
    import Control.Monad (replicateM)
    import qualified Data.Map.Strict as M
    data Walk = Walk Piece Int Int
    data Piece = Knight | King
    data Outlook = Outlook Double Double
    norm :: [Int] -> Int
    norm s = sum (zipWith (*) s s)
    steps :: Piece -> Int -> [[Int]]
    steps King d = filter ((> 0) . norm) (replicateM d [-1, 0, 1])
    steps Knight d = filter ((== 5) . norm) (replicateM d [-2 .. 2])
    ends :: Fractional p => Walk -> M.Map [Int] p
    ends (Walk piece d n)
      | n < 0 = error "negative"
      | otherwise = M.map (\ways -> fromInteger ways / fromIntegral (length moves) ^ n) counts
      where
        moves = steps piece d
        counts = iterate next (M.singleton (replicate d 0) 1) !! n
        next m = M.fromListWith (+) [(zipWith (+) s t, ways) | (s, ways) <- M.toList m, t <- moves]
    chance :: Walk -> [[Int]] -> Double
    chance w squares = sum [p | (s, p) <- M.toList (ends w), s `elem` squares]
    outlookOf :: Walk -> Outlook
    outlookOf w = Outlook (sum [p | (s, p) <- table, norm s == 0]) (sum [p * sqrt (fromIntegral (norm s)) | (s, p) <- table])
      where table = M.toList (ends w)
  answers:
    - right: polymorphic numbers, and any Foldable of squares
      edits:
        "chance :: Walk -> [[Int]] -> Double": "chance :: (Foldable t, Fractional p) => Walk -> t [Int] -> p"
        "data Outlook = Outlook Double Double": "data Outlook a = Outlook {home, distance :: a}"
        "outlookOf :: Walk -> Outlook": "outlookOf :: Floating a => Walk -> Outlook a"
    - right: refuses by error inside the fields of the Outlook, with pieces in another order
      edits: {"Knight | King": "King | Knight deriving (Enum, Bounded)"}
    - right: refuses with errorWithoutStackTrace, and has a Walk with parameters
      edits:
        "error \"negative\"": "errorWithoutStackTrace (\"n\\233gatif: \" ++ show n)"
        "data Walk = Walk Piece Int Int": "data Route p n = Walk {who :: p, dimensions, count :: n}\ntype Walk = Route Piece Int"
    - right: a newtype for chances that derives RealFloat
      edits:
        "module Chance where": "{-# LANGUAGE GeneralizedNewtypeDeriving #-}\nmodule Chance where"
        "data Outlook = Outlook Double Double": "newtype P = P Double deriving (Eq, Ord, Num, Real, Fractional, Floating, RealFrac, RealFloat)\ndata Outlook = Outlook P Double"
        "-> Double\n": "-> P\n"
        "Outlook (sum [p | (s, p) <- table, norm s == 0])": "Outlook (P (sum [p | (s, p) <- table, norm s == 0]))"
    - wrong: works in Float
      input: chance (Walk King 3 1) [[1, 0, 0]]
      edits: {"[[Int]] -> Double": "[[Int]] -> Float"}
    - wrong: is too lazy to refuse when there are no squares
      input: chance (Walk King 2 (-1)) []
      edits: {"sum [p | (s, p) <- M.toList (ends w), s `elem` squares]": "let table = ends w in sum [M.findWithDefault 0 s table | s <- squares]"}
    - wrong: counts paths in 32 bits
      input: outlookOf (Walk King 2 12)
      edits:
        "import Control.Monad (replicateM)": "import Control.Monad (replicateM)\nimport Data.Int"
        "fromInteger ways / fromIntegral (length moves) ^ n": "fromIntegral (ways :: Int64) / fromIntegral (fromIntegral (length moves) ^ min n 11 :: Int32) / fromIntegral (length moves) ^ max 0 (n - 11)"
    - wrong: has no case for a negative number of moves but -1
      input: chance (Walk King 2 (-2)) [[0, 0]]
      edits: {"| n < 0 = error \"negative\"": "| n == -1 = error \"negative\"\n  | n < 0 = M.empty"}
