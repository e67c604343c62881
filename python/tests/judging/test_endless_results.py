"""A result without end costs one try, not one for each input."""

import pytest

from polykata.collection import Collection
from polykata.judging.group_run import run_group
from polykata.judging.plan import Input
from polykata.languages.base import Source
from polykata.languages.solution import open_solution
from support import write

KATA = """
    version: 1
    title: Loop
    types: {Rose: {type: record, fields: {kids: {type: list, of: Rose}}}}
    functions: {deep: {args: {n: int}, returns: Rose}, wide: {args: {n: int}, returns: Rose}}
"""
ANSWERS = {
    "python": """
class Rose:
    def __init__(self, kids): self.kids = kids
def deep(n):
    rose = Rose([]); rose.kids.append(rose); return rose
def wide(n, levels=40):
    return Rose([wide(n, levels - 1)] * 2 if levels else [])
""",
    "racket": """#lang racket/base
(struct rose ([kids #:mutable]))
(define (deep n) (let ([r (rose '())]) (set-rose-kids! r (list r)) r))
(define (wide n) (for/fold ([r (rose '())]) ([_ 40]) (rose (list r r))))
""",
    "haskell": """newtype Rose = Rose [Rose]
deep n = Rose [deep (n + 1)]
wide n = Rose (repeat (Rose []))
""",
}


@pytest.mark.parametrize("name", ANSWERS)
def test_an_endless_result_ends_its_group(tmp_path, name):
    collection = Collection(write(tmp_path, {"fixtures/loop/kata.yaml": KATA}))
    kata, language = collection.kata("loop"), collection.language(name)
    file, group = language.file_name(kata), kata.groups[0].model_copy(update={"seconds": 20})
    with open_solution(kata, Source(language, file, {file: ANSWERS[name].encode()})) as solution:
        for function in kata.functions:
            inputs = [Input(kata.call(function, [n]), {"kids": []}, None) for n in range(100)]
            [failure] = run_group(solution, group, inputs).judged
            assert failure.is_endless, failure.error
