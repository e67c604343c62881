"""A failure in the author's own language, ready for any report to lay out."""

from collections.abc import Sequence
from dataclasses import dataclass

from polykata.errors import Fault
from polykata.katas.kata import Call, Kata
from polykata.languages.base import Language
from polykata.reports.figures import Figure, failure_figures, input_figures
from polykata.results.failure import Failure
from polykata.results.marks import Marked, MarkedGroup
from polykata.text import clip, plural

MOOT = "the mark does not depend on it"  # said of a review that cannot change a mark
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
    title: str
    calls: list[str]  # in the author's language, never cut short; the last one fails
    advice: str | None  # how to see it again, where that is known to work
    expected: str
    expected_label: str
    got: str  # the value, or what happened in its place
    reason: str | None
    figures: list[Figure]
    drawing_fault: str | None  # for the teacher alone


def explain(kata: Kata, language: Language, failure: Failure, whose: str) -> Explanation:
    """`whose` is the caption of the wrong answer's picture."""
    function, language = kata.functions[failure.function], language.in_dialect(failure.dialect)
    try:
        figures, drawing_fault = failure_figures(kata, failure, whose), None
    except Fault as fault:  # a broken `draw` must not cost anyone their feedback
        figures, drawing_fault = input_figures(kata, failure.call), str(fault)
    calls = [language.expression(kata, Call(e.function, e.args), e.name) for e in failure.earlier]
    calls.append(language.expression(kata, failure.call, failure.name))
    return Explanation(
        title=_title(failure),
        calls=[] if failure.is_of_whole_group else calls,
        advice=_advice(failure),
        expected=clip(language.literal(function.returns, failure.expected), 2000),
        expected_label="one right answer" if function.checker else "expected",
        got=failure.error or clip(language.literal(function.returns, failure.got), 2000),
        reason=failure.reason or _difference(kata, language, failure),
        figures=[] if failure.is_of_whole_group else figures,
        drawing_fault=drawing_fault,
    )


def _title(failure: Failure) -> str:
    if failure.is_of_whole_group:
        title = f'The group "{failure.group}" ran out of time'
    elif failure.earlier:
        title = "An input that fails after " + plural(len(failure.earlier), "earlier call")
    else:
        title = "Smallest failing input" if failure.confirmed else "A failing input"
    return title + " (from a hidden group)" if failure.hidden else title


def _advice(failure: Failure) -> str | None:
    """Pasting is promised only for what failed again in a fresh process, or is slow by itself."""
    if failure.kind == "cpu" and not failure.is_of_whole_group:
        return "To see how long it takes, load your file and paste the call. Ctrl-C stops it."
    if not failure.confirmed:
        return None
    if failure.earlier:
        return "To see it, load your file afresh and paste the calls in order. The last one fails."
    if failure.varies:
        return "The same call is sometimes answered rightly, so you may not see it at once."
    return "To see it, load your file afresh and paste the call."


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
    if group.failure.is_of_whole_group:
        return "time-out of the whole group"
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


def subtotals(results: Sequence[Marked]) -> str:
    """The mark in each language."""
    return ", ".join(f"{each.language} {points(each.score)}" for each in results if each.language)


def points(score: float | None) -> str:
    return "-" if score is None else f"{score:g}"


def group_label(group: MarkedGroup) -> str:
    return f"{group.name} (hidden)" if group.hidden else group.name
