module Given where

import Data.List (sort)

arrange, shortcut, walk :: [Int] -> [Int]
arrange = sort
shortcut = id
walk xs = if null xs then [] else walk (tail xs)
