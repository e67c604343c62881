"""Types and values as Racket spells them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from typing_extensions import assert_never

from polykata import types as t
from polykata.types import Type, Value


class Notation(NamedTuple):
    contract: str
    tidier: str  # in the handed-out tests, what checks a value and puts it in one form
    written: Callable[[Value], str]  # a datum if `quotable`, and otherwise an expression
    quotable: bool = True

    def literal(self, value: Value) -> str:
        text = self.written(value)
        needs_quote = self.quotable and (text[0] == "(" or text[0].isalpha())
        return "'" + text if needs_quote else text


def notation(type: Type) -> Notation:
    match type:
        case t.Int():
            return _atom("exact-integer?", str)
        case t.Bool():
            return _atom("boolean?", lambda value: "#t" if value else "#f")
        case t.String():
            return _atom("string?", lambda value: f'"{"".join(map(_character, value))}"')
        case t.Enum():
            options = (f"'{each}" if isinstance(each, str) else str(each) for each in type.values)
            return _atom(f"(or/c {' '.join(options)})", str)
        case t.Optional():
            present = notation(type.of)
            return Notation(
                f"(or/c {present.contract} #f)",
                f"(optional-of {present.tidier})",
                lambda value: "#f" if value is None else present.written(value),
                present.quotable,
            )
        case t.Tuple():
            parts = [notation(part) for part in type.of]
            return Notation(
                f"(list/c {' '.join(part.contract for part in parts)})",
                f"(tuple-of {' '.join(part.tidier for part in parts)})",
                lambda value: _list(parts, value, all(part.quotable for part in parts)),
                all(part.quotable for part in parts),
            )
        case t.Grid():
            return notation(type.rows)
        case t.List():
            item = notation(type.of)
            return Notation(
                f"(listof {item.contract})",
                f"(list-of {item.tidier})",
                lambda value: _list([item] * len(value), value, item.quotable),
                item.quotable,
            )
        case t.Set():
            item = notation(type.of)
            return Notation(
                f"(set/c {item.contract})",
                f"(set-of {item.tidier})",
                lambda value: _form("set", *map(item.literal, value)),
                quotable=False,
            )
        case t.Map():
            key, item = notation(type.keys), notation(type.values)
            return Notation(
                f"(hash/c {key.contract} {item.contract})",
                f"(hash-of {key.tidier} {item.tidier})",
                lambda value: _form(
                    "hash", *(f"{key.literal(k)} {item.literal(v)}" for k, v in value)
                ),
                quotable=False,
            )
        case _:
            assert_never(type)


def _atom(contract: str, written: Callable[[Value], str]) -> Notation:
    return Notation(contract, f"(satisfying {contract})", written)


def _list(parts: Sequence[Notation], items: Value, quotable: bool) -> str:
    pairs = zip(parts, items, strict=True)
    if quotable:
        return _form(*(part.written(item) for part, item in pairs))
    return _form("list", *(part.literal(item) for part, item in pairs))


def _form(*words: str) -> str:
    return f"({' '.join(words)})"


def _character(character: str) -> str:
    escapes = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t"}
    plain = character if character.isprintable() else f"\\U{ord(character):08x}"
    return escapes.get(character, plain)
