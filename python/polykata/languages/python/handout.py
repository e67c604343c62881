"""The Python starter, and tests for pytest."""

import keyword
import re
import sys
import unicodedata

from polykata.languages.handout import LanguageHandout
from polykata.languages.python.notation import notation


class PythonHandout(LanguageHandout):
    keywords = keyword.kwlist
    quotes = "\"'"

    @property
    def test_file(self) -> str:
        return f"test_{self.file}"

    @property
    def is_importable(self) -> bool:
        """`import queue` would find the standard library's, whatever the kata is called."""
        return self.stem not in (*sys.stdlib_module_names, *self.keywords, "pytest", "py")

    def outline(self) -> list[str]:
        return [f"{signature} ..." for signature in super().outline()]

    def rules(self) -> list[str]:
        return [f"Run the tests with `pytest {self.test_file}`."] if self.cases.tests else []

    def files(self) -> dict[str, str]:
        return self.starter_and_tests(self.test_file)

    def test_names(self) -> list[str]:
        names: dict[str, None] = {}
        for test in self.cases.tests:
            plain = unicodedata.normalize("NFKD", test.name.replace("×", "x")).lower()
            words = re.findall(r"[a-z0-9]+", re.sub("[\u0300-\u036f']", "", plain))
            name = stem = "_".join(["test", *words])
            copies = 1
            while name in names:
                copies += 1
                name = f"{stem}_{copies}"
            names[name] = None
        return list(names)

    def tidied(self) -> list[str]:
        """The functions for whose answers `is` will not do."""
        return [
            function
            for function in self.cases.tested
            if function in self.cases.loosely_tested or self.kata.returns(function).type != "bool"
        ]

    def tidier(self, function: str) -> str:
        return notation(self.kata.returns(function)).tidier
