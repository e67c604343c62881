"""The shape of kata.yaml. Its JSON Schema is generated from these classes."""

from typing import Annotated, Any, Literal

from pydantic import Field

from polykata.types import Type
from polykata.types.base import walk
from polykata.yamlfile import Strict

Identifier = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$")]
Spelling = Annotated[str, Field(pattern=r"^[A-Za-z_][A-Za-z0-9_?!*<>=/'-]*$")]
Points = Annotated[float, Field(ge=0, le=10_000)]
Seconds = Annotated[float, Field(gt=0, le=600)]
Narrowing = dict[str, dict[str, Any]]


class Function(Strict):
    """One function that an answer defines."""

    args: dict[Identifier, Type] = Field(description="Each argument's name and type, in order.")
    returns: Type
    names: dict[str, Spelling] = Field(
        default={}, description="Its name, where a language differs."
    )
    aliases: list[Spelling] = Field(default=[], description="Other names that are accepted.")
    checker: bool = Field(
        default=False, description="Whether `check` in hooks.py gives the verdict."
    )
    random: Narrowing = Field(default={}, description="Tighter bounds for all generated inputs.")
    small: Narrowing | None = Field(
        default=None, description="Bounds within which check tries all."
    )
    thorough: Narrowing | None = Field(default=None, description="The same, added by --thorough.")

    def all_types(self) -> list[Type]:
        """The types of its arguments and result, and all the types inside those."""
        return [type for root in (*self.args.values(), self.returns) for type in walk(root)]


class Group(Strict):
    """Inputs that earn their points together or not at all."""

    name: str = Field(min_length=1)
    points: Points
    hidden: bool = Field(default=False, description="Whether its inputs are kept from students.")
    seconds: Seconds = Field(default=2, description="The CPU time allowed for one call.")
    generate: dict[str, Annotated[int, Field(ge=1, le=100_000)]] = Field(
        default={}, description="At most how many inputs to generate for each function."
    )


class CaseEntry(Strict):
    """A named input with its answer."""

    name: str = Field(min_length=1)
    function: str | None = Field(default=None, description="Needed where the kata has several.")
    group: str | None = Field(default=None, description="By default, the first group.")
    args: dict[str, Any]
    expect: Any = Field(
        default=None, description="May be left out where a checker gives the verdict."
    )
    example: bool = Field(default=False, description="Whether the statement shows it.")
    costly: bool = Field(default=False, description="Whether check runs it only with --thorough.")
    source: str | None = Field(default=None, description="Where the expected value is published.")


class Growth(Strict):
    """How to measure growth, on inputs from `sized` in hooks.py."""

    function: str
    unit: str = Field(description="What the sizes count, in the plural.")
    sizes: list[Annotated[int, Field(ge=1)]] = Field(min_length=3)


class KataFile(Strict):
    """A polykata kata: signatures, input bounds, groups with points, and named cases."""

    version: Literal[1]
    title: str
    reference: str = Field(
        default="python", description="Whose model answer gives expected values."
    )
    functions: dict[Identifier, Function] = Field(min_length=1)
    groups: list[Group] = Field(default=[], description="By default, one group worth 100 points.")
    growth: Growth | None = None
    cases: list[CaseEntry] = Field(default=[])
