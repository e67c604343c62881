"""Every type must survive the trip into each language and back, and be spelled as it reads it."""

import json

import pytest
from pydantic import TypeAdapter

from polykata.collection import Collection
from polykata.languages.base import Source
from polykata.languages.solution import open_solution
from polykata.types import Type
from polykata.types.base import walk
from support import TYPE_NAMES, write

SIDE = {"type": "enum", "name": "Side", "values": ["left", "far-right"]}
POINT = {"type": "list", "of": "int"}
SAMPLES = {
    "number": ("int", -(2**200)),
    "truth": ("bool", False),
    "text": ("string", 'a "q" \\ \n\t\x01' + "1 č♞😀"),
    "side": (SIDE, "far-right"),
    "rows": ({"type": "grid", "of": SIDE, "ragged": True}, [["left"], []]),
    "triple": ({"type": "tuple", "of": ["int", "string", "bool"]}, [-1, "", True]),
    "perhaps": ({"type": "list", "of": {"type": "optional", "of": "int"}}, [None, -3]),
    "points": ({"type": "set", "of": POINT}, [[2], [], [1, -1]]),
    "family": ({"type": "set", "of": {"type": "set", "of": "int"}}, [[], [2, 1]]),
    "table": (
        {"type": "map", "keys": POINT, "values": {"type": "set", "of": "string"}},
        [[[1], ["a"]], [[], []]],
    ),
}


def test_every_type_has_a_sample():
    """So a new type cannot be missing from a driver or a notation in silence."""
    written = [type for type, _ in SAMPLES.values()]
    types = TypeAdapter(list[Type]).validate_python(written)
    assert {part.type for type in types for part in walk(type)} == TYPE_NAMES


def answer(language, kata):
    """Each echo_x gives back its argument, and each spell_x our literal for the sample."""
    spell = {"python": "def {}(x):\n    return {}", "racket": "(define ({} x) {})"}
    lines = {"python": [], "racket": ["#lang racket"], "haskell": ["data Side = FarRight | Left"]}[
        language.name
    ]
    if language.name == "haskell":
        lines.insert(0, "import Prelude hiding (Left)")
    for function, declared in kata.functions.items():
        kind, name = function.split("_")
        body = "x" if kind == "echo" else language.literal(declared.returns, SAMPLES[name][1])
        spelling = language.spelling(kata, function)
        if language.name == "haskell":
            lines += [language.signature(kata, function), f"{spelling} x = {body}"]
        else:
            lines.append(spell[language.name].format(spelling, body))
    file = language.file_name(kata)
    return Source(language, file, {file: "\n".join(lines).encode()})


@pytest.mark.parametrize("name", ["python", "racket", "haskell"])
def test_round_trip_and_literals(tmp_path, name):
    functions = {
        f"{kind}_{sample}": {"args": {"x": type}, "returns": type}
        for sample, (type, _) in SAMPLES.items()
        for kind in ("echo", "spell")
    }
    text = json.dumps({"version": 1, "title": "Echo", "functions": functions})
    collection = Collection(write(tmp_path, {"fixtures/echo/kata.yaml": text}))
    kata = collection.kata("echo")
    with open_solution(kata, answer(collection.language(name), kata)) as solution:
        assert solution.load_problem is None
        for function, declared in kata.functions.items():
            value = SAMPLES[function.split("_")[1]][1]
            outcome = solution.call_one(kata.call(function, [value]), 5)
            assert outcome == (declared.returns.conform(value), None, None), function
