-- | The tree of safe placements that backtracking explores for n queens, and two ways to read it.
--
-- Each function follows the shape of the tree: one case for a solution, one for a list of branches.
-- The tree grows exponentially with n; reading it visits each branch once.
module Searchtree (Tree (..), Branch (..), searchTree, paths, prune) where

data Tree = Solution | Choices [Branch] deriving (Eq, Show)

data Branch = Branch Int Tree deriving (Eq, Show)

-- | All safe ways to go on from an empty n×n board, one row at a time.
--
-- >>> searchTree 1
-- Choices [Branch 0 Solution]
searchTree :: Int -> Tree
searchTree n = below []
  where
    below placed
      | length placed == n = Solution
      | otherwise = Choices [Branch c (below (c : placed)) | c <- [0 .. n - 1], isSafe placed c]

-- | Whether a queen shares no column and no diagonal with those placed, the nearest row first.
isSafe :: [Int] -> Int -> Bool
isSafe placed column =
  and [abs (column - other) `notElem` [0, rowsApart] | (rowsApart, other) <- zip [1 ..] placed]

-- | The columns on the way to each solution, from left to right.
--
-- >>> paths (searchTree 4)
-- [[1,3,0,2],[2,0,3,1]]
paths :: Tree -> [[Int]]
paths Solution = [[]]
paths (Choices branches) = [column : path | Branch column rest <- branches, path <- paths rest]

-- | The tree without the branches that lead to no solution.
prune :: Tree -> Tree
prune Solution = Solution
prune (Choices branches) = Choices (filter leadsOn pruned)
  where
    pruned = [Branch column (prune rest) | Branch column rest <- branches]
    leadsOn (Branch _ rest) = rest /= Choices []
