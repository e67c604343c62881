"""Answers that are alike, as the teacher reads of them."""

from collections import defaultdict
from collections.abc import Sequence

from polykata.results.similar import Match, Pair, Reason, Undecided

_REASONS: dict[Reason, str] = {
    "too-short": "too short to tell",
    "common": "too much like the rest of the class to tell",
    "too-long": "too long to compare",
    "not-text": "in DrRacket's own format, which is not compared",
}


def evidence(match: Match) -> list[str]:
    """What speaks for a pair besides its score."""
    if not isinstance(match, Pair):
        return []
    notes = []
    if match.identical:
        notes.append("the files are identical")
    if match.same_wrong_answers:
        notes.append(f"the same rare wrong answers in: {', '.join(match.same_wrong_answers)}")
    if match.like_model:
        notes.append("both are like the model answer")
    return notes


def by_reason(undecided: Sequence[Undecided]) -> dict[tuple[str, str], list[str]]:
    """The students' ids, by the kata and the reason in words."""
    ids = defaultdict(list)
    for each in undecided:
        ids[each.kata, _REASONS[each.reason]].append(each.id)
    return {key: list(dict.fromkeys(each)) for key, each in ids.items()}
