"""The task as students read it, as Markdown and as a page to print."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from polykata.katas.kata import Case, Kata
from polykata.languages.handout import Kit, render
from polykata.pictures import Picture, as_text
from polykata.reports import html
from polykata.reports.layout import one_line
from polykata.text import printable

_COMMENTS = {"python": "#", "racket": ";", "haskell": "--"}


@dataclass(frozen=True)
class Example:
    name: str
    picture: Picture | None
    calls: list[tuple[Kit, str]]  # in each language, the call and its answer


def statement_files(kata: Kata, kits: Sequence[Kit], cases: Sequence[Case]) -> dict[str, str]:
    examples = [
        Example(
            case.name,
            kata.picture(case.call, case.expect),
            [(kit, _call_and_answer(kit, case)) for kit in kits],
        )
        for case in cases
    ]
    markdown = {"kata": kata, "kits": kits, "escaped": _escaped, "fenced": _fenced}
    has_sets = any(type.type == "set" for type in kata.all_types())
    hand_in = render("hand-in.md.in", **markdown, enums=kata.enums(), has_sets=has_sets)
    return {
        "statement.md": render(
            "statement.md.in", **markdown, hand_in=hand_in, examples=examples, as_text=as_text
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


def _call_and_answer(kit: Kit, case: Case) -> str:
    comment = _COMMENTS.get(kit.language.name, "")
    label = "one right answer:" if kit.kata.functions[case.call.function].checker else "gives"
    lead = f"{comment} {label} ".lstrip()
    answer = kit.answer(case.call, case.expect, len(lead))
    answer = answer.replace("\n" + " " * len(comment), "\n" + comment)
    return f"{kit.call(case.call, 0)}\n{lead}{answer}"


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&#|~$]", r"\\\g<0>", printable(one_line(text)))


def _fenced(code: str, language: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}{language}\n{code}\n{fence}"
