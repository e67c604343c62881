"""Just enough reading of a Haskell module to replace its header and append to it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from polykata.languages.haskell.declarations import DataType, data_type
from polykata.languages.haskell.text import blanked, code_only, mentions, unlit

ENTRY = "polykataMain"
DRIVER = "Polykata'"
_HEADER = re.compile(r"\s*(module\s+([\w.']+)(.*?)(?<![\w'])where)(?![\w'])", re.DOTALL)
_IMPORT = re.compile(
    r"import\s+(?:safe\s+)?(qualified\s+)?([A-Z][\w.']*)(\s+qualified)?(?:\s+as\s+([\w.']+))?(.*)",
    re.DOTALL,
)


class Import(NamedTuple):
    module: str
    alias: str
    is_qualified: bool
    names: str  # the list of what it takes or hides, if there is one

    def brings(self, name: str, parent: str = "") -> bool:
        """Whether it lets a name of that module, perhaps of the type `parent`, stand alone."""
        whole = rf"(?<![\w']){re.escape(parent)}\s*\(\s*\.\.\s*\)"
        listed = mentions(self.names, name) or bool(parent and re.search(whole, self.names))
        if self.is_qualified or self.names.startswith("hiding"):
            return not self.is_qualified and not listed
        return listed or not self.names


class Addition(NamedTuple):
    """A declaration of ours. GHC reports its errors under the label, as if that were a file."""

    label: str
    code: str


@dataclass(frozen=True)
class Module:
    file: str
    text: str
    code: str
    name: str | None  # None where there is no header
    exports: str | None  # with the brackets
    start: int  # of the header, or of the first declaration
    end: int

    @classmethod
    def read(cls, file: str, text: str) -> "Module":
        if re.search(r"(?i)\.lhs(\.txt)?$", file):
            text = unlit(text)
        code = code_only(text)
        if header := _HEADER.match(code):
            return cls(file, text, code, header[2], header[3].strip() or None, *header.span(1))
        start = len(code) - len(code.lstrip())
        line_start = text.rfind("\n", 0, start) + 1
        if not text[line_start:start].strip():
            start = line_start
        return cls(file, text, code, None, None, start, start)

    @property
    def compiled_name(self) -> str:
        return self.name or "Main"

    @property
    def label(self) -> str:
        """The name of its file, as far as a LINE pragma can hold it."""
        return re.sub(r'["\\]|[^\w -~]', "_", self.file)

    @cached_property
    def imports(self) -> list[Import]:
        matches = (_IMPORT.match(code) for _, code in self._declarations)
        return [
            Import(each[2], each[4] or each[2], bool(each[1] or each[3]), each[5].strip())
            for each in matches
            if each
        ]

    @cached_property
    def data_types(self) -> list[DataType]:
        types = (data_type(code, line) for line, code in self._declarations)
        return [each for each in types if each]

    def line_of(self, name: str) -> int | None:
        """Where it defines a function, a constructor or a field at the top level."""
        for line, code in self._declarations:
            if re.match(rf"\(?{re.escape(name)}(?![\w'])", code):
                return line
        return next((each.line for each in self.data_types if each.declares(name)), None)

    def offers(self, name: str) -> bool:
        """Whether an importer of the original would see a name that it defines."""
        if self.exports is None:
            return True
        parents = [each.name for each in self.data_types if each.declares(name)]
        export_list = Import(self.compiled_name, self.compiled_name, False, self.exports)
        return mentions(self.exports, "module") or export_list.brings(name, *parents[:1])

    def exporting(self, names: Sequence[str]) -> str:
        """Its export list with some more names."""
        if self.exports is None:
            return ""
        own = self.exports.removeprefix("(").strip().removeprefix(",")
        return "(" + "".join(f"{name}, " for name in names) + own.replace("\n", " ")

    def rewritten(self, exports: str, imports: Sequence[str], additions: Sequence[Addition]) -> str:
        """A copy with another export list, more imports and more declarations.

        The author's lines keep their own file name and numbers.
        """
        braced = self._is_braced
        start = self._first + 1 if braced else self.end
        end = self.code.rindex("}") if braced else len(self.text)
        indent = ";" if braced else self._indent
        opening, separator, closing = (" {", ";", "}") if braced else ("", "", "")
        lines = [
            _line_pragma(1, self.label) + "\n" + self.text[: self.start],
            "{-# OPTIONS_GHC -w -Wwarn #-}",
            _line_pragma(self._line_at(self.start), self.label),
            f"module {self.compiled_name} {exports} where{opening}",
            *(f"{indent}import {each}{separator}" for each in imports),
            _line_pragma(self._line_at(start), self.label),
            self._margin(start) + self.text[start:end].rstrip(),
            # Whatever the author left open is reported here, still under their own file's name.
            f"{indent}polykata'end = ()",
        ]
        for label, code in additions:
            lines += [_line_pragma(1, label), indent + code.replace("\n", f"\n{blanked(indent)} ")]
        return "\n".join([*lines, closing, ""])

    @cached_property
    def _declarations(self) -> list[tuple[int, str]]:
        """The line and the code of each top-level declaration."""
        starts = list(self._starts())
        found, line = [], 1
        for previous, start, end in zip([0, *starts], starts, [*starts[1:], None], strict=False):
            line += self.code.count("\n", previous, start)
            found.append((line, self.code[start:end].rstrip().removesuffix(";")))
        return found

    def _starts(self) -> Iterator[int]:
        if self._is_braced:
            yield from (each.end() for each in re.finditer(r"[{;]\s*(?=\w)", self.code))
            return
        yield self._first
        column = len(self._indent.expandtabs())
        for line in re.compile(r"\n([ \t]*)(?=\S)").finditer(self.code, self._first):
            if len(line[1].expandtabs()) == column:
                yield line.end()

    @cached_property
    def _first(self) -> int:
        """The position of the first thing after the header."""
        return len(self.code) - len(self.code[self.end :].lstrip())

    @property
    def _is_braced(self) -> bool:
        return self.code.startswith("{", self._first) and "}" in self.code[self._first :]

    @property
    def _indent(self) -> str:
        return self._margin(self._first) if self._first < len(self.code) else ""

    def _margin(self, position: int) -> str:
        """Blanks that reach to the column of a position."""
        return blanked(self.text[self.text.rfind("\n", 0, position) + 1 : position])

    def _line_at(self, position: int) -> int:
        return self.text.count("\n", 0, position) + 1


def _line_pragma(line: int, file: str) -> str:
    return f'{{-# LINE {line} "{file}" #-}}'
