-- | How few queens cover an n×n board, and in how many ways?
--
-- Some queen must cover the first bare square, so try only those that do, and allow one more queen
-- until the search succeeds. That is at most (4n)^k steps for k queens, against n² choose k.
module Domination (countSets, fewestQueens) where

import Data.List (partition, tails)

type Square = (Int, Int)

-- | The size of the smallest cover. If independent, no queen may attack another.
--
-- >>> fewestQueens 4 False
-- 2
-- >>> fewestQueens 4 True
-- 3
fewestQueens :: Int -> Bool -> Integer
fewestQueens n = fst . smallestCovers n

-- | How many covers have that size.
--
-- >>> countSets 2 False
-- 4
countSets :: Int -> Bool -> Integer
countSets n = snd . smallestCovers n

-- | The size of the smallest covers, and their number.
smallestCovers :: Int -> Bool -> (Integer, Integer)
smallestCovers n independent = from 0
  where
    board = [(row, column) | row <- [1 .. n], column <- [1 .. n]]

    from size = case ways size board board of
      0 -> from (size + 1)
      count -> (size, count)

    -- The ways to cover the bare squares with so many queens on allowed squares. Each choice keeps
    -- only the choices after it, so that no cover is found twice.
    ways :: Integer -> [Square] -> [Square] -> Integer
    ways _ [] _ = 1
    ways 0 _ _ = 0
    ways queens (first : bare) allowed =
      sum
        [ ways (queens - 1) (outOfReach queen bare) (stillAllowed queen (later ++ others))
        | queen : later <- tails choices
        ]
      where
        (choices, others) = partition (`covers` first) allowed

    stillAllowed queen squares
      | independent = outOfReach queen squares
      | otherwise = squares

-- | The squares that a queen does not cover.
outOfReach :: Square -> [Square] -> [Square]
outOfReach queen = filter (not . covers queen)

-- | Does the queen attack the square, or stand on it?
covers :: Square -> Square -> Bool
covers (r, c) (r', c') = r == r' || c == c' || abs (r - r') == abs (c - c')
