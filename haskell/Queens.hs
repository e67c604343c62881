-- | Queens that do not attack each other: check a board, list every solution, or find one.
--
-- A board is checked a pair of queens at a time. The list monad does the backtracking, a row at a
-- time, which is exponential; laziness lets 'place' stop at the first solution.
module Queens (Piece (..), isValid, place, solutions) where

import Control.Monad (foldM)
import Data.List (tails)
import Data.Maybe (listToMaybe)

data Piece = Nil | Queen deriving (Eq, Show)

type Square = (Int, Int)

-- | True when no queen attacks another.
--
-- >>> isValid [[Queen, Nil, Nil], [Nil, Nil, Queen]]
-- True
isValid :: [[Piece]] -> Bool
isValid board = and [queen `safeFrom` others | queen : others <- tails queens]
  where
    queens = [(row, column) | (row, cells) <- zip [0 ..] board, (column, Queen) <- zip [0 ..] cells]

-- | Every way to place n queens at peace on an n×n board, each as its column in every row.
--
-- >>> solutions 4
-- [[1,3,0,2],[2,0,3,1]]
solutions :: Int -> [[Int]]
solutions n = map columns (foldM addQueen [] [0 .. n - 1])
  where
    -- The newest queen comes first among those placed, but the top row comes first in a solution.
    columns placed = reverse (map snd placed)
    addQueen placed row =
      [(row, column) : placed | column <- [0 .. n - 1], (row, column) `safeFrom` placed]

-- | One solution, if there is any.
--
-- >>> place 3
-- Nothing
place :: Int -> Maybe [Int]
place = listToMaybe . solutions

safeFrom :: Square -> [Square] -> Bool
safeFrom queen = not . any (attacks queen)

attacks :: Square -> Square -> Bool
attacks (r, c) (r', c') = r == r' || c == c' || abs (r - r') == abs (c - c')
