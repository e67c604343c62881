"""The inputs of `check`'s small and random stages."""

from collections.abc import Iterator
from random import Random

from polykata.inputs.drawing import Drawer
from polykata.inputs.groups import generated_inputs
from polykata.inputs.small import every_input, small_inputs
from polykata.katas.kata import Call, Kata
from polykata.types import Mismatch, Type
from polykata.types.tuples import count_tuples

DEFAULT_SMALL = 2000
RANDOM_DRAWS = 200
FOR_A_PROGRAM = 40  # of each; a program starts afresh for every input


def _boxes(kata: Kata, function: str, thorough: bool) -> list[list[Type]]:
    bounds = kata.bounds[function]
    return [box for box in (bounds.small, bounds.thorough if thorough else None) if box is not None]


def count_small(kata: Kata, thorough: bool) -> int:
    """About how many inputs `small_stage` gives."""
    listed = sum(
        count_tuples(box) for name in kata.functions for box in _boxes(kata, name, thorough)
    )
    return int(listed) + DEFAULT_SMALL * sum(each.small is None for each in kata.bounds.values())


def small_stage(kata: Kata, thorough: bool) -> Iterator[Call]:
    for name, function in kata.functions.items():
        if function.named_only:
            continue
        boxes, seen = _boxes(kata, name, thorough), set[Call]()
        if kata.bounds[name].small is None:
            most = FOR_A_PROGRAM if function.is_program else DEFAULT_SMALL
            calls = small_inputs(kata, name, most)[:most]
            seen.update(calls)
            yield from calls
        for types in boxes:
            for call in every_input(kata, name, types):
                if call not in seen:
                    yield call
                if types is not boxes[-1]:
                    seen.add(call)


def random_stage(kata: Kata, seed: int) -> list[Call]:
    """Draws from the types, and what the groups generate, without repeats."""
    drawn = []
    for name, function in kata.functions.items():
        if not function.named_only and kata.bounds[name].random != kata.bounds[name].small:
            drawer = Drawer(kata, name, Random(f"{seed}/check/{name}"))
            count = FOR_A_PROGRAM if function.is_program else RANDOM_DRAWS
            drawn += [drawer.draw() for _ in range(count)]
    generated = [call for calls in generated_inputs(kata, seed).values() for call in calls]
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
