"""Each student's results, kept in the output folder as they come, so that a run can resume."""

import fcntl
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Literal

from pydantic import AliasChoices, Field

from polykata import cache
from polykata.errors import BadInput
from polykata.findings import Record
from polykata.results.marks import GradeReport
from polykata.results.verdicts import Verdict
from polykata.text import write_file

FOLDER = ".results"
RESULTS, GRADES, INDEX, RUBRIC = "results.json", "grades.csv", "index.html", "rubric-used.yaml"
PAGE_FOLDERS = FEEDBACK, TEACHER = "feedback", "teacher"
UPLOAD = "feedback-upload.zip"
OUTPUTS = (RESULTS, GRADES, INDEX, RUBRIC, UPLOAD, *PAGE_FOLDERS)


class StoredVerdict(Record):
    key: str  # of the answer in this language, of how it was graded, and of the verdict
    verdict: Verdict = Field(validation_alias=AliasChoices("verdict", "result"))


class Stored(Record):
    """Version 1 held each verdict as `result`, together with points that are now ignored."""

    version: Literal[1, 2] = 2
    key: str | None  # of the whole submission and how it was graded; None if a fault cut that short
    verdicts: list[StoredVerdict]


class _Pages(Record):
    version: Literal[1] = 1
    names: list[str]


class Store:
    def __init__(self, out: Path, kata: str) -> None:
        self.out, self._kata = out, kata
        self.earlier = _earlier_run(out / RESULTS, kata)
        self._earlier_results = self.earlier.results_by_id() if self.earlier else {}

    def earlier_share(self, student_id: str, language: str | None) -> float | None:
        """The share of full marks that the last finished run gave an answer."""
        for result in self._earlier_results.get(student_id, []):
            score = result.earlier_score if result.score is None else result.score
            if result.language == language and score is not None:
                return score / result.max_score
        return None

    def get(self, student_id: str) -> Stored:
        try:
            return Stored.model_validate(json.loads(self._path(student_id).read_bytes()))
        except (OSError, ValueError):
            return Stored(key=None, verdicts=[])  # so the student is graded again

    def put(self, student_id: str, stored: Stored) -> None:
        write_file(self._path(student_id), json.dumps(stored.model_dump()))

    def forget(self, student_id: str) -> None:
        self._path(student_id).unlink(missing_ok=True)

    def expect_pages(self, names: set[str]) -> None:
        """Note the pages about to be written, and remove any others that an earlier run wrote."""
        path = self.out / FOLDER / "pages.json"
        try:
            earlier = _Pages.model_validate(json.loads(path.read_bytes())).names
        except (OSError, ValueError):
            earlier = []
        for name in set(earlier) - names:
            for folder in PAGE_FOLDERS:
                (self.out / folder / Path(name).name).unlink(missing_ok=True)
        write_file(path, json.dumps(_Pages(names=sorted(names)).model_dump()))

    def write_editable(self, path: Path, data: bytes) -> Path | None:
        """Write a file that a teacher may change. If they have, theirs moves to the path given."""
        note, kept = self.out / FOLDER / f"written-{cache.digest(path.name)[:24]}", None
        last_written = note.read_text("ascii", errors="replace") if note.exists() else ""
        ours = {cache.digest(data), last_written}
        if path.exists() and cache.digest(path.read_bytes()) not in ours:
            names = (path.with_stem(f"{path.stem}-edited-{number}") for number in count(1))
            kept = path.rename(next(name for name in names if not name.exists()))
        write_file(path, data)
        write_file(note, cache.digest(data))
        return kept

    def require_same_class(self, ids: set[str]) -> None:
        """The outputs are rewritten whole, so grading someone else here would lose a class's."""
        if len(self._earlier_results) > 1 and ids.isdisjoint(self._earlier_results):
            raise BadInput(f"{self.out}: it holds other students' marks; choose another --out")

    def _path(self, student_id: str) -> Path:
        return self.out / FOLDER / f"{cache.digest(self._kata, student_id)[:24]}.json"


def require_apart(file: Path, out: Path) -> None:
    """Refuse to write another file where grading writes its own."""
    place, taken = file.resolve(), [(out / name).resolve() for name in (FOLDER, *OUTPUTS)]
    if out.resolve().is_relative_to(place) or any(map(place.is_relative_to, taken)):
        raise BadInput(f"{file}: grading writes there itself; name another file")


@contextmanager
def open_store(out: Path, kata: str) -> Iterator[Store]:
    """Take the output folder for this run alone."""
    is_ours = (out / FOLDER).is_dir() or _earlier_run(out / RESULTS, kata)
    for path in (out / name for name in OUTPUTS):
        if path.exists() and not is_ours:
            raise BadInput(f"{path}: not written by polykata, and in the way; choose another --out")
    try:
        (out / FOLDER).mkdir(parents=True, exist_ok=True, mode=0o700)
        lock = (out / FOLDER / "lock").open("w")
    except OSError as error:
        raise BadInput(f"{out}: cannot write there: {error.strerror}") from None
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise BadInput(f"{out}: another polykata is writing to this folder") from None
        for folder in (".", FOLDER, *PAGE_FOLDERS):
            for draft in (out / folder).glob(".[0-9]*-[0-9]*.part"):  # a kill left it half written
                draft.unlink()
        yield Store(out, kata)


def _earlier_run(path: Path, kata: str) -> GradeReport | None:
    """The last finished run, unless there was none or its file is damaged."""
    if not path.exists():
        return None
    data = path.read_bytes()
    try:
        report = GradeReport.model_validate(json.loads(data))
        if report.kata == kata:
            return report
    except ValueError:
        if (path.parent / FOLDER).is_dir() and not _is_anothers(data, kata):
            return None
    raise BadInput(f"{path}: not this kata's results, and it would be lost; choose another --out")


def _is_anothers(results: bytes, kata: str) -> bool:
    """Whether results that cannot be read still name another kata, or a later version."""
    named = re.search(rb'"kata": "([\w-]+)"', results)
    version = re.search(rb'"version": (\d+)', results)
    return bool((named and named[1].decode() != kata) or (version and int(version[1]) > 1))
