"""How each course system names what students hand in, and so whose each file is."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import takewhile

from polykata.submissions.archives import Entry, Unreadable
from polykata.submissions.filenames import split
from polykata.submissions.unpacking import (
    ARCHIVE_SUFFIXES,
    Bundle,
    unpack_entries,
    unpack_file,
    why_ignored,
)
from polykata.text import decode, plural


@dataclass(frozen=True)
class Student:
    name: str
    id: str  # unique within a download
    late: bool
    notes: list[str]
    load: Callable[[], Bundle] = field(repr=False)  # from any thread, while the download is open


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


def _student(name: str, id_: str, entries: list[Entry], notes: list[str], late: bool) -> Student:
    return Student(name, id_, late, notes, partial(unpack_entries, entries, name))


def _sort_out(items: list[Item], pattern: re.Pattern[str]) -> tuple[list[Named], list[Item]]:
    matches = [(pattern.fullmatch(item.name), item) for item in items]
    return [(m, item) for m, item in matches if m], [item for m, item in matches if not m]


def _grouped(named: list[Named], key: Callable[[re.Match[str]], str]) -> dict[str, list[Named]]:
    groups = defaultdict(list)
    for match, item in named:
        groups[key(match)].append((match, item))
    return groups


_ONLY_TEXT = "handed in only online text or a link, and no file"

# Moodle

_MOODLE = re.compile(
    r"(?P<name>.*?)_(?:(?P<id>[0-9]+)_)?assignsubmission_(?P<plugin>[a-z0-9]+)(?:_(?P<file>.*))?"
)


def moodle(items: list[Item]) -> Found:
    named, rest = _sort_out(items, _MOODLE)
    groups = _grouped(named, lambda match: match["id"] or match["name"])
    # Under anonymous marking all are called "Participant", in the teacher's language.
    names = {match["name"] for match, _ in named}
    anonymous = len(names) == 1 and " " not in min(names) and len(groups) > 1
    students = []
    for id_, group in groups.items():
        name = group[0][0]["name"].strip()
        if anonymous or name in ("", "Participant"):
            name = f"{name} {id_}".strip()
        entries = [
            entry
            for match, item in group
            for entry in (item.renamed(match["file"]) if match["file"] else item.contents())
        ]
        only_text = all(match["plugin"] == "onlinetext" for match, _ in group)
        students.append(_student(name, id_, entries, [_ONLY_TEXT] * only_text, late=False))
    return students, rest


# Canvas

_CANVAS = re.compile(
    r"(?:(?:late_)?anon_(?P<anon>[a-z0-9]+)|(?P<name>.+?)_(?:late_)?(?P<id>[0-9]+))"
    r"_(?:(?P<attachment>[0-9]+)_(?P<file>.+)|(?P<online>text\.html|link\.html))",
    re.IGNORECASE,
)
_RESUBMITTED = re.compile(r"(?<=.)-(?:[1-7]|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=\.\w+$)")


def canvas(items: list[Item]) -> Found:
    named, rest = _sort_out(items, _CANVAS)
    groups = _grouped(named, lambda match: match["id"] or match["anon"])
    if all(item.is_folder for _, item in named):
        return [], items  # Canvas makes no folders
    if any(len({match["name"] for match, _ in group}) > 1 for group in groups.values()):
        return [], items  # such as ada_2025_01_hw.py and bob_2025_01_hw.py: that number is no id
    return [_canvas_student(id_, group) for id_, group in groups.items()], rest


def _canvas_student(id_: str, group: list[Named]) -> Student:
    first = group[0][0]
    given = [match["file"] or match["online"] for match, _ in group]
    plain = [_RESUBMITTED.sub("", name) for name in given]
    given_count, plain_count = Counter(given), Counter(plain)
    entries, notes = [], [_ONLY_TEXT] * all(match["online"] for match, _ in group)
    for (match, item), name, original in zip(group, given, plain, strict=True):
        if given_count[name] > 1:
            name = f"{match['attachment']}/{name}"
        elif original != name and plain_count[original] == 1:
            notes.append(f"{name} is read as {original}: Canvas renames a file handed in again")
            name = original
        entries += item.renamed(name)
    late = first.string[max(first.end("name"), 0) :].lstrip("_").lower().startswith("late_")
    return _student(first["name"] or f"anon_{id_}", id_, entries, notes, late)


# Blackboard

_BLACKBOARD = re.compile(
    r"(?P<owner>[^_]*_.+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))"
)


def blackboard(items: list[Item]) -> Found:
    named, rest = _sort_out(items, _BLACKBOARD)
    groups = _grouped(named, lambda match: match["owner"])  # "<assignment>_<username>"
    receipts = {owner: _receipt(owner, group) for owner, group in groups.items()}
    # Both halves may hold underscores. A receipt says where to cut; else cut after what all share.
    prefixes = {owner.removesuffix(user) for owner, (_, user) in receipts.items() if user}
    steps = zip(*(prefix.split("_")[:-1] for prefix in prefixes or groups), strict=False)
    shared = "".join(f"{step[0]}_" for step in takewhile(lambda step: len(set(step)) == 1, steps))
    students = []
    for owner, group in groups.items():
        name, id_ = receipts[owner][0], owner.removeprefix(shared)
        entries, notes = _last_attempt(group)
        students.append(_student(name or id_, id_, entries, notes, late=False))
    return students, rest


def _receipt(owner: str, group: list[Named]) -> tuple[str, str]:
    """The name and username in a receipt's first line, "Name: Ada Example (aexample)"."""
    for match, item in group:
        if match["file"] or item.is_folder or item.entries[0].kind != "file":
            continue
        try:
            line = decode(item.entries[0].read(1000)).strip().partition("\n")[0].strip()
        except Unreadable:
            continue
        found = re.fullmatch(r"[^:：]*[:：](.*)\(([^()]+)\)", line)
        if found and owner.endswith(f"_{found[2]}"):
            return found[1].strip(), found[2]
    return "", ""


