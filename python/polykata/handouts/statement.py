"""The task as students read it, as Markdown and as a page to print."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from polykata.findings import KINDS
from polykata.grading.rubric import DEDUCTIONS, Rubric
from polykata.handouts.bounds import bounds_in_words
from polykata.handouts.markdown import as_html
from polykata.katas.kata import Case, Kata
from polykata.languages.handout import LanguageHandout, render
from polykata.reports import html
from polykata.reports.feedback import points
from polykata.reports.figures import Figure, answer_figures
from polykata.running.limits import BATCH_FACTOR
from polykata.text import one_line

_TEMPLATES = Path(__file__).with_name("templates")
# The deductions that only some languages can incur.
_ONLY_IN = {
    "missing-lang": ["racket"],
    "module-header": ["haskell"],
    "missing-export": ["racket", "haskell"],
}


@dataclass(frozen=True)
class Example:
    name: str
    figures: list[Figure]
    calls: list[tuple[LanguageHandout, str]]  # in each language, the call and its answer


def statement_files(
    kata: Kata, rubric: Rubric, handouts: Sequence[LanguageHandout], cases: Sequence[Case]
) -> tuple[dict[str, str | bytes], list[str]]:
    """The statement with its images, and notes for the teacher."""
    examples = [_example(kata, handouts, case) for case in cases]
    markdown = {"kata": kata, "handouts": handouts, "escaped": _escaped, "fenced": _fenced}
    has_sets = any(type.type == "set" for type in kata.all_types())
    hand_in = render(
        _TEMPLATES / "hand-in.md.in", **markdown, enums=kata.enums(), has_sets=has_sets
    )
    marking = render(
        _TEMPLATES / "marking.md.in",
        **markdown,
        rubric=rubric,
        bounds=bounds_in_words,
        deductions=_deductions(rubric, [handout.language.name for handout in handouts]),
        points=points,
        batch_factor=BATCH_FACTOR,
    )
    terms = f"{hand_in}\n{marking}"
    task = as_html(kata.statement, kata.folder)
    files: dict[str, str | bytes] = {
        "statement.md": render(
            _TEMPLATES / "statement.md.in", **markdown, terms=terms, examples=examples
        ),
        "statement.html": html.render(
            "statement.html",
            kata=kata,
            task=task.html,
            terms=as_html(terms, kata.folder).html,
            examples=examples,
            Board=html.Board,
        ),
    }
    return files | task.images, task.notes


def _example(kata: Kata, handouts: Sequence[LanguageHandout], case: Case) -> Example:
    title = "One right answer" if kata.functions[case.call.function].checker else "The answer"
    return Example(
        case.name,
        answer_figures(kata, case.call, case.expect, title),
        [(handout, _call_and_answer(handout, case)) for handout in handouts],
    )


def _deductions(rubric: Rubric, languages: Sequence[str]) -> dict[str, float]:
    """Each slip that costs something in these languages, with its per cent of full marks."""
    return {
        KINDS[code].title: rubric.percent_off(code)
        for code in DEDUCTIONS
        if code in KINDS
        and rubric.percent_off(code)
        and not set(_ONLY_IN.get(code, languages)).isdisjoint(languages)
    }


def _call_and_answer(handout: LanguageHandout, case: Case) -> str:
    comment = handout.language.comment
    label = "one right answer:" if handout.kata.functions[case.call.function].checker else "gives"
    lead = f"{comment} {label} ".lstrip()
    answer = handout.answer(case.call, case.expect, len(lead))
    answer = answer.replace("\n" + " " * len(comment), "\n" + comment)
    return f"{handout.call(case.call, 0)}\n{lead}{answer}"


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&#|~$]", r"\\\g<0>", one_line(text))


def _fenced(code: str, language: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}{language}\n{code}\n{fence}"
