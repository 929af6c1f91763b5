"""Cells that a puzzle's JSON rules write as numbers: `[0, 3]` or `{"row": 0, "col": 3}`."""

from collections.abc import Iterator

from csp_sudoku.errors import PuzzleError
from csp_sudoku.rules.geometry import Place

_KEYS_OF_CELLS = "cell", "cells", "cloneCells", "lines"
_KEYS_OF_A_PLACE = ("row", "col"), ("row", "column")


def numbers_of(cell: object) -> Place | None:
    """Return the row and the column as they are written, or None if the value is no such cell."""
    if isinstance(cell, dict):
        keys = next((keys for keys in _KEYS_OF_A_PLACE if set(keys) == cell.keys()), ())
        cell = [cell[key] for key in keys]
    if isinstance(cell, list | tuple) and [*map(type, cell)] == [int, int]:
        return cell[0], cell[1]
    return None


def first_number(rules: object, size: int) -> int:
    """Return 0 or 1: the number that these rules give to the first row and column.

    It is 0 if a 0 occurs, and 1 if `size` does. Raise `PuzzleError` if both or neither do.
    """
    numbers = {number for place in _places_in(rules, are_cells=False) for number in place}
    if (0 in numbers) != (size in numbers):
        return 0 if 0 in numbers else 1
    evidence = f"both 0 and {size} occur" if 0 in numbers else f"neither 0 nor {size} occurs"
    raise PuzzleError(
        f"it is not plain whether this record's cells count from 0 or from 1, as {evidence}: "
        "write them as 'r1c1'"
    )


def _places_in(value: object, *, are_cells: bool) -> Iterator[Place]:
    """Yield the row and column of every cell that is written as numbers, at any depth.

    `are_cells` says that the value is under a key such as "cells". Elsewhere a pair is no cell.
    """
    if are_cells and (place := numbers_of(value)):
        yield place
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from _places_in(item, are_cells=key in _KEYS_OF_CELLS)
    elif isinstance(value, list):
        for item in value:
            yield from _places_in(item, are_cells=are_cells)
