"""What polykata needs to know about a language."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import TYPE_CHECKING

from polykata.findings import Finding
from polykata.katas.kata import Call, Kata
from polykata.languages.toolchain import Toolchain
from polykata.languages.workspace import Workspace
from polykata.running.limits import Problem
from polykata.text import decode
from polykata.types import Type, Value, to_json

if TYPE_CHECKING:
    from polykata.languages.handout import LanguageHandout
    from polykata.languages.mutation import Mutant

UNWRITTEN = "is not written yet"  # what a starter file's functions say


@dataclass
class Program:
    """A solution made ready to run."""

    command: list[str]
    findings: list[Finding] = field(default_factory=list)
    unusable: dict[str, Problem] = field(default_factory=dict)  # by function
    can_export: bool = True


class Language(ABC):
    name: str
    extension: str
    traces = False  # whether its driver finds exact lines only when asked to trace
    comment = ""  # what starts a comment
    packages: tuple[str, ...] | None = None  # what apt must install for it, if that is known
    hints: Mapping[str, str] = MappingProxyType({})  # advice, by a pattern in an error message
    wrong_arity: str | None = None  # the pattern of an error about the number of arguments

    @property
    def title(self) -> str:
        return self.name.title()

    @abstractmethod
    def toolchain(self) -> Toolchain:
        """Raises MissingToolchain, with the fix, if it is not installed."""

    @abstractmethod
    def prepare(self, kata: Kata, workspace: Workspace) -> Program:
        """Repair and build the workspace's copy. Raises Stopped if it does not compile."""

    def handout(self) -> "type[LanguageHandout]":
        """Imported only when it is needed, as it loads the template engine."""
        from polykata.languages.handout import LanguageHandout

        return LanguageHandout

    def mutants(self, source: str) -> "list[Mutant]":
        return []

    def normalised(self, data: bytes) -> bytes:
        """A source file as its copy is to be: UTF-8, with plain newlines."""
        return decode(data).encode()

    def file_name(self, kata: Kata) -> str:
        return self.usual_file_name(kata.name)

    def usual_file_name(self, kata_name: str) -> str:
        return kata_name + self.extension

    def spelling(self, kata: Kata, function: str) -> str:
        """The name that the task asks for."""
        return kata.functions[function].names.get(self.name) or self.conventional(function)

    def spellings(self, kata: Kata, function: str) -> list[str]:
        """All accepted names, the main one first."""
        names = [self.spelling(kata, function), *kata.functions[function].aliases]
        return list(dict.fromkeys(names))

    def conventional(self, function: str) -> str:
        return function

    def defines(self, text: str, name: str) -> bool:
        """Whether source text appears to define a name. This picks a file; it marks nothing."""
        return name in text

    def export_fix(self, name: str) -> str | None:
        return None

    def located(self, problem: Problem, source: "Source") -> Problem:
        """Find the line of an exception for which the driver gave none."""
        return problem

    def literal(self, type: Type, value: Value) -> str:
        return to_json(value)

    def expression(self, kata: Kata, call: Call, name: str | None = None) -> str:
        """The call as someone would type it."""
        literals = map(self.literal, kata.types(call.function), call.args)
        return f"{name or self.spelling(kata, call.function)}({', '.join(literals)})"

    def signature(self, kata: Kata, function: str) -> str:
        return f"{self.spelling(kata, function)}({', '.join(kata.functions[function].args)})"


@dataclass(frozen=True)
class Source:
    """An answer's main file and the files beside it, by relative path."""

    language: Language
    main: str
    files: Mapping[str, bytes]
