"""The shape of the boxes, as fields such as `box_width` or `"box": [3, 3]` give it."""

import re
from collections.abc import Iterable, Iterator
from math import isqrt
from typing import Any

from csp_sudoku.layout import NO_ONE_BOX, SIZES_WITHOUT_BOXES, Box, boxed_layout
from csp_sudoku.readers.common.field_names import words_of

from .rule_field_names import BOX_SIDES

_NUMBER = re.compile(r"(\d{1,9})(?:\.0\b)?")  # pandas writes 3.0 if a column has a gap


def box_in(fields: Iterable[tuple[str, Any]], size: int) -> Box | None:
    """Return the rows and columns of a box, if a field names a side, as `box_width` does.

    Numbers with no side, as in `"box": [3, 3]`, could be meant in either order. They give None if
    they are the usual rows and columns, as do fields with no number. Any other numbers, and sides
    that do not fit the size, give NO_ONE_BOX.
    """
    sides, pairs = {}, set()
    for name, value in _flattened(fields):
        words, numbers = words_of(name), [int(x) for x in _NUMBER.findall(str(value))]
        side = BOX_SIDES.get(words[-1]) if words else None
        is_side_of_square = len(numbers) == 1 and len(words) > 1 and numbers[0] != size
        if side is not None and len(numbers) == 1:
            sides[side] = numbers[0]
        elif len(numbers) == 2 or is_side_of_square:  # `box_size` may also count a box's cells
            pairs.add((numbers[0], numbers[-1]))
    if sides:
        rows = sides.get(0) or size // (sides.get(1) or size + 1)
        fits = rows and rows * sides.get(1, size // rows) == size
        return (rows, size // rows) if fits else NO_ONE_BOX
    usual = (isqrt(size), isqrt(size)) if size in SIZES_WITHOUT_BOXES else boxed_layout(size).box
    return None if pairs <= {usual} else NO_ONE_BOX


def _flattened(fields: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, Any]]:
    """Yield each field's name and value; for an object, those of its own fields instead."""
    for name, value in fields:
        if isinstance(value, dict):
            yield from ((str(key), item) for key, item in value.items())
        else:
            yield name, value
