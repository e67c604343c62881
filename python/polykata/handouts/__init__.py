"""What students are given: the statement, and for each language a starter file and tests."""

from collections.abc import Sequence
from dataclasses import dataclass

from polykata.collection import Collection
from polykata.grading.rubric import Rubric
from polykata.handouts.cases import visible_cases
from polykata.handouts.statement import provided_files, statement_files
from polykata.katas.kata import Kata
from polykata.languages.base import Language
from polykata.text import plural


@dataclass(frozen=True)
class Handout:
    files: dict[str, str | bytes]  # by relative path
    notes: list[str]  # for the teacher


def make_handout(
    collection: Collection, kata: Kata, languages: Sequence[Language], rubric: Rubric
) -> Handout:
    cases = visible_cases(collection, kata, rubric)
    handouts = [language.handout()(kata, language, cases) for language in languages]
    files, notes = statement_files(kata, rubric, handouts, cases.examples)
    for handout in handouts:
        own = handout.files()
        given: dict[str, str | bytes] = {**own, **provided_files(kata, handout.language)}
        files |= {f"{handout.language.name}/{name}": content for name, content in given.items()}
        if not own:
            notes.append(
                f"{handout.language.name} gets the statement only: no starter and no tests"
            )
    if not cases.tests:
        notes.append("there are no tests, as the kata has no visible named case that is not costly")
    if cases.costly:
        notes.append(f"the tests leave out {plural(cases.costly, 'costly case')}")
    notes += [
        f"{function} has a checker, so its tests cannot tell every wrong answer from a right one"
        for function in cases.loosely_tested
    ]
    return Handout(files, notes)
