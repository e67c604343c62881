-- | Does any knight on a board attack another?
--
-- Lay each row over the next two, slid sideways by the rest of a knight's move, and look for a
-- knight on top of a knight. The time is linear in the number of cells.
module Knights (Piece (..), is_valid) where

data Piece = Nil | Knight deriving (Eq, Show)

{- HLINT ignore "Use camelCase" -}

-- | True when no knight is a knight's move from another.
--
-- >>> is_valid [[Nil, Nil, Knight], [Knight, Nil, Nil]]
-- False
-- >>> is_valid [[Knight, Nil, Knight], [Nil, Knight, Nil]]
-- True
is_valid :: [[Piece]] -> Bool
is_valid board = not (anyAttack 1 2 || anyAttack 2 1)
  where
    anyAttack down across = or (zipWith (rowsAttack across) board (drop down board))

-- | Is a knight in one row so many columns to the left or right of a knight in the other?
rowsAttack :: Int -> [Piece] -> [Piece] -> Bool
rowsAttack across upper lower =
  overlap upper (drop across lower) || overlap (drop across upper) lower

-- | Do two rows have a knight in the same column?
overlap :: [Piece] -> [Piece] -> Bool
overlap these those = (Knight, Knight) `elem` zip these those
