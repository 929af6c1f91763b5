"""Cut a *block* into grids. A block is rows with no title or wider gap between them.

A block that is no whole number of grids gives no verdicts, as a missing or extra row would shift
every grid after it. A record's `fit` is how many of its cells suit the size being tried. Errors
have one too, as the file's size is chosen by the best fit.
"""

import re
from collections.abc import Iterable

from csp_sudoku.layout import MAX_SIZE, MIN_SIZE
from csp_sudoku.readers.common.context import ReadContext
from csp_sudoku.readers.common.record import Record, Row, damaged, miscount
from csp_sudoku.readers.common.symbols import (
    FROM_ONE,
    FROM_ZERO,
    LETTERS,
    count_blanks,
    possible_symbols,
    squeezed,
)

from .box_shape import drawn_box
from .notations import best_reading
from .separator_rows import count_up, grid_rows, is_header, is_separator_row

_LABEL = re.compile(r"""[\s|"']*([A-Za-z]?\d{0,2}(?:\.0)?)["':.)]?(?:[,;\t]|(?=[ |│║┃]))""")
_LARGEST_SQUARE = 64  # rows, for an error that names the size

Borders = dict[int, str]  # a frame's inner lines, such as ---+---, by the next line's number


def grids_in(
    block: list[Row], context: ReadContext, top_border: int, borders: Borders
) -> Iterable[Record]:
    """Return the records of a block's grids, or one error for all of it.

    `top_border` is the number of the line that opens its frame, or 0.
    """
    size, start = context.size, top_border or block[0][0]
    rows, doubt = grid_rows(block, size)
    starts = range(0, len(rows), size)
    records = [grid_of(rows[at : at + size], size, context.symbols, borders) for at in starts]
    if records and not records[0].error:
        records[0].line = top_border or records[0].line
        doubt = doubt or (_header_doubt(block[0][1], records[0]) if rows is block else None)
    elif square := _grid_of_other_size(block, size, start, borders):
        return [square]
    if doubt:
        return [damaged(doubt, start, 1, records[0].fit)]
    return records or [_no_grid(block, context, start)]


def _grid_of_other_size(block: list[Row], size: int, start: int, borders: Borders) -> Record | None:
    """Return the record of a block that is one square grid of another size, or None."""
    if (
        len(block) == size
        or not MIN_SIZE <= len(block) <= _LARGEST_SQUARE
        or is_header(block[0][1])
    ):
        return None
    record = grid_of(block, len(block), possible_symbols(len(block)), borders)
    record.fit, record.line = record.fit if len(block) > MAX_SIZE else 0, start
    return None if record.error or record.lacks_high_digits else record


def are_numerals(block: list[Row], context: ReadContext) -> bool:
    """Whether a block may be skipped: it is only a line or two, such as a count or a header."""
    if len(block) > 2 or not all(is_separator_row(text, context.size) for _, text in block):
        return False
    return not context.guard.objection("".join(text for _, text in block if not is_header(text)))


def _no_grid(block: list[Row], context: ReadContext, start: int) -> Record:
    """Return the error for a block whose number of rows fits no grid."""
    size = context.size
    cause = f"this grid has {miscount(len(block), 'row', size)}"
    if len(block) >= 2 * size:
        cause = f"these {len(block)} rows are no whole number of {size}x{size} grids"
    fit = grid_of(block[:_LARGEST_SQUARE], size, context.symbols, {}).fit * min(
        len(block) / size, 1
    )
    return damaged(cause, start, 1, fit)


def _header_doubt(top: str, grid: Record) -> str | None:
    """Return a message if a grid's first row may be a header above too few rows; else None."""
    cells, size = grid.cells, grid.size
    if cells.startswith(("123", "012")) and is_separator_row(top, size):
        is_table = "[" not in top and max(map(top.count, ",;\t|")) >= size - 1
        clashes = [cells[column] in cells[size + column :: size] for column in range(size)]
        if is_table and any(clashes) and 3 * count_blanks(cells) > len(cells):
            return (
                f"the first row may be a header above only {size - 1} rows, or givens that clash "
                "with those below: add the missing row, or put a header above it"
            )
    return None


def _without_labels(lines: list[str]) -> list[str] | None:
    """Return the rows without labels such as 1, 2, 3 or A, B, C; None if they have none."""
    if not (third := _LABEL.match(lines[:3][-1])) or set(third[1]).isdisjoint("23Cc"):
        return None
    labels = list(filter(None, map(_LABEL.match, lines)))
    if len(labels) == len(lines) and count_up(tuple([label[1] for label in labels])):
        return [label.string[label.end() :] for label in labels]
    return None


def grid_of(rows: list[Row], size: int, symbols: str, borders: Borders) -> Record:
    """Return the record of these rows as one grid, or an error that names the bad row."""
    lines = [text for _, text in rows]
    bare = _without_labels(lines)
    reading = best_reading(bare or lines, size, symbols)
    if bare and reading.fit < size * len(rows):  # the first column may count up by chance
        reading, bare = max((reading, bare), (best_reading(lines, size, symbols), lines))
    if len(reading.cells) < size * len(rows):
        odd = next(at for at, tokens in enumerate(reading.table) if len(tokens) != size)
        count = len(reading.table[odd] or squeezed(lines[odd]))
        return damaged(_misfit(count, size), rows[odd][0], 1, reading.fit)
    if _has_label_edges(reading.cells, size):
        return damaged("the first row and column look like labels, but do not fit", rows[0][0], 1)
    record = Record(reading.cells, rows[0][0], reading.fit)
    record.rows, record.tokens = rows, reading.tokens
    if len(rows) == size:
        record.box = drawn_box(rows, bare or lines, reading.table, borders)
    return record


def _has_label_edges(cells: str, size: int) -> bool:
    """Whether the first row and column count up, or nearly, as labels of a smaller grid would."""
    sides = cells[1:size].upper(), cells[size::size].upper()
    series = FROM_ONE[: size - 1], FROM_ZERO[: size - 1], LETTERS[: size - 1]
    if size == MIN_SIZE or not (sides[0] in series or sides[1] in series):
        return False
    return all(any(sum(map(str.__ne__, side, x)) <= 2 for x in series) for side in sides)


def _misfit(count: int, size: int) -> str:
    """Return the error message for an unreadable row that seems to have `count` cells."""
    if count == size:
        return "the cells of this row are unevenly grouped, so one may have slipped"
    return f"this row has {miscount(count, 'cell', size)}"
