module CyclesHelper (down) where

down :: Int -> Int
down n = if n == 0 then 0 else down (n - 1)
