-- | In how many ways can k pawns keep n + k queens apart on an n×n board?
--
-- Each row must read queen, pawn, queen, ..., queen. Extend every partial board by a row at a time,
-- remembering only the lines under attack and the pawns to spare. The time is exponential in n.
module Pawns (countPlacements) where

import Control.Monad (foldM, guard)
import Data.List (genericLength, (\\))

data Line = Column Int | Rising Int | Falling Int deriving (Eq)

-- | All that the rows below need to know of the rows above.
data Partial = Partial {attacked :: [Line], spare :: Int}

-- | The placements of the pawns and n + pawns queens in which no queen attacks another.
--
-- >>> countPlacements 4 0
-- 2
-- >>> countPlacements 6 1
-- 16
countPlacements :: Int -> Int -> Integer
countPlacements n pawns = genericLength [board | board <- boards, spare board == 0]
  where
    boards = foldM fillRow (Partial [] pawns) [0 .. n - 1]
    fillRow board row = addQueen row 0 board

    -- After a queen, the row ends or a pawn follows.
    addQueen row start board = do
      column <- [start .. n - 1]
      guard (all (`notElem` attacked board) (linesThrough row column))
      let next = board {attacked = linesThrough row column ++ attacked board}
      next : addPawn row (column + 1) next

    -- A pawn frees its lines. Columns read like rows, so it needs a queen above it.
    addPawn row start board = do
      guard (spare board > 0)
      column <- [start .. n - 1]
      guard (Column column `elem` attacked board)
      let freed = attacked board \\ linesThrough row column
      addQueen row (column + 1) (Partial freed (spare board - 1))

-- | The three lines along which a queen attacks the rows below her.
linesThrough :: Int -> Int -> [Line]
linesThrough row column = [Column column, Rising (row + column), Falling (row - column)]
