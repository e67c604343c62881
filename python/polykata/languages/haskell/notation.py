"""Types and values as Haskell spells them."""

from polykata.katas.kata import Kata
from polykata.types import types as t
from polykata.types.types import Type, Value

_WIDEST_INT = 2**31 - 1


def literal(type: Type, value: Value) -> str:
    match type:
        case t.Bool() | t.Int():
            return str(value)
        case t.String():
            return f'"{"".join(map(_character, value))}"'
        case t.Enum():
            return type.constructors[type.values.index(value)]
        case t.Optional():
            return "Nothing" if value is None else f"Just {argument(type.of, value)}"
        case t.Tuple():
            return f"({', '.join(map(literal, type.of, value))})"
        case t.Grid():
            return literal(t.List(of=t.List(of=type.of)), value)
    item_type = type.of
    return f"[{', '.join(literal(item_type, item) for item in value)}]"


def argument(type: Type, value: Value) -> str:
    text = literal(type, value)
    return f"({text})" if text.startswith(("-", "Just ")) else text


def _character(character: str) -> str:
    escapes = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t"}
    plain = character if character.isprintable() else f"\\{ord(character)}\\&"
    return escapes.get(character, plain)


def type_name(type: Type) -> str:
    """The type to suggest. Any Integral type is accepted for an int."""
    match type:
        case t.Bool() | t.String():
            return type.type.title()
        case t.Int():
            fits = all(b is not None and abs(b) <= _WIDEST_INT for b in (type.min, type.max))
            return "Int" if fits else "Integer"
        case t.Enum():
            return type.name
        case t.Optional():
            return f"Maybe {type_name(type.of)}"
        case t.Tuple():
            return f"({', '.join(map(type_name, type.of))})"
        case t.Grid():
            return f"[[{type_name(type.of)}]]"
    return f"[{type_name(type.of)}]"


def data_declarations(kata: Kata) -> list[str]:
    """The data types that an answer must declare."""
    return [f"data {enum.name} = {' | '.join(enum.constructors)}" for enum in kata.enums()]
