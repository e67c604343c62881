"""Types and values as Haskell spells them.

Decoders and encoders name nothing but the driver and the kata's own constructors, so they assume
no Eq, no Show and no order of constructors.
"""

import json
from collections.abc import Callable
from typing import NamedTuple

from typing_extensions import assert_never

from polykata import types as t
from polykata.katas.kata import Kata
from polykata.languages.haskell.module import DRIVER
from polykata.types import Type, Value

_WIDEST_INT = 2**31 - 1


class Notation(NamedTuple):
    name: str  # the type to suggest
    decoder: str  # an expression that turns the driver's JSON into a value
    encoder: str  # and back
    shower: str  # in the handed-out tests, what writes a value as text
    witness: str  # some value, from which GHC can infer all of the type but the kind of number
    literal: Callable[[Value], str]

    def argument(self, value: Value) -> str:
        text = self.literal(value)
        return f"({text})" if text.startswith(("-", "Just ")) else text


def notation(type: Type) -> Notation:
    match type:
        case t.Int():
            fits = all(b is not None and abs(b) <= _WIDEST_INT for b in (type.min, type.max))
            return _atom("Int", "0", str)._replace(name="Int" if fits else "Integer")
        case t.Bool():
            return _atom("Bool", "True", str)
        case t.String():
            return _atom("String", '""', lambda value: f'"{"".join(map(_character, value))}"')
        case t.Enum():
            return _enum(type)
        case t.Optional():
            return _maybe(notation(type.of))
        case t.Tuple():
            return _tuple([notation(part) for part in type.of])
        case t.Grid():
            return notation(type.rows)
        case t.List():
            return _list(notation(type.item), shown_as="list")
        case t.Set() | t.Map():
            return _list(notation(type.item), shown_as="set")
        case _:
            assert_never(type)


def data_declarations(kata: Kata) -> list[str]:
    """The data types that an answer must declare."""
    return [f"data {enum.name} = {' | '.join(enum.constructors)}" for enum in kata.enums()]


def _atom(name: str, witness: str, literal: Callable[[Value], str]) -> Notation:
    decoder, encoder = f"{DRIVER}.to{name}", f"{DRIVER}.from{name}"
    return Notation(name, decoder, encoder, name.lower(), witness, literal)


def _enum(type: t.Enum) -> Notation:
    constructors = dict(zip(type.values, type.constructors, strict=True))
    quoted = {json.dumps(json.dumps(value)): name for value, name in constructors.items()}
    options = (f"{DRIVER}.toConstructor {text} {name}" for text, name in quoted.items())
    cases = (f"{name} -> {DRIVER}.fromEnum {text}" for text, name in quoted.items())
    return Notation(
        name=type.name,
        decoder=f"({DRIVER}.toEnum [{', '.join(options)}])",
        encoder=f"(\\x' -> case x' of {{{'; '.join(cases)}}})",
        shower=f"enum{type.name}",
        witness=type.constructors[0],
        literal=lambda value: constructors[value],
    )


def _maybe(present: Notation) -> Notation:
    return Notation(
        name=f"Maybe {present.name}",
        decoder=f"({DRIVER}.toMaybe {present.decoder})",
        encoder=f"({DRIVER}.fromMaybe {present.encoder})",
        shower=f"(optional {present.shower})",
        witness=f"Just {present.witness}",
        literal=lambda value: "Nothing" if value is None else f"Just {present.argument(value)}",
    )


def _tuple(parts: list[Notation]) -> Notation:
    def each(write: Callable[[int, Notation], str]) -> str:
        return ", ".join(write(index, part) for index, part in enumerate(parts))

    pattern = each(lambda i, _: f"x'{i}")
    decoded = each(lambda i, part: f"{part.decoder} ({DRIVER}.at {i} json')")
    encoded = each(lambda i, part: f"{part.encoder} x'{i}")
    shown = each(lambda i, part: f"{part.shower} x'{i}")
    return Notation(
        name=f"({each(lambda _, part: part.name)})",
        decoder=f"(\\json' -> ({decoded}))",
        encoder=f"(\\({pattern}) -> {DRIVER}.fromTuple [{encoded}])",
        shower=f"(\\({pattern}) -> tuple [{shown}])",
        witness=f"({each(lambda _, part: part.witness)})",
        literal=lambda value: f"({each(lambda i, part: part.literal(value[i]))})",
    )


def _list(item: Notation, shown_as: str) -> Notation:
    return Notation(
        name=f"[{item.name}]",
        decoder=f"({DRIVER}.toList {item.decoder})",
        encoder=f"({DRIVER}.fromList {item.encoder})",
        shower=f"({shown_as} {item.shower})",
        witness=f"[{item.witness}]",
        literal=lambda value: f"[{', '.join(map(item.literal, value))}]",
    )


def _character(character: str) -> str:
    escapes = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t"}
    plain = character if character.isprintable() else f"\\{ord(character)}\\&"
    return escapes.get(character, plain)
