"""Compiling repaired copies of an answer's modules, with our additions."""

import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from polykata.errors import Fault
from polykata.languages.haskell import diagnostics, dialect, support
from polykata.languages.haskell.module import DRIVER, ENTRY, Addition, Module
from polykata.languages.haskell.package import Package
from polykata.languages.haskell.stand_ins import StandIns
from polykata.languages.workspace import Workspace
from polykata.running.limits import Problem, Stopped
from polykata.text import clip

OURS = "polykata-"  # how the label of each addition starts
# These leave in the build folder one *dump-rn-ast, and for each module a MODULE.imports.
DUMP_FLAGS = (
    "-ddump-rn-ast",
    "-ddump-to-file",
    "-ddump-file-prefix=names",
    "-ddump-minimal-imports",
)


class Compiler:
    def __init__(self, workspace: Workspace, package: Package) -> None:
        self.stand_ins = StandIns(package)
        self._workspace, self._package = workspace, package
        self._driver = workspace.add_driver(support.compiled_driver(workspace.toolchain))
        self._output = workspace.build / "answer.out"
        self._folder = workspace.root / "repaired"
        self._folder.mkdir()
        self._dialect: Sequence[str] = dialect.flags(workspace.toolchain)
        self._dumps = workspace.is_outlined
        self._first_error: Problem | None = None  # in GHC2021, if Haskell2010 is being tried

    @property
    def run_command(self) -> list[str]:
        return support.run_command(self._driver, self._package.main.compiled_name, self._output)

    def compile(
        self, additions: Mapping[Module, Sequence[Addition]], imports: Sequence[str]
    ) -> dict[str, Problem]:
        """Gives the first error under each of our labels. Raises those in the author's code."""
        sources = self._write_copies(additions, imports)
        while True:
            errors = self._run([*sources, *self._write_stand_ins()])
            theirs = [e for e in errors if not (e.file or "").startswith(OURS)]
            if not theirs:
                return {str(error.file): error for error in reversed(errors)}
            if self.stand_ins.adapt_to(theirs):
                continue
            if self._first_error:
                raise Stopped(self._first_error)
            self._first_error, self._dialect = theirs[0], dialect.HASKELL_2010

    def _write_copies(
        self, additions: Mapping[Module, Sequence[Addition]], imports: Sequence[str]
    ) -> list[Path]:
        main, texts = self._package.main, {}
        imports = [f"qualified Polykata.Driver as {DRIVER}", *imports]
        for helper in self._package.helpers:
            added = additions.get(helper, [])
            names = [each.code.split()[0] for each in added]
            texts[helper] = helper.rewritten(helper.exporting(names), [], added)
            if names:
                imports.append(f"{helper.name} ({', '.join(names)})")
        texts[main] = main.rewritten(f"({ENTRY})", imports, additions[main])
        for module, text in texts.items():
            copy = self._copy_of(module)
            copy.write_text(
                dialect.without_newer_editions(text, self._workspace.toolchain), "utf-8"
            )
            if (boot := self._workspace.answer / f"{module.file}-boot").is_file():
                shutil.copyfile(boot, f"{copy}-boot")
        return [self._copy_of(module) for module in texts]

    def _copy_of(self, module: Module) -> Path:
        return self._folder / f"{self._package.modules.index(module)}.hs"

    def _write_stand_ins(self) -> list[Path]:
        sources = self.stand_ins.sources()
        for name, text in sources.items():
            (self._folder / f"{name}.hs").write_text(text, "utf-8")
        return [self._folder / f"{name}.hs" for name in sources]

    def _run(self, sources: list[Path]) -> list[Problem]:
        workspace = self._workspace
        name = self._package.main.compiled_name
        command = support.compile_command(
            workspace.toolchain.program, self._driver, sources, name, self._output
        )
        # A helper with a broken header is found by its path, so that GHC can say what is wrong.
        search = ["-i", f"-i{workspace.main.parent}"]
        status, said = self._ghc([*command, *self._dialect, *search, "-fforce-recomp"])
        errors = diagnostics.compile_errors(said) if status else []
        tool_failed = "phase `" in said or "panic!" in said
        if status and (not errors or (tool_failed and not any(each.file for each in errors))):
            raise Fault(
                f"GHC failed, through no fault in the answer that it names: {clip(said, 800)}"
            )
        return [self._in_the_original(error) for error in errors]

    def _ghc(self, command: list[str]) -> tuple[int, str]:
        """The dump of deeply nested code is huge. A limit that it breaks must cost no marks."""
        if self._dumps:
            with suppress(Stopped):
                status, said = self._afresh([*command, *DUMP_FLAGS])
                if not status or diagnostics.compile_errors(said):
                    return status, said
            self._dumps = False
        return self._afresh(command)

    def _afresh(self, command: list[str]) -> tuple[int, str]:
        """In a sandbox, the compiler may not write over what an earlier run has left."""
        shutil.rmtree(self._workspace.build, ignore_errors=True)
        return self._workspace.compile(command)

    def _in_the_original(self, error: Problem) -> Problem:
        for module in self._package.modules:
            copy = self._workspace.unrooted(str(self._copy_of(module)))
            error = replace(error, message=error.message.replace(copy, module.file))
            if error.file in (module.label, copy):
                line = min(error.line or 1, module.text.rstrip().count("\n") + 1)
                error = replace(error, file=module.file, line=line)
        return error
