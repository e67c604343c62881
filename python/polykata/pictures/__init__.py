"""A grid of cells and marks, as terminal text or SVG."""

from polykata.pictures.picture import Picture, Square
from polykata.pictures.svg import as_svg
from polykata.pictures.terminal import as_text, legend_as_text

__all__ = ["Picture", "Square", "as_svg", "as_text", "legend_as_text"]
