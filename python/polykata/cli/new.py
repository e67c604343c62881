import shlex
from pathlib import Path
from typing import Annotated

import typer

from polykata.cli.options import AsJson
from polykata.console import print_json, say


def new(
    name: Annotated[str, typer.Argument(metavar="NAME", help="Small letters, digits, _ and -.")],
    directory: Annotated[
        Path, typer.Option("--collection", metavar="DIR", help="Made if it does not exist.")
    ] = Path(),
    as_json: AsJson = False,
) -> None:
    """Write a small working kata to edit. Nothing is ever overwritten."""
    from polykata.authoring.scaffold import scaffold

    files = [str(path) for path in scaffold(name, directory)]
    if as_json:
        print_json({"kata": name, "files": files})
    else:
        command = shlex.join(["polykata", "check", name, "--collection", str(directory)])
        say("\n".join(["Wrote:", *(f"  {file}" for file in files), "Try it:", f"  {command}"]))