def _last_attempt(group: list[Named]) -> tuple[list[Entry], list[str]]:
    """The files of the last attempt that has any, and a note on each other attempt."""
    attempts = {
        time: [(match["file"], item) for match, item in attempt if match["file"]]
        for time, attempt in sorted(_grouped(group, lambda match: match["time"]).items())
    }
    last = max((time for time, files in attempts.items() if files), default=None)
    if last is None:
        return [], ["handed in no file; any online text is in the Blackboard receipt"]
    notes = [
        f"the attempt of {time} is set aside for that of {last}; it has "
        + plural(len(files), "file")
        + (": " if files else "")
        + ", ".join(name for name, _ in files)
        for time, files in attempts.items()
        if time != last
    ]
    return [entry for name, item in attempts[last] for entry in item.renamed(name)], notes


# A folder, an archive or a file for each student

_PAPERWORK = re.compile(r"readme(\.\w+)?|.*\.(csv|tsv|xlsx?|ods|ya?ml|json|md|html?|log)", re.I)
_DOCUMENT = re.compile(r"[^.]*\.txt|.*\.(pdf|docx?|odt|rtf|png|jpe?g)", re.I)
_SUFFIX = re.compile(r"\.tar\.\w+$|(\.(py|rkt|hs))?\.\w+$", re.I)


def is_work(item: Item) -> bool:
    """Whether the item may be a student's: not litter, hidden or the teacher's own paperwork."""
    if item.name.startswith("."):
        return False
    if item.is_folder:
        return not why_ignored(Entry((item.name,), "folder", 0, bytes))
    return not why_ignored(item.entries[0]) and not _PAPERWORK.fullmatch(item.name)


def folders(items: list[Item]) -> Found:
    # A loose PDF is a student's where others hand in loose files too; else it is the task sheet.
    work = {item.name for item in items if is_work(item)}
    loose = {item.name for item in items if not item.is_folder} & work
    if loose != work and all(_DOCUMENT.fullmatch(name) for name in loose):
        work -= loose
    groups = defaultdict(list)
    for item in items:
        if item.name in work:
            groups[item.name if item.is_folder else _SUFFIX.sub("", item.name)].append(item)
    students = [_folder_student(name, group) for name, group in groups.items()]
    return students, [item for item in items if item.name not in work]


def _folder_student(name: str, group: list[Item]) -> Student:
    entries = [entry for item in group for entry in item.contents()]
    if len(group) == 1 and not group[0].is_folder and len(entries) == 1:
        return Student(name, name, False, [], partial(unpack_file, entries[0]))
    notes = [f"read together: {', '.join(item.name for item in group)}"] * (len(group) > 1)
    return _student(name, name, entries, notes, late=False)
