"""Seeded Hypothesis inputs.

Hypothesis mixes in constants from whatever modules happen to be loaded. It therefore runs in a
process of its own, where the same seed gives the same inputs whichever flags `check` was given.
"""

import json
import os
import subprocess
import sys
from collections.abc import Mapping, Sequence

from pydantic import TypeAdapter

from polykata import cache
from polykata.errors import Fault
from polykata.types.sampling import sample
from polykata.types.types import Type, Value

EXAMPLES = 200


def fuzz(signatures: Mapping[str, Sequence[Type]], seed: int) -> dict[str, list[list[Value]]]:
    """Argument lists for each function, drawn from its argument types."""
    if not signatures:
        return {}
    request = {name: [each.model_dump() for each in types] for name, types in signatures.items()}
    done = subprocess.run(
        [sys.executable, "-m", __name__, str(seed)],
        input=json.dumps(request).encode(),
        capture_output=True,
        cwd="/",
        env={**os.environ, "HYPOTHESIS_STORAGE_DIRECTORY": str(cache.root() / "hypothesis")},
        check=False,
    )
    if done.returncode:
        raise Fault(f"Hypothesis failed: {done.stderr.decode(errors='replace')[-300:]}")
    drawn: dict[str, list[list[Value]]] = json.loads(done.stdout)
    return drawn


def _draw(types: list[Type], seed: int) -> list[list[Value]]:
    import hypothesis
    from hypothesis import strategies

    drawn = []

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=EXAMPLES,
        derandomize=False,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(strategies.randoms(use_true_random=False))
    def collect(rng: Value) -> None:
        drawn.append([sample(type, rng) for type in types])

    collect()
    return drawn


if __name__ == "__main__":
    wanted = TypeAdapter(dict[str, list[Type]]).validate_python(json.load(sys.stdin))
    json.dump({name: _draw(types, int(sys.argv[1])) for name, types in wanted.items()}, sys.stdout)
