"""The inputs of a kata beyond its named cases."""

from collections.abc import Iterator, Sequence
from random import Random

from polykata.katas.kata import Call, Kata
from polykata.katas.schema import Group
from polykata.types import Mismatch, Type
from polykata.types.tuples import count_tuples, every_tuple, input_size, narrowed_to

DEFAULT_SMALL = 2000
RANDOM_DRAWS = 200
TINY = 500
_LARGEST_INPUTS = 3
_TRIES_PER_INPUT = 20


def small_bounds(kata: Kata, function: str, thorough: bool) -> list[list[Type]]:
    if kata.functions[function].named_only:
        return []
    bounds = kata.bounds[function]
    small = narrowed_to(bounds.random, DEFAULT_SMALL) if bounds.small is None else bounds.small
    return [each for each in (small, bounds.thorough if thorough else None) if each is not None]


def count_small(kata: Kata, thorough: bool) -> int:
    """At most how many inputs `small_inputs` gives."""
    boxes = (types for name in kata.functions for types in small_bounds(kata, name, thorough))
    return int(sum(map(count_tuples, boxes)))


def small_inputs(kata: Kata, thorough: bool) -> Iterator[Call]:
    for function in kata.functions:
        boxes, seen = small_bounds(kata, function, thorough), set[str]()
        for types in boxes:
            for call in every_input(kata, function, types):
                if call.key not in seen:
                    yield call
                if types is not boxes[-1]:
                    seen.add(call.key)


def every_input(kata: Kata, function: str, types: Sequence[Type]) -> Iterator[Call]:
    inputs = every_tuple(types)
    return (Call(function, args) for args in inputs if kata.hooks.admits(function, args))


def tiny_inputs(kata: Kata, function: str) -> list[Call]:
    """The very smallest inputs, in order of size."""
    types = narrowed_to(kata.bounds[function].random, TINY)
    if types is None or kata.functions[function].named_only:
        return []
    return sorted(every_input(kata, function, types), key=lambda call: input_size(types, call.args))


def random_inputs(kata: Kata, seed: int) -> list[Call]:
    """Draws from the types, and what the groups generate, without repeats."""
    drawn = []
    for function, bounds in kata.bounds.items():
        rng = Random(f"{seed}/{function}")
        for _ in range(0 if bounds.random == bounds.small else RANDOM_DRAWS):
            drawn.append(kata.admitted(function, [type.sample(rng) for type in bounds.random]))
    generated = [call for group in kata.groups for call in group_inputs(kata, group, seed)]
    calls = dict.fromkeys(call for call in [*drawn, *generated] if call)
    return sorted((c for c in calls if not _was_listed(kata, c)), key=lambda call: call.function)


def _was_listed(kata: Kata, call: Call) -> bool:
    """Whether a function that is tried on all its inputs has seen this one."""
    bounds = kata.bounds[call.function]
    if bounds.random != bounds.small:
        return False
    try:
        for type, value in zip(bounds.random, call.args, strict=True):
            type.conform(value)
    except Mismatch:
        return False
    return True


def group_inputs(kata: Kata, group: Group, seed: int) -> list[Call]:
    """A group's generated inputs, which depend on nothing but the kata and the seed."""
    calls = []
    for function, most in group.generate.items():
        rng = Random(f"{seed}/{group.name}/{function}")
        made = kata.hooks.generate(function, group.name, rng, most)
        if made is None:
            calls += _sampled(kata, function, group, rng)
            continue
        for args in made:
            try:
                call = kata.call(function, args)
            except Mismatch as mismatch:
                cause = f"generate made a bad input for group {group.name!r}: {mismatch}"
                raise kata.hooks.fault(cause) from None
            if kata.hooks.admits(function, call.args):
                calls.append(call)
    return list(dict.fromkeys(calls))


def _sampled(kata: Kata, function: str, group: Group, rng: Random) -> list[Call]:
    """Mostly random. A few are as large as the bounds allow, and in a visible group a quarter are
    the smallest there are, since feedback never shows an input that only a hidden group has."""
    most, types = group.generate[function], kata.bounds[function].random
    tiny = [] if group.hidden else tiny_inputs(kata, function)[: most // 4]
    calls = dict.fromkeys(kata.call(function, call.args) for call in tiny)
    for attempt in range(most * _TRIES_PER_INPUT):
        args = [type.sample(rng, largest=attempt < _LARGEST_INPUTS) for type in types]
        if call := kata.admitted(function, args):
            calls[call] = None
        if len(calls) == most:
            break
    return list(calls)
