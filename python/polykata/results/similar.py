"""Answers that are alike. These records are for the teacher alone, and no mark depends on them."""

from collections.abc import Mapping, Sequence
from typing import Literal

from polykata.findings import Record

Reason = Literal["too-short", "common", "too-long", "not-text"]


class Match(Record):
    """An answer that is like another text. With one student, that text is the model answer."""

    kata: str
    students: Sequence[str]  # their ids
    score: float  # of what counts in the shorter text, the share that is also in the other
    names: Sequence[str]
    language: str
    page: str | None = None  # in the folder teacher; only the closest matches have one


class Pair(Match):
    earlier: str | None = None  # the other download, if the second student is from one
    identical: bool = False  # down to names, comments and layout
    same_wrong_answers: Sequence[str] = []  # the groups in which few others go wrong as they do
    like_model: bool = False  # whether both are also like the model answer


class Undecided(Record):
    """An answer of which nothing can be said, so that no pair is no clearance."""

    kata: str
    id: str
    language: str
    reason: Reason


class Listing(Record):
    file: str
    pieces: Sequence[tuple[str, bool]]  # its text, and for each piece whether it is shared


class Comparison(Record):
    """All that comparing one kata's answers found. Matches come most alike first."""

    similar: Sequence[Pair] = []
    like_model: Sequence[Match] = []
    undecided: Sequence[Undecided] = []
    sides: Mapping[str, tuple[Sequence[Listing], Sequence[Listing]]] = {}  # by page
