"""The inputs that a kata is graded on, with their answers: fixed by a seed, and cached."""

import json
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache as once
from pathlib import Path
from typing import NamedTuple

from polykata import cache
from polykata.collection import PACKAGE
from polykata.errors import Fault
from polykata.judging.comparison import judge
from polykata.judging.inputs import group_inputs
from polykata.judging.shrinking import Oracle
from polykata.katas.kata import Call, Kata
from polykata.languages.base import Source
from polykata.languages.solution import Solution, open_solution
from polykata.running.protocol import Outcome
from polykata.text import clip
from polykata.types import Value, to_json
from polykata.types.tuples import input_size

_PATIENCE = 5  # the reference is not being marked, so it gets this many times a student's time


class Input(NamedTuple):
    call: Call
    expected: Value
    case: str | None  # its name, if it has one


Plan = dict[str, list[Input]]
"""Each group's inputs, smallest first."""


def kata_hash(kata: Kata, reference: Source) -> str:
    """Covers all that decides the inputs and their answers, apart from the seed."""
    return cache.digest(kata.digest, reference.files[reference.main])


@once
def engine_hash(package: Path = PACKAGE) -> str:
    """Changes with any of polykata's own code, wherever in the package it lies."""
    parts: list[str | bytes] = []
    for path in sorted(package.rglob("*")):
        name = path.relative_to(package)
        if path.suffix in (".py", ".rkt", ".hs") and name.parts[0] != "_collection":
            parts += [str(name), path.read_bytes()]
    return cache.digest(*parts)


def require_agreement(kata: Kata, reference: Source) -> None:
    """One mistyped `expect` would fail every right answer, so the reference must bear them out."""

    def agreed() -> str:
        cases = [case for case in kata.cases if case.has_expect and not case.costly]
        with open_solution(kata, reference) as solution:
            for case in cases:
                outcome = solution.call_one(case.call, _PATIENCE * kata.seconds(case.call.function))
                if judge(kata, case.call, case.expect, outcome):
                    raise Fault(
                        f"{kata.folder / 'kata.yaml'}: the kata's fault: {reference.main} fails "
                        f"the case {case.name!r}; `polykata check {kata.name}` shows how"
                    )
        return ""

    cache.text("agreed", kata_hash(kata, reference), agreed)


def load_plan(kata: Kata, reference: Source, seed: int) -> Plan:
    key = cache.digest(kata_hash(kata, reference), engine_hash(), str(seed))
    stored = json.loads(cache.text("inputs", key, lambda: _made(kata, reference, seed)))
    return {
        group: [Input(Call(function, args), value, case) for function, args, value, case in inputs]
        for group, inputs in stored.items()
    }


def _made(kata: Kata, reference: Source, seed: int) -> str:
    plan, stated = {}, kata.stated
    with open_solution(kata, reference) as solution:
        for group in kata.groups:
            names = {case.call: case.name for case in kata.cases if case.group == group.name}
            calls = list(dict.fromkeys([*names, *group_inputs(kata, group, seed)]))
            if not calls:
                raise kata.hooks.fault(f"no input was generated for the group {group.name!r}")
            calls.sort(key=lambda call: input_size(kata.types(call.function), call.args))
            asked = [call for call in calls if call not in stated]
            outcomes = solution.call(asked, _PATIENCE * group.seconds)
            values = {c: _sound(solution, c, o) for c, o in zip(asked, outcomes, strict=False)}
            values |= stated
            plan[group.name] = [
                [c.function, to_json(c.args), values[c], names.get(c)] for c in calls
            ]
    return to_json(plan)


def _sound(reference: Solution, call: Call, outcome: Outcome) -> Value:
    if failure := judge(reference.kata, call, outcome.value, outcome):
        raise Fault(
            f"{reference.source.main}: the kata's fault: its reference answer fails on "
            f"{call.function} {clip(to_json(call.args))}: {failure.reason or outcome.problem}"
        )
    return outcome.value


@contextmanager
def reference_oracle(kata: Kata, reference: Source, plan: Plan) -> Iterator[Oracle]:
    """Expected values for any input. The reference starts only if the plan lacks one."""
    known = {each.call: each.expected for inputs in plan.values() for each in inputs}
    with ExitStack() as stack:
        started = once(lambda: stack.enter_context(open_solution(kata, reference)))

        def oracle(calls: Sequence[Call]) -> dict[Call, Value]:
            if new := [call for call in calls if call not in known]:
                outcomes = list(started().call(new, kata.seconds(new[0].function)))
                known.update(
                    (c, o.value) for c, o in zip(new, outcomes, strict=False) if not o.problem
                )
            return {call: known[call] for call in calls if call in known}

        yield oracle
