"""A kata's known-wrong answers, and recognising one of them by what it answers."""

import json
import re
import zlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from string import ascii_letters
from typing import Literal

from pydantic import Field

from polykata import cache
from polykata.errors import BadInput
from polykata.judging.comparison import WRONG_VALUE, Failure, judge
from polykata.judging.group_run import Trial
from polykata.judging.plan import Input, Plan
from polykata.katas.kata import Kata
from polykata.results.grade import Mistake
from polykata.running.protocol import Outcome
from polykata.text import read_text
from polykata.types import to_json
from polykata.yamlfile import Strict, YamlFile

PROBE_SEED = 0
NEARER_THAN_TRIVIAL = 10
RIGHT, CRASH, UNTRIED, MISSING = ".", "!", "?", "-"


class Entry(Strict):
    name: str
    hint: str


class Equivalent(Strict):
    line: str
    becomes: str
    why: str = Field(min_length=1)


class Index(Strict):
    version: Literal[1]
    mistakes: dict[str, Entry] = Field(default={})
    equivalent: list[Equivalent] = Field(default=[])


def read_index(kata: Kata) -> Index:
    path = kata.folder / "mistakes" / "index.yaml"
    if not path.exists():
        return Index(version=1)
    return YamlFile(path).validate(Index)


def answers_path(kata: Kata) -> Path:
    return kata.folder / "mistakes" / "answers.json"


def fingerprint(kata: Kata, trials: Sequence[Trial]) -> str:
    """A character for each probe, which is an input of a marked group at the probe seed."""
    by_name = {trial.group.name: trial for trial in trials}
    marked = (by_name[group.name] for group in kata.groups if group.points)
    return "".join("".join(map(_symbol, t.verdicts)).ljust(len(t.inputs), UNTRIED) for t in marked)


def _symbol(failure: Failure | None) -> str:
    if failure is None:
        return RIGHT
    problem = failure.outcome.problem
    if problem and failure.severity != WRONG_VALUE:
        return MISSING if problem.kind in ("missing", "compile") else CRASH
    # Where many answers are right many are wrong alike, so the checker's words stand for them.
    said = problem.message if problem else re.sub(r"-?\d+", "", failure.reason or "")
    return ascii_letters[
        zlib.crc32((said or to_json(failure.outcome.value)).encode(errors="replace")) % 52
    ]


@dataclass(frozen=True)
class StoredAnswers:
    probes: str  # a hash of the inputs that the fingerprints are of
    fingerprints: Mapping[str, str]  # by file

    def as_json(self) -> str:
        answers = {name: _packed(marks) for name, marks in sorted(self.fingerprints.items())}
        return (
            json.dumps({"version": 1, "probes": self.probes, "answers": answers}, indent=1) + "\n"
        )


def _probes(kata: Kata, plan: Plan) -> list[Input]:
    return [each for group in kata.groups if group.points for each in plan[group.name]]


def probes_hash(kata: Kata, plan: Plan) -> str:
    return cache.digest(*(each.call.key for each in _probes(kata, plan)))


def read_answers(kata: Kata) -> StoredAnswers | None:
    if not (path := answers_path(kata)).exists():
        return None
    try:
        stored = json.loads(read_text(path, max_mb=16))
        if stored["version"] == 1:
            answers = {name: _unpacked(marks) for name, marks in stored["answers"].items()}
            return StoredAnswers(str(stored["probes"]), answers)
    except (ValueError, KeyError, TypeError, AttributeError):
        pass
    raise BadInput(f"{path}: damaged, or from a later polykata; delete it and run `polykata audit`")


def _packed(marks: str) -> str:
    """A run of one character becomes the character and the run's length."""
    return re.sub(r"(.)\1{2,}", lambda run: f"{run[1]}{len(run[0])}", marks)


def _unpacked(packed: str) -> str:
    return re.sub(r"(\D)(\d{1,6})", lambda run: run[1] * int(run[2]), packed)


def trivial_fingerprints(kata: Kata, plan: Plan) -> list[str]:
    """Those of a right answer, and of answers that always give one of the commonest values."""
    probes = _probes(kata, plan)
    counts = {function: Counter[str]() for function in kata.functions}
    for each in probes:
        counts[each.call.function][to_json(each.expected)] += 1
    trivial = [RIGHT * len(probes)]
    for rank in (1, 2):
        constants = {
            f: Outcome(json.loads(c.most_common(rank)[-1][0])) for f, c in counts.items() if c
        }
        verdicts = (judge(kata, i.call, i.expected, constants[i.call.function]) for i in probes)
        trivial.append("".join(map(_symbol, verdicts)))
    return trivial


def recognise(
    marks: str, stored: StoredAnswers, index: Index, trivial: Sequence[str]
) -> Mistake | None:
    """The mistake that answers the probes in the same way, or so nearly that it is no accident:
    many times more nearly than any trivial answer does."""
    if not marks.strip(CRASH + UNTRIED + MISSING):  # a crash on everything could be any typo
        return None

    def distance(other: str) -> int:
        return sum(own not in (theirs, MISSING) for own, theirs in zip(marks, other, strict=False))

    known = {f: distance(each) for f, each in stored.fingerprints.items() if f in index.mistakes}
    best = min(known, key=known.__getitem__, default=None)
    if (
        best is None
        or not distance(trivial[0])
        or known[best] * NEARER_THAN_TRIVIAL > min(map(distance, trivial))
    ):
        return None
    return Mistake(name=index.mistakes[best].name, hint=index.mistakes[best].hint)
