"""Modules that stand in for the library's, where its names differ from one GHC to another."""

import re
from collections.abc import Iterable, Sequence

from polykata.languages.haskell.diagnostics import ambiguous_name, unknown_name
from polykata.languages.haskell.package import Package
from polykata.languages.haskell.text import mentions, prefix_form
from polykata.running.limits import Problem

NEWLY_IN_PRELUDE = {"foldl'": "Data.List", "liftA2": "Control.Applicative"}
"""What only the Prelude of a newer GHC offers, with the module that always has it."""

_NEWLY_IN_DATA_LIST = ("singleton", "unsnoc", "!?")
_MTL = re.compile(
    r"Control\.Monad\.(State|Reader|Writer|RWS|Except|Cont|Identity)(\.Lazy|\.Strict)?"
)


class StandIns:
    def __init__(self, package: Package) -> None:
        self.unimported: dict[str, str] = {}  # names of a newer Prelude, each with a file using it
        self._package = package
        self._clashing: set[str] = set()  # the answer's own names that a newer Data.List has too
        self._older_mtl: set[str] = set()  # modules that are to offer what they did before mtl 2.3

    def sources(self) -> dict[str, str]:
        """Those that this answer needs, by module."""
        sources = {}
        code = "\n".join(module.code for module in self._package.modules)
        if any(mentions(code, name) for name in NEWLY_IN_PRELUDE):
            added = [f"{NEWLY_IN_PRELUDE[name]} as Offered ({name})" for name in self.unimported]
            sources["Prelude"] = _stand_in("base", "Prelude", NEWLY_IN_PRELUDE, added)
        if self._clashing:
            sources["Data.List"] = _stand_in("base", "Data.List", self._clashing, [])
        for name in self._older_mtl:
            added = ["Control.Monad as Offered", "Control.Monad.Fix as Offered"]
            if "Writer" in name or "RWS" in name:
                added.append("Data.Monoid as Offered")
            sources[name] = _stand_in("mtl", name, [], added)
        return sources

    def adapt_to(self, errors: Sequence[Problem]) -> bool:
        """Changes whatever might mend these errors. False if nothing is left to try."""
        before = self.sources()
        imported = (each.module for module in self._package.modules for each in module.imports)
        mtl = set(filter(_MTL.fullmatch, imported))
        for error in errors:
            lacking, ambiguous = _lacking_name(error), ambiguous_name(error)
            if lacking in NEWLY_IN_PRELUDE:
                self.unimported.setdefault(lacking, error.file or "")
            elif lacking:
                self._older_mtl = mtl
            elif ambiguous in _NEWLY_IN_DATA_LIST:
                self._clashing.add(ambiguous)
        return self.sources() != before


def _lacking_name(error: Problem) -> str | None:
    """The name that a use, an import list or an instance needs and does not find."""
    found = re.search(r"does not export .(\S+).|.(\S+). is not a \(visible\) method", error.message)
    if found is None:
        return unknown_name(error)
    return found[1] or found[2]


def _stand_in(package: str, module: str, hidden: Iterable[str], added: Iterable[str]) -> str:
    hiding = ", ".join(sorted(map(prefix_form, hidden)))
    lines = [
        "{-# LANGUAGE NoImplicitPrelude, PackageImports, Trustworthy #-}",
        f"module {module} (module Offered) where",
        f'import "{package}" {module} as Offered hiding ({hiding})',
        *(f"import {each}" for each in added),
    ]
    return "\n".join([*lines, ""])
