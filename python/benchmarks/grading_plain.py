"""Grading a right answer to each plain kata in blind/: python grading_plain.py OTHER_POLYKATA

The first run with a seed also makes the inputs. The two commands take turns.
"""

import os
import tempfile
from pathlib import Path

from measuring import POLYKATA, peer, ratios, run

BLIND = Path(__file__).with_name("blind")
SEEDS = range(3)


def main():
    walls = {"first run": [], "later run": []}
    for answer in sorted(BLIND.glob("python/*.py")):
        for seed in SEEDS:
            options = ["grade", answer.stem, answer, "--collection", BLIND, "--seed", seed]
            for pairs in walls.values():
                pairs.append([run([*command, *options]).wall for command in (POLYKATA, peer())])
    for name, pairs in walls.items():
        print(f"{name}: ours takes {ratios(*zip(*pairs, strict=True))} as long")


if __name__ == "__main__":
    if not peer():
        raise SystemExit(__doc__)
    with tempfile.TemporaryDirectory() as cache:
        os.environ["POLYKATA_CACHE"] = cache
        main()
