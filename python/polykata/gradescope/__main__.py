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
from polykata.grading import workflow
from polykata.grading.mistakes import PROBE_SEED
from polykata.judging.plan import load_plan
from polykata.languages.base import Source
from polykata.languages.solution import open_solution
from polykata.reports.grade import feedback
from polykata.results.marks import GradeReport
from polykata.text import printable, write_file

SOURCE = PACKAGE.parent


class Autograder:
    def __init__(self) -> None:
        self.settings = Settings.model_validate_json((SOURCE / FILE).read_bytes())
        self.collection = Collection()
        self.kata = self.collection.kata(self.settings.kata)

    def prepare(self) -> None:
        """Fill the caches, and stop the build if a model answer does not pass here."""
        collection, kata = self.collection, self.kata
        for language in collection.chosen_languages(self.settings.languages):
            if (model := collection.model_path(kata, language)).is_file():
                [result] = self._report(model, []).submissions
                if result.status != "passed":
                    raise Fault(feedback(result, kata, collection.languages))
            else:
                with open_solution(kata, Source(language, model.name, {model.name: b""})):
                    pass  # it cannot load, but trying builds the language's driver
            print(f"{language.name} {language.toolchain().version} is ready")
        load_plan(kata, collection.reference(kata), PROBE_SEED)  # for naming mistakes

    def grade(self, submission: Path, out: Path) -> None:
        began, kata, languages = time.monotonic(), self.kata, self.collection.languages
        report = self._report(submission, [out.parent])
        seconds = round(time.monotonic() - began)
        write_file(out, json.dumps(results(report, kata, languages) | {"execution_time": seconds}))
        for result in report.submissions:
            print(printable(feedback(result, kata, languages)), end="\n\n")
        print(json.dumps(report.model_dump()))

    def _report(self, submission: Path, private: list[Path]) -> GradeReport:
        request = workflow.Request(
            self.collection,
            self.kata,
            self.settings.rubric,
            submissions=[submission],
            private=[SOURCE, *private],
            languages=self.settings.languages,
        )
        return workflow.grade(request)


def main(step: str, *paths: str) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        if step == "prepare":
            Autograder().prepare()
        else:
            Autograder().grade(*map(Path, paths))
    except PolykataError as error:
        sys.exit(printable(f"polykata: {error}"))
    except KeyboardInterrupt:
        sys.exit("polykata: stopped before the submission was graded")


if __name__ == "__main__":
    main(*sys.argv[1:])
