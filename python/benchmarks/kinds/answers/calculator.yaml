python:
  answers:
    - right: plain classes with slots, private attributes and methods, under an abstract base
      code: |
        from abc import ABC, abstractmethod
        class Expr(ABC):
            __slots__ = ()
            @abstractmethod
            def value(self, scope): ...
            def free(self): return frozenset()
        class Lit(Expr):
            __slots__ = ("_n",)
            def __init__(self, n): self._n = n
            def value(self, scope): return self._n
        class Var(Expr):
            def __init__(self, name): self.__name = name
            def value(self, scope):
                if self.__name in scope: return scope[self.__name]
                raise Unbound(self.__name)
            def free(self): return frozenset(self.__name)
        class Operator(Expr):
            def __init__(self, *operands): self.operands = operands
            def value(self, scope): return self.apply(*[each.value(scope) for each in self.operands])
            def free(self): return frozenset().union(*[each.free() for each in self.operands])
        class Neg(Operator):
            def apply(self, a): return -a
        class Add(Operator):
            def apply(self, a, b): return a + b
        class Div(Operator):
            def apply(self, a, b):
                try: return a // b
                except ZeroDivisionError as error: raise ValueError from error
        class Let(Expr):
            def __init__(self, name, bound, body): self.name, self.bound, self.body = name, bound, body
            def value(self, scope): return self.body.value({**scope, self.name: self.bound.value(scope)})
            def free(self): return self.bound.free() | (self.body.free() - {self.name})
        class Unbound(KeyError, ValueError): pass
        def evaluate(expr): return expr.value({})
        def free_variables(expr): return expr.free()
    - right: singledispatch over dataclasses that inherit their fields, giving the keys of a dict
      code: |
        from dataclasses import dataclass, make_dataclass
        from functools import singledispatch
        Lit = make_dataclass("Lit", ["value"])
        Var = make_dataclass("Var", ["letter"])
        Neg = make_dataclass("Neg", ["inner"])
        Let = make_dataclass("Let", ["letter", "bound", "body"])
        @dataclass
        class Binary:
            left: object
            right: object
        class Add(Binary): pass
        class Div(Binary): pass
        @singledispatch
        def evaluate(expr, scope=None): return expr.value
        @evaluate.register(Var)
        def _(expr, scope=None):
            if expr.letter not in (scope or {}): raise ValueError(expr)
            return scope[expr.letter]
        @evaluate.register(Neg)
        def _(expr, scope=None): return -evaluate(expr.inner, scope)
        @evaluate.register(Binary)
        def _(expr, scope=None):
            a, b = evaluate(expr.left, scope), evaluate(expr.right, scope)
            if isinstance(expr, Add): return a + b
            if not b: raise ValueError(expr)
            return a // b
        @evaluate.register(Let)
        def _(expr, scope=None):
            return evaluate(expr.body, {**(scope or {}), expr.letter: evaluate(expr.bound, scope)})
        def uses(expr):
            if isinstance(expr, Var): return [expr.letter]
            if isinstance(expr, Neg): return uses(expr.inner)
            if isinstance(expr, Binary): return uses(expr.left) + uses(expr.right)
            if isinstance(expr, Let): return uses(expr.bound) + [c for c in uses(expr.body) if c != expr.letter]
            return []
        def free_variables(expr): return dict.fromkeys(uses(expr)).keys()
    - right: an extra field with a default, and a check of the letter
      edits:
        "    value: int\n": "    value: int\n    line: int = 0\n"
        "class Var:\n    letter: str\n": "class Var:\n    letter: str\n    def __post_init__(self):\n        assert self.letter.isalpha() and len(self.letter) == 1\n"
    - wrong: rounds a quotient towards zero
      input: Div(Lit(-1), Lit(2))
      edits: {"top // bottom": "int(top / bottom)"}
    - wrong: an inner Let is not undone
      input: Let('x', Lit(1), Add(Let('x', Lit(2), Lit(0)), Var('x')))
      edits:
        "            return value_in(scope | {letter: value_in(scope, bound)}, body)": |-2
                      known = letter in scope
                      scope[letter] = value_in(scope, bound)
                      result = value_in(scope, body)
                      if not known:
                          del scope[letter]
                      return result
    - wrong: lets ZeroDivisionError out
      input: Div(Lit(1), Lit(0))
      edits: {"if bottom == 0:": "if False:"}
    - wrong: takes a variable whose value is 0 to have none
      input: Let('x', Lit(0), Var('x'))
      edits: {"if letter not in scope:": "if not scope.get(letter):"}
