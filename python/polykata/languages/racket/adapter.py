"""Running Racket answers."""

import re
import shutil
from pathlib import Path
from typing import TYPE_CHECKING

from polykata import cache
from polykata.findings import Finding
from polykata.katas.kata import Call, Kata
from polykata.languages.base import Language, Program
from polykata.languages.racket import hints
from polykata.languages.racket.notation import notation
from polykata.languages.toolchain import Toolchain, ask, installation, locate, run_tool
from polykata.languages.workspace import Workspace
from polykata.running.limits import Problem, Stopped
from polykata.text import decode
from polykata.types import Type, Value

if TYPE_CHECKING:
    from polykata.languages.handout import LanguageHandout

FIX = (
    "Install it with `sudo apt-get install racket` (or `python3 run_tests.py --setup` in a "
    "checkout), or from https://racket-lang.org."
)
_DRIVER = Path(__file__).with_name("driver")
_ABOUT = """(require setup/dirs)
(for-each displayln (list (version) (find-executable-path (find-system-path 'exec-file))
  (find-collects-dir) (find-config-dir) (find-share-dir) (find-lib-dir)))"""
_MODULE_START = re.compile(r"#lang\s|#!\w|#reader|[(\[]\s*module\s")
_TEACHING = re.compile(r'(?m)^(#reader\s*\(lib "htdp-|#lang htdp/)')
_SKIPPED = re.compile(r"\s+|;.*|#![ /].*")
_WXME = re.compile(r'\s*(#reader\(lib"read\.(ss|rkt)""wxme"\))?WXME\d{4}')
# An image becomes a symbol, so the file still reads, and a comment box becomes a space.
_WXME_TO_TEXT = """(require wxme)
(define files (current-command-line-arguments))
(define in (wxme-port->port (open-input-file (vector-ref files 0))))
(with-output-to-file (vector-ref files 1)
  (lambda () (for ([item (in-port read-char-or-special in)])
    (display (cond [(char? item) item] [(special-comment? item) " "] [else " 'image "])))))"""
_HOW_TO_SAVE = (
    "DrRacket saved this file in its own format, because it holds an image or a comment box. "
    "Delete those, then choose File > Save Other > Save Definitions as Text."
)


class Racket(Language):
    name, extension, traces = "racket", ".rkt", True
    comment = ";"
    packages = ("racket",)
    wrong_arity = hints.WRONG_ARITY
    hints = hints.HINTS

    def toolchain(self) -> Toolchain:
        about = ask(locate("racket", FIX), "-I", "racket/base", "-e", _ABOUT)
        version, program, *folders = about.splitlines()
        real = Path(program).resolve()
        reads = [Path(folder).resolve() for folder in folders if Path(folder).is_dir()]
        return Toolchain(real, version, (installation(real), *reads))

    def prepare(self, kata: Kata, workspace: Workspace) -> Program:
        driver = workspace.add_driver(_compiled_driver(workspace.toolchain))
        findings = []
        if _WXME.match(decode(workspace.main.read_bytes())):
            _recover_text(workspace)
            message = f"it was graded without its images. {_HOW_TO_SAVE}"
            findings.append(Finding(code="drracket-format", message=message))
        for path in {workspace.main, *filter(Path.is_file, workspace.answer.rglob("*.rkt"))}:
            text = decode(path.read_bytes())
            if not _is_module(text) and (path == workspace.main or _provides(text)):
                # On the first line itself, so that every line keeps its number.
                path.write_text("#lang racket " + text, "utf-8")
                if path == workspace.main:
                    message = f"the first line of {workspace.main_name} must name its language"
                    findings.append(
                        Finding(code="missing-lang", message=message, fix="#lang racket")
                    )
        racket = [str(workspace.toolchain.program), "-U", "-u", str(driver / "main.rkt")]
        is_teaching = _TEACHING.search(workspace.main.read_text("utf-8"))  # they have no provide
        return Program([*racket, str(workspace.main)], findings, can_export=not is_teaching)

    def normalised(self, data: bytes) -> bytes:
        """DrRacket's own format is partly binary."""
        return data if _WXME.match(decode(data)) else super().normalised(data)

    def conventional(self, function: str) -> str:
        return function.replace("_", "-")

    def defines(self, text: str, name: str) -> bool:
        if _WXME.match(text):
            return name in text
        definition = rf"[(\[]\s*define(?:/contract)?[\s(\[]+{re.escape(name)}(?=[\s()\[\]])"
        return bool(re.search(definition, re.sub(r";.*", "", text)))

    def export_fix(self, name: str) -> str:
        return f"(provide {name})"

    def handout(self) -> "type[LanguageHandout]":
        from polykata.languages.racket.handout import RacketHandout

        return RacketHandout

    def literal(self, type: Type, value: Value) -> str:
        return notation(type).literal(value)

    def expression(self, kata: Kata, call: Call, name: str | None = None) -> str:
        literals = map(self.literal, kata.types(call.function), call.args)
        return f"({' '.join([name or self.spelling(kata, call.function), *literals])})"


def _compiled_driver(toolchain: Toolchain) -> Path:
    sources = sorted(_DRIVER.glob("*.rkt"))

    def build(folder: Path) -> None:
        for source in sources:
            shutil.copyfile(source, folder / source.name)
        make = '(require compiler/cm) (managed-compile-zo "main.rkt")'
        run_tool(toolchain.program, "-U", "-I", "racket/base", "-e", make, cwd=folder)
        for source in sources:  # with no source to compare dates with, Racket trusts compiled/
            (folder / source.name).unlink()

    return cache.folder(
        "racket", cache.digest(toolchain.key, *map(Path.read_bytes, sources)), build
    )


def _is_module(text: str) -> bool:
    """Whether the first thing after any comments starts a module."""
    position = 0
    while True:
        if skipped := _SKIPPED.match(text, position):
            position = skipped.end()
        elif text.startswith("#|", position):
            depth = 0
            for bracket in re.compile(r"#\||\|#|\Z").finditer(text, position):
                position, depth = bracket.end(), depth + (1 if bracket[0] == "#|" else -1)
                if not depth:
                    break
        else:
            # A misplaced #lang is the author's to hear about, at its own line.
            return bool(_MODULE_START.match(text, position) or re.search(r"(?m)^#lang\s", text))


def _provides(text: str) -> bool:
    """Tells a helper module that lacks its #lang from a fragment that is meant to be included."""
    return "(provide" in text


def _recover_text(workspace: Workspace) -> None:
    plain = workspace.build / "plain.rkt"
    racket = [str(workspace.toolchain.program), "-U", "-I", "racket/base", "-e", _WXME_TO_TEXT]
    status, _ = workspace.compile([*racket, "--", str(workspace.main), str(plain)])
    if status or plain.is_symlink() or not plain.is_file():
        raise Stopped(Problem("compile", _HOW_TO_SAVE, workspace.main_name))
    workspace.main.write_text(plain.read_text("utf-8", errors="replace"), "utf-8")
