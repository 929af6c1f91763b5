"""Read a Sudoku Maker document. Its rules in JavaScript are refused, and nothing is ever run."""

import re

from csp_sudoku.errors import PuzzleError
from csp_sudoku.layout import (
    MAX_SIZE,
    MIN_SIZE,
    NO_REGION,
    Layout,
    layout_of_regions,
    past_the_limits,
)
from csp_sudoku.readers.variants.validation import (
    EditorGrid,
    EditorRules,
    Json,
    errors_under,
    list_field,
    reject_unknown_keys,
    whole_number,
)
from csp_sudoku.readers.variants.variant_names import has_prose
from csp_sudoku.wording import quoted

from .constraints import REGIONS, ROWS_AND_COLUMNS, ConstraintReader

_BODY_KEYS = {
    *("type", "size", "width", "height", "minDigit", "maxDigit", "cells", "constraints"),
    *("comment", "messages", "export"),
}
_CELL_KEYS = {"value", "given", "candidates", "cornerPencilMarks", "colors"}


def grid_of(document: Json) -> EditorGrid:
    """Return a document's givens, entered digits, regions and stored solution."""
    body = _body_of(document)
    size = _size_of(body)
    cells = [cell or {} for cell in list_field(body, "cells")]
    if len(cells) > size * size or not all(isinstance(cell, dict) for cell in cells):
        raise PuzzleError(f"a {size}x{size} grid has {size * size} 'cells', each an object or null")
    cells += [{}] * (size * size - len(cells))
    givens = [cell.get("value") if cell.get("given") else None for cell in cells]
    maps = [list_field(each, "regions") for each in _in_force(body) if each.get("type") == REGIONS]
    if len(maps) > 1:
        raise PuzzleError("this puzzle has more than one set of regions")
    labels = [
        NO_REGION if x == -1 else str(whole_number(x) + 1) for x in (maps or [[-1] * size**2])[0]
    ]
    if len(labels) != size * size:
        raise PuzzleError(f"a {size}x{size} grid needs {size * size} numbers in 'regions'")
    entered = [cell.get("value") for cell in cells]
    return EditorGrid(givens, entered, layout_of_regions(labels), *_exported_solution(body))


def _exported_solution(body: Json) -> tuple[object, bool]:
    """Return the solution in the export settings, or None; and a flag.

    The flag says whether the digits entered in the cells are the solution if they fill the grid.
    """
    match body.get("export"):
        case {"sudokuPad": {"solution": {"type": "string"} as solution}}:
            return solution.get("value"), False
        case {"sudokuPad": {"solution": {"type": "none"}}}:
            return None, False
    return None, True


def _body_of(document: Json) -> Json:
    """Return the object that has the puzzle, or raise if the format's version is not read."""
    if not re.fullmatch(r"1\.\d+\.\d+", version := str(document["formatVersion"])):
        raise PuzzleError(
            f"only Sudoku Maker's formats 1.x are read, and this is {quoted(version)}"
        )
    body = document.get("puzzle") or document.get("sudoku")
    if not isinstance(body, dict):
        raise PuzzleError("this Sudoku Maker document has no 'puzzle'")
    return body


def _in_force(body: Json) -> list[Json]:
    """Return the constraints that are neither disabled nor ignored by the editor's solver."""
    constraints = list_field(body, "constraints", dict)
    return [each for each in constraints if not (each.get("disabled") or each.get("solverIgnored"))]


def _size_of(body: Json) -> int:
    """Return the grid's size n. Raise unless it is n by n, with 1 to n in each row and column."""
    size = whole_number(body.get("size", body.get("width", 9)))  # other programs write a width
    if body.get("type", "sudoku") != "sudoku":
        size, height, highest = (
            whole_number(body.get(key, 9)) for key in ("width", "height", "maxDigit")
        )
        is_square = body["type"] == "custom" and size == height == highest
        has_lines = any(each.get("type") == ROWS_AND_COLUMNS for each in _in_force(body))
        if not (is_square and has_lines and body.get("minDigit", 1) == 1):
            raise PuzzleError(
                "only a square grid whose rows and columns hold 1 to its size is read"
            )
    if not MIN_SIZE <= size <= MAX_SIZE:
        raise PuzzleError(past_the_limits(size))
    return size


def rules_of(document: Json, layout: Layout) -> EditorRules:
    """Return a document's rules, its decorations, and which field has rules in words, if any.

    Raise for any key that is not known, as it may hold a rule.
    """
    body = _body_of(document)
    reject_unknown_keys(
        document, ["formatVersion", "puzzle" if document.get("puzzle") else "sudoku"]
    )
    reject_unknown_keys(body, _BODY_KEYS)
    with errors_under("cells"):
        for cell in filter(None, list_field(body, "cells")):
            reject_unknown_keys(cell, _CELL_KEYS)
    reader = ConstraintReader(layout, drops_zeros=document["formatVersion"] == "1.0.0")
    for index, constraint in enumerate(list_field(body, "constraints", dict)):
        if not constraint.get("disabled"):
            with errors_under(path := f"constraints[{index}]"):
                reader.read(constraint, path)
    prose = "comment" if has_prose(body.get("comment")) else reader.metadata.prose
    return EditorRules(reader.all_rules(), reader.decorations, reader.metadata.solutions, prose)
