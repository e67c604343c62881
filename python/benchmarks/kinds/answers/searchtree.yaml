python:
  plain: |
    from dataclasses import dataclass
    @dataclass
    class Solution:
        pass
    @dataclass
    class Choices:
        branches: list
    @dataclass
    class Branch:
        column: int
        rest: object
    def search_tree(n, placed=()):
        if len(placed) == n:
            return Solution()
        safe = [c for c in range(n) if all(abs(c - q) not in (0, d) for d, q in enumerate(placed, 1))]
        return Choices([Branch(c, search_tree(n, (c, *placed))) for c in safe])
    def paths(tree):
        if isinstance(tree, Solution):
            return [[]]
        return [[b.column, *path] for b in tree.branches for path in paths(b.rest)]
    def prune(tree):
        if isinstance(tree, Solution):
            return tree
        return Choices([Branch(b.column, prune(b.rest)) for b in tree.branches if paths(b.rest)])
  answers:
    - right: named tuples, whose Solution is falsy, with tuples of branches
      edits:
        "from dataclasses import dataclass": "from typing import NamedTuple"
        "@dataclass\n": ""
        "class Solution:": "class Solution(NamedTuple):"
        "class Choices:": "class Choices(NamedTuple):"
        "class Branch:": "class Branch(NamedTuple):"
        "Choices([Branch(c, search_tree(n, (c, *placed))) for c in safe])": "Choices(tuple(Branch(c, search_tree(n, (c, *placed))) for c in safe))"
    - right: plain classes with properties, a parent link and a counter
      edits:
        "@dataclass\nclass Choices:\n    branches: list": |-
          class Choices:
              made = 0
              def __init__(self, branches=None):
                  Choices.made += 1
                  self.id = Choices.made
                  self._branches = list(branches or [])
                  for branch in self._branches:
                      branch.parent = self
              @property
              def branches(self): return self._branches
              def __len__(self): return len(self._branches)
        "@dataclass\nclass Branch:\n    column: int\n    rest: object": |-
          class Branch:
              def __init__(self, col, subtree):
                  self.parent = None
                  self.rest = subtree
                  self.column = col
    - right: Choices is a subclass of list, and Solution a singleton
      edits:
        "@dataclass\nclass Solution:\n    pass": |-
          class Solution:
              one = None
              def __new__(cls):
                  cls.one = cls.one or super().__new__(cls)
                  return cls.one
        "@dataclass\nclass Choices:\n    branches: list": "class Choices(list):\n    pass"
        "tree.branches": tree
    - right: prunes in place, prints, and shares subtrees through a cache
      edits:
        "def search_tree(": "import functools\n@functools.cache\ndef search_tree("
        "    return Choices([Branch(b.column, prune(b.rest)) for b in tree.branches if paths(b.rest)])": |-2
              print("pruning", len(tree.branches))
              tree.branches[:] = [b for b in tree.branches if paths(prune(b.rest))]
              return tree
    - wrong: has keyword-only fields, so the statement's examples do not run
      first_labelled: right
      input: Branch(0, Solution())
      edits:
        "@dataclass\nclass Branch": "@dataclass(frozen=True, slots=True, kw_only=True)\nclass Branch"
        "Branch(c, search": "Branch(column=c, rest=search"
        "Branch(b.column, prune": "Branch(column=b.column, rest=prune"
    - right: Solution is a subclass of Choices without branches
      edits:
        "@dataclass\nclass Solution:\n    pass\n": ""
        "@dataclass\nclass Branch": "class Solution(Choices):\n    def __init__(self):\n        super().__init__([])\n@dataclass\nclass Branch"
    - wrong: drops a path that repeats an earlier one
      input: paths(Choices([Branch(0, Solution()), Branch(0, Solution())]))
      edits:
        "return [[b.column, *path] for b in tree.branches for path in paths(b.rest)]": "return [list(p) for p in dict.fromkeys((b.column, *path) for b in tree.branches for path in paths(b.rest))]"
    - wrong: remembers by id which trees have a solution
      input: any two trees in turn, of which the second reuses the first one's memory
      edits:
        "if paths(b.rest)])": "if alive(b.rest)])\nknown = {}\ndef alive(tree):\n    if id(tree) not in known:\n        known[id(tree)] = bool(paths(tree))\n    return known[id(tree)]"
    - wrong: lists no path longer than eight
      input: a chain of nine branches that ends in a solution
      edits: {"for path in paths(b.rest)]": "for path in paths(b.rest) if len(path) < 8]"}
    - wrong: gives the class Solution, not a value of it, for no rows
      input: search_tree(0)
      edits: {"return Solution()": "return Solution() if n else Solution"}
