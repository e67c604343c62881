"""Which pairs `polykata grade` lists for the class in copies/: python copies_found.py [DIR]

With DIR, the classes and their pages are kept there.
"""

import json
import sys
import tempfile
from pathlib import Path

from copies_data import LONG_TASK, SHORT_TASK, planted, samples, write_class
from measuring import POLYKATA, run


def measure(folder, name):
    write_class(folder / "class", name, samples(name))
    command = [*POLYKATA, "grade", name, "--class", "class", "--out", "out"]
    run(command, cwd=folder)
    again = run(command, cwd=folder)
    report = json.loads((folder / "out/results.json").read_text())
    copies = planted(name)
    true = [pair for pair in report["similar"] if tuple(pair["students"]) in copies]
    passed = sum(each["status"] == "passed" for each in report["students"])
    print(
        f"{name}: {len(report['students'])} answers, of which {passed} pass. "
        f"{len(true)} of {len(copies)} copies found, scoring {[pair['score'] for pair in true]}; "
        f"{sum(bool(pair['same_wrong_answers']) for pair in true)} with the same wrong answers. "
        f"{len(report['similar']) - len(true)} false pairs; {len(report['undecided'])} undecided. "
        f"A second run takes {again.wall:.1f} s."
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for task in (LONG_TASK, SHORT_TASK):
            measure(Path(sys.argv[1] if sys.argv[1:] else scratch) / task, task)
