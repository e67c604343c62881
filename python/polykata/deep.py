"""Values nested deeper than Python lets a function recurse, such as a chain of 10,000 nodes."""

import json
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import wraps
from threading import local
from typing import Any, ParamSpec, TypeVar

MOST_DEPTH = 20_000  # constructors, one inside the other
_MOST_THREADS = 1000  # each takes at least a few dozen levels
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|[\[\]{}]|[^\[\]{}",:\s]+')
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_decode = json.JSONDecoder().raw_decode  # json.loads spends half its time on white space
_this_thread = local()

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class TooDeep(ValueError):
    def __init__(self) -> None:
        super().__init__(f"a value is cyclic, or nested more than {MOST_DEPTH:,} deep")


def at_any_depth(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Lets a recursive function without side effects go on in a new thread when its stack is full.

    Raising the recursion limit is no alternative: Python 3.12 and 3.13 also have a fixed one.
    """

    @wraps(function)
    def wrapper(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        try:
            return function(*args, **kwargs)
        except RecursionError:
            _require_room(40)  # or else leave it to a caller that has room to start a thread
        return _in_new_thread(lambda: function(*args, **kwargs))

    return wrapper


def _require_room(frames: int) -> None:
    if frames:
        _require_room(frames - 1)


def _in_new_thread(work: Callable[[], Result]) -> Result:
    number = getattr(_this_thread, "number", 0) + 1
    if number > _MOST_THREADS:
        raise TooDeep

    def numbered() -> Result:
        _this_thread.number = number
        try:
            return work()
        except RecursionError:
            raise TooDeep from None

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(numbered).result()


def same(first: Any, second: Any) -> bool:
    try:
        return bool(first == second)
    except RecursionError:
        return to_json(first) == to_json(second)


def to_json(value: Any) -> str:
    try:
        return _encode(value)
    except RecursionError:
        return _encode_with_a_stack(value)


def from_json(text: str) -> Any:
    """The first JSON value in the text, or ValueError."""
    try:
        return _decode(text.strip())[0]
    except RecursionError:
        return _decode_with_a_stack(text)


def _encode_with_a_stack(value: Any) -> str:
    pieces = []
    to_write = [("", value, 0)]  # the text before a value, the value, and its depth
    while to_write:
        before, value, depth = to_write.pop()
        if depth > 5 * MOST_DEPTH:
            raise TooDeep
        if isinstance(value, dict):
            items, opening, closing = [(_encode(k) + ":", v) for k, v in value.items()], "{", "}"
        elif isinstance(value, list | tuple):
            items, opening, closing = [("", item) for item in value], "[", "]"
        else:
            pieces.append(before if value is ... else before + _encode(value))
            continue
        pieces.append(before + opening)
        to_write.append((closing, ..., depth))
        for index, (key, item) in reversed(list(enumerate(items))):
            to_write.append(("," + key if index else key, item, depth + 1))
    return "".join(pieces)


def _decode_with_a_stack(text: str) -> Any:
    unclosed: list[list[Any]] = [[]]  # an object is held as its keys and values in turn
    for token in _TOKEN.findall(text):
        if token in ("[", "{"):
            unclosed.append([])
            if len(unclosed) > 5 * MOST_DEPTH:
                raise TooDeep
            continue
        if token == "]":
            value: Any = unclosed.pop()
        elif token == "}":
            items = unclosed.pop()
            value = dict(zip(map(str, items[::2]), items[1::2], strict=True))
        else:
            value = _decode(token)[0]
        if len(unclosed) == 1:
            return value
        unclosed[-1].append(value)
    raise ValueError("the JSON ends too soon")
