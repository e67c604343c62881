"""Answers polykata's requests from one Python solution: python driver.py SOLUTION.

This file runs alone, on the standard library, and imports all it needs before the solution can
put a module of the same name on the path.
"""

from __future__ import annotations

import errno
import json
import os
import site
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:  # importing typing would take longer than the rest of the start-up
    from typing import Any

    Json = Any

PLAIN = {"bool": bool, "int": int, "string": str}
ATOMS = {*PLAIN, "enum"}
WANTED = {
    "bool": "True or False",
    "int": "an int",
    "string": "a str",
    "list": "a list",
    "grid": "a list of lists",
    "set": "a set or a list",
    "map": "a dict",
}


class WrongType(Exception):
    pass


def decode(kind: Json, value: Json, hashable: bool = False) -> Any:
    """The Python value for some JSON. Keys and members of sets have tuples in place of lists."""
    name = kind["type"]
    sequence = tuple if hashable else list
    if name in ATOMS or value is None:
        return value
    if name == "optional":
        return decode(kind["of"], value, hashable)
    if name == "tuple":
        return tuple(decode(k, item, hashable) for k, item in zip(kind["of"], value, strict=True))
    if name == "map":
        return {decode(kind["keys"], k, True): decode(kind["values"], v) for k, v in value}
    if name == "set":
        return (frozenset if hashable else set)(decode(kind["of"], item, True) for item in value)
    if name in ("list", "grid"):
        if not hashable and kind["of"]["type"] in ATOMS:
            return value
        return sequence([decode(item_kind(kind), item, hashable) for item in value])
    raise NotImplementedError(f"the Python driver lacks the type {name}")


def item_kind(kind: Json) -> Json:
    return {"type": "list", "of": kind["of"]} if kind["type"] == "grid" else kind["of"]


def encode(kind: Json, value: Any) -> Json:
    name = kind["type"]
    if name == "optional":
        return None if value is None else encode(kind["of"], value)
    if name in PLAIN:
        if isinstance(value, PLAIN[name]) and isinstance(value, bool) == (name == "bool"):
            return value
    elif name == "enum":
        if isinstance(value, int | str) and not isinstance(value, bool) and value in kind["values"]:
            return value
        raise WrongType(value, "one of " + ", ".join(map(repr, kind["values"])))
    elif name == "tuple":
        if isinstance(value, list | tuple) and len(value) == len(kind["of"]):
            return [encode(k, item) for k, item in zip(kind["of"], value, strict=True)]
        raise WrongType(value, f"a tuple of {len(kind['of'])} items")
    elif name == "map":
        if isinstance(value, dict):
            return [[encode(kind["keys"], k), encode(kind["values"], v)] for k, v in value.items()]
    elif name not in ("list", "grid", "set"):
        raise NotImplementedError(f"the Python driver lacks the type {name}")
    elif isinstance(value, list | tuple) or (name == "set" and isinstance(value, set | frozenset)):
        return [encode(item_kind(kind), item) for item in value]
    raise WrongType(value, WANTED[name])


def shown(value: object, show: Any = repr) -> str:
    try:
        text = str(show(value))
    except Exception:
        return f"a {type(value).__name__}"
    return text if len(text) <= 300 else text[:300] + "..."


def describe(error: BaseException, folder: str) -> Json:
    """An error at the innermost line of the solution's own files."""
    if isinstance(error, MemoryError):
        return {"kind": "memory"}
    if isinstance(error, OSError) and error.errno in (errno.EFBIG, errno.ENOSPC):
        return {"kind": "file-size"}
    if isinstance(error, SyntaxError) and error.filename:
        message = f"{type(error).__name__}: {error.msg}"
        return {"kind": "compile", "message": message, "file": error.filename, "line": error.lineno}
    message = f"{type(error).__name__}: {shown(error, str)}".removesuffix(": ")
    if isinstance(error, SystemExit):
        message = f"it ended the program with exit({shown(error.code)}) instead of going on"
    place, frame = {}, error.__traceback__
    while frame:
        if (file := frame.tb_frame.f_code.co_filename).startswith(folder):
            place = {"file": file, "line": frame.tb_lineno}
        frame = frame.tb_next
    return {"kind": "exception", "message": message, **place}


def load(path: str) -> dict[str, Any]:
    name = os.path.basename(path).partition(".")[0]  # noqa: PTH119
    module = type(sys)("solution" if name in sys.modules else name)
    module.__file__ = path
    sys.modules[module.__name__] = module
    with open(path, encoding="utf-8") as file:  # noqa: PTH123
        exec(compile(file.read(), path, "exec", dont_inherit=True), vars(module))
    return vars(module)


def answer(function: Any, spec: Json, request: Json) -> Json:
    args = [decode(kind, arg) for kind, arg in zip(spec["args"], request["args"], strict=True)]
    began = time.process_time() if "timed" in request else None
    result = function(*args)
    timing = {} if began is None else {"seconds": time.process_time() - began}
    try:
        return {"value": encode(spec["returns"], result), **timing}
    except WrongType as wrong:
        part, wanted = wrong.args
        where = "" if part is result else f", in which {shown(part)} stands"
        message = f"returned {shown(result)}{where} where {wanted} is expected"
        return {"error": {"kind": "type", "message": message}}


def serve(path: str) -> None:
    requests, replies = os.fdopen(3, "rb"), os.fdopen(4, "wb")
    streams, own_pid = (sys.stdout, sys.stderr), os.getpid()
    folder = os.path.dirname(path)  # noqa: PTH120

    def send(reply: Json) -> None:
        if os.getpid() != own_pid:  # a forked copy of this process must not answer as well
            os._exit(0)
        for stream in streams:
            if not stream.closed:
                stream.flush()
        replies.write(json.dumps(reply).encode() + b"\n")
        replies.flush()

    send({"protocol": 1})
    specs = {spec["function"]: spec for spec in json.loads(requests.readline())["functions"]}
    sys.path[0], sys.argv = folder, [path]
    try:
        names = load(path)
    except BaseException as error:
        return send({"error": describe(error, folder)})
    found = {
        function: {"name": name}
        for function, spec in specs.items()
        for name in reversed(spec["names"])
        if callable(names.get(name))
    }
    functions = {function: names[entry["name"]] for function, entry in found.items()}
    send({"found": found})
    for line in requests:
        request = json.loads(line.decode())
        try:
            reply = answer(functions[request["function"]], specs[request["function"]], request)
        except BaseException as error:
            reply = {"error": describe(error, folder)}
        send({"id": request["id"], **reply})
    return None


if __name__ == "__main__":
    site.setquit()
    sys.setrecursionlimit(10_000)  # enough to recurse once for each cell of a large board
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    serve(sys.argv[1])
