"""Are odd but right answers passed, and subtly wrong ones failed? blind_kinds.py [SEED [KATA...]]

The answers in kinds/answers/ are model-written, from the statements alone. They are to three
bundled katas and to the two plain ones in kinds/. Each is whole `code`, or `edits` to a plain
answer.
"""

import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import yaml

from measuring import POLYKATA

KINDS = Path(__file__).with_name("kinds")


def file_name(kata, language):
    return {"python": f"{kata}.py", "racket": f"{kata}.rkt", "haskell": f"{kata.title()}.hs"}[
        language
    ]


def source(answer, plain):
    code = answer.get("code", plain)
    for old, new in answer.get("edits", {}).items():
        assert old in code, old
        code = code.replace(old, new)
    return code


def write_class(kata, folder):
    """Gives each student's answer, by their id."""
    answers = {}
    for language, written in yaml.safe_load((KINDS / f"answers/{kata}.yaml").read_text()).items():
        name = file_name(kata, language)
        plain = written.get("plain") or (KINDS / language / name).read_text()
        for number, answer in enumerate(written["answers"]):
            student = f"{language}-{number}"
            files = {answer.get("file", name): source(answer, plain), **answer.get("files", {})}
            for path, text in files.items():
                (folder / student / path).parent.mkdir(parents=True, exist_ok=True)
                (folder / student / path).write_text(text)
            answers[student] = answer
    return answers


def graded(kata, folder, seed):
    options = ["--class", folder, "--seed", seed, "--json"]
    if (KINDS / "fixtures" / kata).exists():
        options += ["--collection", KINDS]
    done = subprocess.run([*POLYKATA, "grade", kata, *options], stdout=subprocess.PIPE, check=False)
    return json.loads(done.stdout)["submissions"]


def main(seed="0", *katas):
    written, judged_rightly = Counter(), Counter()
    for kata in katas or sorted(file.stem for file in KINDS.glob("answers/*.yaml")):
        with tempfile.TemporaryDirectory() as folder:
            answers = write_class(kata, Path(folder))
            submissions = graded(kata, folder, seed)
        for submission in submissions:
            answer, status = answers[submission["student"]], submission["status"]
            label = "right" if "right" in answer else "wrong"
            full_marks = submission["score"] == submission["max_score"]
            written[label] += 1
            if full_marks if label == "right" else status in ("failed", "error"):
                judged_rightly[label] += 1
            else:
                print(f"{kata}, {submission['student']}: {label}, but {status}: {answer[label]}")
    for label in ("right", "wrong"):
        print(f"{label} answers judged rightly: {judged_rightly[label]} of {written[label]}")


if __name__ == "__main__":
    main(*sys.argv[1:])
