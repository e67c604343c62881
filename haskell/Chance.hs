-- | Where a knight or a king that moves at random is likely to end up, in any number of dimensions.
--
-- Keep the chance of every square, and spread it evenly over that square's moves, once for each
-- move. That costs the number of squares reached times the moves from each, for every move made.
module Chance (Piece (..), Walk (..), Outlook (..), chance, outlookOf) where

import Control.Monad (replicateM)
import Data.List (nub, sort)
import Data.Map (Map)
import qualified Data.Map.Strict as Map

data Piece = Knight | King deriving (Eq, Show)

data Walk = Walk {piece :: Piece, dimension :: Int, moves :: Int} deriving (Eq, Show)

data Outlook = Outlook {home :: Double, distance :: Double} deriving (Eq, Show)

type Square = [Int]

-- | The probability that the walk ends on one of the squares.
--
-- >>> chance (Walk King 2 1) [[0, 1], [1, 1], [5, 5]]
-- 0.25
chance :: Walk -> [Square] -> Double
chance walk squares = sum [p | (square, p) <- Map.toList (endings walk), square `elem` squares]

-- | The probability of ending at the start, and the mean distance from it.
outlookOf :: Walk -> Outlook
outlookOf walk = Outlook (Map.findWithDefault 0 (start walk) chances) meanDistance
  where
    chances = endings walk
    meanDistance = sum [p * fromStart square | (square, p) <- Map.toList chances]
    fromStart square = sqrt (fromIntegral (sum [x * x | x <- square]))

start :: Walk -> Square
start walk = replicate (dimension walk) 0

-- | The probability of each square that the walk can end on.
endings :: Walk -> Map Square Double
endings walk
  | moves walk < 0 = error "a walk cannot have a negative number of moves"
  | otherwise = iterate spread (Map.singleton (start walk) 1) !! moves walk
  where
    steps = filter (canStep (piece walk)) (replicateM (dimension walk) [-2, -1, 0, 1, 2])
    share = 1 / fromIntegral (length steps)
    spread chances =
      Map.fromListWith
        (+)
        [(zipWith (+) square step, p * share) | (square, p) <- Map.toList chances, step <- steps]

canStep :: Piece -> Square -> Bool
canStep which step = case which of
  Knight -> lengths == [1, 2]
  King -> nub lengths == [1]
  where
    lengths = sort [abs change | change <- step, change /= 0]
