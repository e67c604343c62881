"""Values and cases as text for a kata file, which reads them back unchanged."""

import re
import sys
from collections.abc import Iterator
from textwrap import indent

import yaml

from polykata import types as t
from polykata.katas.kata import Call, Kata
from polykata.text import printable
from polykata.types import Value
from polykata.yamlfile import MOST_DEPTH

_LONGEST_CASE = 200_000  # characters
_LEVELS_AROUND = 4  # an argument stands in `args`, a case, `cases` and the file
_FIRST_CASE = re.compile(r"""(?m)^["']?cases["']?[ \t]*:(?:[ \t]*(?:#.*)?\n)+( *)-""")
_PLAIN = re.compile(r"(?i)(?!(null|true|false|yes|no|on|off)$)[a-z][a-z0-9_ -]*(?<! )")


class _Dumper(yaml.SafeDumper):
    """Quotes all text that any reader of YAML could take for something else."""

    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_str(self, data: str) -> yaml.ScalarNode:
        style = None if _PLAIN.fullmatch(data) else '"'
        return self.represent_scalar("tag:yaml.org,2002:str", data, style)


_Dumper.add_representer(str, _Dumper.represent_str)


def in_yaml(value: Value) -> str:
    """The value on one line, with nothing in it that could steer a terminal."""
    in_a_list = yaml.dump(
        [value],
        Dumper=_Dumper,
        default_flow_style=True,
        sort_keys=False,
        allow_unicode=True,
        width=sys.maxsize,
    )
    return printable(in_a_list.strip()[1:-1])


def case_to_paste(
    kata: Kata, name: str, call: Call, expected: Value, group: str | None = None
) -> str | None:
    """A case in the style and at the indentation of the file's own, under a name that none of
    them has. None if it is too large or too deep for a kata file."""
    is_too_deep = _LEVELS_AROUND + _depth([*call.args, expected]) > MOST_DEPTH
    if is_too_deep or len(call.key) + len(t.to_json(expected)) > _LONGEST_CASE:
        return None
    while any(case.name == name for case in kata.cases):
        name += " again"
    entry: dict[str, Value] = {"name": name, "function": call.function}
    if group not in (None, kata.groups[0].name):
        entry["group"] = group
    entry["args"] = dict(zip(kata.functions[call.function].args, call.args, strict=True))
    entry |= {"raises": True} if t.is_refusal(expected) else {"expect": expected}
    first = _FIRST_CASE.search(kata.file.text)
    if "cases" in kata.file.data and not first:  # they stand between brackets
        return f"  {in_yaml(entry)},"
    item = "- " + "\n  ".join(_lines(kata, call, entry))
    return indent(item, first[1] if first else "  ")


def _lines(kata: Kata, call: Call, entry: dict[str, Value]) -> Iterator[str]:
    for key, value in entry.items():
        if key != "args" or not value:
            yield f"{key}: {in_yaml(value)}"
            continue
        yield "args:"
        for (name, given), type in zip(value.items(), kata.types(call.function), strict=True):
            if isinstance(type, t.Grid) and type.symbols and given and all(given):
                yield f"  {in_yaml(name)}: |"
                yield from ("    " + " ".join(row) for row in type.drawn(given))
            else:
                yield f"  {in_yaml(name)}: {in_yaml(given)}"


def _depth(values: list[Value]) -> int:
    depth = 0
    while containers := [value for value in values if isinstance(value, list | dict)]:
        parts = (each.values() if isinstance(each, dict) else each for each in containers)
        values, depth = [value for part in parts for value in part], depth + 1
    return depth
