"""How an answer's running time grows: the slope of CPU time against size, on log-log axes."""

import json
import math
from collections.abc import Sequence
from statistics import linear_regression

from polykata import cache
from polykata.katas.kata import Call, Kata
from polykata.languages.solution import Solution
from polykata.results.verdicts import Growth
from polykata.types import to_json

PASSES = 3
LONG_ENOUGH = 0.015  # seconds; larger sizes would add cost but no knowledge
TOO_LONG = 0.25
SECONDS = 3.0
# Caches and garbage collection steepen a curve, so the upper bounds lie past halfway.
_NAMES = {1.5: "about linear", 2.7: "about quadratic", 3.7: "about cubic"}

Series = Sequence[tuple[int, Call]]


def growth_inputs(kata: Kata) -> list[Series]:
    """For each shape of input, a call of each size."""
    if not (growth := kata.growth):
        return []

    def made() -> str:
        return to_json([list(map(to_json, kata.hooks.sized(size))) for size in growth.sizes])

    by_size = json.loads(cache.text("growth", kata.digest, made))
    return [
        [
            (size, Call(growth.function, args))
            for size, args in zip(growth.sizes, shape, strict=True)
        ]
        for shape in zip(*by_size, strict=False)
    ]


def measure_growth(solution: Solution, shapes: Sequence[Series]) -> Growth | None:
    """The growth on the worst shape, or None if it cannot be timed."""
    slopes = [slope for series in shapes if (slope := _slope(solution, series)) is not None]
    if not slopes or not solution.kata.growth:
        return None
    exponent = round(max(slopes), 2)
    name = next((name for top, name in _NAMES.items() if exponent <= top), "worse than cubic")
    return Growth(exponent=exponent, description=f"{name} in the {solution.kata.growth.unit}")


def _slope(solution: Solution, series: Series) -> float | None:
    timings: dict[int, list[float]] = {}
    for size, call in series:
        if not (times := _passes(solution, call)):
            break
        timings[size] = times
        if len(timings) >= (2 if times[0] > TOO_LONG else 3) and min(times) > LONG_ENOUGH:
            break
    # If a repeat is always far quicker, the answer remembers, and only first passes count.
    remembers = all(times[0] > 3 * min(times) for times in timings.values() if len(times) > 1)
    points = [(size, t[0] if remembers else min(t)) for size, t in timings.items()][-4:]
    if len(points) < 2:
        return None
    return linear_regression(*zip(*(map(math.log, point) for point in points), strict=True)).slope


def _passes(solution: Solution, call: Call) -> list[float]:
    """The CPU time of each pass, or nothing if the call fails."""
    times: list[float] = []
    while len(times) < PASSES and sum(times) <= PASSES * LONG_ENOUGH:
        [outcome] = solution.call([call], SECONDS, timed=True)
        if outcome.seconds is None or not 0 <= outcome.seconds < math.inf:
            return []
        times.append(max(outcome.seconds, 1e-6))
    return times
