"""What a bundle's scripts call: `prepare`, or `grade SUBMISSION RESULTS`.

Whatever is printed here, Gradescope shows to the staff alone.
"""

import json
import signal
import sys
import time
from pathlib import Path

from polykata.collection import PACKAGE, Collection
from polykata.errors import Fault, PolykataError
from polykata.gradescope.results import results
from polykata.gradescope.settings import FILE, Settings
from polykata.grading.grader import Grader, sandbox_for
from polykata.grading.marking import mark_students
from polykata.grading.rubric import Rubric
from polykata.languages.base import Source
from polykata.languages.solution import open_solution
from polykata.lms.downloads import Student
from polykata.reports.grade import feedback
from polykata.submissions.unpacking import Bundle, unpack
from polykata.text import printable, write_file

SOURCE = PACKAGE.parent


def prepare(settings: Settings) -> None:
    """Fill the caches, and stop the build if a model answer does not pass here."""
    grader = _grader(settings, settings.rubric, [])
    if settings.rubric.seed:  # mistakes are named by the inputs of the default seed
        _grader(settings, Rubric(), [])
    kata, languages = grader.kata, grader.collection.languages
    for language in languages.values():
        name = language.file_name(kata.name)
        if model := grader.collection.model(kata, language):
            [result] = grader.grade("The model answer", "", Bundle(dict(model.files), [], []))
            if result.status != "passed":
                raise Fault(feedback(result, kata, languages))
        else:
            with open_solution(kata, Source(language, name, {name: b""})):
                pass  # it cannot load, but trying builds the language's driver
        print(f"{language.name} {language.toolchain().version} is ready")


def grade(settings: Settings, submission: Path, out: Path) -> None:
    began = time.monotonic()
    grader = _grader(settings, settings.rubric, [submission, out.parent])
    kata, languages = grader.kata, grader.collection.languages
    student = Student("Your answer", "", False, [], lambda: unpack(submission))
    report = mark_students(grader, [student], None, 1, lambda done, total: None)
    seconds = round(time.monotonic() - began)
    write_file(out, json.dumps(results(report, kata, languages) | {"execution_time": seconds}))
    for result in report.submissions:
        print(printable(feedback(result, kata, languages)), end="\n\n")
    print(json.dumps(report.model_dump()))


def _grader(settings: Settings, rubric: Rubric, private: list[Path]) -> Grader:
    collection = Collection()
    sandbox = sandbox_for(collection, [SOURCE, *private])
    grader = Grader(collection, collection.kata(settings.kata), rubric, sandbox)
    # Only now, as the kata and its reference may speak of languages that students cannot use.
    collection.languages = {name: collection.languages[name] for name in settings.languages}
    return grader


def main(step: str, *paths: str) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    settings = Settings.model_validate_json((SOURCE / FILE).read_bytes())
    try:
        if step == "prepare":
            prepare(settings)
        else:
            grade(settings, *map(Path, paths))
    except PolykataError as error:
        sys.exit(printable(f"polykata: {error}"))
    except KeyboardInterrupt:
        sys.exit("polykata: stopped before the submission was graded")


if __name__ == "__main__":
    main(*sys.argv[1:])
