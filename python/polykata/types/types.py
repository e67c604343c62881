"""The type language. Values are always held as JSON: see docs/kata-file.md for each type's form."""

import typing
from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, GetJsonSchemaHandler, model_validator
from pydantic_core import CoreSchema

from polykata.yamlfile import Strict

Value = Any
Count = Annotated[int, Field(ge=0)]
Constructor = Annotated[str, Field(pattern=r"^[A-Z][A-Za-z0-9_]*$")]


class _Bounded(Strict):
    @model_validator(mode="after")
    def _bounds_in_order(self) -> "_Bounded":
        for name, low in self:
            if name.startswith("min") and low is not None:
                high = getattr(self, "max" + name[3:])
                if high is not None and low > high:
                    raise ValueError(f"{name} is {low}, which is above max{name[3:]}, {high}")
        return self


class _Sized(_Bounded):
    min_length: Count = 0
    max_length: Count | None = None


class Int(_Bounded):
    """An exact whole number."""

    type: Literal["int"] = "int"
    min: int | None = None
    max: int | None = None


class Bool(Strict):
    """True or false, which never equal 1 and 0."""

    type: Literal["bool"] = "bool"


class String(_Sized):
    """Unicode text."""

    type: Literal["string"] = "string"
    alphabet: str | None = Field(default=None, min_length=1, description="The characters allowed.")


class Enum(Strict):
    """One of a few numbers or names. The first is the simplest: on a board, the empty square."""

    type: Literal["enum"] = "enum"
    values: list[int | Annotated[str, Field(pattern=r"^[A-Za-z][\w-]*$")]] = Field(min_length=1)
    name: Constructor = Field(description="The name of the data type in Haskell.")
    haskell: list[Constructor] | None = Field(
        default=None, description="Its constructors, in order."
    )

    @model_validator(mode="after")
    def _has_constructors(self) -> "Enum":
        if self.haskell is None and any(isinstance(value, int) for value in self.values):
            raise ValueError("an enum of numbers needs the key 'haskell', listing constructors")
        if not len(set(self.values)) == len(set(self.constructors)) == len(self.values):
            raise ValueError("an enum needs distinct values, and one constructor for each")
        return self

    @property
    def constructors(self) -> list[str]:
        return self.haskell or [str(v).title().replace("-", "") for v in self.values]


class List(_Sized):
    """Items in order."""

    type: Literal["list"] = "list"
    of: "Type"


class Set(_Sized):
    """Distinct items in any order."""

    type: Literal["set"] = "set"
    of: "Type"

    @model_validator(mode="after")
    def _is_hashable(self) -> "Set":
        _refuse_maps(self.of)
        return self


class Map(_Sized):
    """Distinct keys, each with a value, in any order."""

    type: Literal["map"] = "map"
    keys: "Type"
    values: "Type"

    @model_validator(mode="after")
    def _is_hashable(self) -> "Map":
        _refuse_maps(self.keys)
        return self

    @property
    def of(self) -> "Tuple":
        return Tuple(of=[self.keys, self.values])


class Grid(_Bounded):
    """A list of rows. A piece is any cell but the simplest."""

    type: Literal["grid"] = "grid"
    of: "Type"
    symbols: str | None = Field(
        default=None, description="One character a cell value, to draw boards."
    )
    ragged: bool = Field(default=False, description="Whether rows may differ in length.")
    square: bool = Field(default=False, description="Whether there are as many rows as columns.")
    min_rows: Count = 0
    max_rows: Count | None = None
    min_cols: Count = 0
    max_cols: Count | None = None
    max_cells: Count | None = None
    max_pieces: Count | None = None

    @model_validator(mode="after")
    def _has_symbols_for_all(self) -> "Grid":
        if self.symbols is not None and not len(self.legend) == len(self.symbols) > 0:
            raise ValueError("symbols needs one distinct character for each value of a cell")
        if self.max_cells is not None and self.min_rows * self.min_cols > self.max_cells:
            raise ValueError("min_rows × min_cols is above max_cells")
        return self

    @property
    def legend(self) -> dict[str, Value]:
        """The value that each symbol stands for."""
        match self.of:
            case Enum(values=options):
                values: typing.Sequence[Value] = options
            case Int(min=int(low), max=int(high)) if high - low < 100:
                values = range(low, high + 1)
            case other:
                values = [False, True] if isinstance(other, Bool) else []
        symbols = self.symbols or ""
        return dict(zip(symbols, values, strict=True)) if len(symbols) == len(values) else {}


class Tuple(Strict):
    """A fixed number of items, each of its own type."""

    type: Literal["tuple"] = "tuple"
    of: list["Type"] = Field(min_length=2, max_length=7)


class Optional(Strict):
    """A value, or null."""

    type: Literal["optional"] = "optional"
    of: "Type"

    @model_validator(mode="after")
    def _is_unambiguous(self) -> "Optional":
        if isinstance(self.of, Bool | Optional):
            raise ValueError(f"an optional {self.of.type} is ambiguous in Racket: use an enum")
        return self


class _OrJustItsName:
    """Lets the JSON Schema accept `int` for `{type: int}`, as the reader does."""

    def __get_pydantic_json_schema__(
        self, schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> dict[str, Any]:
        return {"anyOf": [handler(schema), {"enum": ["int", "bool", "string"]}]}


Type = Annotated[
    Int | Bool | String | Enum | List | Set | Map | Grid | Tuple | Optional,
    Field(discriminator="type"),
    BeforeValidator(lambda written: {"type": written} if isinstance(written, str) else written),
    _OrJustItsName(),
]


def walk(type: Type) -> Iterator[Type]:
    """A type and all the types inside it."""
    yield type
    inner = getattr(type, "of", [])
    for part in inner if isinstance(inner, list) else [inner]:
        yield from walk(part)


def _refuse_maps(type: Type) -> None:
    if any(isinstance(part, Map) for part in walk(type)):
        raise ValueError("a map cannot be a key or a member of a set")
