"""Recognising one of a kata's known mistakes by what it answers."""

import re
import zlib
from collections.abc import Sequence
from functools import cached_property
from string import ascii_letters

from polykata import cache
from polykata.judging.comparison import judge
from polykata.judging.group_run import GroupRun, run_group
from polykata.judging.plan import Input, Plan, load_plan
from polykata.katas.kata import Kata
from polykata.katas.mistake_files import read_answers, read_index
from polykata.languages.base import Source
from polykata.languages.solution import Solution
from polykata.results.failure import LIMIT, WRONG_VALUE, Failure
from polykata.results.verdicts import Mistake
from polykata.running.protocol import Outcome

PROBE_SEED = 0
NEARER_THAN_TRIVIAL = 10
RIGHT, CRASH, UNTRIED, MISSING = ".", "!", "?", "-"


def fingerprint(kata: Kata, runs: Sequence[GroupRun]) -> str:
    """A character for each probe, which is an input of a marked group at the probe seed."""
    by_name = {run.group.name: run for run in runs}
    marked = (by_name[group.name] for group in kata.groups if group.points)
    return "".join(_symbols(kata, run.judged).ljust(len(run.inputs), UNTRIED) for run in marked)


def _symbols(kata: Kata, judged: Sequence[Failure | None]) -> str:
    return "".join(_symbol(kata, failure) if failure else RIGHT for failure in judged)


def _symbol(kata: Kata, failure: Failure) -> str:
    if failure.severity != WRONG_VALUE:
        return CRASH if failure.blames_input else MISSING
    # Where many answers are right many are wrong alike, so the checker's words stand for them.
    words = failure.error or re.sub(r"-?\d+", "", failure.reason or "")
    said = words or kata.returns(failure.function).label(failure.got)
    return ascii_letters[zlib.crc32(said.encode(errors="replace")) % len(ascii_letters)]


def _probes(kata: Kata, plan: Plan) -> list[Input]:
    return [each for group in kata.groups if group.points for each in plan[group.name]]


def probes_hash(kata: Kata, plan: Plan) -> str:
    return cache.digest(*(each.call.key for each in _probes(kata, plan)))


class MistakeNamer:
    def __init__(self, kata: Kata, reference: Source, seed: int, plan: Plan) -> None:
        self._kata, self._reference, self._seed, self._plan = kata, reference, seed, plan
        self._names, self._stored = read_index(kata).mistakes, read_answers(kata)
        self.key = repr((self._names, self._stored))

    def name(self, solution: Solution, runs: Sequence[GroupRun]) -> Mistake | None:
        """The mistake that answers the probes in the same way, or so nearly that it is no
        accident: many times more nearly than any trivial answer does."""
        kata, probes = self._kata, self._probe_plan
        if self._stored is None or probes is None:
            return None
        if probes is not self._plan:
            if any(failure.severity == LIMIT for run in runs for failure in run.failures):
                return None  # a name is not worth sitting through the time-outs again
            runs = [run_group(solution, g, probes[g.name]) for g in kata.groups if g.points]
        own = fingerprint(kata, runs)
        if not own.strip(CRASH + UNTRIED + MISSING):  # a crash on everything could be any typo
            return None

        def distance(other: str) -> int:
            return sum(
                mine not in (theirs, MISSING) for mine, theirs in zip(own, other, strict=False)
            )

        stored = self._stored.fingerprints
        known = {file: distance(stored[file]) for file in stored if file in self._names}
        if not known or not distance(RIGHT * len(own)):
            return None
        best = min(known, key=lambda file: known[file])
        if known[best] * NEARER_THAN_TRIVIAL > min(map(distance, self._trivial)):
            return None
        return Mistake(name=self._names[best].name, hint=self._names[best].hint)

    @cached_property
    def _probe_plan(self) -> Plan | None:
        """The inputs that the stored answers are to, unless the kata has changed since."""
        if self._stored is None:
            return None
        is_own = self._seed == PROBE_SEED
        plan = self._plan if is_own else load_plan(self._kata, self._reference, PROBE_SEED)
        return plan if self._stored.probes == probes_hash(self._kata, plan) else None

    @cached_property
    def _trivial(self) -> list[str]:
        """The fingerprints of a right answer, and of those that always give a common value."""
        kata, probes = self._kata, _probes(self._kata, self._probe_plan or self._plan)
        commonest = {
            f: kata.returns(f).commonest(p.expected for p in probes if p.call.function == f)
            for f in kata.functions
        }
        trivial = [RIGHT * len(probes)]
        for top in (1, 2):
            constant = {f: Outcome(values[:top][-1]) for f, values in commonest.items() if values}
            judged = [judge(kata, p.call, p.expected, constant[p.call.function]) for p in probes]
            trivial.append(_symbols(kata, judged))
        return trivial
