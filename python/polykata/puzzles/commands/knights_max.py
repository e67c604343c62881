"""polykata knights max: the most knights that fit."""

from polykata.console import print_json, say
from polykata.pictures import as_text
from polykata.puzzles.commands.drawing import board_picture, check_svg_size, save_svg
from polykata.puzzles.commands.options import AsJson, Columns, Rows, Svg
from polykata.text import plural


def run(rows: Rows, columns: Columns = None, svg: Svg = None, as_json: AsJson = False) -> None:
    """Show the most knights that fit with none attacking another."""
    from polykata.puzzles import knights

    columns = rows if columns is None else columns
    if svg:
        check_svg_size(rows, columns)
    most, board = knights.max_knights(rows, columns), knights.max_placement(rows, columns)
    picture = board_picture(board, "knight")
    if svg:
        save_svg(svg, picture)
    if as_json:
        print_json({"rows": rows, "columns": columns, "knights": most, "board": board})
    else:
        say(as_text(picture))
        say(f"At most {plural(most, 'knight')} can stand on {picture.caption}.")
