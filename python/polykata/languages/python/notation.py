"""Types and values as Python spells them. Keys and members of sets have tuples for lists."""

from polykata.types import types as t
from polykata.types.types import Type, Value


def literal(type: Type, value: Value, hashable: bool = False) -> str:
    match type:
        case t.Optional() if value is not None:
            return literal(type.of, value, hashable)
        case t.Tuple():
            parts = zip(type.of, value, strict=True)
            return f"({', '.join(literal(part, item, hashable) for part, item in parts)})"
        case t.Grid():
            return literal(t.List(of=t.List(of=type.of)), value, hashable)
        case t.List():
            items = ", ".join(literal(type.of, item, hashable) for item in value)
            return f"({items}{',' * (len(value) == 1)})" if hashable else f"[{items}]"
        case t.Set():
            items = ", ".join(literal(type.of, item, True) for item in value)
            return f"frozenset([{items}])" if hashable else f"{{{items}}}" if value else "set()"
        case t.Map():
            pairs = (f"{literal(type.keys, k, True)}: {literal(type.values, v)}" for k, v in value)
            return f"{{{', '.join(pairs)}}}"
    return repr(value)


def hint(type: Type, hashable: bool = False) -> str:
    match type:
        case t.Enum():
            return " | ".join(sorted({value.__class__.__name__ for value in type.values}))
        case t.Optional():
            return f"{hint(type.of, hashable)} | None"
        case t.Tuple():
            return f"tuple[{', '.join(hint(part, hashable) for part in type.of)}]"
        case t.Grid():
            return hint(t.List(of=t.List(of=type.of)), hashable)
        case t.List():
            return f"tuple[{hint(type.of, True)}, ...]" if hashable else f"list[{hint(type.of)}]"
        case t.Set():
            return f"{'frozenset' if hashable else 'set'}[{hint(type.of, True)}]"
        case t.Map():
            return f"dict[{hint(type.keys, True)}, {hint(type.values)}]"
    return "str" if isinstance(type, t.String) else type.type
