"""The arguments that several puzzle commands take."""

from pathlib import Path
from typing import Annotated

import typer

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON document and nothing else.")]
Rows = Annotated[int, typer.Argument(metavar="ROWS", help="The board's height.")]
Columns = Annotated[
    int | None, typer.Argument(metavar="[COLUMNS]", help="Its width, if it is not square.")
]
Queens = Annotated[int, typer.Argument(metavar="N", help="How many queens, on an N×N board.")]
Unique = Annotated[bool, typer.Option("--unique", help="Up to rotation and reflection.")]
Seed = Annotated[int, typer.Option(help="For the random methods.")]
Budget = Annotated[
    int | None, typer.Option(help="The most steps to take. Random methods: 1,000,000 unless given.")
]
Svg = Annotated[Path | None, typer.Option(metavar="FILE", help="Also draw the board as SVG.")]
SvgFolder = Annotated[
    Path | None, typer.Option("--svg", metavar="DIR", help="Also draw each board as an SVG file.")
]

Moves = Annotated[int, typer.Argument(metavar="N", help="How many moves.")]
Walker = Annotated[
    str, typer.Option("--piece", metavar="knight|king", help="The piece that walks.")
]
Dimension = Annotated[int, typer.Option("--dimension", "-d", help="How many axes the board has.")]
Passing = Annotated[bool, typer.Option("--passing", help="Standing still is one of the moves.")]
