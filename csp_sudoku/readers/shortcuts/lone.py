"""A short text that is one grid: its shape is read once, with stand-in digits."""

from functools import lru_cache
from math import isqrt

from ..form import Form, ReadOptions
from ..record import Record
from ..source import split_lines
from ..symbols import FROM_ONE, strangers
from ..text.reader import read_text

_DIGITS = b"123456789"
_BLANKS = ".0_*x?"
_LONGEST = 2048
_STAND_INS = b"3142" * 21  # a row of these is no header, and a column has no labels
_TABLES = {  # by blank: one that gives the shape, and the bytes that are no cells
    blank: (
        bytes.maketrans(_DIGITS + blank.encode(), b"1" * 10),
        bytes(set(range(256)) - set(_DIGITS + blank.encode())),
    )
    for blank in _BLANKS
}


def lone_grid(text: str) -> Record | None:
    if len(text) > _LONGEST:
        return None
    data = text.encode(errors="replace")
    to_shape, no_cells = _TABLES[next(filter(text.__contains__, _BLANKS), ".")]
    if not (model := _model(data.translate(to_shape))):
        return None
    cells = data.translate(None, no_cells).decode()
    if any("123" in edge or "234" in edge for edge in (cells[:4], cells[:: model.size][:4])):
        return None  # these may be labels
    record = Record(cells, model.line, model.fit)
    record.box = model.box
    return None if strangers(cells, FROM_ONE[: model.size]) else record


@lru_cache(maxsize=256)
def _model(shape: bytes) -> Record | None:
    size = isqrt(count := shape.count(b"1"))
    if size * size != count or not 4 <= size <= 9:
        return None
    if shape.count(b"[") != shape.count(b"]") or b"{" in shape or b"<" in shape:
        return None  # as a file, it may be JSON or XML
    text = shape.replace(b"%", b"%%").replace(b"1", b"%c") % tuple(_STAND_INS[:count])
    lines = enumerate(split_lines(text.decode()), 1)
    first, *others = [*read_text(lines, Form(size, ReadOptions())), None]
    is_plain = first and first.cells == _STAND_INS[:count].decode() and not first.is_labelled
    return first if is_plain and others == [None] else None
