"""The parent's side of the line protocol in docs/protocol.md."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from polykata.errors import Fault
from polykata.running.child import Child
from polykata.running.limits import Limits, Problem, Stopped
from polykata.text import clip

VERSION = 1
START_SECONDS = 10.0
LOAD_SECONDS = 6.0
_decode = json.JSONDecoder().raw_decode  # json.loads spends half its time on white space


class Outcome(NamedTuple):
    """What one call gave: a value, or else a problem."""

    value: Any = None
    problem: Problem | None = None
    seconds: float | None = None


class Found(NamedTuple):
    """The name under which a solution defines a function."""

    name: str
    exported: bool


class Connection:
    """A driver that has greeted us. Until then no solution has run, so any failure is ours."""

    def __init__(self, child: Child, limits: Limits, driver: str) -> None:
        self._child, self._limits, self._asked = child, limits, 0
        try:
            version = self._one(b"", START_SECONDS).get("protocol")
        except Stopped as stopped:
            said = clip(child.output.decode(errors="replace").strip(), 600)
            raise Fault(f"the {driver} driver did not start: {stopped}\n{said}".strip()) from None
        if version != VERSION:
            raise Fault(f"the {driver} driver speaks protocol {version}, not {VERSION}")

    def load(self, functions: Sequence[Mapping[str, Any]], trace: bool) -> dict[str, Found]:
        """Have the solution loaded. Raises Stopped if it does not load."""
        request = json.dumps({"functions": functions, "trace": trace}) + "\n"
        reply = self._one(request.encode(), LOAD_SECONDS)
        if "error" in reply:
            raise Stopped(self._problem(reply["error"]))
        try:
            return {
                function: Found(str(entry["name"]), bool(entry.get("exported", True)))
                for function, entry in reply["found"].items()
            }
        except (KeyError, TypeError, AttributeError):
            raise _unreadable(reply) from None

    def ask(self, calls: Sequence[str], seconds: float, timed: bool) -> Iterator[Outcome]:
        """Each call is the JSON members "function" and "args". Raises Stopped if the child ends."""
        first, self._asked = self._asked + 1, self._asked + len(calls)
        end = ',"timed":true}\n' if timed else "}\n"
        requests = "".join([f'{{"id":{n},{call}{end}' for n, call in enumerate(calls, first)])
        lines = self._child.exchange(requests.encode(), len(calls), seconds)
        for number, line in enumerate(lines, first):
            reply = _parse(line)
            if reply.get("id") != number:
                raise _unreadable(reply)
            if "error" in reply:
                yield Outcome(problem=self._problem(reply["error"]))
            elif "value" in reply:
                took = reply.get("seconds")
                yield Outcome(reply["value"], None, took if isinstance(took, float) else None)
            else:
                raise _unreadable(reply)

    def _one(self, request: bytes, seconds: float) -> dict[str, Any]:
        return _parse(next(self._child.exchange(request, 1, seconds)))

    def _problem(self, error: Any) -> Problem:
        if not isinstance(error, dict):
            raise _unreadable(error)
        kind, file, line = error.get("kind"), error.get("file"), error.get("line")
        if kind in ("memory", "processes", "file-size"):
            return self._limits.exceeded(kind)
        return Problem(
            kind if kind in ("type", "compile") else "exception",
            clip(str(error.get("message", "")), 2000),
            file if isinstance(file, str) else None,
            line if isinstance(line, int) and 0 < line < 10**9 else None,
        )


def _parse(line: bytes) -> dict[str, Any]:
    text = line.decode(errors="replace")
    try:
        reply, _ = _decode(text.strip())
    except (ValueError, RecursionError):
        reply = None
    if not isinstance(reply, dict):
        raise _unreadable(text)
    return reply


def _unreadable(reply: object) -> Stopped:
    return Stopped(Problem("crash", f"sent a reply that cannot be read: {clip(repr(reply), 80)}"))
