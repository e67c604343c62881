"""The examples in the README and the docs are run, and must print what they show."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

from support import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return [dedent(b) for b in re.findall(rf"(?ms)^ *```{language}\n(.*?)^ *```", page.read_text())]


def pages_with(language):
    return [pytest.param(page, id=page.name) for page in PAGES if blocks(page, language)]


@pytest.mark.parametrize("page", pages_with("console"))
def test_shell_examples(page, tmp_path):
    """A page's commands share one folder, in order. In their output, ... stands for any text.
    A command must exit with 0, unless its comment says what it `exits with`."""
    for name in ("docs", "fixtures", "python", "racket", "haskell"):
        (tmp_path / name).symlink_to(ROOT / name)
    env = {**os.environ, "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    for example in re.split(r"(?m)^\$ ", "".join(blocks(page, "console")).replace("\\\n", ""))[1:]:
        command, _, shown = example.partition("\n")
        done = subprocess.run(
            command, shell=True, cwd=tmp_path, env=env, capture_output=True, text=True, timeout=240
        )
        status = re.search(r"# exits with (\d+)", command)
        assert done.returncode == (int(status[1]) if status else 0), f"{command}\n{done.stderr}"
        pattern = r"\s*.*\s*".join(re.escape(part.strip()) for part in shown.split("..."))
        assert re.fullmatch(pattern, done.stdout.strip(), re.S), f"{command}\n{done.stdout}"


@pytest.mark.parametrize("page", pages_with("pycon"))
def test_python_examples(page):
    test = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, None, 0
    )
    result = doctest.DocTestRunner().run(test)
    assert result.attempted
    assert not result.failed


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    for page in PAGES:
        for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
            path = page.parent / target if target else page
            assert path.exists(), f"{page.name}: {target}"
            if anchor:
                assert re.search(rf"(?mi)^#+ {anchor.replace('-', '.')}$", path.read_text()), anchor
    assert [
        page.name for page in PAGES[1:] if f"docs/{page.name}" not in PAGES[0].read_text()
    ] == []
