"""Comparing a large class: python copies_speed.py [STUDENTS]

Each class is made from the answers to the long task in copies/, and holds its ten planted pairs.
The other answers are scrambled, so that nearly every fingerprint differs, or are repeated, so
that nearly everyone is in a pair. Each class is compared in a process of its own.
"""

import itertools
import random
import re
import sys

from copies_data import LONG_TASK, planted, samples
from measuring import run
from polykata.collection import Collection
from polykata.copies.answers import Answer
from polykata.copies.comparing import compare

CLASSES = {
    "scrambled, three languages": (True, None),
    "scrambled, all Python": (True, "python"),
    "repeated, all Python": (False, "python"),
}


def scrambled(text, chance):
    """One space in three gains a number."""
    return re.sub(
        r"(?<=\S) ",
        lambda _: f" {chance.randrange(1000)} " if chance.random() < 1 / 3 else " ",
        text,
    )


def measure(students, name):
    is_scrambled, language = CLASSES[name]
    pool = [each for each in samples(LONG_TASK) if language in (None, each.language.name)]
    wanted = {pair for pair in planted(LONG_TASK) if pair[0] in [each.id for each in pool]}
    in_pairs = set(itertools.chain(*wanted))
    chosen = [each for each in pool if each.id in in_pairs]
    others = itertools.cycle(each for each in pool if each.id not in in_pairs)
    chance = random.Random(1)
    for number, each in zip(range(len(chosen), students), others, strict=False):
        text = scrambled(each.text, chance) if is_scrambled else each.text
        chosen.append(each._replace(id=str(number), text=text))
    answers = [Answer(each.id, each.id, each.language, {"answer": each.text}) for each in chosen]
    collection = Collection()
    similar = compare(collection, collection.kata(LONG_TASK), answers).similar
    found = wanted & {tuple(pair.students) for pair in similar}
    size = sum(len(each.text) for each in chosen) // students
    print(
        f"{name}: {students} answers of {size} characters; {len(similar)} pairs, "
        f"with {len(found)} of the {len(wanted)} planted",
        file=sys.stderr,
    )


if __name__ == "__main__":
    students = int(sys.argv[1]) if sys.argv[1:] else 2000
    if sys.argv[2:]:
        measure(students, sys.argv[2])
    else:
        for name in CLASSES:
            cost = run([sys.executable, __file__, students, name])
            print(
                f"  {cost.wall:.1f} s (target 30), {cost.cpu:.1f} s of CPU, "
                f"{cost.peak_mb:.0f} MB (target 500)",
                flush=True,
            )
