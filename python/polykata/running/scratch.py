"""Temporary folders that go away whatever a solution left in them."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from polykata.errors import Fault

_PREFIX = "polykata-"
_FEWEST_FREE_FILES = 200
_ADVICE = "Free some space, or set TMPDIR to another folder."


def is_temporary(folder: Path) -> bool:
    return folder.name.startswith(_PREFIX)


def require_room(megabytes: int) -> None:
    folder = tempfile.gettempdir()
    disk = os.statvfs(folder)
    is_out_of_files = disk.f_files > 0 and disk.f_favail < _FEWEST_FREE_FILES
    is_out_of_space = disk.f_blocks > 0 and disk.f_bavail * disk.f_frsize < megabytes * 2**20
    if is_out_of_files or is_out_of_space:
        raise Fault(
            f"the temporary folder {folder} is full: it needs room for {megabytes} MB. {_ADVICE}"
        )


@contextmanager
def temporary_folder(parent: Path | None = None) -> Iterator[Path]:
    try:
        folder = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=parent)).resolve()
    except OSError as error:
        raise Fault(f"cannot make a temporary folder: {error}. {_ADVICE}") from None
    try:
        yield folder
    finally:
        try:
            shutil.rmtree(folder)
        except (OSError, RecursionError):  # folders without permissions, or nested very deep
            for command in (["/bin/chmod", "-R", "u+rwX"], ["/bin/rm", "-rf"]):
                subprocess.run([*command, folder], capture_output=True, check=False)
