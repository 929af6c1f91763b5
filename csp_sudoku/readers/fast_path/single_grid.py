"""Read a short text of one grid quickly, by caching what the full reader makes of its shape.

A text's *shape* is the text with a 1 for every digit and blank, so `5 3 .` and `. 7 2` share one.
Where the full reader would also look at which digits they are, the text is left to it. That
includes its `Guard`, which refuses to skip a title that could be part of a puzzle.
"""

import re
from functools import lru_cache
from math import isqrt

from csp_sudoku.readers.common.context import ReadContext
from csp_sudoku.readers.common.options import ReadOptions
from csp_sudoku.readers.common.record import Record
from csp_sudoku.readers.common.symbols import FROM_ONE, strangers
from csp_sudoku.readers.sources.decode import split_lines
from csp_sudoku.readers.text.reader import read_text

_DIGITS = b"123456789"
_BLANKS = ".0_*x?-"
_LONGEST = 2048
_MOST_IN_TITLE = 7  # digits and blanks; with more, the guard's verdict depends on which they are
_STAND_INS = b"3142" * 25  # digits that never count up, as row or column labels do
_TABLES = {  # for each blank: a table from a text to its shape, and the bytes that are not cells
    blank: (
        bytes.maketrans(_DIGITS + blank.encode(), b"1" * 10),
        bytes(set(range(256)) - set(_DIGITS + blank.encode())),
    )
    for blank in _BLANKS
}


def single_grid(text: str) -> Record | None:
    """Return the record of a text that is plainly one grid, or None to use the full reader."""
    if len(text) > _LONGEST or text.count("\n") < 3:
        return None
    data = text.encode(errors="replace")
    blank = max(_BLANKS[:-1] if "|" in text else _BLANKS, key=text.count)
    to_shape, no_cells = _TABLES[blank]
    if not (found := _read_shape(data.translate(to_shape))):
        return None
    sample, start = found
    stream, end = data.translate(None, no_cells).decode(), start + len(sample.cells)
    cells = stream[start:end]
    if ".." in stream[:start] + stream[end:]:
        return None  # the guard may object to that in a title
    if re.search("012|123|234", f"{cells[:4]} {cells[:: sample.size][:4]}"):
        return None  # these may be labels
    if blank in "*_-" and blank * sample.size in cells:
        return None  # this may be a border
    if sample.size == 8 and not strangers(cells, "1234"):
        return None  # these may be smaller grids
    record = Record(cells, sample.line, sample.fit)
    record.box = sample.box
    return None if strangers(cells, FROM_ONE[: sample.size]) else record


@lru_cache(maxsize=256)
def _read_shape(shape: bytes) -> tuple[Record, int] | None:
    """Read a shape with stand-in digits for its cells, or return None if it is no plain grid.

    Return that record, and how many digits stand before the grid, in a title.
    """
    shapes = shape.splitlines()
    counts = [line.count(b"1") for line in shapes]
    size = isqrt(count := sum(counts))
    may_be_json_or_xml = shape.count(b"[") != shape.count(b"]") or re.search(b"[{}<]", shape)
    if may_be_json_or_xml or not 4 <= size <= min(counts.count(size), 9):
        return None
    if count - size * size > _MOST_IN_TITLE:
        return None
    stand_ins = _STAND_INS[:count]
    text = shape.replace(b"%", b"%%").replace(b"1", b"%c") % tuple(stand_ins)
    lines = enumerate(split_lines(text.decode()), 1)
    records = list(read_text(lines, ReadContext(size, ReadOptions())))
    if len(records) != 1 or len(rows := records[0].rows) != size or records[0].is_labelled:
        return None
    others = shapes[: rows[0][0] - 1] + shapes[rows[-1][0] :]
    if any(b"1" in line and not re.search(b"[a-z]{2}", line) for line in others):
        return None  # without a word, its digits decide whether such a line is a title or a row
    start = sum(counts[: rows[0][0] - 1])
    is_plain = records[0].cells.encode() == stand_ins[start : sum(counts[: rows[-1][0]])]
    return (records[0], start) if is_plain else None
