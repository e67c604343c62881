"""What the library raises, and the checks on arguments that all its parts share."""

import operator
from collections.abc import Callable, Mapping, Set
from contextlib import suppress
from itertools import islice
from typing import Any, TypeVar

T = TypeVar("T")
Progress = Callable[[int, int], object]  # called with (done, total) as long work goes on


class PuzzleError(ValueError):
    """Anything that the library refuses."""


class BadArgument(PuzzleError):
    """An argument is of the wrong type, or its value makes no sense."""


class BadBoard(PuzzleError):
    """A board, or the text of one, is malformed. The message names the place."""


class MixedDimensions(PuzzleError):
    """Polynomials or points of different dimensions were combined."""


class TooLarge(PuzzleError):
    """The work is past a limit, which the message states."""


class OutOfBudget(PuzzleError):
    """A search used up its steps. This says nothing about whether there is a solution."""


def whole(what: str, value: Any) -> int:
    """The value as an int, if it is one of Python's or numpy's. True and 2.0 are not."""
    if type(value) is int:
        return value
    if not isinstance(value, bool):
        with suppress(TypeError):
            return operator.index(value)
    raise BadArgument(f"{what} must be a whole number, not {brief(value)}")


def natural(what: str, value: object, least: int = 0) -> int:
    """The value as an int, if it is a whole number and large enough."""
    number = whole(what, value)
    if number < least:
        rule = f"must be at least {least}" if least else "cannot be negative"
        raise BadArgument(f"{what} {rule}, but is {brief(number)}")
    return number


def whole_numbers(what: str, values: Any, most: int) -> list[int]:
    """The numbers of a list, an array or an iterator. A set or a dict gives them in no order."""
    if isinstance(values, str | Set | Mapping) or not _is_iterable(values):
        raise BadArgument(f"{what} must be a list of whole numbers, not {brief(values)}")
    items = list(islice(values, most + 1))
    if len(items) > most:
        raise TooLarge(f"{what} is longer than the limit of {most:,} numbers")
    each = f"each item of {what}"
    return [whole(each, item) for item in items]


def _is_iterable(value: Any) -> bool:
    try:
        iter(value)
    except TypeError:
        return False
    return True


def check_progress(progress: object) -> None:
    if progress is not None and not callable(progress):
        raise BadArgument(f"progress must be a function of (done, total), not {brief(progress)}")


def at_most(limit: int, what: str, amount: int) -> int:
    if amount > limit:
        raise TooLarge(f"{what} is {brief(amount)}, over the limit of {limit:,}")
    return amount


def choose(what: str, name: object, known: Mapping[str, T]) -> T:
    if not isinstance(name, str) or name not in known:
        raise BadArgument(f"unknown {what} {brief(name)}; choose from: {', '.join(known)}")
    return known[name]


def brief(value: object) -> str:
    """A value as a message can quote it, however large it is."""
    if type(value) is int:
        return f"{value:,}" if abs(value) < 10**18 else "a number of more than 18 digits"
    kind = f"a value of type {type(value).__name__}"
    try:
        text = repr(value)
    except (ValueError, RecursionError):  # it holds thousands of digits, or of nested lists
        return kind
    if "\n" in text or text.startswith("<"):  # a table, or an address in memory
        return kind
    return text if len(text) <= 40 else text[:39] + "…"
