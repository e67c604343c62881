from pathlib import Path
from typing import Annotated

import typer

from polykata.cli.options import AsJson, CollectionDir, GradingSeed, KataName, Languages, RubricFile
from polykata.console import print_json, say
from polykata.text import require_replaceable, write_file


def gradescope(
    name: KataName,
    out: Annotated[Path, typer.Option(metavar="ZIP", help="Where to write the bundle.")],
    languages: Languages = None,
    rubric_file: RubricFile = None,
    seed: GradingSeed = None,
    as_json: AsJson = False,
    directory: CollectionDir = None,
) -> None:
    """Build an autograder to upload to Gradescope."""
    from polykata.collection import Collection
    from polykata.gradescope.bundle import bundle, cautions, settings_for
    from polykata.grading.rubric import read_rubric

    require_replaceable(out, b"PK\3\4", "a zip")
    collection = Collection(directory)
    kata = collection.kata(name)
    rubric = read_rubric(rubric_file, collection, kata, seed)
    settings = settings_for(collection, kata, rubric, languages or [])
    write_file(out, bundle(collection, kata, settings))
    most, notes = rubric.max_score(kata), cautions(collection, kata, settings)
    if as_json:
        about = {"kata": name, "out": str(out), "languages": settings.languages}
        print_json(about | {"seed": rubric.seed, "max_score": most, "notes": notes})
        return
    say(f"Wrote {out}: {name} in {', '.join(settings.languages)}, seed {rubric.seed}.")
    say(f"Upload it as the assignment's autograder, and set the autograder points to {most:g}.")
    say("\n".join(["It holds the model answers, so keep it from students.", *notes]))
