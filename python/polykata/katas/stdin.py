"""The `stdin` template, which turns a program's arguments into the text that it reads."""

from collections.abc import Collection, Mapping
from string import Formatter

from polykata.errors import unknown
from polykata.types import Value, to_json


def check(template: str, arguments: Collection[str]) -> None:
    """Raises ValueError unless all that stands in braces is the name of an argument."""
    try:
        pieces = list(Formatter().parse(template))
    except ValueError:
        raise ValueError(
            "a brace is not closed or not opened; write {{ or }} for a brace"
        ) from None
    for _, name, format, conversion in pieces:
        if name is not None and name not in arguments:
            raise ValueError(unknown("argument", name, arguments))
        if format or conversion:
            raise ValueError(f"write plain {{{name}}}, or format it in a stdin hook")


def filled(template: str, arguments: Mapping[str, Value]) -> str:
    return template.format_map({name: _as_text(value) for name, value in arguments.items()})


def _as_text(value: Value) -> str:
    """Items stand on one line with spaces between them. Items that have items get a line each."""
    if isinstance(value, list | dict):
        items = list(value.values()) if isinstance(value, dict) else value
        is_nested = any(isinstance(item, list | dict) for item in items)
        return ("\n" if is_nested else " ").join(map(_as_text, items))
    if value is None:
        return ""
    return value if isinstance(value, str) else to_json(value)
