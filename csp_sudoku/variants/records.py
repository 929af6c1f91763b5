"""Take the rules out of a record, and lay them over its puzzle's layout."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ..errors import PuzzleError
from ..layout import Layout, Rule, merged
from ..wording import quoted
from . import rule_key
from .clue import CELL, Clue
from .kinds import ENTRIES, SWITCHES

Json = dict[str, Any]

_DRAWINGS = {"line", "text", "circle", "rectangle", "cage"}
_FLAGS = {*SWITCHES, "diagonal"}


def rules_in(record: Json, passed: Counter[str], *, is_document: bool = False) -> Json:
    """The keys that hold rules, whether or not those can be read. Drawings are only counted."""
    rules = {key: value for key, value in record.items() if _is_rule(rule_key(key), value)}
    for key in [key for key in record if not rule_key(key)] if rules or is_document else ():
        if key in _DRAWINGS and isinstance(record[key], list):
            passed["drawings"] += len(record[key])
        elif isinstance(record[key], list | dict) and _is_placed(record[key]):
            rules[key] = record[key]
    return rules


def rules_in_row(header: list[str], row: list[str], passed: Counter[str]) -> Json:
    """In a table, a rule's column holds JSON."""
    record = {key: text for key, text in zip(header, row, strict=False) if rule_key(key)}
    for key, text in record.items():
        with suppress(ValueError, RecursionError):
            record[key] = json.loads(text.lower() if text.isalpha() else text)
    return rules_in(record, passed)


def _is_rule(key: str | None, value: object) -> bool:
    """`"ratio": 0.4` is some other fact about the puzzle, and `"rules"` is mostly prose."""
    if key == "rules":
        return _is_placed(value)
    return bool(key and value) and (key in _FLAGS or not isinstance(value, int | float))


def _is_placed(value: object, depth: int = 5) -> bool:
    if isinstance(value, dict | list) and depth:
        parts = value.values() if isinstance(value, dict) else value
        return any(_is_placed(part, depth - 1) for part in parts)
    return isinstance(value, str) and bool(CELL.fullmatch(value))


def layout_with(layout: Layout, written: Json) -> Layout:
    """An error's path starts at one of the keys."""
    rules: Json = {}
    for name, value in written.items():
        key = rule_key(name) or name
        if key in _FLAGS:
            is_read = value == 1
        else:
            kind = str if key == "negative" else dict
            is_read = key in ENTRIES and type(value) is list and {*map(type, value)} == {kind}
        if not is_read or rules.setdefault(key, value) != value:
            cause = f"{quoted(str(name))} holds rules in a form that is not read"
            raise PuzzleError(f"{cause}; --ignore-rules judges by the digits alone", path=name)
    layout = merged(layout, None, "diagonal" in rules)
    return layout.with_rules([*layout.rules, *_read(Clue(rules, layout))])


def _read(clue: Clue) -> Iterator[Rule]:
    for key in filter(clue.record.get, ENTRIES):
        for at, entry in enumerate(clue.record[key]):
            clue.entry = entry
            try:
                asks = tuple(ENTRIES[key](clue))
            except PuzzleError as error:
                raise PuzzleError(error.cause, path=f"{key}[{at}]") from None
            if asks:
                yield Rule(_name(key, entry, asks[0][1][0]), asks)
    for key in filter(clue.record.get, SWITCHES):
        if asks := tuple(SWITCHES[key](clue)):
            yield Rule(key, asks)


def _name(key: str, entry: Any, first_cell: str) -> str:
    if key == "negative":
        return f"negative {entry}"
    return f"{'cage' if key == 'cages' else key} at {str(entry.get('cell', first_cell)).lower()}"
