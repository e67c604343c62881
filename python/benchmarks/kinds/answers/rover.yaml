python:
  answers:
    - right: imports the provided module under another name
      edits:
        "from compass import Pose, ahead": "import compass as c"
        "ahead(": "c.ahead("
        "Pose(": "c.Pose("
    - right: returns a subclass of Pose, and raises a subclass of its exception
      edits:
        "class Rover:": "class Crash(OffTheField):\n    def __str__(self): return 'at ' + self.place\nclass Parked(Pose):\n    def __repr__(self): return 'parked'\nclass Rover:"
        "raise OffTheField": "raise Crash"
        "return Pose(": "return Parked("
    - right: keeps its class in a helper, and undoes with a bound method
      code: |
        from engine import *
        undo = dict(zip("FBLR", "BFRL")).get
      files:
        engine.py: |
          import compass
          class OffTheField(BaseException): pass
          class Rover(compass.Pose):
              def __init__(self, reach):
                  super().__init__(0, 0, "N")
                  self.field = range(-reach, reach + 1)
              def drive(self, commands):
                  while commands:
                      command = commands.pop(0)
                      dx, dy = compass.ahead(self.heading)
                      sign = (command == "F") - (command == "B")
                      self.x += sign * dx
                      self.y += sign * dy
                      self.heading = "NESW"[("NESW".find(self.heading) + (command == "R") - (command == "L")) % 4]
                      if self.x not in self.field or self.y not in self.field: raise OffTheField()
                  return self
    - wrong: checks the field only at the end
      input: Rover(0).drive(['F', 'B'])
      edits: {"            if max(abs(x), abs(y)) > self.reach:\n                raise": "        if max(abs(x), abs(y)) > self.reach:\n            raise"}
    - wrong: the field has no corners
      input: Rover(4).drive(list('FFFFRFFFF'))
      edits: {"> self.reach:": "> self.reach or abs(x) + abs(y) > 7:"}
    - wrong: all rovers share the least reach seen
      input: Rover(0), then Rover(1).drive(['F'])
      edits: {"self.reach = reach": "Rover.reach = min(reach, getattr(Rover, 'reach', reach))"}
racket:
  answers:
    - right: requires the provided module with a prefix
      code: |
        #lang racket/base
        (require (prefix-in c: "compass.rkt"))
        (provide (all-defined-out))
        (define (driver reach)
          (lambda (commands)
            (let/ec return
              (let loop ([z 0] [d 0+i] [commands commands])
                (when (> (max (abs (real-part z)) (abs (imag-part z))) reach) (return #f))
                (if (null? commands)
                    (c:pose (real-part z) (imag-part z) (case d [(0+i) #\N] [(1) #\E] [(0-i) #\S] [else #\W]))
                    (case (car commands)
                      [(#\F) (loop (+ z d) d (cdr commands))]
                      [(#\B) (loop (- z d) d (cdr commands))]
                      [(#\L) (loop z (* d 0+i) (cdr commands))]
                      [else (loop z (* d 0-i) (cdr commands))]))))))
        (define (undo c) (cadr (memv c '(#\F #\B #\F #\L #\R #\L))))
    - right: contracts on its exports, and its own reach and commands at the top level
      edits:
        "(provide driver undo)": |-
          (provide (contract-out [driver (-> natural? (-> (listof char?) (or/c pose? #f)))] [undo (-> char? char?)]))
          (define reach 99)
          (define (commands text) (string->list text))
    - right: Intermediate Student with lambda
      code: |
        #lang htdp/isl+
        (require "compass.rkt")
        (define (right-of h) (cond [(char=? h #\N) #\E] [(char=? h #\E) #\S] [(char=? h #\S) #\W] [else #\N]))
        (define (move p k)
          (pose (+ (pose-x p) (* k (first (ahead (pose-heading p)))))
                (+ (pose-y p) (* k (second (ahead (pose-heading p))))) (pose-heading p)))
        (define (turn p) (pose (pose-x p) (pose-y p) (right-of (pose-heading p))))
        (define (obey c p)
          (cond [(char=? c #\F) (move p 1)] [(char=? c #\B) (move p -1)]
                [(char=? c #\R) (turn p)] [else (turn (turn (turn p)))]))
        (define (driver reach)
          (local [(define (go p cs)
                    (cond [(> (max (abs (pose-x p)) (abs (pose-y p))) reach) #false]
                          [(empty? cs) p]
                          [else (go (obey (first cs) p) (rest cs))]))]
            (lambda (cs) (go (pose 0 0 #\N) cs))))
        (define (undo c) (cond [(char=? c #\F) #\B] [(char=? c #\B) #\F] [(char=? c #\L) #\R] [else #\L]))
        (check-expect (undo #\F) #\B)
    - wrong: raises an error in place of returning false
      input: ((driver 0) '(#\F))
      edits: {"reach) next)))": "reach) next)\n    (if (<= (max (abs (pose-x next)) (abs (pose-y next))) reach) next (error \"off\"))))"}
    - wrong: has a field that ends at 5
      input: ((driver 6) (make-list 6 #\F))
      edits: {"reach) next)))": "(min reach 5)) next)))"}
    - wrong: undoes B with a string
      input: (undo #\B)
      edits: {'[(#\B) #\F]': '[(#\B) "F"]'}
haskell:
  answers:
    - right: imports the provided module qualified, and the monad from transformers
      edits:
        "import Compass": "import qualified Compass as C"
        "import Control.Monad.State": "import Control.Monad.Trans.State (StateT, get, modify)"
        "Pose": "C.Pose"
        "= ahead": "= C.ahead"
    - right: a step for any MonadState, in a literate file
      corrected: it first hid mapM_, which the statement's call needs
      file: Rover.lhs
      code: |
        The rover.

        > module Rover (step, undo) where
        > import Compass
        > import Control.Applicative
        > import Control.Monad.State
        > import Data.Maybe

        > step :: (Integral n, MonadState Pose m, Alternative m) => n -> Char -> m ()
        > step reach c = get >>= \(Pose x y h) ->
        >   let k = fromEnum (c == 'F') - fromEnum (c == 'B')
        >       (x', y') = (x + k * fst (ahead h), y + k * snd (ahead h))
        >       h' = fromJust (lookup h (zip "NESW" (case c of {'L' -> "WNES"; 'R' -> "ESWN"; _ -> "NESW"})))
        >   in if any ((> fromIntegral reach) . abs) [x', y'] then empty else put (Pose x' y' h')

        > undo = fromJust . flip lookup (zip "FBLR" "BFRL")
    - right: has its own reach, commands and main, and OverloadedStrings
      edits:
        "module Rover where": "{-# LANGUAGE OverloadedStrings #-}\n{-# OPTIONS_GHC -Wall #-}\nmodule Rover where"
        "undo :: Char -> Char": "reach :: Double\nreach = 2.5\ncommands :: String\ncommands = \"FF\"\nmain :: IO ()\nmain = putStrLn commands\nundo :: Char -> Char"
    - wrong: calls error in place of giving Nothing
      input: reach 0 and "F"
      edits: {"guard (max (abs x) (abs y) <= reach)": "when (max (abs x) (abs y) > reach) (error \"off\")"}
    - wrong: has no western edge when backing
      input: reach 0 and "RB"
      edits: {"guard (max (abs x) (abs y) <= reach)": "guard (max (if command == 'B' then x else abs x) (abs y) <= reach)"}
    - wrong: checks before the move, not after
      input: reach 0 and "F"
      edits: {"  modify (obey command)\n  Pose x y _ <- get": "  Pose x y _ <- get\n  modify (obey command)"}
