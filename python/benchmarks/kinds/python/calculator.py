from dataclasses import dataclass


@dataclass
class Lit:
    value: int


@dataclass
class Var:
    letter: str


@dataclass
class Neg:
    inner: object


@dataclass
class Add:
    left: object
    right: object


@dataclass
class Div:
    left: object
    right: object


@dataclass
class Let:
    letter: str
    bound: object
    body: object


def value_in(scope, expr):
    match expr:
        case Lit(value):
            return value
        case Var(letter):
            if letter not in scope:
                raise ValueError("no value")
            return scope[letter]
        case Neg(inner):
            return -value_in(scope, inner)
        case Add(left, right):
            return value_in(scope, left) + value_in(scope, right)
        case Div(left, right):
            top, bottom = value_in(scope, left), value_in(scope, right)
            if bottom == 0:
                raise ValueError("division by zero")
            return top // bottom
        case Let(letter, bound, body):
            return value_in(scope | {letter: value_in(scope, bound)}, body)


def evaluate(expr):
    return value_in({}, expr)


def free_variables(expr):
    match expr:
        case Lit():
            return set()
        case Var(letter):
            return {letter}
        case Neg(inner):
            return free_variables(inner)
        case Add(left, right) | Div(left, right):
            return free_variables(left) | free_variables(right)
        case Let(letter, bound, body):
            return free_variables(bound) | (free_variables(body) - {letter})
