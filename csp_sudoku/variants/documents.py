"""An f-puzzles document, whose grid has an object for each cell."""

from collections import Counter
from typing import Any

from ..errors import PuzzleError
from ..layout import SIZES_WITHOUT_BOXES, boxed_layout
from .records import Json, rules_in


def parts_of(document: Any, passed: Counter[str]) -> tuple[list[object], list[str] | None, Json]:
    """Its givens, any regions, and its rules. Digits that a player has entered are no givens."""
    rows = document.get("grid") if isinstance(document, dict) else None
    rows = rows if isinstance(rows, list) else []
    size = len(rows)
    cells = [cell for row in rows if type(row) is list and len(row) == size for cell in row]
    if not size or document.get("size") != size or [*map(type, cells)] != [dict] * size**2:
        raise PuzzleError("an f-puzzles grid needs as many rows of as many objects as its size")
    givens = [cell.get("value") if cell.get("given") else None for cell in cells]
    passed["entered digits"] += sum(1 for x in cells if x.get("value") and not x.get("given"))
    marks = [
        {"cell": f"r{at // size + 1}c{at % size + 1}", "values": cell["givenPencilMarks"]}
        for at, cell in enumerate(cells)
        if cell.get("givenPencilMarks") and not cell.get("given")
    ]
    rules = rules_in(document | {"grid": None, "givenPencilMarks": marks}, passed, is_document=True)
    return givens, _regions(cells, size), rules


def _regions(cells: list[Json], size: int) -> list[str] | None:
    """A cell names its region, from 0, only if it is not its box; or its row, with no boxes."""
    has_boxes = size not in SIZES_WITHOUT_BOXES
    if has_boxes and not any("region" in cell for cell in cells):
        return None
    rows = [str(at // size + 1) for at in range(size * size)]
    if all(cell.get("region", 0) is None for cell in cells):
        return rows  # it is a Latin square
    usual = boxed_layout(size).region_of_cell if has_boxes else rows
    named = [cell.get("region", int(label) - 1) for cell, label in zip(cells, usual, strict=True)]
    return [str(region + 1 if isinstance(region, int) else region) for region in named]
