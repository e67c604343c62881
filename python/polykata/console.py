"""How every command prints: plain text, one JSON document, or a progress bar."""

import json
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from polykata.text import printable


def say(text: str = "") -> None:
    """Print to standard output. Control characters in users' text are spelled out."""
    print(printable(text))


def warn(text: str) -> None:
    print(printable(text), file=sys.stderr)


def print_json(document: Mapping[str, object]) -> None:
    print(json.dumps({"version": 1, **document}))


@contextmanager
def progress(title: str) -> Iterator[Callable[[int, int], None]]:
    """A bar on standard error, when that is a terminal. Call the result with (done, total)."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(escape(printable(title)), total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
