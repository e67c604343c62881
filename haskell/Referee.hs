-- | A program that reads the squares of some knights, draws the board and lists the attacks.
--
-- Only main does input and output; the rest is pure. Every pair of knights is compared, which is
-- quadratic but plenty for 64 squares.
module Referee (main, attacks) where

import Data.Char (ord)
import Data.List (intersperse, sort, tails)

type Square = String

main :: IO ()
main = do
  knights <- words <$> getLine
  mapM_ putStrLn (board knights ++ verdict knights)

board :: [Square] -> [String]
board knights = map (intersperse ' ') (map row "87654321" ++ [' ' : files])
  where
    files = "abcdefgh"
    row rank = rank : [if [file, rank] `elem` knights then 'N' else '.' | file <- files]

verdict :: [Square] -> [String]
verdict knights
  | null found = ["no attacks"]
  | otherwise = found
  where
    found = [a ++ " attacks " ++ b | a : later <- tails knights, b <- later, attacks a b]

-- | Whether two squares are a knight's move apart.
--
-- >>> attacks "b1" "c3"
-- True
attacks :: Square -> Square -> Bool
attacks one other = sort (zipWith apart one other) == [1, 2]
  where
    apart a b = abs (ord a - ord b)
