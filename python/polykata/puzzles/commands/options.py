"""The arguments that several puzzle commands take."""

from pathlib import Path
from typing import Annotated

import typer

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON document and nothing else.")]
Svg = Annotated[Path | None, typer.Option(metavar="FILE", help="Also draw the board as SVG.")]
