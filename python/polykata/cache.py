"""The user's cache: things that are slow to make, safe to delete, and shared between runs."""

import fcntl
import hashlib
import json
import os
import shutil
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_cache_path

from polykata.errors import Fault, Killed

_CHECKSUMS = ".checksums.json"  # in each entry, of every file that it was built with


def root() -> Path:
    return Path(os.environ.get("POLYKATA_CACHE") or user_cache_path("polykata")).absolute()


def digest(*parts: str | bytes) -> str:
    """A SHA-256 that changes when any part does."""
    whole = hashlib.sha256()
    for part in parts:
        data = part.encode(errors="backslashreplace") if isinstance(part, str) else part
        whole.update(b"%d:%b" % (len(data), data))
    return whole.hexdigest()


def folder(name: str, key: str, fill: Callable[[Path], object]) -> Path:
    """The cached folder for this key, filled anew if it is missing or damaged.

    One caller fills it, and any others wait for that one.
    """
    entry = root() / f"{name}-{digest(key)[:24]}"
    if _is_whole(entry):
        return entry
    try:
        root().mkdir(parents=True, exist_ok=True, mode=0o700)
        with entry.with_name(entry.name + ".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not _is_whole(entry):
                try:
                    _build(entry, fill)
                except Killed:
                    _build(entry, fill)
    except OSError as error:
        raise Fault(
            f"cannot build in the cache {root()}: {error}. POLYKATA_CACHE names another folder."
        ) from None
    return entry


def text(name: str, key: str, make: Callable[[], str]) -> str:
    """The cached text for this key."""
    entry = folder(name, key, lambda draft: (draft / "text").write_text(make(), "utf-8"))
    return (entry / "text").read_text("utf-8")


def _build(entry: Path, fill: Callable[[Path], object]) -> None:
    # A compiler can outlive a polykata that was killed, so no draft's name is used twice.
    for abandoned in root().glob(f"{entry.name}.*.part"):
        shutil.rmtree(abandoned, ignore_errors=True)
    draft = entry.with_name(f"{entry.name}.{os.urandom(4).hex()}.part")
    draft.mkdir()
    try:
        fill(draft)
        files = [path for path in draft.rglob("*") if path.is_file()]
        checksums = {str(path.relative_to(draft)): _checksum(path) for path in files}
        (draft / _CHECKSUMS).write_text(json.dumps(checksums))
        if entry.is_dir():
            shutil.rmtree(entry)
        entry.unlink(missing_ok=True)
        draft.rename(entry)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _is_whole(entry: Path) -> bool:
    try:
        checksums = json.loads((entry / _CHECKSUMS).read_bytes())
        return all(_checksum(entry / name) == checksum for name, checksum in checksums.items())
    except (OSError, ValueError, AttributeError):
        return False


def _checksum(file: Path) -> str:
    return digest(file.read_bytes(), "program" if os.access(file, os.X_OK) else "data")
