"""Running Python answers, on the interpreter that runs polykata but without its packages."""

import marshal
import platform
import re
import sys
from functools import cache
from importlib.machinery import SourceFileLoader
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from typing import TYPE_CHECKING

from polykata.katas.kata import Kata
from polykata.languages.base import Language, Program
from polykata.languages.python import hints
from polykata.languages.python.notation import notation
from polykata.languages.toolchain import Toolchain
from polykata.languages.workspace import Workspace
from polykata.types import Type, Value

if TYPE_CHECKING:
    from polykata.languages.handout import LanguageHandout
    from polykata.languages.mutation import Mutant

# Copies are UTF-8, whatever the original said of itself.
_CODING_LINE = re.compile(rb"\A((?:.*\n)?[ \t]*#.*?coding[:=][ \t]*)[-\w.]+")
_START = (
    "import sys; sys.path[0] = sys.argv[1]; "
    "from polykata_driver.main import main; main(*sys.argv[2:])"
)


@cache
def _compiled_driver() -> dict[str, bytes]:
    """The driver as .pyc files, since compiling it would double an answer's start-up."""
    header = MAGIC_NUMBER + bytes(12)
    files = {}
    for path in Path(__file__).with_name("driver").glob("*.py"):
        code = SourceFileLoader(path.stem, str(path)).get_code(path.stem)
        files[f"{path.stem}.pyc"] = header + marshal.dumps(code)
    return files


class Python(Language):
    name, extension = "python", ".py"
    comment = "#"
    packages = ()
    wrong_arity = hints.WRONG_ARITY
    hints = hints.HINTS

    def toolchain(self) -> Toolchain:
        program = Path(sys.executable).resolve()
        prefix = Path(sys.base_prefix).resolve()
        if not program.is_relative_to(prefix):  # a virtual environment made with copies
            program = prefix / "bin" / f"python3.{sys.version_info.minor}"
        return Toolchain(program, platform.python_version(), (prefix,))

    def prepare(self, kata: Kata, workspace: Workspace) -> Program:
        driver = workspace.root / "driver" / "polykata_driver"
        driver.mkdir(parents=True)
        for name, data in _compiled_driver().items():
            (driver / name).write_bytes(data)
        flags = ["-S", "-B", "-X", "utf8", "-W", "ignore", "-c", _START]
        paths = [driver.parent, workspace.answer, workspace.main]
        return Program([str(workspace.toolchain.program), *flags, *map(str, paths)])

    def normalised(self, data: bytes) -> bytes:
        return _CODING_LINE.sub(rb"\1utf-8", super().normalised(data))

    def usual_file_name(self, kata_name: str) -> str:
        return kata_name.replace("-", "_") + self.extension

    def defines(self, text: str, name: str) -> bool:
        word = re.escape(name)
        return bool(re.search(rf"(?m)^[ \t]*def[ \t]+{word}\b|^{word}[ \t]*[:=]", text))

    def handout(self) -> "type[LanguageHandout]":
        from polykata.languages.python.handout import PythonHandout

        return PythonHandout

    def mutants(self, source: str) -> "list[Mutant]":
        from polykata.languages.python.mutation import mutants

        return mutants(source)

    def literal(self, type: Type, value: Value) -> str:
        return notation(type).literal(value)

    def signature(self, kata: Kata, function: str) -> str:
        declared = kata.functions[function]
        args = ", ".join(f"{name}: {notation(type).hint}" for name, type in declared.args.items())
        return f"def {self.spelling(kata, function)}({args}) -> {notation(declared.returns).hint}:"
