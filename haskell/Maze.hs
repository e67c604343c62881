-- | The shortest way through a maze.
--
-- Breadth-first search in waves: each wave holds the squares one step farther from the goal, each
-- with its path. Paths share their tails, so n squares take O(n log n) time.
module Maze (shortestPath) where

import Data.Map.Strict (Map)
import qualified Data.Map.Strict as Map
import Data.Maybe (listToMaybe, mapMaybe)
import Data.Set (Set)
import qualified Data.Set as Set

type Square = (Int, Int)

-- | Squares equally far from the goal, each with a shortest path to it.
type Wave = Map Square [Square]

-- | The (row, column) of each square from start to goal, if there is a way.
--
-- >>> shortestPath [[0, 1, 0], [0, 0, 0]] (0, 0) (0, 2)
-- Just [(0,0),(1,0),(1,1),(1,2),(0,2)]
shortestPath :: [[Int]] -> Square -> Square -> Maybe [Square]
shortestPath grid start goal = listToMaybe pathsFromStart
  where
    pathsFromStart = mapMaybe (Map.lookup start) fromGoal
    fromGoal = waves open (Map.singleton goal [goal])
    open = Set.fromList [(r, c) | (r, row) <- zip [0 ..] grid, (c, 0) <- zip [0 ..] row]

-- | The candidates that stand on unvisited squares, and all the waves after them.
waves :: Set Square -> Wave -> [Wave]
waves unvisited candidates
  | Map.null wave = []
  | otherwise = wave : waves stillUnvisited (Map.fromList longer)
  where
    wave = Map.restrictKeys candidates unvisited
    stillUnvisited = Set.difference unvisited (Map.keysSet wave)
    longer = [(next, next : path) | (square, path) <- Map.toList wave, next <- neighbours square]

neighbours :: Square -> [Square]
neighbours (r, c) = [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]
