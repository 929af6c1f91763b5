"""Read an f-puzzles document, with what SudokuPad and the solvers' scripts add to it.

A *decoration* is something that is only drawn, such as a cosmetic line. *Prose* is rules in words.
"""

import re
from collections.abc import Iterator
from typing import Any

from csp_sudoku.errors import PuzzleError
from csp_sudoku.layout import (
    NO_REGION,
    SIZES_WITHOUT_BOXES,
    Layout,
    Rule,
    boxed_layout,
    layout_of_regions,
)

from .rule_entries import KEYS, RuleEntries
from .rule_field_names import rule_key
from .sudokupad_metadata import Metadata
from .validation import (
    Decoration,
    EditorGrid,
    EditorRules,
    Json,
    errors_under,
    list_field,
    not_read,
    reject_unknown_keys,
)
from .variant_names import has_prose

_DECORATION_KEYS = "line", "cage", "text", "circle", "rectangle"
_OTHER_KEYS = {
    *("size", "grid", "solution", "metadata", "ruleset", "comment", "rules"),
    *("fogofwar", "foglight", "triggereffect"),
    *("highlightConflicts", "disabledlogic", "truecandidatesoptions", "successMessage"),
}
_CELL_KEYS = {
    *("value", "given", "region", "_region", "givenPencilMarks", "parity", "extreme"),
    *("c", "cArray", "highlight", "centerPencilMarks", "cornerPencilMarks", "candidates"),
}
_MARKS = {"parity": ("odd", "even"), "extreme": ("minimum", "maximum")}  # as old files have them
# Flags on a decoration that was drawn to show a rule, but does not say which.
_MADE_FOR_A_RULE = "isNewConstraint", "isLLConstraint"


def grid_of(document: Json) -> EditorGrid:
    """Return a document's givens, entered digits, regions and stored solution."""
    cells = _cells_of(document)
    givens = [cell.get("value") if cell.get("given") else None for cell in cells]
    entered = [cell.get("value") for cell in cells]
    return EditorGrid(
        givens, entered, _layout_of(cells, document["size"]), document.get("solution")
    )


def _cells_of(document: Json) -> list[Json]:
    """Return the grid's cells row by row, or raise if it is no square of objects."""
    rows: Any = document.get("grid") if isinstance(document.get("grid"), list) else []
    size = len(rows)
    cells = [cell for row in rows if type(row) is list and len(row) == size for cell in row]
    if (
        not size
        or type(document.get("size")) is not int
        or document["size"] != size
        or [*map(type, cells)] != [dict] * size**2
    ):
        raise PuzzleError("an f-puzzles grid needs as many rows of as many objects as its size")
    return cells


def _layout_of(cells: list[Json], size: int) -> Layout:
    """Return the layout by the cells' `region`, which counts from 0.

    A cell that has none is in its usual box; or, at a size with no boxes, in its row.
    """
    if size in SIZES_WITHOUT_BOXES:
        usual = tuple(str(at // size + 1) for at in range(size * size))
    elif any("region" in cell for cell in cells):
        usual = boxed_layout(size).region_of_cell
    else:
        return boxed_layout(size)
    regions = [cell.get("region", int(box) - 1) for cell, box in zip(cells, usual, strict=True)]
    if not all(region is None or type(region) is int for region in regions):
        raise PuzzleError("a cell's 'region' must be a number, or null")
    return layout_of_regions([NO_REGION if x in (None, -1) else str(x + 1) for x in regions])


def rules_of(document: Json, layout: Layout) -> EditorRules:
    """Return a document's rules, decorations and the key of its prose. Raise for an unknown key."""
    entries, metadata = RuleEntries(layout), Metadata()
    decorations: list[Decoration] = []
    with errors_under("metadata"):
        metadata.take_all(document.get("metadata") or {})
    for name, value in document.items():
        key = rule_key(name)
        if name in ("cage", "killercage"):
            with errors_under(name):
                value = [
                    x for x in list_field(document, name, dict) if not _is_metadata(x, metadata)
                ]
        if name in _DECORATION_KEYS:
            decorations += _decorations(
                name, list_field({name: value}, name, dict), entries, layout
            )
        elif value and key == "diagonal":
            for diagonal in "diagonal-", "diagonal+":
                entries.read(diagonal, value, name)
        elif value and key in KEYS:
            entries.read(key or name, value, name)
        elif name != "rules" or not _is_prose(value):
            reject_unknown_keys({name: value}, _OTHER_KEYS - {"rules"})
    for name, cell in zip(layout.cell_names, _cells_of(document), strict=True):
        if cell and cell.keys() - {"value", "given"}:
            with errors_under(f"grid.{name}"):
                _read_cell(cell, name, entries)
    for switch in metadata.switches:
        entries.read(switch, True, switch)
    fields = [name for name in ("ruleset", "comment", "rules") if has_prose(document.get(name))]
    prose = fields[0] if fields else metadata.prose
    return EditorRules(entries.all_rules(), decorations, metadata.solutions, prose)


def _is_prose(value: object) -> bool:
    """Whether a value is sentences, and not names of rules."""
    return all(
        isinstance(x, str) and " " in x for x in (value if isinstance(value, list) else [value])
    )


def _is_metadata(cage: Json, metadata: Metadata) -> bool:
    """Whether a cage only holds SudokuPad's metadata, which `metadata` then takes."""
    colours = [cage.get("outlineC"), cage.get("fontC")]
    return metadata.take_cage(cage.get("value"), has_cells=bool(cage.get("cells")), colours=colours)


def _read_cell(cell: Json, name: str, entries: RuleEntries) -> None:
    """Add the rules that one cell of the grid has: given pencil marks, parity or an extreme."""
    reject_unknown_keys(cell, _CELL_KEYS)
    if cell.get("givenPencilMarks") and not cell.get("given"):
        marks = [{"cell": name, "values": cell["givenPencilMarks"]}]
        entries.read("givenPencilMarks", marks, "givenPencilMarks")
    for key in filter(cell.get, _MARKS):
        if (kind := str(cell[key]).lower()) not in _MARKS[key]:
            raise not_read(key)
        entries.read(kind, [{"cell": name}], key)


def _decorations(
    shape: str, drawn: list[Json], entries: RuleEntries, layout: Layout
) -> Iterator[Decoration]:
    """Yield the decorations under one key.

    A cage labelled `DR5` (digital root 5) or the like is a rule, and goes to `entries` instead.
    """
    for index, entry in enumerate(drawn):
        text = "" if entry.get("value") is None else str(entry["value"]).strip()
        made_for = entry.get("fromConstraint") or (
            "" if any(map(entry.get, _MADE_FOR_A_RULE)) else None
        )
        for written in (
            list_field(entry, "lines", list) if shape == "line" else [list_field(entry, "cells")]
        ):
            cells = tuple(str(cell).lower() for cell in written)
            root = re.fullmatch(r"DR([1-9])", text) if shape == "cage" else None
            if root and 0 < len(cells) <= layout.size and set(cells) <= set(layout.cell_names):
                entries.rules.append(Rule("digital root", cells, int(root[1]), cells[0]))
            elif cells and (text or shape != "text"):
                yield Decoration(
                    f"{shape}[{index}]", shape, cells, text, made_for and str(made_for)
                )
