"""Just enough reading of a Haskell module to replace its header and append to it."""

import re
from dataclasses import dataclass

ENTRY = "polykataMain"
DRIVER = "Polykata'"
_SYMBOLS = r"!#$%&*+./<=>?@\\^|~:"
_LEXEME = re.compile(
    rf"""(?P<comment>\{{-)
      | (?P<blank>^\#[^\n]*
          | (?<![-{_SYMBOLS}])--+(?![-{_SYMBOLS}])[^\n]*
          | "(?:[^"\\\n]|\\\s+\\|\\.)*"
          | '(?:[^'\\\n]|\\.[^'\n]{{0,8}})')
      | \w[\w']*""",
    re.VERBOSE | re.MULTILINE,
)
_BRACKET = re.compile(r"\{-|-\}|\Z")
_HEADER = re.compile(r"\s*(module\s+([\w.']+)(.*?)(?<![\w'])where)(?![\w'])", re.DOTALL)


def code_only(text: str) -> str:
    """The text with comments, pragmas, literals and # lines blanked. Positions stay the same."""
    parts, done, position = [], 0, 0
    while found := _LEXEME.search(text, position):
        position = _comment_end(text, found.start()) if found["comment"] else found.end()
        if found.lastgroup:
            parts += [text[done : found.start()], _blanked(text[found.start() : position])]
            done = position
    return "".join([*parts, text[done:]])


def mentions(code: str, name: str) -> bool:
    return bool(re.search(rf"(?<![\w']){re.escape(name)}(?![\w'])", code))


def defines(code: str, name: str) -> bool:
    return bool(re.search(rf"(?m)^[ \t]*{re.escape(name)}(?![\w']).*(::|=|\n\s+[|=:])", code))


@dataclass(frozen=True)
class Module:
    text: str
    code: str
    name: str | None  # None where there is no header
    exports: str | None
    start: int  # of the header, or of the first declaration
    end: int

    @classmethod
    def read(cls, text: str) -> "Module":
        code = code_only(text)
        if header := _HEADER.match(code):
            return cls(text, code, header[2], header[3].strip() or None, *header.span(1))
        start = len(code) - len(code.lstrip())
        line_start = text.rfind("\n", 0, start) + 1
        if not text[line_start:start].strip():
            start = line_start
        return cls(text, code, None, None, start, start)

    @property
    def compiled_name(self) -> str:
        return self.name or "Main"

    def offers(self, name: str) -> bool:
        """Whether an importer of the original would see a name that it defines."""
        if self.exports is None:
            return True
        return mentions(self.exports, name) or mentions(self.exports, "module")

    def rewritten(self, file: str, declarations: list[tuple[str, str]]) -> str:
        """A copy that exports only ENTRY. Each (label, code) is appended under its label as a
        file name, while the author's lines keep their own file name and numbers."""
        body = self.code[self.end :]
        first = self.end + len(body) - len(body.lstrip())
        braced = body.lstrip().startswith("{") and "}" in body
        start = first + 1 if braced else self.end
        end = self.code.rindex("}") if braced else len(self.text)
        indent = self._margin(first) if body.strip() else ""
        if braced:
            indent = ";"
        opening, separator, closing = (" {", ";", "}") if braced else ("", "", "")
        lines = [
            _line_pragma(1, file) + "\n" + self.text[: self.start],
            "{-# OPTIONS_GHC -w -Wwarn #-}",
            f"module {self.compiled_name} ({ENTRY}) where{opening}",
            f"{indent}import qualified Polykata.Driver as {DRIVER}{separator}",
            _line_pragma(self.text.count("\n", 0, start) + 1, file),
            self._margin(start) + self.text[start:end].rstrip(),
            # Whatever the author left open is reported here, still under their own file's name.
            f"{indent}polykata'end = ()",
        ]
        for label, code in declarations:
            lines += [_line_pragma(1, label), indent + code]
        return "\n".join([*lines, closing, ""])

    def _margin(self, position: int) -> str:
        """Blanks that reach to the column of a position."""
        return _blanked(self.text[self.text.rfind("\n", 0, position) + 1 : position])


def _blanked(text: str) -> str:
    return re.sub(r"[^\n\t]", " ", text)


def _comment_end(text: str, start: int) -> int:
    depth = 0
    for bracket in _BRACKET.finditer(text, start):
        depth += 1 if bracket[0] == "{-" else -1
        if not depth:
            return bracket.end()
    return len(text)


def _line_pragma(line: int, file: str) -> str:
    return f'{{-# LINE {line} "{file}" #-}}'
