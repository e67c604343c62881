module Cycles where

import CyclesHelper
import Data.Function (fix)
import Given

yesDirect, yesMutual, yesWhere, yesLet, yesPassed, yesKnot, yesPattern, yesOperator :: [Int] -> Int
yesDirect xs = if null xs then 0 else yesDirect (tail xs)
yesMutual = ev . length
yesWhere = go where go xs = if null xs then 0 else go (tail xs)
yesLet xs = let go n = if n == 0 then 0 else go (n - 1) in go (length xs)
yesPassed xs = sum (map yesPassed [tail xs])
yesKnot _ = head ones where ones = 1 : ones
yesPattern _ = head evens where (evens, odds) = (0 : odds, 1 : evens)
yesOperator xs = length (xs +++ xs)

yesHelperModule :: [Int] -> Int
yesHelperModule = down . length

ev, od :: Int -> Int
ev n = if n == 0 then 1 else od (n - 1)
od n = if n == 0 then 0 else ev (n - 1)

(+++) :: [a] -> [a] -> [a]
[] +++ ys = ys
(x : xs) +++ ys = x : (xs +++ ys)

noFold, noShadowed, noUnusedInner, noProvided, noComprehension, maybeFix :: [Int] -> Int
noFold = foldr (+) 0 -- noFold
noShadowed xs = noShadowed xs where noShadowed = length
noUnusedInner xs = length xs where go n = go n
noProvided = length . walk
noComprehension xs = sum [y | x <- xs, let y = x + z] where z = length xs
maybeFix = fix (\go xs -> if null xs then 0 else go (tail xs))
