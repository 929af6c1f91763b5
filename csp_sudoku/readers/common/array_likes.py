"""Turn NumPy, pandas, polars, Arrow and torch objects into strings and lists, without imports."""

import re
from collections.abc import Mapping
from typing import Any

from csp_sudoku.errors import PuzzleError
from csp_sudoku.puzzle import Puzzle

_MOST_AXES = 32
ENDLESS = f"this value contains itself, or is nested deeper than the limit of {_MOST_AXES}"

_CELL = re.compile(r"(?<!\S)r(\d\d?)c(\d\d?)(?!\S)")  # as the keys of a Problem's solution


def plain_value(value: Any) -> object:
    """Return a string or a list for an array, a frame or the like. Missing values become None."""
    if isinstance(value, str | list):
        return value
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if hasattr(value, "as_py"):
        return plain_value(value.as_py())
    if hasattr(value, "columns") and hasattr(value, "__array__"):
        value = value.__array__()  # a frame's rows, and not its columns
    for method in ("to_pylist", "to_list", "tolist"):
        if hasattr(value, method):
            return plain_value(getattr(value, method)())
    return list(value) if isinstance(value, tuple) else value


def one_value(value: object, size: int | None = None) -> object:
    """Return one grid or reply as plain values.

    Axes of length 1 are dropped, as a value has them when it comes out of a batch. A dict of cells,
    such as `{"r1c1": 5}`, becomes a list of `size` rows, by default as many as its keys imply.
    """
    if isinstance(value, Puzzle):
        return str(value)
    if isinstance(value, Mapping) and (cells := _CELL.findall(" ".join(map(str, value)))):
        lines = range(1, (size or max(int(line) for cell in cells for line in cell)) + 1)
        return [[value.get(f"r{row}c{column}", 0) for column in lines] for row in lines]
    return _unboxed(value, _MOST_AXES)


def _unboxed(value: object, axes: int) -> object:
    """Replace each list of one item by that item: `[[[1], [2]]]` becomes `[1, 2]`.

    Raise if the lists are nested more than `axes` deep.
    """
    value = plain_value(value)
    if not (isinstance(value, list) and value) or isinstance(value[0], dict):
        return value
    if not axes:
        raise PuzzleError(ENDLESS)
    items = value if type(value[0]) is int else [_unboxed(item, axes - 1) for item in value]
    return items[0] if len(items) == 1 else items
