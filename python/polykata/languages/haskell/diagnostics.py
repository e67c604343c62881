"""GHC's compile errors and Haskell's exceptions, as problems at a file and line."""

import re
import textwrap
from collections.abc import Mapping
from dataclasses import replace

from polykata.languages.haskell.module import Module
from polykata.languages.haskell.text import mentions
from polykata.running.limits import Problem
from polykata.text import clip, decode

_START = re.compile(r"(?m)^(?:(\S.*?):\(?(\d+)[-:,()\d]*|<no location info>): (error|warning):")
_BACKTRACE = re.compile(r"(?m)^(CallStack \(from|(HasCallStack|IPE|Cost-centre stack) backtrace:)")
_NOT_IN_SCOPE = re.compile(
    r"(?i)not in scope:\s+(?:(?:data|type) constructor (?:or class )?)?(\S+)"
)
_AMBIGUOUS = re.compile(r"Ambiguous occurrence (\S+?)\.?\s")
_PARTIAL = re.compile(r"(?:Prelude|Maybe)\.(?:List\.)?(\w+|!!): ")


def compile_errors(output: str) -> list[Problem]:
    if cycle := re.search(r"Module (imports form|graph contains) a cycle.*", output, re.DOTALL):
        return [Problem("compile", clip(cycle[0].strip(), 1500))]
    starts = list(_START.finditer(output))
    ends = [*(start.start() for start in starts[1:]), len(output)]
    return [
        Problem("compile", _tidy(output[start.end() : end]), start[1], int(start[2] or 0) or None)
        for start, end in zip(starts, ends, strict=False)
        if start[3] == "error"
    ]


def _tidy(message: str) -> str:
    first, _, rest = message.partition("\n")
    first = re.sub(r"\[(GHC-\d+|-W[^]]*)\]", "", first)
    return clip(f"{first.strip()}\n{textwrap.dedent(rest)}".strip(), 1500)


def unknown_name(error: Problem) -> str | None:
    return _named(_NOT_IN_SCOPE, error)


def qualified_spelling(error: Problem, name: str, modules: list[Module]) -> str | None:
    """How GHC suggests writing a name of these modules that is imported only with a qualifier."""
    suggestion = rf"[‘`](\S+\.{re.escape(name)})[’']\s+\(imported\s+from\s+([\w.']+)\)"
    for spelling, module in re.findall(suggestion, error.message):
        if module in (each.name for each in modules):
            return str(spelling)
    return None


def ambiguous_name(error: Problem) -> str | None:
    return _named(_AMBIGUOUS, error)


def _named(pattern: re.Pattern[str], error: Problem) -> str | None:
    """The name without GHC's quotes, which depend on the locale, or an operator's brackets."""
    found = pattern.search(error.message)
    return re.sub(r"^[‘`(](.+)[’')]$", r"\1", found[1]) if found else None


def located(problem: Problem, files: Mapping[str, bytes], main: str) -> Problem:
    """Place an exception by what its message says, since Haskell keeps no stack to ask."""
    message = _BACKTRACE.split(problem.message)[0].strip()
    for file in files:
        place = rf"(?<![\w/]){re.escape(file)}:\(?(\d+)[-:,()\d]*"
        if found := re.search(place, problem.message):
            message = re.sub(rf"^{place} ?", "", message)
            return replace(problem, message=message, file=file, line=int(found[1]))
    if partial := _PARTIAL.match(message):
        lines = Module.read(main, decode(files[main])).code.split("\n")
        uses = [n for n, line in enumerate(lines, 1) if _uses(line, partial[1])]
        if len(uses) == 1:
            return replace(problem, message=message, file=main, line=uses[0])
        if uses:
            message += f" ({main} uses {partial[1]} on lines {', '.join(map(str, uses[:10]))})"
    return replace(problem, message=message)


def _uses(line: str, name: str) -> bool:
    return not line.startswith("import") and (
        name in line if name == "!!" else mentions(line, name)
    )
