"""The type language: one class for each type, with all that can be done to its values."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from polykata.types.base import Mismatch, Value, to_json
from polykata.types.containers import List, Map, Set
from polykata.types.grid import Grid
from polykata.types.optional import Optional
from polykata.types.scalars import Bool, Enum, Int
from polykata.types.strings import String
from polykata.types.tuples import Tuple
from polykata.types.written import OrJustItsName, with_keys

Type = Annotated[
    Int | Bool | String | Enum | List | Set | Map | Grid | Tuple | Optional,
    Field(discriminator="type"),
    BeforeValidator(with_keys),
    OrJustItsName(),
]

__all__ = [
    "Bool",
    "Enum",
    "Grid",
    "Int",
    "List",
    "Map",
    "Mismatch",
    "Optional",
    "Set",
    "String",
    "Tuple",
    "Type",
    "Value",
    "to_json",
]
