"""Temporary folders that go away whatever a solution left in them."""

import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_PREFIX = "polykata-"


def is_temporary(folder: Path) -> bool:
    return folder.name.startswith(_PREFIX)


@contextmanager
def temporary_folder(parent: Path | None = None) -> Iterator[Path]:
    folder = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=parent)).resolve()
    try:
        yield folder
    finally:
        try:
            shutil.rmtree(folder)
        except (OSError, RecursionError):  # folders without permissions, or nested very deep
            for command in (["/bin/chmod", "-R", "u+rwX"], ["/bin/rm", "-rf"]):
                subprocess.run([*command, folder], capture_output=True, check=False)
