"""The students of a download, and what the course systems' ways of naming files share."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial

from polykata.submissions.archives import Entry
from polykata.submissions.filenames import split
from polykata.submissions.unpacking import (
    ARCHIVE_SUFFIXES,
    Bundle,
    unpack_entries,
)


@dataclass(frozen=True)
class Student:
    name: str
    id: str  # unique within a download
    late: bool
    notes: list[str]
    load: Callable[[], Bundle] = field(repr=False)  # from any thread, while the download is open
    submitted: datetime | None = None


@dataclass(frozen=True)
class Item:
    """A file or folder at the level of a download where the students are."""

    name: str
    entries: list[Entry]  # it and all that it holds; each path starts with its name

    @property
    def is_folder(self) -> bool:
        return any(len(entry.parts) > 1 or entry.kind == "folder" for entry in self.entries)

    @property
    def is_packed(self) -> bool:
        return self.is_folder or self.name.lower().endswith(ARCHIVE_SUFFIXES)

    def contents(self) -> list[Entry]:
        """A folder's entries, without the folder. A file is its own content."""
        if not self.is_folder:
            return self.entries
        inside = (e for e in self.entries if len(e.parts) > 1 or e.kind != "folder")
        return [entry.at(entry.parts[1:] or entry.parts) for entry in inside]

    def renamed(self, name: str) -> list[Entry]:
        parts = split(name) or (self.name,)
        return [entry.at(parts + entry.parts[1:]) for entry in self.entries]


# The students that a layout finds among the items, and the items that it leaves.
Found = tuple[list[Student], list[Item]]
Named = tuple[re.Match[str], Item]


def student_with(
    name: str, id_: str, entries: list[Entry], notes: list[str], late: bool = False
) -> Student:
    return Student(name, id_, late, notes, partial(unpack_entries, entries, name))


def sort_out(items: list[Item], pattern: re.Pattern[str]) -> tuple[list[Named], list[Item]]:
    matches = [(pattern.fullmatch(item.name), item) for item in items]
    return [(m, item) for m, item in matches if m], [item for m, item in matches if not m]


def grouped(named: list[Named], key: Callable[[re.Match[str]], str]) -> dict[str, list[Named]]:
    groups = defaultdict(list)
    for match, item in named:
        groups[key(match)].append((match, item))
    return groups


ONLY_TEXT = "handed in only online text or a link, and no file"
