"""What students are given: the statement, and for each language a starter file and tests."""

from collections.abc import Sequence
from dataclasses import dataclass

from polykata.collection import Collection
from polykata.grading.rubric import Rubric
from polykata.handouts.cases import visible_cases
from polykata.handouts.statement import statement_files
from polykata.katas.kata import Kata
from polykata.languages.base import Language
from polykata.languages.handout import Kit
from polykata.languages.haskell.handout import HaskellKit
from polykata.languages.python.handout import PythonKit
from polykata.languages.racket.handout import RacketKit
from polykata.text import plural

_KITS: dict[str, type[Kit]] = {"python": PythonKit, "racket": RacketKit, "haskell": HaskellKit}


@dataclass(frozen=True)
class Handout:
    files: dict[str, str]  # by relative path
    notes: list[str]  # for the teacher


def make_handout(
    collection: Collection, kata: Kata, languages: Sequence[Language], rubric: Rubric
) -> Handout:
    cases = visible_cases(collection, kata, rubric)
    kits = [_KITS.get(language.name, Kit)(kata, language, cases) for language in languages]
    files = statement_files(kata, kits, cases.examples)
    notes = []
    for kit in kits:
        own = kit.files()
        files |= {f"{kit.language.name}/{name}": text for name, text in own.items()}
        if not own:
            notes.append(f"{kit.language.name} gets the statement only: no starter and no tests")
    if not cases.tests:
        notes.append("there are no tests, as the kata has no visible named case that is not costly")
    if cases.costly:
        notes.append(f"the tests leave out {plural(cases.costly, 'costly case')}")
    notes += [
        f"{function} has a checker, so its tests cannot tell every wrong answer from a right one"
        for function in cases.loosely_tested
    ]
    return Handout(files, notes)
