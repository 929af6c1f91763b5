"""Take the rules out of a record, and lay them over its puzzle's layout."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from ..errors import PuzzleError
from ..layout import Layout, Rule, boxed_layout, check_size
from ..wording import quoted
from .clue import CELL, Clue
from .kinds import ENTRIES, SWITCHES

Json = dict[str, Any]

_DRAWINGS = {"line", "text", "circle", "rectangle", "cage"}
_NOT_READ = {"constraints", "visual_elements", "thermos", "arrows", "kropki"}
RULE_KEYS = {*ENTRIES, *SWITCHES, *_NOT_READ, "diagonal"}


def is_f_puzzles(record: Json) -> bool:
    match record:
        case {"size": _, "grid": [[dict(), *_], *_]}:
            return True
    return False


def as_ordinary(document: Json) -> Json:
    """An f-puzzles document as a record with digits for its grid, and keys for all else."""
    size = check_size(len(document["grid"]))
    cells = [
        cell for row in document["grid"] if type(row) is list and len(row) == size for cell in row
    ]
    if document["size"] != size or [*map(type, cells)] != [dict] * size**2:
        raise PuzzleError(
            f"this grid does not have {quoted(str(document['size']))} rows of as many objects"
        )
    record = document | {
        "grid": [cell.get("value") or 0 if cell.get("given") else 0 for cell in cells]
    }
    if any("region" in cell for cell in cells):
        record["regions"] = [_region(cell, at, size) for at, cell in enumerate(cells)]
    record["givenPencilMarks"] = [
        {"cell": Clue.name(at // size + 1, at % size + 1), "values": cell["givenPencilMarks"]}
        for at, cell in enumerate(cells)
        if cell.get("givenPencilMarks") and not cell.get("given")
    ]
    return record


def _region(cell: Json, at: int, size: int) -> str:
    """Only cells that have left their box name a region. Sizes with no boxes start from rows."""
    if "region" in cell:
        return str(cell["region"] + 1 if isinstance(cell["region"], int) else cell["region"])
    return str(at // size + 1) if size in (5, 7, 11, 13) else boxed_layout(size).region_of_cell[at]


def rules_in(record: Json, passed: Counter[str]) -> Json:
    """The keys that hold rules, whether or not those can be read. Drawings are only counted."""
    rules = {
        key: record[key] for key in RULE_KEYS.intersection(record) if _is_rule(key, record[key])
    }
    for key in record.keys() - RULE_KEYS if rules or "givenPencilMarks" in record else ():
        if key in _DRAWINGS and isinstance(record[key], list):
            passed["drawings"] += len(record[key])
        elif _is_placed(record[key]):
            rules[key] = record[key]
    return rules


def _is_rule(key: str, value: object) -> bool:
    """A `"ratio": 0.4` is some other fact about the puzzle."""
    return bool(value) and not (key in ENTRIES and isinstance(value, int | float))


def _is_placed(value: object, depth: int = 4) -> bool:
    if isinstance(value, dict | list) and depth:
        parts = value.values() if isinstance(value, dict) else value
        return any(_is_placed(part, depth - 1) for part in parts)
    return isinstance(value, str) and bool(CELL.fullmatch(value))


def layout_with(layout: Layout, rules: Json) -> Layout:
    """An error's path starts at one of the keys."""
    for key in rules:
        if key in _NOT_READ or key not in RULE_KEYS:
            cause = f"{quoted(key)} holds rules that are not read; --ignore-rules passes over all"
            raise PuzzleError(cause, path=key)
        if key not in ENTRIES and rules[key] != 1:
            raise PuzzleError("this rule is either true or false", path=key)
    return layout.with_rules([*layout.rules, *_read(Clue(rules, layout))])


def _read(clue: Clue) -> Iterator[Rule]:
    for key in filter(clue.record.get, ENTRIES):
        entries, wanted = clue.record[key], str if key == "negative" else dict
        if not (isinstance(entries, list) and all(isinstance(each, wanted) for each in entries)):
            raise PuzzleError(f"{quoted(key)} has a shape that is not read", path=key)
        for at, entry in enumerate(entries):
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
