module Rover where

import Compass
import Control.Monad (guard)
import Control.Monad.State

obey :: Char -> Pose -> Pose
obey command (Pose x y heading) = case command of
  'F' -> Pose (x + dx) (y + dy) heading
  'B' -> Pose (x - dx) (y - dy) heading
  'R' -> Pose x y (after "NESWN")
  _ -> Pose x y (after "NWSEN")
  where
    (dx, dy) = ahead heading
    after circle = dropWhile (/= heading) circle !! 1

step :: Int -> Char -> StateT Pose Maybe ()
step reach command = do
  modify (obey command)
  Pose x y _ <- get
  guard (max (abs x) (abs y) <= reach)

undo :: Char -> Char
undo 'F' = 'B'
undo 'B' = 'F'
undo 'L' = 'R'
undo _ = 'L'
