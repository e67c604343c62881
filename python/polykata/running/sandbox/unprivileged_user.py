"""Running as a user id that owns nothing, which only root can arrange."""

import os
import pwd
import random
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from polykata.errors import Fault
from polykata.running.sandbox.base import Access
from polykata.running.sandbox.view import readable_workspace, real
from polykata.running.scratch import is_temporary

# No system hands out the first. A rootless container has only the second.
_ID_RANGES = (range(0x7000_0000, 0x7FFE_0000), range(20_000, 60_000))
_NEEDED_CAPABILITIES = 0b1110_1011  # CHOWN, DAC_OVERRIDE, FOWNER, KILL, SETGID and SETUID


class UnprivilegedUser(NamedTuple):
    uid: int  # one run's own
    gid: int  # shared by the runs of one workspace, and the key to it


@cache
def assignable_ids() -> range | None:
    """The ids that this process can give to a child, if there are any."""
    if os.geteuid() != 0:
        return None
    status = Path("/proc/self/status").read_bytes()
    capabilities = int(status.partition(b"CapEff:")[2].split()[0], 16)
    if capabilities & _NEEDED_CAPABILITIES != _NEEDED_CAPABILITIES:
        return None
    return next((ids for ids in _ID_RANGES if _exist(ids, "uid") and _exist(ids, "gid")), None)


@contextmanager
def create(access: Access, ids: range) -> Iterator[UnprivilegedUser]:
    """Let a new user read the workspace, and own the scratch folder for the time being."""
    user = UnprivilegedUser(_free_id(ids, access.scratch), _free_id(ids, access.workspace))
    for path in readable_workspace(access):
        _give_to_root(path, owner=0)
    os.chown(access.workspace, 0, user.gid)
    access.workspace.chmod(0o750)
    os.chown(access.scratch, user.uid, os.getegid())
    access.scratch.chmod(0o710)  # bwrap steps into it as root without capabilities
    try:
        yield user
    finally:
        if is_temporary(access.scratch):  # nobody is meant to read it later
            os.chown(access.scratch, 0, 0)
            access.scratch.chmod(0o700)
        else:
            _give_to_root(access.scratch, owner=user.uid)


def first_closed(path: Path) -> Path | None:
    """The folder on the way to `path`, or `path` itself, that other users cannot get past."""
    for way in (path.absolute(), real(path)):
        for each in (*reversed(way.parents), way):
            if each.exists() and not is_open(each):
                return each
    return None


def is_open(path: Path) -> bool:
    """Whether other users may enter this folder, or read this file."""
    mode = path.stat().st_mode
    return bool(mode & (stat.S_IXOTH if stat.S_ISDIR(mode) else stat.S_IROTH))


def out_of_reach(path: Path, closed: Path) -> Fault:
    return Fault(
        f"answers run as another user, who cannot use {path} because {closed} is closed to "
        "other users. Open it with `chmod o+rX`, or use one that lies elsewhere."
    )


def _exist(ids: range, kind: str) -> bool:
    """Whether this user namespace has these ids. A kernel without namespaces has them all."""
    table = Path(f"/proc/self/{kind}_map")
    if not table.exists():
        return True
    rows = (map(int, line.split()) for line in table.read_text().splitlines())
    return any(first <= ids.start and ids.stop <= first + count for first, _, count in rows)


def _free_id(ids: range, folder: Path) -> int:
    """An id without an account. Folders have random names, so each gets its own, every time."""
    draw = random.Random(bytes(folder))
    while True:
        try:
            pwd.getpwuid(number := draw.choice(ids))
        except KeyError:
            return number


def _give_to_root(top: Path, owner: int) -> None:
    """Make what `owner` has below `top` root's, for all to read and nobody else to change."""
    paths = [top]
    for path in paths:
        with suppress(OSError):
            status = path.lstat()
            if status.st_uid != owner or stat.S_ISLNK(status.st_mode):
                continue
            mode = 0o755 if status.st_mode & (stat.S_IXUSR | stat.S_IFDIR) else 0o644
            if owner != 0:
                os.chown(path, 0, 0)
            if stat.S_IMODE(status.st_mode) != mode:
                path.chmod(mode)
            if stat.S_ISDIR(status.st_mode):
                paths += path.iterdir()
