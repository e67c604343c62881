"""A small working kata in all three languages, for a teacher to turn into their own."""

import json
from pathlib import Path
from string import Template

from polykata.collection import KATA_NAME
from polykata.errors import BadInput
from polykata.katas.schema import KataFile
from polykata.languages.haskell.adapter import Haskell
from polykata.languages.python.adapter import Python
from polykata.languages.racket.adapter import Racket
from polykata.text import write_file

_TEMPLATES = Path(__file__).with_name("template")


def kata_schema() -> str:
    """The JSON Schema of kata.yaml, which gives editors completion."""
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return json.dumps(dialect | KataFile.model_json_schema(), indent=1) + "\n"


def scaffold(name: str, collection: Path) -> list[Path]:
    """Write the kata and give its files. If any is in the way, write none."""
    if not KATA_NAME.fullmatch(name) or len(name) > 60:
        raise BadInput(f"{name!r} cannot name a kata: start with a-z, and use a-z, digits, _ and -")
    folder = collection / "fixtures" / name
    targets = {
        "kata.yaml": folder / "kata.yaml",
        "statement.md": folder / "statement.md",
        "index.yaml": folder / "mistakes" / "index.yaml",
        "mistake.py": folder / "mistakes" / "counts_zero.py",
    }
    for language in (Python(), Racket(), Haskell()):
        targets[f"answer{language.extension}"] = (
            collection / language.name / language.file_name(name)
        )
    for path in (folder, *targets.values()):
        if path.exists() or path.is_symlink():
            raise BadInput(f"{path}: this exists already, and `new` never overwrites")
    for template, path in targets.items():
        text = Template(next(_TEMPLATES.parents[1].rglob(f"{template}.in")).read_text("utf-8"))
        write_file(path, text.substitute(module=Haskell().module_name(name)))
    files = list(targets.values())
    if not (schema := collection / "kata.schema.json").exists():
        write_file(schema, kata_schema())
        files.append(schema)
    return files
