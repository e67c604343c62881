"""What remains of the example that `polykata new` wrote, once the kata asks for something else."""

from collections.abc import Iterator
from typing import Any

import yaml

from polykata.collection import PACKAGE
from polykata.katas.kata import Kata
from polykata.katas.mistake_files import Index

_TEMPLATES = PACKAGE / "authoring" / "template"


def leftover_mistakes(kata: Kata, index: Index) -> list[str]:
    """The files whose name and hint would be false to tell a student."""
    if _is_the_example(kata):
        return []
    [example] = _read("index.yaml.in")["mistakes"].values()
    return [file for file, entry in index.mistakes.items() if entry.model_dump() == example]


def leftover_texts(kata: Kata) -> Iterator[str]:
    if _is_the_example(kata):
        return
    if kata.title == _read("kata.yaml.in")["title"]:
        yield "the title"
    if kata.statement.strip() == (_TEMPLATES / "statement.md.in").read_text("utf-8").strip():
        yield "statement.md"


def _is_the_example(kata: Kata) -> bool:
    return not kata.functions.keys().isdisjoint(_read("kata.yaml.in")["functions"])


def _read(template: str) -> Any:
    return yaml.safe_load((_TEMPLATES / template).read_text("utf-8"))
