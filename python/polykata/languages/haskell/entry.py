"""The Haskell that connects one function to the driver, written from the function's types.

It names nothing but the driver and the kata's own constructors, so it assumes no Eq, no Show and
no order of constructors.
"""

import json
from collections.abc import Iterable

from polykata.katas.schema import Function
from polykata.languages.haskell.module import DRIVER as P
from polykata.languages.haskell.module import ENTRY
from polykata.types import types as t
from polykata.types.types import Type


def binding(key: str, function: Function, reference: str) -> str:
    """A declaration that offers `reference`, a name in the solution, as the kata's function."""
    variables = [f"arg'{index}" for index in range(len(function.args))]
    code = f"{P}.result {_encoder(function.returns)} ({' '.join([reference, *variables])})"
    for variable, type in reversed(list(zip(variables, function.args.values(), strict=True))):
        code = f"{P}.argument {_decoder(type)} (\\{variable} -> {code})"
    spelling = reference.rpartition(".")[2]
    return f'polykata\'f\'{key} = {P}.function "{key}" "{spelling}" ({code})'


def main(keys: Iterable[str]) -> str:
    bindings = ", ".join(f"polykata'f'{key}" for key in keys)
    return f"{ENTRY} = {P}.serve [{bindings}]"


def _decoder(type: Type) -> str:
    match type:
        case t.Int() | t.Bool() | t.String():
            return f"{P}.to{type.type.title()}"
        case t.Enum():
            options = (f"{P}.toConstructor {text} {name}" for text, name in _constructors(type))
            return f"({P}.toEnum [{', '.join(options)}])"
        case t.Optional():
            return f"({P}.toMaybe {_decoder(type.of)})"
        case t.Tuple():
            parts = (f"{_decoder(part)} ({P}.at {i} json')" for i, part in enumerate(type.of))
            return f"(\\json' -> ({', '.join(parts)}))"
        case t.Grid():
            return f"({P}.toList ({P}.toList {_decoder(type.of)}))"
    return f"({P}.toList {_decoder(type.of)})"


def _encoder(type: Type) -> str:
    match type:
        case t.Int() | t.Bool() | t.String():
            return f"{P}.from{type.type.title()}"
        case t.Enum():
            cases = (f"{name} -> {P}.fromEnum {text}" for text, name in _constructors(type))
            return f"(\\x' -> case x' of {{{'; '.join(cases)}}})"
        case t.Optional():
            return f"({P}.fromMaybe {_encoder(type.of)})"
        case t.Tuple():
            names = ", ".join(f"x'{index}" for index in range(len(type.of)))
            parts = ", ".join(f"{_encoder(part)} x'{i}" for i, part in enumerate(type.of))
            return f"(\\({names}) -> {P}.fromTuple [{parts}])"
        case t.Grid():
            return f"({P}.fromList ({P}.fromList {_encoder(type.of)}))"
    return f"({P}.fromList {_encoder(type.of)})"


def _constructors(type: t.Enum) -> list[tuple[str, str]]:
    """Each value's JSON, as a Haskell string, with its constructor."""
    texts = [json.dumps(json.dumps(value)) for value in type.values]
    return list(zip(texts, type.constructors, strict=True))
