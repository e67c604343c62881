"""polykata knights count: the number of valid placements."""

from polykata.console import print_json, progress, say
from polykata.puzzles.commands.options import AsJson, Columns, Rows


def run(rows: Rows, columns: Columns = None, as_json: AsJson = False) -> None:
    """Count the ways to place any number of knights, or none, with no attack."""
    from polykata.puzzles import knights

    columns = rows if columns is None else columns
    with progress(f"Counting placements on {rows}×{columns}") as advance:
        count = knights.count_placements(rows, columns, progress=advance)
    if as_json:
        print_json({"rows": rows, "columns": columns, "count": count})
    else:
        say(str(count))
