"""Grading with rules beside grading without: python grading_rules.py [STUDENTS]

Each language has a class of right answers to a small task, since the less there is to run, the
more the rules weigh. The two runs take turns, and each wall time is the least of three.
"""

import json
import sys
import tempfile
from pathlib import Path

from measuring import POLYKATA, ROOT, run

KATA = "jugs"
ANSWERS = {"python": "jugs.py", "racket": "jugs.rkt", "haskell": "Jugs.hs"}
RULES = """rules:
  - {forbid: mutation, deduct: 50}
  - {forbid: loops}
  - {forbid: eval}
  - {require: recursion, deduct: 20}
  - {forbid: {python: [sorted, list.sort], racket: [sort], haskell: [Data.List.sort]}}
  - {forbid: imports, except: {python: [math], racket: [racket/list], haskell: [Data.List]}}
"""


def grade(folder, rubric, out):
    measured = run(
        [*POLYKATA, "grade", KATA, "--class", "class", "--rubric", rubric, "--out", out], folder
    )
    results = json.loads((folder / out / "results.json").read_text())["submissions"]
    assert all(result["status"] == "passed" for result in results)
    codes = {finding["code"] for result in results for finding in result["findings"]}
    assert codes == ({"rule"} if rubric == "with.yaml" else set()), codes
    return measured.wall


def measure(language, students):
    with tempfile.TemporaryDirectory() as name:
        folder, file = Path(name), ANSWERS[language]
        (folder / "with.yaml").write_text(RULES)
        (folder / "without.yaml").write_text("rules: []\n")
        for number in range(students):
            (path := folder / "class" / f"student {number}" / file).parent.mkdir(parents=True)
            path.write_text((ROOT / language / file).read_text())
        runs = {"with.yaml": [], "without.yaml": []}
        for attempt in range(3):
            for rubric, times in runs.items():
                times.append(grade(folder, rubric, f"out-{attempt}-{Path(rubric).stem}"))
    ruled, plain = map(min, runs.values())
    print(
        f"{language:8} {1000 * ruled / students:5.0f} ms each with rules, "
        f"{1000 * plain / students:5.0f} ms without: {ruled / plain:.2f}×"
    )


if __name__ == "__main__":
    for each in ANSWERS:
        measure(each, int(sys.argv[1]) if sys.argv[1:] else 40)
