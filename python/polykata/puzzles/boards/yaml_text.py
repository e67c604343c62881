"""Boards as a YAML list with dashes, alone or under a key."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from polykata.puzzles.boards.notation import Reader, split_row
from polykata.puzzles.errors import at_most

DEEPEST, MOST_CHARACTERS = 20, 10_000_000


def read_yaml(reader: Reader) -> None:
    """Read YAML's events, not its values: these keep their place, and `010` is not yet a number."""
    at_most(MOST_CHARACTERS, "the number of characters in a YAML board", len(reader.text))
    if control := re.search("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", reader.text):
        raise reader.error(control.start(), f"the character {control[0]!a} cannot be in YAML")
    events = yaml.parse(reader.text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    depth, has_board = 0, False
    try:
        for event in events:
            if isinstance(event, yaml.CollectionStartEvent):
                depth += 1
            elif isinstance(event, yaml.CollectionEndEvent):
                depth -= 1
            if depth > DEEPEST:
                raise reader.error(_offset(event), f"nested deeper than the limit of {DEEPEST}")
            if isinstance(event, yaml.SequenceStartEvent) and not event.flow_style:
                if has_board:
                    raise reader.error(_offset(event), "a second board; give one at a time")
                _read_rows(reader, events)
                depth, has_board = depth - 1, True
    except yaml.MarkedYAMLError as error:
        offset = error.problem_mark.index if error.problem_mark else 0
        raise reader.error(offset, f"this is not YAML: {error.problem}") from None


def _read_rows(reader: Reader, events: Iterator[Any]) -> None:
    anchored: dict[str | None, bytes] = {}
    while not isinstance(event := next(events), yaml.SequenceEndEvent):
        if isinstance(event, yaml.SequenceStartEvent):
            reader.add(bytes(_cells(reader, events)))
        elif isinstance(event, yaml.ScalarEvent):
            reader.add_words(split_row(event.value), _offset(event))
        elif isinstance(event, yaml.AliasEvent) and event.anchor in anchored:
            reader.add(anchored[event.anchor])
        else:
            raise reader.error(_offset(event), "a row should be a list of cells")
        anchored[event.anchor] = reader.rows[-1]


def _cells(reader: Reader, events: Iterator[Any]) -> Iterator[int]:
    while isinstance(event := next(events), yaml.ScalarEvent):
        yield reader.value(event.value, _offset(event))
    if not isinstance(event, yaml.SequenceEndEvent):
        raise reader.error(_offset(event), "a cell should be a single number or letter")


def _offset(event: Any) -> int:
    return int(event.start_mark.index)
