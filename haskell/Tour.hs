-- | A knight's tour: visit every square of a board exactly once.
--
-- Describe all tours from a corner, those that take the square with the fewest onward moves first
-- (Warnsdorff's rule), and let laziness find just one. The time is usually near linear in the
-- squares; showing that there is no tour takes exponential time.
module Tour (tour) where

import Data.List (sortOn)
import Data.Maybe (listToMaybe)
import Data.Ord (Down (..))
import Data.Set (Set)
import qualified Data.Set as Set

type Square = (Int, Int)

-- | The (row, column) of each square in the order visited, if there is a tour.
--
-- >>> fmap (take 4) (tour 3 4)
-- Just [(0,0),(1,2),(2,0),(0,1)]
-- >>> tour 3 3
-- Nothing
tour :: Int -> Int -> Maybe [Square]
tour rows cols = listToMaybe (toursFrom (0, 0) board)
  where
    board = Set.fromList [(r, c) | r <- [0 .. rows - 1], c <- [0 .. cols - 1]]
    toursFrom square unvisited
      | Set.null remaining = [[square]]
      | otherwise = [square : rest | target <- bestFirst, rest <- toursFrom target remaining]
      where
        remaining = Set.delete square unvisited
        bestFirst = sortOn priority (onward remaining square)
        priority target = (length (onward remaining target), Down (remoteness target))
    -- Grows with the distance from the centre. Doubling keeps the centre at whole numbers.
    remoteness (r, c) = down * down + across * across
      where
        down = 2 * r - (rows - 1)
        across = 2 * c - (cols - 1)

-- | The unvisited squares that are a knight's move away.
onward :: Set Square -> Square -> [Square]
onward unvisited (r, c) = filter (`Set.member` unvisited) targets
  where
    targets = [(r + down, c + across) | (down, across) <- jumps]
    jumps = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)]
