"""Each group's generated inputs, which depend on nothing but the kata and the seed."""

from collections.abc import Iterator
from itertools import chain, islice
from random import Random

from polykata.inputs.drawing import Drawer
from polykata.inputs.small import every_input, in_order, small_inputs
from polykata.katas.kata import Call, Kata
from polykata.katas.schema import Group
from polykata.types import Mismatch
from polykata.types.tuples import count_tuples, input_size, narrowed_to

_LARGEST_INPUTS = 3
_TRIES_PER_INPUT = 20
_MOST_MISSES = 300  # in a row; then the domain is taken to have no more
_SMALL_DOMAIN = 4  # times the inputs asked for; such a domain is listed, and not drawn from


def generated_inputs(kata: Kata, seed: int) -> dict[str, list[Call]]:
    """By group."""
    if "generate" in kata.hooks:
        return {group.name: group_inputs(kata, group, seed) for group in kata.groups}
    calls: dict[str, list[Call]] = {group.name: [] for group in kata.groups}
    for function in kata.functions:
        for group, own in _dealt(kata, function, Random(f"{seed}/{function}")):
            calls[group.name] += own
    return calls


def _dealt(kata: Kata, function: str, rng: Random) -> Iterator[tuple[Group, list[Call]]]:
    """Deal out inputs from the types. No two groups get the same one while there are enough."""
    groups = sorted((g for g in kata.groups if function in g.generate), key=lambda g: g.hidden)
    if not groups:
        return
    types, wanted = kata.bounds[function].random, sum(g.generate[function] for g in groups)
    taken = dict.fromkeys(case.call for case in kata.cases if case.call.function == function)
    drawer = Drawer(kata, function, rng)
    is_listed = count_tuples(types) <= _SMALL_DOMAIN * wanted and not any(
        t.has_floats for t in types
    )
    small = in_order(kata, function, types) if is_listed else small_inputs(kata, function, wanted)
    only_numbers = all(type.type == "int" for type in types)  # they have no other structure
    unused = (call for call in small if call not in taken)
    for group in groups:
        most = group.generate[function]
        own = list(islice(unused, most // (2 if only_numbers else 4)))
        taken.update(dict.fromkeys(own))
        drawn = _drawn(drawer, _LARGEST_INPUTS)
        if is_listed:
            drawn = chain([*reversed(small[-_LARGEST_INPUTS:])], rng.sample(small, len(small)))
        for call in chain(drawn, unused):
            if len(own) == most:
                break
            if call not in taken:
                own.append(call)
                taken[call] = None
        if len(own) < min(most, len(taken)) / 4:  # too few are left to test anything
            own += _shared(
                kata, group, [call for call in taken if call not in own], most - len(own), rng
            )
        yield group, own


def _drawn(drawer: Drawer, largest: int) -> Iterator[Call]:
    seen, misses = set[Call](), 0
    while misses < _MOST_MISSES:
        call = drawer.draw(largest=largest > 0)
        largest -= 1
        misses = misses + 1 if call is None or call in seen else 0
        if call is not None:
            seen.add(call)
            yield call


def _shared(kata: Kata, group: Group, calls: list[Call], most: int, rng: Random) -> list[Call]:
    """Some inputs of other groups. A costly case stays in its own, and a hidden one hidden."""
    hidden = {each.name for each in kata.groups if each.hidden and not group.hidden}
    kept = {case.call for case in kata.cases if case.costly or case.group in hidden}
    usable = [call for call in calls if call not in kept]
    return rng.sample(usable, min(most, len(usable)))


def group_inputs(kata: Kata, group: Group, seed: int) -> list[Call]:
    """For a kata with a `generate` hook."""
    calls = []
    for function, most in group.generate.items():
        rng = Random(f"{seed}/{group.name}/{function}")
        made = kata.hooks.generate(function, group.name, rng, most)
        if made is None:
            calls += _plainly_sampled(kata, function, group, rng)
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


def _plainly_sampled(kata: Kata, function: str, group: Group, rng: Random) -> list[Call]:
    """Where the hook returns None. These draws never change, so neither do such a kata's marks."""
    most, types = group.generate[function], kata.bounds[function].random
    narrow = None if group.hidden else narrowed_to(types, 500)
    tiny = [] if narrow is None else list(every_input(kata, function, narrow))
    tiny.sort(key=lambda call: input_size(narrow or [], call.args))
    calls = dict.fromkeys(kata.call(function, call.args) for call in tiny[: most // 4])
    for attempt in range(most * _TRIES_PER_INPUT):
        args = [type.sample(rng, largest=attempt < _LARGEST_INPUTS) for type in types]
        if call := kata.admitted(function, args):
            calls[call] = None
        if len(calls) == most:
            break
    return list(calls)
