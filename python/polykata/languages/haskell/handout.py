"""The Haskell starter, and tests as a program for runghc."""

from polykata.handouts.cases import Test
from polykata.languages.handout import Kit
from polykata.languages.haskell import notation
from polykata.languages.line_breaks import laid_out
from polykata.types import types as t
from polykata.types.types import Type

# The Prelude's types and constructors that a kata might well want for an enum of its own.
_PRELUDE = ("Either", "Left", "Right", "Ordering", "LT", "EQ", "GT", "Word")


class HaskellKit(Kit):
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
        return notation.data_declarations(self.kata)

    def head(self, function: str) -> str:
        names = self.kata.functions[function].args
        args = (self.language.conventional(name) + "_" * name.endswith("_") for name in names)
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
        pinned = (f"({a} `asTypeOf` {_witness(each)})" for a, each in zip(args, types, strict=True))
        return " ".join([f"your'{name}", *args, "=", f"Answer.{name}", *pinned])

    def argument(self, test: Test, column: int) -> str:
        """The expected value, in brackets if it needs them."""
        return laid_out(notation.argument(self.returns(test.call.function), test.expected), column)

    def shower(self, type: Type) -> str:
        """An expression in the test file's own helpers, which writes a value as text."""
        match type:
            case t.Int() | t.Bool() | t.String():
                return type.type
            case t.Enum():
                return f"enum{type.name}"
            case t.Tuple():
                names = "abcdefg"[: len(type.of)]
                parts = (f"{self.shower(part)} {x}" for part, x in zip(type.of, names, strict=True))
                return f"(\\({', '.join(names)}) -> tuple [{', '.join(parts)}])"
            case t.Grid():
                return f"(list (list {self.shower(type.of)}))"
            case t.Map():
                return f"(set {self.shower(type.of)})"
        return f"({type.type} {self.shower(type.of)})"


def _witness(type: Type) -> str:
    """Some value of the type, from which GHC can infer all of it but the kind of number."""
    match type:
        case t.Int() | t.Bool() | t.String():
            return {"int": "0", "bool": "True", "string": '""'}[type.type]
        case t.Enum():
            return type.constructors[0]
        case t.Optional():
            return f"Just {_witness(type.of)}"
        case t.Tuple():
            return f"({', '.join(map(_witness, type.of))})"
        case t.Grid():
            return f"[[{_witness(type.of)}]]"
    return f"[{_witness(type.of)}]"
