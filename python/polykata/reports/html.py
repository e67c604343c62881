"""What all pages share: templates in which users' text stays text, and drawn boards."""

import sys
from base64 import b64encode
from contextlib import suppress
from functools import cache as once
from hashlib import sha256
from pathlib import Path

import jinja2
from markupsafe import Markup

from polykata import cache
from polykata.errors import Fault
from polykata.pictures import as_svg, as_text
from polykata.pictures.legend import legend
from polykata.pictures.svg import PIECES
from polykata.reports.feedback import points
from polykata.reports.figures import Figure
from polykata.text import plural, printable

TEMPLATES = Path(__file__).parent / "templates"
MOST_DRAWN = 10_000  # squares; past that, a picture weighs more than it tells
FITTING = 24  # rows or columns that can be taken in without scrolling


def render(template: str, **values: object) -> str:
    """One self-contained page. Its policy admits our own style and script, and nothing else."""
    return _environment().get_template(template).render(values)


class Board:
    """A picture in the forms that a page needs. A large one also has an excerpt, as text."""

    def __init__(self, figure: Figure, *, in_full: bool = True) -> None:
        picture = figure.picture
        rows, columns = len(picture.cells), picture.width
        self.title, self.about = figure.title, figure.about
        self.legend = [(key, PIECES.get(key, key), words) for key, words in legend(picture).items()]
        self.large = bool(columns) and max(rows, columns) > FITTING
        drawn = not self.large or (in_full and rows * columns <= MOST_DRAWN)
        self.svg = Markup(as_svg(picture)) if drawn else None
        self.excerpt = as_text(picture) if self.large else None
        row, column = min(picture.marks, default=(0, 0))
        self.focus = f"{(column + 1) / (columns + 1):.5f} {(row + 1) / (rows + 1):.5f}"


@once
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        finalize=_as_text,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    style, script = ((TEMPLATES / name).read_text("utf-8") for name in ("page.css", "page.js"))
    policy = (
        f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    environment.globals.update(style=Markup(style), script=Markup(script), policy=Markup(policy))
    environment.filters.update(points=points, plural=plural)
    _use_compiled_templates(environment)
    return environment


def _use_compiled_templates(environment: jinja2.Environment) -> None:
    """Compiling the templates takes longer than all else that `--out` adds for one student."""
    names = environment.list_templates(extensions=["html"])

    def compile_all(folder: Path) -> None:
        compiled = jinja2.FileSystemBytecodeCache(str(folder))
        compiler = environment.overlay(bytecode_cache=compiled, cache_size=0)
        for name in names:
            compiler.get_template(name)

    sources = [path.read_bytes() for path in (Path(__file__), *(TEMPLATES / n for n in names))]
    key = cache.digest(jinja2.__version__, sys.version, str(TEMPLATES), *sources)
    with suppress(Fault):
        folder = cache.folder("templates", key, compile_all)
        environment.bytecode_cache = jinja2.FileSystemBytecodeCache(str(folder))


def _as_text(value: object) -> object:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
