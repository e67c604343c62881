-- | Can two jugs of x and y litres hold exactly z litres between them?
--
-- Filling, emptying and pouring keep the water in each jug a multiple of gcd x y, and by Bézout's
-- identity every multiple that fits can be reached. Euclid's algorithm takes logarithmic time.
module Jugs (canMeasure) where

-- | True when some sequence of steps leaves z litres in the two jugs together.
--
-- >>> canMeasure 3 5 4
-- True
-- >>> canMeasure 2 6 5
-- False
canMeasure :: Int -> Int -> Int -> Bool
canMeasure _ _ 0 = True
canMeasure x y z = fits && isMultiple
  where
    fits = z <= x + y
    isMultiple = z `mod` gcd x y == 0
