"""Each student's results, kept in the output folder as they come, so that a run can resume."""

import fcntl
import json
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Literal

from polykata import cache
from polykata.errors import BadInput
from polykata.results.check import Record
from polykata.results.grade import Graded, StudentMark
from polykata.text import write_file

FOLDER = ".results"
RESULTS, GRADES, INDEX, RUBRIC = "results.json", "grades.csv", "index.html", "rubric-used.yaml"
PAGE_FOLDERS = FEEDBACK, TEACHER = "feedback", "teacher"
OUTPUTS = (RESULTS, GRADES, INDEX, RUBRIC, *PAGE_FOLDERS)


class Verdict(Record):
    key: str  # of the answer in this language, and of how it was graded
    result: Graded


class Stored(Record):
    version: Literal[1] = 1
    key: str | None  # of the whole submission and how it was graded; None if a fault cut that short
    verdicts: list[Verdict]  # for each language, the last that no fault of ours spoiled


class _Pages(Record):
    version: Literal[1] = 1
    names: list[str]


class Store:
    def __init__(self, out: Path, kata: str) -> None:
        self.out, self._kata = out, kata
        self.earlier_marks, self.earlier_seed = _earlier_run(out / RESULTS, kata)

    def get(self, student_id: str) -> Stored | None:
        try:
            return Stored.model_validate(json.loads(self._path(student_id).read_bytes()))
        except (OSError, ValueError):
            return None  # so the student is graded again

    def put(self, student_id: str, stored: Stored) -> None:
        write_file(self._path(student_id), json.dumps(stored.model_dump()))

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
        ours = {cache.digest(data), note.read_text() if note.exists() else ""}
        if path.exists() and cache.digest(path.read_bytes()) not in ours:
            names = (path.with_stem(f"{path.stem}-edited-{number}") for number in count(1))
            kept = path.rename(next(name for name in names if not name.exists()))
        write_file(path, data)
        write_file(note, cache.digest(data))
        return kept

    def require_same_class(self, ids: set[str]) -> None:
        """The outputs are rewritten whole, so grading someone else here would lose a class's."""
        if (
            self.earlier_marks
            and len(self.earlier_marks) > 1
            and ids.isdisjoint(self.earlier_marks)
        ):
            raise BadInput(f"{self.out}: it holds other students' marks; choose another --out")

    def _path(self, student_id: str) -> Path:
        return self.out / FOLDER / f"{cache.digest(self._kata, student_id)[:24]}.json"


@contextmanager
def open_store(out: Path, kata: str) -> Iterator[Store]:
    """Take the output folder for this run alone."""
    if not (out / FOLDER).is_dir() and _earlier_run(out / RESULTS, kata)[0] is None:
        for path in filter(Path.exists, (out / name for name in OUTPUTS)):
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
        for folder in (FOLDER, *PAGE_FOLDERS):
            for draft in (out / folder).glob(".*.part"):  # what a kill left half written
                draft.unlink()
        yield Store(out, kata)


def _earlier_run(path: Path, kata: str) -> tuple[dict[str, StudentMark] | None, int | None]:
    """The marks of the last finished run by student id, and its seed, if there was one."""
    if not path.exists():
        return None, None
    try:
        report = json.loads(path.read_bytes())
        if report["version"] == 1 and report["kata"] == kata:
            marks = map(StudentMark.model_validate, report["students"])
            return {mark.id: mark for mark in marks}, report["seed"]
    except (ValueError, KeyError, TypeError):
        pass
    raise BadInput(f"{path}: not this kata's results, and it would be lost; choose another --out")
