"""The commands of the puzzle library."""

from collections.abc import Callable
from functools import wraps

import typer

from polykata.errors import BadInput
from polykata.puzzles.commands import (
    board,
    knights_count,
    knights_max,
    queens_classes,
    queens_compare,
    queens_count,
    queens_list,
    queens_place,
    queens_replay,
    walks_chance,
    walks_plot,
    walks_returns,
    walks_table,
)

Command = Callable[..., None]
GROUPS: dict[str, tuple[str, dict[str, Command]]] = {
    "knights": (
        "How many knights fit on a board, and in how many ways.",
        {"max": knights_max.run, "count": knights_count.run},
    ),
    "queens": (
        "Count, list, classify and place n queens.",
        {
            "count": queens_count.run,
            "list": queens_list.run,
            "classes": queens_classes.run,
            "place": queens_place.run,
            "compare": queens_compare.run,
            "replay": queens_replay.run,
        },
    ),
    "walks": (
        "Exact counts and chances for a knight's or king's walk.",
        {
            "returns": walks_returns.run,
            "chance": walks_chance.run,
            "plot": walks_plot.run,
            "table": walks_table.run,
        },
    ),
}


def register(app: typer.Typer) -> None:
    """Add the puzzle commands to the application."""
    app.command("board")(_refusing(board.run))
    for name, (summary, commands) in GROUPS.items():
        group = typer.Typer(help=summary, no_args_is_help=True, rich_markup_mode=None)
        for verb, run in commands.items():
            # So that -3 is a negative size, and not an unknown option.
            group.command(verb, context_settings={"ignore_unknown_options": True})(_refusing(run))
        app.add_typer(group, name=name)


def _refusing(run: Command) -> Command:
    """The command, with whatever the library refuses reported as bad input."""

    @wraps(run)
    def command(**arguments: object) -> None:
        from polykata.puzzles.errors import PuzzleError

        try:
            run(**arguments)
        except PuzzleError as error:
            raise BadInput(str(error)) from None

    return command