racket:
  answers:
    - right: opaque structs that inherit their fields, and a mutable set
      edits:
        "(struct add (left right) #:transparent)\n(struct div (left right) #:transparent)": |-
          (struct binary (left right))
          (struct add binary ())
          (struct div binary ())
          (define-values (add-left add-right div-left div-right)
            (values binary-left binary-right binary-left binary-right))
        "(provide evaluate free-variables)": |-
          (provide evaluate (rename-out [free free-variables]))
          (define (free expr) (list->mutable-set (set->list (free-variables expr))))
    - right: Typed Racket
      code: |
        #lang typed/racket
        (provide (all-defined-out))
        (define-type Expr (U lit var neg add div with))
        (struct lit ([value : Integer]))
        (struct var ([letter : Char]))
        (struct neg ([inner : Expr]))
        (struct add ([left : Expr] [right : Expr]))
        (struct div ([left : Expr] [right : Expr]))
        (struct with ([letter : Char] [bound : Expr] [body : Expr]))
        (: evaluate (->* (Expr) ((Immutable-HashTable Char Integer)) Integer))
        (define (evaluate e [scope (ann (hash) (Immutable-HashTable Char Integer))])
          (cond [(lit? e) (lit-value e)]
                [(var? e) (hash-ref scope (var-letter e))]
                [(neg? e) (- (evaluate (neg-inner e) scope))]
                [(add? e) (+ (evaluate (add-left e) scope) (evaluate (add-right e) scope))]
                [(div? e) (floor (/ (evaluate (div-left e) scope) (evaluate (div-right e) scope)))]
                [else (evaluate (with-body e) (hash-set scope (with-letter e) (evaluate (with-bound e) scope)))]))
        (: free-variables (-> Expr (Listof Char)))
        (define (free-variables e)
          (remove-duplicates
           (cond [(lit? e) '()]
                 [(var? e) (list (var-letter e))]
                 [(neg? e) (free-variables (neg-inner e))]
                 [(add? e) (append (free-variables (add-left e)) (free-variables (add-right e)))]
                 [(div? e) (append (free-variables (div-left e)) (free-variables (div-right e)))]
                 [else (append (free-variables (with-bound e)) (remove (with-letter e) (free-variables (with-body e))))])))
    - right: define-type and type-case of plai
      code: |
        #lang plai
        (define-type Expr
          [lit (value integer?)]
          [var (letter char?)]
          [neg (inner Expr?)]
          [add (left Expr?) (right Expr?)]
          [div (left Expr?) (right Expr?)]
          [with (letter char?) (bound Expr?) (body Expr?)])
        (define (interp e env)
          (type-case Expr e
            [lit (n) n]
            [var (c) (if (assv c env) (cdr (assv c env)) (error 'interp "free variable"))]
            [neg (a) (- (interp a env))]
            [add (a b) (+ (interp a env) (interp b env))]
            [div (a b) (floor (/ (interp a env) (interp b env)))]
            [with (c a b) (interp b (cons (cons c (interp a env)) env))]))
        (define (evaluate e) (interp e '()))
        (define (free-variables e)
          (type-case Expr e
            [lit (n) '()]
            [var (c) (list c)]
            [neg (a) (free-variables a)]
            [add (a b) (set-union (free-variables a) (free-variables b))]
            [div (a b) (set-union (free-variables a) (free-variables b))]
            [with (c a b) (set-union (free-variables a) (remv c (free-variables b)))]))
        (test (evaluate (neg (lit 1))) -1)
    - wrong: ignores the case of a letter
      input: (with #\x (lit 1) (var #\X))
      edits:
        "(hash-ref scope (var-letter expr))": "(hash-ref scope (var-letter expr) (lambda () (hash-ref scope (char-downcase (var-letter expr)))))"
    - wrong: a Let also binds its letter in the bound expression
      input: (free-variables (with #\x (var #\x) (lit 0)))
      edits:
        "(set-union (free-variables bound) (set-remove (free-variables body) letter))": "(set-remove (set-union (free-variables bound) (free-variables body)) letter)"
    - wrong: refuses by raising a symbol
      input: (evaluate (var #\x))
      edits: {"(hash-ref scope (var-letter expr))": "(hash-ref scope (var-letter expr) (lambda () (raise 'unbound)))"}
haskell:
  answers:
    - right: GADT syntax, and an error type of its own without Show
      edits:
        "module Calculator where": "{-# LANGUAGE GADTs #-}\nmodule Calculator (evaluate, freeVariables) where"
        "data Expr = Lit Int | Var Char | Neg Expr | Add Expr Expr | Div Expr Expr | Let Char Expr Expr": |-
          data Expr where
            Let :: Char -> Expr -> Expr -> Expr
            Add, Div :: Expr -> Expr -> Expr
            Neg :: Expr -> Expr
            Var :: Char -> Expr
            Lit :: Int -> Expr
          data Oops = Unbound | ByZero
        "Either String": "Either Oops"
        '"no value"': Unbound
        '"division by zero"': ByZero
    - right: type parameters for names and numbers, and no signatures
      edits:
        "data Expr = Lit Int | Var Char | Neg Expr | Add Expr Expr | Div Expr Expr | Let Char Expr Expr": |-
          data Expr v n = Lit n | Var v | Neg (Expr v n) | Expr v n `Add` Expr v n
            | Div (Expr v n) (Expr v n) | Let v (Expr v n) (Expr v n)
        "evaluate :: Expr -> Either String Int\nevaluate = valueIn []": "evaluate e = valueIn [] e"
        "valueIn :: [(Char, Int)] -> Expr -> Either String Int\n": ""
        "freeVariables :: Expr -> [Char]\n": ""
    - right: works in any MonadError, and imports all of Control.Exception but evaluate
      edits:
        "import Data.List (delete, union)": "import Data.List\nimport Control.Monad.Except\nimport Control.Exception hiding (evaluate)"
        "evaluate :: Expr -> Either String Int\nevaluate = valueIn []": |-
          evaluate :: MonadError String m => Expr -> m Int
          evaluate = either throwError pure . valueIn []
    - wrong: gives its free variables as a Data.Set, where the signature has a list
      first_labelled: right
      input: freeVariables (Lit 0)
      edits:
        "import Data.List (delete, union)": "import Data.Set (Set, delete, union, empty, singleton)"
        "-> [Char]": "-> Set Char"
        "(Lit _) = []": "(Lit _) = empty"
        "= [letter]": "= singleton letter"
    - wrong: never evaluates a bound expression that is not used
      input: evaluate (Let 'x' (Var 'y') (Lit 0))
      edits:
        "valueIn scope (Let letter bound body) = do": "valueIn scope (Let letter _ body) | letter `notElem` freeVariables body = valueIn scope body\nvalueIn scope (Let letter bound body) = do"
    - wrong: divides by zero inside Right
      input: evaluate (Div (Lit 1) (Lit 0))
      edits: {"if bottom == 0": "if False"}
    - wrong: an outer Let hides an inner one
      input: evaluate (Let 'x' (Lit 1) (Let 'x' (Lit 2) (Var 'x')))
      edits: {"((letter, value) : scope)": "(scope ++ [(letter, value)])"}
    - wrong: lists a variable twice if both sides of a quotient use it
      input: freeVariables (Div (Var 'x') (Var 'x'))
      edits: {"(Div left right) = freeVariables left `union`": "(Div left right) = freeVariables left ++"}
