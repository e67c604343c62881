"""Blackboard: its download, in which each attempt is a receipt and the files that it lists."""

import re
from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from itertools import takewhile

from polykata.lms.layouts import Found, Item, Named, grouped, set_aside, sort_out, student_with
from polykata.lms.student import Student
from polykata.submissions.archives import Entry, Unreadable
from polykata.text import clip, decode

_NAME = re.compile(
    r"(?P<owner>[^_]*_.+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))"
)
_USER_LINE = re.compile(r"[^:：]*[:：](?P<name>.*)\((?P<user>[^()]+)\)")
_FILE_LINE = re.compile(r"\s+[^:：]+[:：](.+)")  # indented, with its label in any language
_MAX_RECEIPT = 2**20


@dataclass(frozen=True)
class _Receipt:
    name: str = ""
    user: str = ""
    files: dict[str, str] = field(default_factory=dict)  # the student's name for each, by ours


def find_students(items: list[Item]) -> Found:
    named, rest = sort_out(items, _NAME)
    groups = grouped(named, lambda match: match["owner"])  # "<assignment>_<username>"
    receipts = {item.name: _receipt(match, item) for match, item in named if not match["file"]}
    # A file whose name Blackboard could not keep is known only by the one receipt that lists it.
    listed = Counter(name for receipt in receipts.values() for name in receipt.files)
    nameless = {item.name: item for item in rest if listed[item.name] == 1}
    signed = {
        match["owner"]: receipts[item.name]
        for match, item in named
        if item.name in receipts and receipts[item.name].user
    }
    # Both halves may hold underscores. A receipt says where to cut; else cut after what all share.
    prefixes = {owner.removesuffix(receipt.user) for owner, receipt in signed.items()}
    steps = zip(*(prefix.split("_")[:-1] for prefix in prefixes or groups), strict=False)
    shared = "".join(f"{step[0]}_" for step in takewhile(lambda step: len(set(step)) == 1, steps))
    students = []
    for owner, group in groups.items():
        id_ = owner.removeprefix(shared)
        name = signed.get(owner, _Receipt()).name or id_
        students.append(_student(name, id_, group, receipts, nameless))
    return students, [item for item in rest if item.name not in nameless]


def _receipt(match: re.Match[str], item: Item) -> _Receipt:
    """It starts "Name: Ada Example (aexample)", and ends with two lines for each file."""
    if item.is_folder or item.entries[0].kind != "file":
        return _Receipt()
    try:
        text = decode(item.entries[0].read(_MAX_RECEIPT))
    except Unreadable:
        return _Receipt()
    lines = [line.rstrip() for line in text.split("\n") if line.strip()] or [""]
    # Read from the end, as a student's own comment, further up, could list anyone's file.
    values = []
    for line in reversed(lines):
        if not (found := _FILE_LINE.fullmatch(line[:1000])):
            break
        values.append(found[1].strip())
    files = dict(zip(values[::2], values[1::2], strict=False))
    found = _USER_LINE.fullmatch(lines[0][:1000])
    if found and match["owner"].endswith(f"_{found['user']}"):
        return _Receipt(found["name"].strip(), found["user"], files)
    return _Receipt(files=files)


def _student(
    name: str,
    id_: str,
    group: list[Named],
    receipts: dict[str, _Receipt],
    nameless: dict[str, Item],
) -> Student:
    """The last attempt that has files counts."""
    attempts: dict[str, list[Entry]] = {}
    notes = []
    for time, attempt in sorted(grouped(group, lambda match: match["time"]).items()):
        listed: dict[str, str] = {}
        for _, item in attempt:
            listed |= receipts.get(item.name, _Receipt()).files
        attempts[time] = []
        for match, item in attempt:
            if match["file"]:
                attempts[time] += item.renamed(listed.pop(item.name, match["file"]))
        for stored, original in listed.items():
            if stored in nameless:
                attempts[time] += nameless[stored].renamed(original)
            elif original not in [entry.name for entry in attempts[time]]:
                notes.append(f"the receipt of {time} lists {clip(original)}, which was not found")
    last = max((time for time, entries in attempts.items() if entries), default=None)
    if last is None:
        notes = notes or ["handed in no file; any online text is in the Blackboard receipt"]
        return student_with(name, id_, [], notes)
    return student_with(name, id_, attempts[last], notes + set_aside(attempts, last), _time(last))


def _time(text: str) -> datetime | None:
    try:
        return datetime.strptime(text, "%Y-%m-%d-%H-%M-%S")
    except ValueError:
        return None
