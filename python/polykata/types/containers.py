"""Lists, sets and maps. Each is held as a list; a map's items are pairs."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise, product
from random import Random
from typing import Literal

from typing_extensions import Self

from polykata.deep import same, to_json
from polykata.text import clip
from polykata.types.base import Mismatch, Size, Value, conform_each, expect
from polykata.types.sized import Sized, shortened
from polykata.types.tuples import Tuple, smaller_tuples, total_size
from polykata.types.written import Part


class _Container(Sized):
    @property
    def item(self) -> Part:
        return self.children()[0]

    def parts(self, value: Value) -> Sequence[tuple[Part, Value]]:
        item = self.item
        return [(item, each) for each in value]

    def conform(self, value: Value, *, reply: bool = False) -> Value:
        expect(isinstance(value, list | tuple), "a list", value)
        if not reply:
            self._require_length(value)
        item = self.item
        if item.all_fit(value, reply):
            return list(value)
        return conform_each(((item, each) for each in value), reply)

    def simplest(self) -> Value:
        return [self.item.simplest()] * self.min_length

    def count(self) -> float:
        return self._count_sequences(self.item.count())

    def near_simplest(self, reach: int) -> Self:
        length = self._short_length(reach)
        return self.model_copy(update={"of": self.item.near_simplest(reach), "max_length": length})

    def sample(self, rng: Random, largest: bool = False) -> Value:
        item = self.item
        return [item.sample(rng) for _ in range(self._draw_length(rng, largest))]

    def size(self, value: Value) -> Size:
        return total_size([self.item] * len(value), value)

    def smaller(self, value: Value) -> Iterator[Value]:
        yield from shortened(value)
        yield from smaller_tuples([self.item] * len(value), value)


class List(_Container):
    """Items in order."""

    type: Literal["list"] = "list"
    of: Part

    def children(self) -> Sequence[Part]:
        return [self.of]

    def every(self) -> Iterator[Value]:
        items = list(self.of.every()) if self.max_length else []
        return (list(each) for n in self._lengths() for each in product(items, repeat=n))


class _Unordered(_Container):
    def close(self, first: Value, second: Value) -> bool:
        """Floats that differ a little may sort differently, so any pairing of the items will do."""
        if len(first) != len(second):
            return False
        return super().close(first, second) or _can_be_paired(self.item, first, second)

    def rounded(self, value: Value) -> Value:
        return sorted(super().rounded(value), key=to_json)


class Set(_Unordered):
    """Distinct items in any order."""

    type: Literal["set"] = "set"
    of: Part

    def children(self) -> Sequence[Part]:
        return [self.of]

    def conform(self, value: Value, *, reply: bool = False) -> Value:
        items = sorted(super().conform(value, reply=reply), key=_sort_key)
        _refuse_repeats(items, "set")
        return items

    def every(self) -> Iterator[Value]:
        items = list(self.of.every()) if self.max_length else []
        return (list(each) for n in self._lengths() for each in combinations(items, n))

    def sample(self, rng: Random, largest: bool = False) -> Value:
        return list({to_json(item): item for item in super().sample(rng, largest)}.values())


class Map(_Unordered):
    """Distinct keys, each with a value, in any order."""

    type: Literal["map"] = "map"
    keys: Part
    values: Part

    def children(self) -> Sequence[Part]:
        return [Tuple.model_construct(of=[self.keys, self.values])]

    def with_children(self, children: Sequence[Part]) -> Self:
        keys, values = children[0].children()
        return self.model_copy(update={"keys": keys, "values": values})

    def conform(self, value: Value, *, reply: bool = False) -> Value:
        if isinstance(value, dict) and not reply:
            value = list(value.items())
        expect(isinstance(value, list | tuple), "a list of pairs", value)
        pairs = sorted(super().conform(value, reply=reply), key=_sort_key)
        _refuse_repeats([key for key, _ in pairs], "map")
        return pairs

    def every(self) -> Iterator[Value]:
        for length in self._lengths():
            for keys in combinations(self.keys.every() if length else (), length):
                for values in product(self.values.every() if length else (), repeat=length):
                    yield [list(pair) for pair in zip(keys, values, strict=True)]

    def near_simplest(self, reach: int) -> Self:
        keys, values = self.keys.near_simplest(reach), self.values.near_simplest(reach)
        length = self._short_length(reach)
        return self.model_copy(update={"keys": keys, "values": values, "max_length": length})

    def sample(self, rng: Random, largest: bool = False) -> Value:
        return list({to_json(pair[0]): pair for pair in super().sample(rng, largest)}.values())


def _can_be_paired(item: Part, these: list[Value], those: list[Value]) -> bool:
    """Finds each of these a partner among those, moving earlier ones along where that helps."""
    partner: dict[int, int] = {}

    def place(this: int, tried: set[int]) -> bool:
        for that in [*range(this, len(those)), *range(this)]:  # its own place is the likeliest
            if that not in tried and item.close(these[this], those[that]):
                tried.add(that)
                if that not in partner or place(partner[that], tried):
                    partner[that] = this
                    return True
        return False

    return all(place(this, set()) for this in range(len(these)))


def _refuse_repeats(in_order: list[Value], container: str) -> None:
    for first, second in pairwise(in_order):
        if same(first, second):
            raise Mismatch(f"{clip(to_json(first), 60)} is in the {container} twice")


def _sort_key(value: Value) -> tuple[int, Value]:
    """Null sorts before numbers, numbers before strings, then come lists and named values."""
    if value is None:
        return 0, 0
    if isinstance(value, dict):
        return 4, to_json(value)
    if isinstance(value, list):
        return 3, [_sort_key(item) for item in value]
    return (2, value) if isinstance(value, str) else (1, value)
