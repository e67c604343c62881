"""What many tests share: running the real command, and small collections to run it on."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import dedent
from typing import get_args

from polykata.types import Type

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = Path(__file__).parent / "samples"
COMMAND = [sys.executable, "-m", "polykata"]
TYPE_NAMES = {each.model_fields["type"].default for each in get_args(get_args(Type)[0])}


def polykata(*args, stdin=None, cwd=None, env=None):
    """Run the command as a user would. Whatever happens, no traceback may show."""
    done = subprocess.run(
        [*COMMAND, *map(str, args)],
        input=stdin or "",
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env={**os.environ, **{name: str(value) for name, value in (env or {}).items()}},
        timeout=240,
    )
    assert "Traceback" not in done.stderr, done.stderr
    assert "a fault in polykata itself" not in done.stderr, done.stderr
    return done


def polykata_json(*args, status=0, **options):
    done = polykata(*args, "--json", **options)
    assert done.returncode == status, done.stderr + done.stdout
    return json.loads(done.stdout)


def write(folder, files):
    """Write {relative path: text or bytes} below a folder, and give the folder."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
    return folder


def copy_kata(name, collection):
    """Copy a bundled kata with its model answers into a collection that a test may change."""
    shutil.copytree(ROOT / "fixtures" / name, collection / "fixtures" / name)
    for answer in (f"python/{name}.py", f"racket/{name}.rkt", f"haskell/{name.title()}.hs"):
        write(collection, {answer: (ROOT / answer).read_bytes()})
    return collection
