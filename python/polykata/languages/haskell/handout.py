"""The Haskell starter, and tests as a program for runghc."""

from polykata import types as t
from polykata.languages.handout import LanguageHandout, Test
from polykata.languages.haskell.notation import data_declarations, notation
from polykata.languages.line_breaks import laid_out

# The Prelude's types and constructors that a kata might well want for an enum of its own.
_PRELUDE = ("Either", "Left", "Right", "Ordering", "LT", "EQ", "GT", "Word")


class HaskellHandout(LanguageHandout):
    keywords = (
        *("case", "class", "data", "default", "deriving", "do", "else", "error", "foreign", "if"),
        *("import", "in", "infix", "infixl", "infixr", "instance", "let", "module", "newtype"),
        *("of", "then", "type", "where"),
    )

    @property
    def test_file(self) -> str:
        return f"{self.stem}Test.hs"

    @property
    def enums(self) -> list[t.Enum]:
        return self.kata.enums()

    def prelude(self) -> list[str]:
        """The import that keeps the Prelude's names out of the way of the kata's, if any are."""
        names = (name for enum in self.enums for name in (enum.name, *enum.constructors))
        clashing = ", ".join(dict.fromkeys(name for name in names if name in _PRELUDE))
        return [f"import Prelude hiding ({clashing})"] if clashing else []

    def declarations(self) -> list[str]:
        return data_declarations(self.kata)

    def head(self, function: str) -> str:
        names = self.kata.functions[function].args
        camel = self.language.conventional  # it drops the _ that keeps a name from being a keyword
        args = (camel(name) + "_" if name.endswith("_") else camel(name) for name in names)
        return " ".join([self.name(function), *args])

    def outline(self) -> list[str]:
        header = [f"module {self.stem} where", *self.prelude()]
        return [*header, "", *self.declarations(), *super().outline()]

    def rules(self) -> list[str]:
        kinds = {type.type for type in self.kata.all_types()}
        said = {
            "A number may have any `Integral` type that is large enough.": "int" in kinds,
            "A list of pairs stands for a map, in any order, with no key twice.": "map" in kinds,
            f"Run the tests with `runghc {self.test_file}`.": bool(self.cases.tests),
        }
        return [sentence for sentence, applies in said.items() if applies]

    def files(self) -> dict[str, str]:
        return self.starter_and_tests(self.test_file)

    def wrapper(self, function: str) -> str:
        """Pins the arguments' shapes, so that a wrong type is one error, not one a test."""
        name, types = self.name(function), self.kata.types(function)
        args = [f"arg{index}" for index in range(len(types))]
        pinned = (
            f"({a} `asTypeOf` {notation(each).witness})"
            for a, each in zip(args, types, strict=True)
        )
        return " ".join([f"your'{name}", *args, "=", f"Answer.{name}", *pinned])

    def argument(self, test: Test, column: int) -> str:
        """The expected value, in brackets if it needs them."""
        return laid_out(
            notation(self.kata.returns(test.call.function)).argument(test.expected), column
        )

    def shower(self, function: str) -> str:
        return notation(self.kata.returns(function)).shower
