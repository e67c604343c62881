"""Blackboard: its download."""

import re
from itertools import takewhile

from polykata.lms.layouts import (
    Found,
    Item,
    Named,
    grouped,
    sort_out,
    student_with,
)
from polykata.submissions.archives import Entry, Unreadable
from polykata.text import decode, plural

_NAME = re.compile(
    r"(?P<owner>[^_]*_.+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))"
)


def find_students(items: list[Item]) -> Found:
    named, rest = sort_out(items, _NAME)
    groups = grouped(named, lambda match: match["owner"])  # "<assignment>_<username>"
    receipts = {owner: _receipt(owner, group) for owner, group in groups.items()}
    # Both halves may hold underscores. A receipt says where to cut; else cut after what all share.
    prefixes = {owner.removesuffix(user) for owner, (_, user) in receipts.items() if user}
    steps = zip(*(prefix.split("_")[:-1] for prefix in prefixes or groups), strict=False)
    shared = "".join(f"{step[0]}_" for step in takewhile(lambda step: len(set(step)) == 1, steps))
    students = []
    for owner, group in groups.items():
        name, id_ = receipts[owner][0], owner.removeprefix(shared)
        entries, notes = _last_attempt(group)
        students.append(student_with(name or id_, id_, entries, notes))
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
        for time, attempt in sorted(grouped(group, lambda match: match["time"]).items())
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
