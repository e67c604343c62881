"""A running answer. Model answers and submissions, in every language, all take this path."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from polykata.deep import TooDeep, to_json
from polykata.errors import Fault
from polykata.findings import Finding
from polykata.katas.kata import Call, Kata
from polykata.languages.base import UNWRITTEN, Program, Source
from polykata.languages.load_request import load_request
from polykata.languages.workspace import Workspace
from polykata.running.child import KEPT_OUTPUT, Child
from polykata.running.limits import Limits, Problem, Stopped
from polykata.running.protocol import Connection, Found, Outcome
from polykata.running.sandbox import NoSandbox, Sandbox
from polykata.running.scratch import temporary_folder
from polykata.types import REFUSED, Mismatch

if TYPE_CHECKING:
    from polykata.languages.rules import Ask, Outline

Outliner = Callable[[Workspace, "Ask"], "Outline | str"]  # text says why there is no outline


@contextmanager
def open_solution(
    kata: Kata,
    source: Source,
    sandbox: Sandbox | None = None,
    limits: Limits | None = None,
    outliner: Outliner | None = None,
) -> Iterator["Solution"]:
    """Copy, build and load an answer. If that fails through its own fault, see `load_problem`."""
    toolchain, source = source.language.toolchain(), _with_provided(kata, source)
    limits = replace(limits or Limits(), batch_factor=kata.batch_factor)
    with temporary_folder() as root:
        workspace = Workspace(
            root, source.main, toolchain, sandbox or NoSandbox(), limits, bool(outliner)
        )
        _copy_in(source, workspace)
        with closing(Solution(kata, source, workspace)) as solution:
            solution.load(outliner)
            yield solution


def _with_provided(kata: Kata, source: Source) -> Source:
    """The teacher's modules lie beside the answer, in place of any copy of them."""
    folder = PurePosixPath(source.main).parent
    beside = {str(folder / name): data for name, data in kata.provided.items()}
    copies = {
        path: data
        for path in source.files
        for name, data in kata.provided.items()
        if f"/{path}".endswith(f"/{name}")
    }
    return replace(source, files={**source.files, **copies, **beside})


def _copy_in(source: Source, workspace: Workspace) -> None:
    for name, data in source.files.items():
        path = workspace.answer / name
        is_code = name == source.main or PurePosixPath(name).suffix in source.language.extensions
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(source.language.normalised(data) if is_code else data)
        except OSError as error:
            raise Fault(f"cannot copy {name} to a temporary folder: {error.strerror}") from None


