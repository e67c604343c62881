"""The Racket starter, and tests for rackunit."""

from polykata.languages.handout import LanguageHandout
from polykata.languages.line_breaks import laid_out
from polykata.languages.racket.notation import notation

_INDENT = 20  # as if a contract began in this column, so that its lines fit on paper


class RacketHandout(LanguageHandout):
    @property
    def test_file(self) -> str:
        return f"{self.stem}-test.rkt"

    def header(self) -> list[str]:
        return ["#lang racket", f"(provide {' '.join(map(self.name, self.kata.functions))})"]

    def head(self, function: str) -> str:
        args = map(self.language.conventional, self.kata.functions[function].args)
        return f"({' '.join([self.name(function), *args])})"

    def contract(self, function: str) -> str:
        """As a comment."""
        types = [*self.kata.types(function), self.kata.returns(function)]
        contract = laid_out(f"(-> {' '.join(notation(type).contract for type in types)})", _INDENT)
        return ";; " + contract.replace("\n" + " " * _INDENT, "\n;; ")

    def outline(self) -> list[str]:
        lines = self.header()
        for function in self.kata.functions:
            lines += ["", self.contract(function), f"(define {self.head(function)} ...)"]
        return lines

    def rules(self) -> list[str]:
        running = f"Run the tests with `raco test {self.test_file}`, or in DrRacket."
        return [running] if self.cases.tests else []

    def files(self) -> dict[str, str]:
        return self.starter_and_tests(self.test_file)

    def tidied(self) -> list[str]:
        """The functions for whose answers `equal?` alone will not do."""
        return [
            function
            for function in self.cases.tested
            if function in self.cases.loosely_tested
            or self.result_kinds([function]) & {"set", "map"}
        ]

    def tidier(self, function: str) -> str:
        return notation(self.kata.returns(function)).tidier
