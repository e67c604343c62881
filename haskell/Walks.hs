-- | Where can a knight or a king be after n moves on an endless board of d dimensions?
--
-- Keep a map of how many walks end on each square, and pass the counts on along every move. List
-- these maps lazily and pick one. Each costs the number of squares times the number of moves.
module Walks (Piece (..), moves, endpoints, returns) where

import Control.Monad (replicateM)
import Data.Map.Strict (Map)
import qualified Data.Map.Strict as Map

data Piece = Knight | King deriving (Eq, Show)

type Square = [Int]

-- | The squares one move from the origin.
--
-- >>> moves King 1
-- [[-1],[1]]
moves :: Piece -> Int -> [Square]
moves King d = filter (any (/= 0)) (replicateM d [-1, 0, 1])
moves Knight d =
  [ zipWith (+) (along long two) (along short one)
  | long <- axes, short <- axes, long /= short, two <- [-2, 2], one <- [-1, 1]
  ]
  where
    axes = [1 .. d]
    along axis distance = [if each == axis then distance else 0 | each <- axes]

-- | For each square that n moves can reach, how many walks end there.
--
-- >>> endpoints King 1 2
-- [([-2],1),([0],2),([2],1)]
endpoints :: Piece -> Int -> Int -> [(Square, Integer)]
endpoints piece d n = Map.toList (walksByLength piece d !! n)

-- | How many walks of n moves end at the origin. Read backwards, the way home is a second walk
-- from the origin, so count the pairs of half-length walks that meet.
--
-- >>> returns Knight 2 2
-- 8
returns :: Piece -> Int -> Int -> Integer
returns piece d n = sum (Map.intersectionWith (*) out home)
  where
    walks = walksByLength piece d
    half = n `div` 2
    out = walks !! half
    home = walks !! (n - half)

-- | The walks of no moves, of one, of two, and so on, counted by where they end.
walksByLength :: Piece -> Int -> [Map Square Integer]
walksByLength piece d = iterate oneMoveLonger (Map.singleton origin 1)
  where
    origin = replicate d 0
    steps = moves piece d
    oneMoveLonger walks = Map.unionsWith (+) [shifted step walks | step <- steps]
    -- Moving all squares alike keeps them in order, so the map need not be sorted again.
    shifted step = Map.mapKeysMonotonic (zipWith (+) step)
