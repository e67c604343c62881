from pathlib import Path
from typing import Annotated

import typer

from polykata.cli.options import AsJson, CollectionDir, KataName, Languages, RubricFile
from polykata.console import print_json, say


def handout(
    name: KataName,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Write the handout here.")],
    languages: Languages = None,
    rubric_file: RubricFile = None,
    as_json: AsJson = False,
    directory: CollectionDir = None,
) -> None:
    """Write the statement, starter files and visible tests to give to students."""
    from polykata.collection import Collection
    from polykata.grading.rubric import read_rubric
    from polykata.handouts import make_handout
    from polykata.handouts.folder import write_handout

    collection = Collection(directory)
    kata = collection.kata(name)
    rubric = read_rubric(rubric_file, collection, kata, None)
    chosen = collection.accepted(kata, languages or rubric.languages)
    made = make_handout(collection, kata, chosen, rubric)
    notes = [*made.notes, *write_handout(out, made.files)]
    if as_json:
        print_json({"kata": kata.name, "out": str(out), "files": list(made.files), "notes": notes})
    else:
        say("\n".join([*(str(out / file) for file in made.files), *(f"Note: {n}." for n in notes)]))
