"""The chance of each square around an origin, as shaded text or as a figure."""

import io
from collections import defaultdict
from collections.abc import Mapping
from math import ceil

Chances = Mapping[tuple[int, int], float]  # by (x, y)
SHADES = "·░▒▓█"
MOST_ACROSS = 37


def as_shades(chances: Chances) -> str:
    """Two characters a square. Where that would be too wide, squares are pooled into blocks."""
    reach = _reach(chances)
    block = ceil((2 * reach + 1) / MOST_ACROSS) | 1  # odd, so that the origin is in the middle
    pooled: dict[tuple[int, int], float] = defaultdict(float)
    for (x, y), chance in chances.items():
        pooled[round(x / block), round(y / block)] += chance
    top, side = max(pooled.values()), _reach(pooled)

    def shade(square: tuple[int, int]) -> str:
        if square not in pooled:
            return "  "
        level = round(pooled[square] / top * (len(SHADES) - 1))
        return SHADES[level] * 2 if level else SHADES[0] + " "

    heights = [y for _, y in pooled]
    lines = [
        f"{y * block:>5} " + "".join(shade((x, y)) for x in range(-side, side + 1)).rstrip()
        for y in range(max(heights), min(heights) - 1, -1)
    ]
    cell = "a square" if block == 1 else f"a block {block} squares wide"
    key = f"{SHADES} is a chance from near 0 to {top:.3g} for {cell}."
    return "\n".join([*lines, f"x runs from {-reach} to {reach}. {key}"])


def as_figure(chances: Chances, title: str, file_format: str) -> bytes:
    """A heat map, or bars if every square is on the x axis. This needs matplotlib."""
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    figure = Figure(figsize=(6.4, 5.4), dpi=150, layout="constrained")
    axes = figure.add_subplot(title=title, xlabel="x")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    reach = _reach(chances)
    span, edge = range(-reach, reach + 1), reach + 0.5
    if any(y for _, y in chances):
        rows = [[chances.get((x, y), float("nan")) for x in span] for y in span]
        extent = (-edge, edge, -edge, edge)
        image = axes.imshow(rows, "YlGnBu", vmin=0, origin="lower", extent=extent)
        figure.colorbar(image, label="chance of ending here (white: none)")
        axes.yaxis.set_major_locator(MaxNLocator(integer=True))
        axes.set_ylabel("y")
    else:
        edges = [x - 0.5 for x in span] + [edge]
        axes.stairs([chances.get((x, 0), 0) for x in span], edges, fill=True)
        axes.set_ylabel("chance of ending here")
    file = io.BytesIO()
    figure.savefig(file, format=file_format)
    return file.getvalue()


def _reach(chances: Chances) -> int:
    return max(abs(coordinate) for square in chances for coordinate in square)
