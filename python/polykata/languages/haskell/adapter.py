"""Running Haskell answers."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from polykata.errors import Fault
from polykata.findings import Finding
from polykata.katas.kata import Call, Kata
from polykata.languages.base import Language, Program, Source
from polykata.languages.haskell import diagnostics, entry, hints, module, support
from polykata.languages.haskell.module import Module
from polykata.languages.haskell.notation import data_declarations, notation
from polykata.languages.toolchain import Toolchain, ask, installation, locate
from polykata.languages.workspace import Workspace
from polykata.running.limits import Problem, Stopped
from polykata.text import clip
from polykata.types import Type, Value

if TYPE_CHECKING:
    from polykata.languages.handout import LanguageHandout

FIX = (
    "Install it with `sudo apt-get install ghc` (or `python3 run_tests.py --setup` in a "
    "checkout), or from https://www.haskell.org/ghcup."
)
_LABEL = "polykata-entry-"


class Haskell(Language):
    name, extension = "haskell", ".hs"
    comment = "--"
    packages = ("ghc",)
    hints = hints.HINTS

    def toolchain(self) -> Toolchain:
        ghc = locate("ghc", FIX).resolve()
        libraries = Path(ask(ghc, "--print-libdir")).resolve()
        return Toolchain(ghc, ask(ghc, "--numeric-version"), (installation(ghc), libraries))

    def prepare(self, kata: Kata, workspace: Workspace) -> Program:
        driver = workspace.add_driver(support.compiled_driver(workspace.toolchain))
        original = Module.read(workspace.main.read_text("utf-8"))
        candidates = {
            f: list(self._references(kata, f, original, workspace)) for f in kata.functions
        }
        unusable: dict[str, Problem] = {}
        while True:  # each round drops the names that turned out missing or of another type
            chosen = {function: names[0] for function, names in candidates.items() if names}
            errors = self._compile(kata, workspace, driver, original, chosen)
            if not errors:
                break
            for function, error in errors.items():
                name = candidates[function].pop(0).rpartition(".")[2]
                if not re.search(rf"(?i)not in scope:\s+\W?([\w.']+\.)?{name}\b", error.message):
                    unusable.setdefault(function, self._wrong_type(kata, function, name, workspace))
        command = support.run_command(
            driver, original.compiled_name, workspace.build / "answer.out"
        )
        return Program(command, self._findings(kata, workspace, original, chosen), unusable)

    def _references(
        self, kata: Kata, function: str, original: Module, workspace: Workspace
    ) -> Iterator[str]:
        """How the entry point might name the function. Qualified, it cannot be the Prelude's."""
        helpers = [p for p in workspace.answer.rglob("*.hs") if p != workspace.main and p.is_file()]
        for name in self.spellings(kata, function):
            if re.fullmatch(r"[a-z_][\w']*", name):
                if module.mentions(original.code, name):
                    yield f"{original.compiled_name}.{name}"
                if any(self.defines(helper.read_text("utf-8"), name) for helper in helpers):
                    yield name

    def _compile(
        self,
        kata: Kata,
        workspace: Workspace,
        driver: Path,
        original: Module,
        chosen: dict[str, str],
    ) -> dict[str, Problem]:
        """Gives the errors in our entry points, by function. Raises those in the author's code."""
        declarations = [
            (_LABEL + function, entry.binding(function, kata.functions[function], reference))
            for function, reference in chosen.items()
        ]
        label = re.sub(r'["\\]|[^\w -~]', "_", workspace.main_name)
        copy = workspace.root / "Repaired.hs"
        copy.write_text(
            original.rewritten(label, [*declarations, ("polykata", entry.main(chosen))]), "utf-8"
        )
        ghc, output = workspace.toolchain.program, workspace.build / "answer.out"
        command = support.compile_command(ghc, driver, copy, original.compiled_name, output)
        # GHC splits search paths at colons, so a folder with one in its name goes unsearched.
        folders = dict.fromkeys([workspace.main.parent, workspace.answer])
        status, said = workspace.compile([*command, "-i", *(f"-i{folder}" for folder in folders)])
        errors = diagnostics.compile_errors(said) if status else []
        ours = {function: e for e in errors for function in chosen if e.file == _LABEL + function}
        for error in errors:
            if error.file in (label, copy.name):
                line = min(error.line or 1, original.text.rstrip().count("\n") + 1)
                raise Stopped(replace(error, file=workspace.main_name, line=line))
            if not (error.file or "").startswith("polykata") and "phase `" not in said:
                raise Stopped(error)
        if status and not ours:
            raise Fault(
                f"GHC failed, through no fault in the answer that it names: {clip(said, 800)}"
            )
        return ours

    def _wrong_type(self, kata: Kata, function: str, name: str, workspace: Workspace) -> Problem:
        wanted = "\n".join([*data_declarations(kata), self.signature(kata, function)])
        lines = module.code_only(workspace.main.read_text("utf-8")).split("\n")
        line = next((n for n, text in enumerate(lines, 1) if module.defines(text, name)), None)
        message = f"{name} does not have the type that the task asks for:\n{wanted}"
        return Problem("compile", message, workspace.main_name, line)

    def _findings(
        self, kata: Kata, workspace: Workspace, original: Module, chosen: dict[str, str]
    ) -> list[Finding]:
        file, wanted = workspace.main_name, self.file_name(kata).removesuffix(self.extension)
        names = [reference.rpartition(".")[2] for reference in chosen.values()]
        if original.name != wanted:
            has = f"is module {original.name}" if original.name else "has no module header"
            message = f"{file} {has}, but the task asks for module {wanted}"
            return [Finding(code="module-header", message=message, fix=f"module {wanted} where")]
        if hidden := ", ".join(name for name in names if not original.offers(name)):
            message = f"{file} does not export {hidden}"
            fix = f"module {wanted} ({', '.join(names)}) where"
            return [Finding(code="missing-export", message=message, fix=fix)]
        return []

    def located(self, problem: Problem, source: Source) -> Problem:
        return diagnostics.located(problem, source.files, source.main)

    def usual_file_name(self, kata_name: str) -> str:
        return "".join(word.capitalize() for word in re.split("[-_]", kata_name)) + self.extension

    def conventional(self, function: str) -> str:
        first, *rest = function.split("_")
        return first + "".join(word.capitalize() for word in rest)

    def defines(self, text: str, name: str) -> bool:
        return module.defines(module.code_only(text), name)

    def handout(self) -> "type[LanguageHandout]":
        from polykata.languages.haskell.handout import HaskellHandout

        return HaskellHandout

    def literal(self, type: Type, value: Value) -> str:
        return notation(type).literal(value)

    def expression(self, kata: Kata, call: Call, name: str | None = None) -> str:
        typed = zip(kata.types(call.function), call.args, strict=True)
        arguments = (notation(type).argument(value) for type, value in typed)
        return " ".join([name or self.spelling(kata, call.function), *arguments])

    def signature(self, kata: Kata, function: str) -> str:
        types = [*kata.types(function), kata.functions[function].returns]
        arrows = " -> ".join(notation(type).name for type in types)
        return f"{self.spelling(kata, function)} :: {arrows}"
