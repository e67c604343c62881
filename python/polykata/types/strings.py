"""Text."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from random import Random
from typing import Literal

from pydantic import Field
from typing_extensions import Self

from polykata.types.base import Mismatch, Size, Value, expect
from polykata.types.sized import Sized, shortened
from polykata.types.written import Part

_DEFAULT_LETTERS = "aabbcdeXYZ019   .,-'\"\\\t\néč♞😀"


class String(Sized):
    """Unicode text."""

    type: Literal["string"] = "string"
    alphabet: str | None = Field(default=None, min_length=1, description="The characters allowed.")

    @property
    def _first_letter(self) -> str:
        return (self.alphabet or "a")[0]

    def children(self) -> Sequence[Part]:
        return ()

    def conform(self, value: Value, *, reply: bool = False) -> Value:
        expect(isinstance(value, str), "a string", value)
        if not reply:
            self._require_length(value)
            for letter in value:
                if "\ud800" <= letter <= "\udfff" or letter not in (self.alphabet or letter):
                    alphabet = self.alphabet or "Unicode"
                    raise Mismatch(f"{letter!r} is not in the alphabet {alphabet!r}")
        return value

    def simplest(self) -> Value:
        return self._first_letter * self.min_length

    def count(self) -> float:
        return self._count_sequences(len(set(self.alphabet)) if self.alphabet else math.inf)

    def every(self) -> Iterator[Value]:
        letters = list(dict.fromkeys(self.alphabet or ""))
        return ("".join(text) for n in self._lengths() for text in product(letters, repeat=n))

    def near_simplest(self, reach: int) -> Self:
        letters = (self.alphabet or "ab ")[: 3 if reach else 1]
        length = self._short_length(reach)
        return self.model_copy(update={"alphabet": letters, "max_length": length})

    def sample(self, rng: Random, largest: bool = False) -> Value:
        letters = self.alphabet or _DEFAULT_LETTERS
        return "".join(rng.choice(letters) for _ in range(self._draw_length(rng, largest)))

    def size(self, value: Value) -> Size:
        return len(value), len(value) - value.count(self._first_letter)

    def smaller(self, value: Value) -> Iterator[Value]:
        yield from shortened(value)
        for letter in dict.fromkeys(value):
            if letter != self._first_letter:
                yield value.replace(letter, self._first_letter)