class Solution:
    def __init__(self, kata: Kata, source: Source, workspace: Workspace) -> None:
        self.kata, self.source, self.language = kata, source, source.language
        self.load_problem: Problem | None = None
        self.findings: list[Finding] = []
        self.found: dict[str, Found] = {}
        self.outline: Outline | str | None = None
        self._unusable: dict[str, Problem] = {}
        self._workspace = workspace
        self._program = Program([])
        self._process = ExitStack()
        self._child: Child | None = None
        self._connection: Connection | None = None
        self._first_output: bytes | None = None

    @property
    def output(self) -> str:
        """The start of what its first process has printed so far."""
        data = self._first_output
        if data is None:
            data = bytes(self._child.output if self._child else b"")
        return self._workspace.unrooted(data[:KEPT_OUTPUT].decode(errors="replace"))

    @property
    def dialect(self) -> str | None:
        return self._program.dialect

    @property
    def cpu_seconds(self) -> float:
        """What its present process has used, by our own measure."""
        return self._child.cpu_seconds if self._child else 0.0

    def load(self, outliner: Outliner | None = None) -> None:
        try:
            self._program = self.language.prepare(self.kata, self._workspace)
            self.findings += self._program.findings
            self._start(outliner=outliner)
        except Stopped as stopped:
            self.load_problem = self._tidied(stopped.problem)
            if self.language.traces and stopped.problem.kind == "exception":
                self.load_problem = self.restart(trace=True) or self.load_problem
            self.close()
            return
        if not self.found:
            problems = [self.absence(function) for function in self.kata.functions]
            messages = dict.fromkeys(problem.message for problem in problems)
            self.load_problem = replace(problems[0], message="; ".join(messages))
        for name, exported in self.found.values():
            if self._program.can_export and not exported:
                message = f"{self.source.main} does not export {name}"
                fix = self.language.export_fix(name)
                self.findings.append(Finding(code="missing-export", message=message, fix=fix))

    def absence(self, function: str) -> Problem:
        """Why a function that is not in `found` cannot be called."""
        name = self.language.spelling(self.kata, function)
        missing = Problem("missing", f"{self.source.main} does not define {name}")
        return (self._unusable | self._program.unusable).get(function, missing)

    def restart(self, trace: bool = False) -> Problem | None:
        """Go on in a fresh process, which remembers no earlier call."""
        try:
            self._start(trace)
        except Stopped as stopped:
            self.close()
            return self._tidied(stopped.problem)
        return None

    def call(
        self, calls: Sequence[Call], seconds: float, timed: bool = False
    ) -> Generator[Outcome, None, None]:
        """The outcome of each call in turn, up to and including one that ends the process."""
        if problem := self.load_problem or (None if self._connection else self.restart()):
            yield Outcome(problem=problem)
            return
        assert self._connection
        found = set(self.found)
        keys = [self._request(call) for call in calls if call.function in found]
        replies, pending = self._connection.ask(keys, seconds, timed), len(keys)
        try:
            for call in calls:
                if call.function in found:
                    outcome = next(replies)
                    pending -= 1
                    yield self._typed(call, outcome)
                else:
                    yield Outcome(problem=self.absence(call.function))
        except Stopped as stopped:
            self.close()
            pending = 0
            yield Outcome(problem=stopped.problem)
        finally:
            if pending:  # the caller left early, and the replies to come would be out of step
                self.close()

    def call_one(self, call: Call, seconds: float) -> Outcome:
        [outcome] = self.call([call], seconds)
        return outcome

    def close(self) -> None:
        if self._first_output is None and self._child:
            self._first_output = bytes(self._child.output)
        self._connection = None
        self._process.close()

    def unrooted(self, text: str) -> str:
        return self._workspace.unrooted(text)

    def _connect(self) -> Connection:
        self.close()
        scratch = self._process.enter_context(temporary_folder(self._workspace.root))
        self._child = self._workspace.start(self._program.command, scratch)
        self._process.callback(self._child.close)
        return Connection(self._child, self._workspace.limits, self.language.name)

    def _start(self, trace: bool = False, outliner: Outliner | None = None) -> None:
        connection = self._connect()
        if outliner:
            self.outline = outliner(self._workspace, connection.outline)
            if isinstance(self.outline, str):  # whatever went wrong must not affect the marking
                self._child = None
                connection = self._connect()
        request = load_request(self.kata, self.language, self._workspace.limits)
        found, unusable, findings = connection.load(request, trace)
        self.findings += [each for each in findings if each not in self.findings]
        self._unusable = {name: self._tidied(problem) for name, problem in unusable.items()}
        self.found = {name: found[name] for name in self.kata.functions if name in found}
        self._connection = connection

    def _request(self, call: Call) -> str:
        if self.kata.functions[call.function].is_program:
            return Call(call.function, to_json([self.kata.stdin(call)])).key
        return call.key

    def _typed(self, call: Call, outcome: Outcome) -> Outcome:
        function = self.kata.functions[call.function]
        if problem := outcome.problem:
            # A starter's stub raises an error too, but that refuses nothing.
            refused = outcome.refused and function.raises and UNWRITTEN not in problem.message
            return Outcome(REFUSED if refused else None, self._tidied(problem))
        try:
            value = function.returns.conform(outcome.value, reply=True)
        except (Mismatch, TooDeep) as mismatch:
            return Outcome(problem=Problem("type", f"returned a malformed value: {mismatch}"))
        return outcome if value is outcome.value else Outcome(value, None, outcome.seconds)

    def _tidied(self, problem: Problem) -> Problem:
        """The problem in the author's own paths. A place outside their files is left out."""
        file = self._workspace.unrooted(problem.file or "")
        tidied = Problem(problem.kind, self._workspace.unrooted(problem.message))
        if file in self.source.files:
            return replace(tidied, file=file, line=problem.line)
        return self.language.located(tidied, self.source) if tidied.kind == "exception" else tidied