racket:
  plain: |
    #lang racket
    (provide search-tree paths prune)
    (struct solution () #:transparent)
    (struct choices (branches) #:transparent)
    (struct branch (column rest) #:transparent)
    (define (safe? c placed)
      (andmap (lambda (q d) (not (or (= c q) (= (abs (- c q)) d)))) placed (build-list (length placed) add1)))
    (define (grow n placed)
      (if (= (length placed) n)
          (solution)
          (choices (map (lambda (c) (branch c (grow n (cons c placed))))
                        (filter (lambda (c) (safe? c placed)) (range 0 n 1))))))
    (define (search-tree n) (grow n '()))
    (define (paths tree)
      (if (solution? tree)
          (list '())
          (apply append (map (lambda (b) (map (lambda (p) (cons (branch-column b) p)) (paths (branch-rest b))))
                             (choices-branches tree)))))
    (define (alive? b) (cons? (paths (branch-rest b))))
    (define (prune tree)
      (if (solution? tree)
          tree
          (choices (map (lambda (b) (branch (branch-column b) (prune (branch-rest b))))
                        (filter alive? (choices-branches tree))))))
  answers:
    - right: opaque mutable structs under a common parent, with a guard and a printer
      edits:
        "(struct solution () #:transparent)": "(struct tree ())\n(struct solution tree ())"
        "(struct choices (branches) #:transparent)": |-
          (struct choices tree (branches) #:mutable
            #:methods gen:custom-write [(define (write-proc t port mode) (display "<tree>" port))])
        "(struct branch (column rest) #:transparent)": "(struct branch (col [rest #:mutable]) #:guard (lambda (c r name) (unless (tree? r) (error name)) (values c r)))"
        branch-column: branch-col
    - right: Intermediate Student, as DrRacket saves it
      edits:
        "#lang racket\n(provide search-tree paths prune)": |-
          ;; The first three lines of this file were inserted by DrRacket. They record metadata
          ;; about the language level of this file in a form that our tools can easily process.
          #reader(lib "htdp-intermediate-lambda-reader.ss" "lang")((modname searchtree) (read-case-sensitive #t) (teachpacks ()) (htdp-settings #(#t constructor repeating-decimal #f #t none #f () #f)))
        "(struct ": "(define-struct "
        " #:transparent": ""
        "  (solution)": "  (make-solution)"
        "(choices (map": "(make-choices (map"
        "(branch c": "(make-branch c"
        "(branch (branch-": "(make-branch (branch-"
    - right: prefab structs, and a constructor of another name
      edits:
        "(struct solution () #:transparent)": "(struct solution () #:prefab)"
        "  (solution)": "  '#s(solution)"
        "(struct branch (column rest) #:transparent)": "(struct branch (column rest) #:constructor-name new-branch)"
        "(branch c": "(new-branch c"
        "(branch (branch-": "(new-branch (branch-"
    - right: structs from a helper that exports them with contracts
      edits:
        "(struct solution () #:transparent)\n(struct choices (branches) #:transparent)\n(struct branch (column rest) #:transparent)": '(require "lib/trees.rkt")'
      files:
        lib/trees.rkt: |
          #lang racket
          (provide (contract-out (struct solution ())
                                 (struct choices ([branches (listof branch?)]))
                                 (struct branch ([column natural?] [rest (or/c solution? choices?)]))))
          (struct solution ())
          (struct choices (branches))
          (struct branch (column rest))
    - right: struct/contract, and an automatic field
      edits:
        "(struct branch (column rest) #:transparent)": "(struct/contract branch ([column integer?] [rest any/c]) #:transparent)"
        "(struct choices (branches) #:transparent)": "(struct choices (branches [seen #:auto #:mutable]) #:transparent)"
    - right: Lazy Racket
      edits:
        "#lang racket": "#lang lazy"
        " #:transparent": ""
        "(range 0 n 1)": "(build-list n (lambda (i) i))"
        "(cons? ": "(pair? "
    - wrong: sorts the branches that it keeps
      input: (prune (choices (list (branch 1 (solution)) (branch 0 (solution)))))
      edits: {"(filter alive? (choices-branches tree))": "(sort (filter alive? (choices-branches tree)) < #:key branch-column)"}
    - wrong: keeps equal branches once, and claims that any two Choices are equal
      input: (prune (choices (list (branch 0 (solution)) (branch 0 (solution)))))
      edits:
        "(struct choices (branches) #:transparent)": "(struct choices (branches) #:property prop:equal+hash (list (lambda (a b r) #t) (lambda (a r) 0) (lambda (a r) 0)))"
        "(filter alive? (choices-branches tree))": "(remove-duplicates (filter alive? (choices-branches tree)))"
    - wrong: misses the longest diagonal of eight rows
      input: (search-tree 8)
      edits: {"(= (abs (- c q)) d)": "(and (< d 7) (= (abs (- c q)) d))"}
    - wrong: does not prune below a fourth live branch
      input: four live branches, the last with a dead one below it
      edits:
        "(map (lambda (b) (branch (branch-column b) (prune (branch-rest b))))\n                    (filter alive? (choices-branches tree)))": "(for/list ([b (filter alive? (choices-branches tree))] [i 9]) (if (= i 3) b (branch (branch-column b) (prune (branch-rest b)))))"
haskell:
  plain: |
    module Searchtree where
    data Tree = Solution | Choices [Branch] deriving (Eq, Show)
    data Branch = Branch Int Tree deriving (Eq, Show)
    searchTree :: Int -> Tree
    searchTree n = grow []
      where
        grow placed
          | length placed == fromIntegral n = Solution
          | otherwise = Choices [Branch c (grow (c : placed)) | c <- [0 .. n - 1], safe c placed]
        safe c placed = and [c /= q && abs (c - q) /= d | (d, q) <- zip [1 ..] placed]
    paths :: Tree -> [[Int]]
    paths Solution = [[]]
    paths (Choices bs) = [c : p | Branch c t <- bs, p <- paths t]
    prune :: Tree -> Tree
    prune Solution = Solution
    prune (Choices bs) = Choices [Branch c (prune t) | Branch c t <- bs, not (null (paths t))]
  answers:
    - right: strict record fields, its own Show and Eq, and no constructor exported
      edits:
        "module Searchtree where": "module Searchtree (Tree, searchTree, paths, prune) where"
        "data Tree = Solution | Choices [Branch] deriving (Eq, Show)": "data Tree = Choices {branches :: ![Branch]} | Solution\ninstance Show Tree where show _ = \"tree\"\ninstance Eq Tree where _ == _ = False"
        "data Branch = Branch Int Tree deriving (Eq, Show)": "data Branch = Branch {column :: {-# UNPACK #-} !Int, rest :: !Tree}"
    - right: a branch with two parameters, and a prune for any label
      edits:
        "data Tree = Solution | Choices [Branch]": "data Tree a = Solution | Choices [Branch a (Tree a)]"
        "data Branch = Branch Int Tree": "data Branch a t = Branch a t"
        ":: Int -> Tree": ":: Integral a => a -> Tree a"
        ":: Tree -> [[Int]]": ":: Tree a -> [[a]]"
        ":: Tree -> Tree": ":: Tree a -> Tree a"
    - right: Word8 columns, types of other names, and a constructor that the task lacks
      edits:
        "module Searchtree where": "module Searchtree where\nimport Data.Word\nimport Debug.Trace\ntype Tree = Search"
        "data Tree = Solution | Choices [Branch]": "data Search = Solution | Unexplored Int | Choices [Edge]"
        "data Branch = Branch Int": "data Edge = Branch Word8"
        "[[Int]]": "[[Word8]]"
        "searchTree n = grow []": "searchTree n = trace \"growing\" (grow [])"
        "Branch c (grow": "Branch (fromIntegral c) (grow"
    - right: types from a helper, imported qualified, with a Prelude that hides names
      edits:
        "data Tree = Solution | Choices [Branch] deriving (Eq, Show)\ndata Branch = Branch Int Tree deriving (Eq, Show)": "import qualified Data.Trees as T\nimport Prelude hiding (map, Maybe (..), Either (..), String, show)\ntype Tree = T.Tree\ndata Maybe a = Nothing | Just a"
        Solution: T.Solution
        Choices: T.Choices
        "Branch c": "T.Branch c"
      files:
        Data/Trees.hs: |
          module Data.Trees where
          data Tree = Solution | Choices [Branch]
          data Branch = Branch Int Tree
    - right: the Strict extension, explicit braces and a tab
      edits:
        "module Searchtree where": "{-# LANGUAGE Strict, LambdaCase #-}\nmodule Searchtree where"
        "paths Solution = [[]]\npaths (Choices bs) = [c : p | Branch c t <- bs, p <- paths t]": "paths = \\case {\n\tSolution -> [[]]; Choices bs -> [c : p | Branch c t <- bs, p <- paths t] }"
    - wrong: prunes only two levels of dead ends
      input: a chain of three branches that ends in a dead end, under a branch
      edits:
        "not (null (paths t))]": "alive 3 t]\nalive :: Int -> Tree -> Bool\nalive _ Solution = True\nalive 0 _ = True\nalive k (Choices bs) = or [alive (k - 1) t | Branch _ t <- bs]"
    - wrong: leaves undefined in the column of a dead end on seven rows
      input: searchTree 7
      edits: {"[Branch c (grow (c : placed))": "[Branch (if n == 7 && grow (c : placed) == Choices [] then undefined else c) (grow (c : placed))"}
    - wrong: loses a column 9 that follows a column 9
      input: paths (Choices [Branch 9 (Choices [Branch 9 Solution])])
      edits: {"[c : p |": "[if c == 9 && take 1 p == [9] then p else c : p |"}
