"""The task as students read it, as Markdown and as a page to print."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from polykata.katas.kata import Case, Kata
from polykata.languages.handout import LanguageHandout, render
from polykata.pictures import Picture, as_text
from polykata.reports import html
from polykata.text import one_line

_TEMPLATES = Path(__file__).with_name("templates")


@dataclass(frozen=True)
class Example:
    name: str
    picture: Picture | None
    calls: list[tuple[LanguageHandout, str]]  # in each language, the call and its answer


def statement_files(
    kata: Kata, handouts: Sequence[LanguageHandout], cases: Sequence[Case]
) -> dict[str, str]:
    examples = [
        Example(
            case.name,
            kata.picture(case.call, case.expect),
            [(handout, _call_and_answer(handout, case)) for handout in handouts],
        )
        for case in cases
    ]
    markdown = {"kata": kata, "handouts": handouts, "escaped": _escaped, "fenced": _fenced}
    has_sets = any(type.type == "set" for type in kata.all_types())
    hand_in = render(
        _TEMPLATES / "hand-in.md.in", **markdown, enums=kata.enums(), has_sets=has_sets
    )
    return {
        "statement.md": render(
            _TEMPLATES / "statement.md.in",
            **markdown,
            hand_in=hand_in,
            examples=examples,
            as_text=as_text,
        ),
        "statement.html": html.render(
            "statement.html",
            kata=kata,
            task=html.from_markdown(kata.statement),
            hand_in=html.from_markdown(hand_in),
            examples=examples,
            Board=html.Board,
        ),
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
