"""One language's share of a handout."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cache as once
from pathlib import Path

import jinja2

from polykata.handouts.cases import Cases
from polykata.katas.kata import Call, Kata
from polykata.languages.base import Language
from polykata.languages.line_breaks import laid_out
from polykata.reports.layout import one_line
from polykata.submissions.discovery import UNWRITTEN
from polykata.text import plural, printable
from polykata.types import types as t
from polykata.types.types import Type, Value


class Kit:
    """As it stands, this serves a language from languages.yaml, which gets the statement only."""

    keywords: Collection[str] = ()
    quotes = '"'

    def __init__(self, kata: Kata, language: Language, cases: Cases) -> None:
        self.kata, self.language, self.cases = _avoiding(self.keywords, kata), language, cases
        self.file = language.file_name(kata.name)
        self.stem = self.file.removesuffix(language.extension)

    def outline(self) -> list[str]:
        """The lines that the statement shows: packaging, declarations and signatures."""
        return [self.language.signature(self.kata, function) for function in self.kata.functions]

    def rules(self) -> list[str]:
        """What else the statement says of this language, as sentences of Markdown."""
        return []

    def files(self) -> dict[str, str]:
        return {}

    def name(self, function: str) -> str:
        return self.language.spelling(self.kata, function)

    def returns(self, function: str) -> Type:
        return self.kata.functions[function].returns

    def call(self, call: Call, column: int, prefix: str = "") -> str:
        expression = self.language.expression(self.kata, call, prefix + self.name(call.function))
        return laid_out(expression, column, self.quotes)

    def answer(self, call: Call, value: Value, column: int) -> str:
        literal = self.language.literal(self.returns(call.function), value)
        return laid_out(literal, column, self.quotes)

    def string(self, text: str) -> str:
        return self.language.literal(t.String(), text)

    def result_kinds(self, functions: Iterable[str]) -> set[str]:
        return {part.type for function in functions for part in t.walk(self.returns(function))}

    def caveats(self) -> list[str]:
        """What a test file says of its own limits."""
        lines = ["Grading tries more inputs than these, so test your answer further yourself."]
        if costly := self.cases.costly:
            lines.append(f"Left out here for taking long: {plural(costly, 'case')}.")
        if not all(test.marked for test in self.cases.tests):
            lines.append("Cases that earn no points are reported, but do not fail the run.")
        for function in self.cases.loosely_tested:
            optional = isinstance(self.returns(function), t.Optional)
            lines += [
                f"{self.name(function)} has many right answers, and these tests check only the",
                f"type of yours{' and whether there is one' * optional}. Grading checks it fully.",
            ]
        return lines

    def starter_and_tests(self, test_file: str) -> dict[str, str]:
        templates = {self.file: "starter"} | ({test_file: "tests"} if self.cases.tests else {})
        return {
            file: render(f"{template}{self.language.extension}.in", kit=self, kata=self.kata)
            for file, template in templates.items()
        }


def render(template: str, **values: object) -> str:
    """Source code or Markdown, so nothing is escaped for HTML."""
    return _environment().get_template(template).render(values).rstrip() + "\n"


@once
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(list(Path(__file__).parents[1].rglob("templates"))),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["UNWRITTEN"] = UNWRITTEN
    environment.filters["one_line"] = lambda text: printable(one_line(text))
    return environment


def _avoiding(keywords: Collection[str], kata: Kata) -> Kata:
    """The kata with `from_` for an argument called `from`."""
    functions = {}
    for key, function in kata.functions.items():
        args = {name + "_" * (name in keywords): type for name, type in function.args.items()}
        functions[key] = function.model_copy(update={"args": args})
    return replace(kata, functions=functions)
