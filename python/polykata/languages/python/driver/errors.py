"""Exceptions, as the protocol's errors."""

from __future__ import annotations

from errno import EFBIG, ENOSPC
from sys import getrecursionlimit, setrecursionlimit

from . import TYPE_CHECKING, stand_ins, use_own_builtins

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Error = dict[str, Any]

use_own_builtins(globals())

_SHOWN_LENGTH, _SHOWN_DEPTH = 300, 200


class Reported(Exception):
    """Something wrong with the answer that is no exception of its own."""

    def __init__(self, kind: str, message: str, **place: object) -> None:
        self.error = {"kind": kind, "message": message, **place}


def shown(value: object, show: Callable[[object], str] = repr) -> str:
    """A short text for any value, which is the same on every run."""
    if show is repr and type(value).__repr__ is object.__repr__:
        return f"an object of the class {type(value).__name__}"
    limit = getrecursionlimit()
    try:
        setrecursionlimit(_SHOWN_DEPTH)
        first, *others = show(value).split(" at 0x")
    except Exception:
        return f"an object of the class {type(value).__name__}"
    finally:
        setrecursionlimit(limit)
    text = first + "".join(after.lstrip("0123456789abcdef") for after in others)
    return text if len(text) <= _SHOWN_LENGTH else text[:_SHOWN_LENGTH] + "..."


def place_of(error: BaseException, root: str) -> Error:
    """The innermost line of the answer's own files, if the error passed through any."""
    place, step = {}, error.__traceback__
    while step:
        if (file := step.tb_frame.f_code.co_filename).startswith(root):
            place = {"file": file, "line": step.tb_lineno}
        step = step.tb_next
    return place


def of_the_answer(error: BaseException, root: str) -> Error:
    """For what was raised while the answer was loaded or called."""
    if isinstance(error, Reported):
        return error.error
    if isinstance(error, MemoryError):
        return {"kind": "memory"}
    if isinstance(error, OSError) and error.errno in (EFBIG, ENOSPC):
        return {"kind": "file-size"}
    if module := stand_ins.lacking(error):
        return fault(stand_ins.apology(module))
    if isinstance(error, SyntaxError) and (error.filename or "").startswith(root):
        message = f"{type(error).__name__}: {error.msg}"
        return {"kind": "compile", "message": message, "file": error.filename, "line": error.lineno}
    message = f"{type(error).__name__}: {shown(error, str)}".removesuffix(": ")
    if isinstance(error, SystemExit):
        message = f"it ended the program with exit({shown(error.code)}) instead of going on"
    if stand_ins.were_needed(message):
        return fault(stand_ins.apology())
    return {"kind": "exception", "message": message, **place_of(error, root)}


def of_the_driver(error: BaseException, root: str) -> Error:
    """For what was raised at any other time. It is the answer's only if its code was running."""
    if isinstance(error, Reported | MemoryError) or place_of(error, root):
        return of_the_answer(error, root)
    return fault(f"the Python driver failed: {type(error).__name__}: {shown(error, str)}")


def fault(message: str) -> Error:
    return {"kind": "fault", "message": message}
