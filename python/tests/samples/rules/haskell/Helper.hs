module Helper (ordered, nub) where

import Data.List (nub, sort) -- <- imports

ordered :: [Int] -> [Int]
ordered = sort -- <- Data.List.sort
