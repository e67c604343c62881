"""Types and values as Racket spells them."""

from polykata.types import types as t
from polykata.types.types import Type, Value


def literal(type: Type, value: Value) -> str:
    """An expression: quoted where it can be, and built with `set` and `hash` where it must."""
    if not any(isinstance(part, t.Set | t.Map) for part in t.walk(type)):
        datum = _datum(type, value)
        return "'" * (datum[0] == "(" or datum[0].isalpha()) + datum
    match type:
        case t.Optional():
            return "#f" if value is None else literal(type.of, value)
        case t.Map():
            head = "hash"
            items = [f"{literal(type.keys, k)} {literal(type.values, v)}" for k, v in value]
        case _:
            head = "set" if isinstance(type, t.Set) else "list"
            items = [literal(part, item) for part, item in _items(type, value)]
    return f"({' '.join([head, *items])})"


def _items(type: Type, value: Value) -> list[tuple[Type, Value]]:
    assert isinstance(type, t.Tuple | t.Grid | t.List | t.Set)
    if isinstance(type, t.Tuple):
        return list(zip(type.of, value, strict=True))
    item_type = t.List(of=type.of) if isinstance(type, t.Grid) else type.of
    return [(item_type, item) for item in value]


def _datum(type: Type, value: Value) -> str:
    match type:
        case t.Bool():
            return "#t" if value else "#f"
        case t.Int() | t.Enum():
            return str(value)
        case t.String():
            return f'"{"".join(map(_character, value))}"'
        case t.Optional():
            return "#f" if value is None else _datum(type.of, value)
    return f"({' '.join(_datum(part, item) for part, item in _items(type, value))})"


def _character(character: str) -> str:
    escapes = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t"}
    plain = character if character.isprintable() else f"\\U{ord(character):08x}"
    return escapes.get(character, plain)


def contract(type: Type) -> str:
    match type:
        case t.Enum():
            return f"(or/c {' '.join(literal(type, value) for value in type.values)})"
        case t.Optional():
            return f"(or/c {contract(type.of)} #f)"
        case t.Tuple():
            return f"(list/c {' '.join(map(contract, type.of))})"
        case t.Grid():
            return f"(listof (listof {contract(type.of)}))"
        case t.List():
            return f"(listof {contract(type.of)})"
        case t.Set():
            return f"(set/c {contract(type.of)})"
        case t.Map():
            return f"(hash/c {contract(type.keys)} {contract(type.values)})"
    return {"bool": "boolean?", "int": "exact-integer?", "string": "string?"}[type.type]
