"""How a type is written in a kata file."""

from typing import TYPE_CHECKING, Annotated, Any

from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler
from pydantic_core import CoreSchema


def with_keys(written: object) -> object:
    """`int` is short for `{type: int}`."""
    return {"type": written} if isinstance(written, str) else written


class OrJustItsName:
    """Lets the JSON Schema accept the short form, as the reader does."""

    def __get_pydantic_json_schema__(
        self, schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> dict[str, Any]:
        return {"anyOf": [handler(schema), {"enum": ["int", "bool", "string"]}]}


class _AnyType:
    """Looks up the union of all types when a file is read, by which time all are defined."""

    def __get_pydantic_core_schema__(self, _: object, handler: GetCoreSchemaHandler) -> CoreSchema:
        from polykata.types import Type

        return handler.generate_schema(Type)


# A type inside another, such as the items of a list.
if TYPE_CHECKING:
    from polykata.types import Type

    Part = Type
else:
    Part = Annotated[Any, _AnyType()]
