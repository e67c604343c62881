"""The teacher's own expression for calling a function."""

from __future__ import annotations

import builtins
from keyword import iskeyword
from symtable import SymbolTable, symtable

from . import TYPE_CHECKING, use_own_builtins
from .errors import Reported

if TYPE_CHECKING:
    from typing import Any

    from .loading import Answer

use_own_builtins(globals())


def parameter(name: str) -> str:
    """An argument called `from` is `from_` in Python."""
    return f"{name}_" if iskeyword(name) else name


def as_function(expression: str, args: list[str]) -> str:
    return f"lambda {', '.join(map(parameter, args))}: ({expression}\n)"


def free_names(source: str) -> list[str]:
    """The names that an expression takes from the scope around it, in the order of their use."""

    def within(table: SymbolTable) -> list[str]:
        own = [symbol.get_name() for symbol in table.get_symbols() if symbol.is_global()]
        return own + [name for child in table.get_children() for name in within(child)]

    return list(dict.fromkeys(within(symtable(source, "<call>", "eval"))))


class Expression:
    def __init__(self, spec: Any) -> None:
        self._source = as_function(spec["call"], spec["arg_names"])
        self._names = free_names(self._source)
        self._function: str = spec["names"][0]

    def bind(self, answer: Answer, defined_as: str | None) -> tuple[str, Any]:
        """The function's name in the answer, and the expression as a function in its scope."""
        borrowed = {}  # what the main file has under another name, or leaves to another file
        for name in self._names:
            if name in answer.scope:
                continue
            if name == self._function and defined_as:
                borrowed[name] = answer.scope[defined_as]
            elif name == self._function or not hasattr(builtins, name):
                borrowed[name] = answer.find(name)
                if borrowed[name] is None:
                    raise Reported("missing", f"{answer.name} does not define {name}")
        maker = eval(f"lambda {', '.join(borrowed)}: {self._source}", answer.scope)
        return defined_as or self._function, maker(**borrowed)
