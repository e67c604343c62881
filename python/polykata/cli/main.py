"""The `polykata` command: its list of commands, and how each way of ending is reported."""

import gc
import io
import os
import signal
import sys

import typer

from polykata.cli import (
    audit,
    call,
    check,
    doctor,
    grade,
    gradescope,
    handout,
    listing,
    new,
    review,
)
from polykata.console import warn
from polykata.errors import PolykataError
from polykata.puzzles import commands as puzzle_commands
from polykata.text import allow_long_numbers

app = typer.Typer(
    help="Write a kata once; check, hand out and grade it in Python, Racket and Haskell.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(check.check)
app.command()(grade.grade)
app.command()(review.review)
app.command()(handout.handout)
app.command()(gradescope.gradescope)
app.command("list")(listing.list_katas)
app.command(context_settings={"ignore_unknown_options": True})(call.call)  # -3 is an argument
app.command()(new.new)
app.command()(audit.audit)
app.command()(doctor.doctor)
puzzle_commands.register(app)


def main() -> None:
    # Searching for cycles and for pydantic plug-ins would take a tenth of a short command's time.
    gc.set_threshold(100_000)
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    allow_long_numbers()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.default_int_handler)
    try:
        app(prog_name="polykata")
    except (PolykataError, OSError) as error:
        warn(f"polykata: {error}")
        sys.exit(2)
    except Exception as error:
        if os.environ.get("POLYKATA_DEBUG"):
            raise
        warn(f"polykata: a fault in polykata itself: {error!r}. POLYKATA_DEBUG=1 shows where.")
        sys.exit(2)
    finally:
        gc.freeze()
