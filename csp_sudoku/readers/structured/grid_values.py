"""Read a grid that is one value: a string, a flat list, or a list of rows.

The result is a `Record`: a character per cell, or an error if the grid is *damaged*. Its `fit` says
how many cells suit the size being tried. A *bank* is a list of puzzles, and the *guard* objects to
skipping any text that could be a puzzle.
"""

from functools import reduce
from math import isqrt
from operator import iadd
from typing import Any

from csp_sudoku.layout import MAX_SIZE, MIN_SIZE
from csp_sudoku.readers.common.context import ReadContext
from csp_sudoku.readers.common.record import Record, damaged, from_cells, miscount
from csp_sudoku.readers.common.symbols import (
    FROM_ONE,
    cell_of_item,
    is_cell_name,
    is_full,
    is_packed,
    possible_symbols,
    strangers,
)
from csp_sudoku.readers.fast_path.single_grid import single_grid
from csp_sudoku.readers.sources.decode import split_lines
from csp_sudoku.readers.text.reader import read_text
from csp_sudoku.readers.variants import is_from_editor
from csp_sudoku.readers.variants.editor_records import editor_record

_CELL_OF = f"0{FROM_ONE}".encode().ljust(256, b"~")


def grid_in(value: object, context: ReadContext) -> Record | None:
    """Return the record of a value that is meant as a grid, be it whole or damaged; else None."""
    if isinstance(value, str):
        # The usual case, a character per cell, needs none of the tests below.
        if len(value) == context.size**2 > 25 and not strangers(value, context.symbols):
            return Record(value, fit=len(value))
        if len(value) > 99 and is_from_editor(value):
            return editor_record(value, context)
        is_run = len(value) >= MIN_SIZE**2 and is_packed(value)
        return _from_run(value, context) if is_run else _from_text(value, context)
    if isinstance(value, list):
        return _from_list(value, context) if len(value) >= MIN_SIZE - 1 else None
    if isinstance(value, dict):
        return editor_record(value, context) if is_from_editor(value) else None
    # A huge number may be a puzzle whose digits were stored as a number.
    if isinstance(value, int | float) and 10 ** max(context.size**2 // 3, 14) < value < 10**300:
        return grid_in(str(value) if isinstance(value, int) else f"{value:.2E}", context)
    return None


def _from_text(text: str, context: ReadContext) -> Record | None:
    """Read a string as a file of one grid. Return None only if the guard lets it be skipped."""
    if len(text) < context.guard.half_of_cells and "\n" not in text and "E+" not in text:
        return damaged(cause) if (cause := context.guard.objection(text)) else None
    is_wrapped = text.find("\n") == context.size and is_packed(cells := text.replace("\n", ""))
    if is_wrapped and 0 < len(cells) - context.size**2 < context.size:
        return _from_run(cells, context)
    if (record := single_grid(text)) and record.size == context.size:
        return record
    cause = context.guard.objection(text)
    is_meant = bool(cause) or "E+" in text or text.count(",") >= context.size**2 - 1
    records = _records_in(text, context) if is_meant or "\n" in text else []
    record = _only_one([record for record in records if is_meant or record.fit or not record.error])
    return record or (damaged(cause) if cause else None)


def _records_in(text: str, context: ReadContext) -> list[Record]:
    """Return all that the reader of free text finds in a string."""
    if text[:1] == "[" and text.count("[") == 1:
        text = text.replace("\n", " ")  # NumPy wraps a flat array
    return list(read_text(enumerate(split_lines(text), 1), context))


def _only_one(records: list[Record]) -> Record | None:
    """Return a value's one record, with any full grid after it as its solution.

    Several records are an error.
    """
    if len(records) == 2 and not records[1].error and is_full(records[1].cells):
        records[0].answer = records.pop().cells
    if len(records) > 1:
        several = damaged("this value has more than one puzzle")
        return next((record for record in records if record.error), several)
    return records[0] if records else None


def _from_run(cells: str, context: ReadContext) -> Record | None:
    """Return the record for an unbroken run of cells, or None if the string cannot be a puzzle.

    A grid of another size is an error, as it may have been cut short.
    """
    record, side = from_cells(cells, context.size, context.symbols), isqrt(len(cells))
    if 8 * record.fit >= 7 * context.size**2:
        return record
    is_square = side * side == len(cells) and not strangers(cells, possible_symbols(side))
    return record if is_square or context.guard.objection(cells) else None


def _from_list(items: list[Any], context: ReadContext) -> Record | None:
    """Return the record for a list of cells or of rows; None if it is a bank, or something else."""
    middle = items[len(items) // 2]
    if isinstance(middle, list):
        return _from_rows(items, context)
    if isinstance(middle, dict) or len(items) > context.size**3:
        return None
    flat = _flat(items)
    texts = [] if flat.is_numbers else [item for item in items if isinstance(item, str)]
    if any(len(text) >= context.guard.most_cells and grid_in(text, context) for text in texts):
        return None  # a bank
    if isinstance(middle, str) and len(middle) >= MIN_SIZE:  # a string per row, or a clue's cells
        is_clue = all(map(is_cell_name, items))
        return None if is_clue else _from_text("\n".join(map(str, items)), context)
    record = _from_run(flat.cells, context) if len(items) >= context.size**2 // 2 else None
    return record and record.written_as(flat.tokens, flat.is_numbers)


def _from_rows(rows: list[Any], context: ReadContext) -> Record | None:
    """Return the record for a list of rows, at the size that they show; None for no grid."""
    lengths = [len(row) if isinstance(row, list) else 1 for row in rows]
    height, width = len(rows), sorted(lengths)[len(rows) // 2]
    if width == context.size**2 or width < MIN_SIZE or abs(height - width) > width // 2:
        return None
    if lengths.count(width) < height:
        number, length = next(row for row in enumerate(lengths, 1) if row[1] != width)
        record = damaged(f"row {number} has {miscount(length, 'cell', width)}")
    elif height != width:
        record = damaged(f"this grid has {miscount(height, 'row', width)}")
    else:
        record = _flat(reduce(iadd, rows, []))
    record.fit = sum(lengths) if width == context.size else 0
    is_plain = record.cells and record.cells.isascii()  # so it has no list or text for a cell
    return record if is_plain or not _is_a_bank(rows, context) else None


def _is_a_bank(rows: list[Any], context: ReadContext) -> bool:
    """Whether a list of lists that is shaped like a grid is really a list of puzzles."""
    grids = [grid for row in rows if (grid := grid_in(row, context)) and grid.cells.strip("01")]
    return 2 * len(grids) >= len(rows) or not all(
        _is_cell(x, context) for x in rows[len(rows) // 2]
    )


def _is_cell(item: object, context: ReadContext) -> bool:
    """Whether an item could be meant as one cell: it is no dict, grid, long text or cell's name.

    A list of pencil marks counts as a cell, so that it is reported as a damaged one.
    """
    if isinstance(item, list):
        return not (any(isinstance(part, list | dict) for part in item) or grid_in(item, context))
    is_long_text = isinstance(item, str) and len(item) >= MAX_SIZE - 2
    return not (isinstance(item, dict) or is_long_text or is_cell_name(item))


def _flat(items: list[Any]) -> Record:
    """Return a record with a character for each item of a flat list."""
    try:
        if isinstance(items[0], str):
            if len(cells := "".join(items)) == len(items) and all(items):
                return Record(cells)
        elif (numbers := bytearray(items)).strip(b"\0\1"):  # else they may be True and False
            return Record(numbers.translate(_CELL_OF).decode()).written_as(numbers, True)
    except (TypeError, ValueError):
        pass
    is_numbers = set(map(type, items)) <= {int, float, type(None)}
    return Record("".join(map(cell_of_item, items))).written_as(items, is_numbers)
