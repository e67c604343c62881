"""The pictures of a call, each with a caption that says whose answer it shows."""

from dataclasses import dataclass, replace
from itertools import pairwise

from polykata import types as t
from polykata.katas.kata import Call, Kata
from polykata.pictures import Picture, Square, as_text, legend_as_text
from polykata.pictures.legend import MARKS
from polykata.pictures.picture import EMPTY
from polykata.results.failure import Failure
from polykata.types import Value

INPUT = "The input"


@dataclass(frozen=True)
class Figure:
    title: str  # whose it is
    picture: Picture

    @property
    def about(self) -> str:
        return self.picture.about or self.picture.caption

    @property
    def caption(self) -> str:
        return f"{self.title}: {self.about}"

    def as_text(self) -> str:
        parts = [self.caption, as_text(self.picture), legend_as_text(self.picture)]
        return "\n".join(filter(None, parts))


def answer_figures(kata: Kata, call: Call, value: Value, title: str) -> list[Figure]:
    """The pictures of a call and one answer to it. The title says whose that is."""
    given = _draw(kata, call, None)
    return _with_input(given, {title: _of_answer(kata, call, value, given)})


def failure_figures(kata: Kata, failure: Failure, whose: str) -> list[Figure]:
    """The wrong answer beside a right one. Raises Fault if the kata's `draw` does."""
    call, has_checker = failure.call, kata.functions[failure.function].checker
    given = _draw(kata, call, None)
    wrong = _of_answer(kata, call, failure.got, given)
    right = _of_answer(kata, call, failure.expected, given)
    if wrong and right and not wrong.marks and not has_checker:
        wrong, right = _with_differences_marked(wrong, right)
    right_title = "A right answer" if has_checker else "The right answer"
    return _with_input(given, {whose: wrong, right_title: right})


def input_figures(kata: Kata, call: Call) -> list[Figure]:
    """What can be shown without the kata's `draw`."""
    return _with_input(kata.first_grid(call, None), {})


def _draw(kata: Kata, call: Call, value: Value) -> Picture | None:
    if "draw" in kata.hooks or value is None:
        return kata.picture(call, value)
    returns = kata.returns(call.function)
    return Picture(returns.drawn(value)) if isinstance(returns, t.Grid) else None


def _of_answer(kata: Kata, call: Call, value: Value, given: Picture | None) -> Picture | None:
    """A picture shows an answer only if it differs from the one drawn without any."""
    picture = None if value is None or t.is_refusal(value) else _draw(kata, call, value)
    if picture is None or (picture == given and "draw" in kata.hooks):
        return None
    lines = picture.lines
    is_new = given is None or lines != given.lines
    is_a_route = all(first[1] == second[0] for first, second in pairwise(lines))
    if is_new and is_a_route and not picture.legend:  # a hook that does not say what lines mean
        return replace(picture, lines=(), arrows=[*picture.arrows, *lines])
    return picture


def _with_input(given: Picture | None, answers: dict[str, Picture | None]) -> list[Figure]:
    """The input is left out if it can be seen in each answer."""
    figures = [Figure(title, picture) for title, picture in answers.items() if picture]
    if given is None or (figures and all(_is_drawn_on(given, each.picture) for each in figures)):
        return figures
    return [Figure(INPUT, given), *figures]


def _is_drawn_on(board: Picture, picture: Picture) -> bool:
    """Whether a picture is the board with lines added, or fills a board that is empty."""
    is_empty = board.labels <= {EMPTY} and board.caption == picture.caption
    return is_empty or (board.cells == picture.cells and board != picture)


def _with_differences_marked(wrong: Picture, right: Picture) -> tuple[Picture, Picture]:
    ours, theirs = _filled(right), _filled(wrong)
    differing = {square for square, _ in ours.items() ^ theirs.items()}

    def marked(picture: Picture) -> Picture:
        marks = [square for square in picture.squares() if picture.numbered(square) in differing]
        meanings = {**picture.legend, MARKS: "where the two answers differ"}
        return replace(picture, marks=marks, legend=meanings) if marks else picture

    return marked(wrong), marked(right)


def _filled(picture: Picture) -> dict[Square, str]:
    labels = {picture.numbered((r, c)): picture.cells[r][c] for r, c in picture.squares()}
    return {square: label for square, label in labels.items() if label != EMPTY}
