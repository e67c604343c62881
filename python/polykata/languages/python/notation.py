"""Types and values as Python spells them."""

from collections.abc import Callable
from typing import NamedTuple

from typing_extensions import assert_never

from polykata import types as t
from polykata.types import Type, Value


class Notation(NamedTuple):
    hint: str  # the type annotation
    tidier: str  # in the handed-out tests, what checks a value and puts it in one form
    literal: Callable[[Value], str]


def notation(type: Type, hashable: bool = False) -> Notation:
    """Keys and members of sets are `hashable`: they have tuples for lists."""
    match type:
        case t.Int():
            return Notation("int", "exactly(int)", repr)
        case t.Bool():
            return Notation("bool", "exactly(bool)", repr)
        case t.String():
            return Notation("str", "exactly(str)", repr)
        case t.Enum():
            hint = " | ".join(sorted({value.__class__.__name__ for value in type.values}))
            return Notation(hint, f"one_of({', '.join(map(repr, type.values))})", repr)
        case t.Optional():
            present = notation(type.of, hashable)
            return Notation(
                f"{present.hint} | None",
                f"optional_of({present.tidier})",
                lambda value: "None" if value is None else present.literal(value),
            )
        case t.Tuple():
            return _tuple([notation(part, hashable) for part in type.of])
        case t.Grid():
            return notation(type.rows, hashable)
        case t.List():
            return _list(notation(type.of, hashable), hashable)
        case t.Set():
            return _set(notation(type.of, hashable=True), hashable)
        case t.Map():
            return _dict(notation(type.keys, hashable=True), notation(type.values))
        case _:
            assert_never(type)


def _tuple(parts: list[Notation]) -> Notation:
    def literal(value: Value) -> str:
        return f"({', '.join(p.literal(item) for p, item in zip(parts, value, strict=True))})"

    hints, tidiers = ", ".join(p.hint for p in parts), ", ".join(p.tidier for p in parts)
    return Notation(f"tuple[{hints}]", f"tuple_of({tidiers})", literal)


def _list(item: Notation, hashable: bool) -> Notation:
    def literal(value: Value) -> str:
        items = ", ".join(map(item.literal, value))
        if not hashable:
            return f"[{items}]"
        return f"({items},)" if len(value) == 1 else f"({items})"

    hint = f"tuple[{item.hint}, ...]" if hashable else f"list[{item.hint}]"
    return Notation(hint, f"list_of({item.tidier})", literal)


def _set(item: Notation, hashable: bool) -> Notation:
    def literal(value: Value) -> str:
        items = ", ".join(map(item.literal, value))
        if hashable:
            return f"frozenset([{items}])"
        return "{" + items + "}" if value else "set()"

    hint = f"frozenset[{item.hint}]" if hashable else f"set[{item.hint}]"
    return Notation(hint, f"set_of({item.tidier})", literal)


def _dict(key: Notation, item: Notation) -> Notation:
    def literal(value: Value) -> str:
        return "{" + ", ".join(f"{key.literal(k)}: {item.literal(v)}" for k, v in value) + "}"

    hint = f"dict[{key.hint}, {item.hint}]"
    return Notation(hint, f"dict_of({key.tidier}, {item.tidier})", literal)
