"""Files of version 1, as users have them. They must open whole: never regenerate the samples."""

import json
import shutil

from polykata.collection import Collection
from polykata.grading.rubric import read_rubric
from polykata.grading.scoring import marked
from polykata.grading.store import Store
from polykata.results.marks import GradeReport
from support import SAMPLES, polykata_json

VERSION_1 = SAMPLES / "version-1"


def holds(new, old):
    """Whether everything in `old` is still in `new`, which may have gained keys."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_results_open_whole():
    stored = json.loads((VERSION_1 / "out/results.json").read_text())
    assert holds(GradeReport.model_validate(stored).model_dump(), stored)
    [kept] = Store(VERSION_1 / "out").get("positives", "bo").verdicts
    collection = Collection(VERSION_1 / "course")
    kata = collection.kata("positives")
    rubric = read_rubric(VERSION_1 / "rubric.yaml", collection, kata, None)
    result = marked(kept.verdict, "bo", "bo", kata, rubric)
    assert holds(result.model_dump(), stored["submissions"][1])


def test_a_kata_a_rubric_and_an_output_folder_give_the_same_marks(tmp_path):
    folder = shutil.copytree(VERSION_1, tmp_path / "copy")
    options = "--collection course --class class --rubric rubric.yaml --out out"
    report = polykata_json("grade", "positives", *options.split(), cwd=folder)
    assert [student["score"] for student in report["students"]] == [90, 0]
    assert report["changes"] == []
    assert report["submissions"][1]["mistake"]["name"] == "counts zero as positive"
