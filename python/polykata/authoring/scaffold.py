"""A small working kata in all three languages, for a teacher to turn into their own."""

import json
from pathlib import Path
from string import Template

from polykata.collection import BUILT_IN, KATA_NAME, PACKAGE
from polykata.errors import BadInput
from polykata.katas.schema import KataFile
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
    templates = {
        folder / "kata.yaml": _TEMPLATES / "kata.yaml.in",
        folder / "statement.md": _TEMPLATES / "statement.md.in",
        folder / "mistakes" / "index.yaml": _TEMPLATES / "index.yaml.in",
        folder / "mistakes" / "counts_zero.py": _TEMPLATES / "mistake.py.in",
    }
    for language in BUILT_IN:
        example = PACKAGE / "languages" / language.name / f"templates/answer{language.extension}.in"
        templates[collection / language.name / language.usual_file_name(name)] = example
    for path in (folder, *templates):
        if path.exists() or path.is_symlink():
            raise BadInput(f"{path}: this exists already, and `new` never overwrites")
    for path, template in templates.items():
        write_file(path, Template(template.read_text("utf-8")).substitute(module=path.stem))
    files = list(templates)
    if not (schema := collection / "kata.schema.json").exists():
        write_file(schema, kata_schema())
        files.append(schema)
    return files
