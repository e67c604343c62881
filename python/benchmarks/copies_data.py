"""The made-up class in copies/: for each of two katas, 60 independent answers and 10 copies.

A language model wrote them all. A file holds one kata's answers in one language. Each answer
follows a line `==== ID`, or `==== ID copies ID: how it is disguised`.
"""

import re
from pathlib import Path
from typing import NamedTuple

from polykata.collection import BUILT_IN, Collection
from polykata.languages.base import Language

LONG_TASK, SHORT_TASK = "maze", "jugs"
_HEADING = re.compile(r"^==== (\w+)(?: copies (\w+): .*)?\n", re.MULTILINE)


class Sample(NamedTuple):
    id: str
    language: Language
    text: str
    original: str | None  # the id of the answer that it is a copy of


def samples(kata):
    found = []
    for language in BUILT_IN:
        path = Path(__file__).with_name("copies") / f"{kata}.{language.name}.txt"
        _, *parts = _HEADING.split(path.read_text("utf-8"))
        for id_, original, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
            found.append(Sample(id_, language, text, original))
    return found


def write_class(folder, kata_name, answers):
    kata = Collection().kata(kata_name)
    for each in answers:
        path = folder / each.id / each.language.file_name(kata)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(each.text, "utf-8")


def planted(kata):
    return {(each.original, each.id) for each in samples(kata) if each.original}
