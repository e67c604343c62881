module Calculator where

import Data.List (delete, union)

data Expr = Lit Int | Var Char | Neg Expr | Add Expr Expr | Div Expr Expr | Let Char Expr Expr

evaluate :: Expr -> Either String Int
evaluate = valueIn []

valueIn :: [(Char, Int)] -> Expr -> Either String Int
valueIn _ (Lit value) = Right value
valueIn scope (Var letter) = maybe (Left "no value") Right (lookup letter scope)
valueIn scope (Neg inner) = negate <$> valueIn scope inner
valueIn scope (Add left right) = (+) <$> valueIn scope left <*> valueIn scope right
valueIn scope (Div left right) = do
  top <- valueIn scope left
  bottom <- valueIn scope right
  if bottom == 0 then Left "division by zero" else Right (top `div` bottom)
valueIn scope (Let letter bound body) = do
  value <- valueIn scope bound
  valueIn ((letter, value) : scope) body

freeVariables :: Expr -> [Char]
freeVariables (Lit _) = []
freeVariables (Var letter) = [letter]
freeVariables (Neg inner) = freeVariables inner
freeVariables (Add left right) = freeVariables left `union` freeVariables right
freeVariables (Div left right) = freeVariables left `union` freeVariables right
freeVariables (Let letter bound body) = freeVariables bound `union` delete letter (freeVariables body)
