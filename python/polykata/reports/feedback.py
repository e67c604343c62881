"""A failure in the author's own language, ready for any report to lay out."""

from dataclasses import dataclass

from polykata.errors import Fault
from polykata.katas.kata import Kata
from polykata.languages.base import Language
from polykata.pictures import Picture
from polykata.results.failure import Failure
from polykata.results.marks import Marked, MarkedGroup
from polykata.text import clip

_KINDS = {
    "wrong-answer": "wrong answer",
    "type": "wrong type",
    "exception": "crash",
    "missing": "missing function",
    "compile": "wrong type",
    "cpu": "time-out",
    "wall": "time-out",
    "memory": "too much memory",
    "processes": "too many processes",
    "output": "too much output",
    "file-size": "too large a file",
}


@dataclass(frozen=True)
class Explanation:
    call: str  # to paste
    expected: str
    expected_label: str
    got: str  # the value, or what happened in its place
    reason: str | None
    picture: Picture | None
    drawing_fault: str | None  # for the teacher alone


def explain(kata: Kata, language: Language, failure: Failure) -> Explanation:
    call, function = failure.call, kata.functions[failure.function]
    value, drawing_fault = failure.expected if failure.error else failure.got, None
    try:
        picture = kata.picture(call, value)
    except Fault as fault:  # a broken `draw` must not cost anyone their feedback
        picture, drawing_fault = kata.first_grid(call, value), str(fault)
    return Explanation(
        call=language.expression(kata, call, failure.name),
        expected=clip(language.literal(function.returns, failure.expected), 2000),
        expected_label="one right answer" if function.checker else "expected",
        got=failure.error or clip(language.literal(function.returns, failure.got), 2000),
        reason=failure.reason or _difference(kata, language, failure),
        picture=picture,
        drawing_fault=drawing_fault,
    )


def _difference(kata: Kata, language: Language, failure: Failure) -> str | None:
    """Two long sets or maps are hard to compare by eye, so name one place where they differ."""
    returns = kata.functions[failure.function].returns
    if failure.error or (returns.type != "set" and returns.type != "map"):
        return None
    for verb, these, those in (
        ("lacks", failure.expected, failure.got),
        ("should not hold", failure.got, failure.expected),
    ):
        others = set(map(returns.item.label, those))
        if odd := [item for item in these if returns.item.label(item) not in others]:
            more = f" (and {len(odd) - 1:,} more)" if len(odd) > 1 else ""
            return f"it {verb} {clip(language.literal(returns.item, odd[0]))}{more}"
    return None


def kind_in_words(kind: str) -> str:
    return _KINDS.get(kind, kind)


def group_verdict(group: MarkedGroup) -> str:
    """One line. It says no more of a hidden group than the record holds."""
    if group.passed:
        return "passed"
    if group.failure is None:
        return "failed"
    if not group.failure.blames_input:
        return kind_in_words(group.failure.kind)
    where = f' on "{group.case}"' if group.case else ""
    more = f" ({group.failed:,} of {group.inputs:,} inputs fail)" if group.failed > 1 else ""
    return f"{kind_in_words(group.failure.kind)}{where}{more}"


def headline(result: Marked) -> str:
    """The main thing wrong with a result, in a few words; empty if nothing is."""
    if result.mistake:
        return result.mistake.name
    if result.counterexample:
        return kind_in_words(result.counterexample.kind)
    return ", ".join(dict.fromkeys(each.code.replace("-", " ") for each in result.findings))


def points(score: float | None) -> str:
    return "-" if score is None else f"{score:g}"


def group_label(group: MarkedGroup) -> str:
    return f"{group.name} (hidden)" if group.hidden else group.name
