-- | Solutions of the n-queens puzzle, up to rotation and reflection.
--
-- The least of a solution's eight images stands for them all, and is found in n log n steps.
-- Counting families means finding every solution first, which is exponential.
module Symmetry (canonical, countUnique) where

import Control.Monad (foldM)
import Data.List (genericLength, sort, (\\))

-- | The queen's column in each row, from the top.
type Solution = [Int]

-- | The image that comes first in dictionary order, which is how lists compare.
--
-- >>> canonical [2, 0, 3, 1]
-- [1,3,0,2]
canonical :: Solution -> Solution
canonical = minimum . images

-- | How many solutions an n×n board has, if images of each other count as one.
--
-- >>> countUnique 8
-- 12
countUnique :: Int -> Integer
countUnique n = genericLength [solution | solution <- solutions n, solution == canonical solution]

-- | The four turns of the board, and each of them upside down.
images :: Solution -> [Solution]
images solution = turns ++ map reverse turns
  where
    turns = take 4 (iterate quarterTurn solution)

-- | Turning clockwise, each column becomes a row, read from the bottom up. So take the queens from
-- left to right, and list how high each one stands.
--
-- >>> quarterTurn [0, 2, 4, 1, 3]
-- [4,1,3,0,2]
quarterTurn :: Solution -> Solution
quarterTurn solution = [height | (_column, height) <- sort queens]
  where
    queens = zip (reverse solution) [0 ..]

-- | Boards grow upwards, a row at a time.
solutions :: Int -> [Solution]
solutions n = foldM addRow [] [1 .. n]
  where
    addRow below _ = [column : below | column <- freeColumns below, offDiagonals column below]
    freeColumns below = [0 .. n - 1] \\ below
    offDiagonals column below = and [abs (column - c) /= down | (down, c) <- zip [1 ..] below]
