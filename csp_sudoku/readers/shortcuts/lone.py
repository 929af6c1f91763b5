"""A short text that is one grid and has no other digit: its shape is read once, with stand-ins."""

import re
from functools import lru_cache
from math import isqrt

from ..form import Form, ReadOptions
from ..record import Record
from ..source import split_lines
from ..symbols import FROM_ONE, strangers
from ..text.reader import read_text

_CELLS = b"0123456789._*"
_TO_SHAPE = bytes.maketrans(_CELLS, b"1" * len(_CELLS))
_NO_CELLS = bytes(set(range(256)) - set(_CELLS))
_LONGEST = 2048


def lone_grid(text: str) -> Record | None:
    data = text.encode(errors="replace") if len(text) < _LONGEST and text.count("\n") > 2 else b""
    if not (model := _model(data.translate(_TO_SHAPE))):
        return None
    cells, size = data.translate(None, _NO_CELLS).decode(), model.size
    may_have_labels = re.search("123|234", f"{cells[:4]} {cells[::size][:4]}")
    may_have_border = "_" * size in cells or "*" * size in cells
    record = Record(cells, model.line, model.fit)
    record.box = model.box
    is_doubtful = may_have_labels or may_have_border or strangers(cells, FROM_ONE[:size])
    return None if is_doubtful else record


@lru_cache(maxsize=256)
def _model(shape: bytes) -> Record | None:
    size, counts = isqrt(shape.count(b"1")), [line.count(b"1") for line in shape.splitlines()]
    may_be_json_or_xml = shape.count(b"[") != shape.count(b"]") or re.search(b"[{}<]", shape)
    if may_be_json_or_xml or not 4 <= size <= 9 or [*filter(None, counts)] != [size] * size:
        return None
    stand_ins = ("3142" * 21)[: size * size]  # no row or column of these counts up
    text = shape.decode().replace("1", "{}").format(*stand_ins)
    records = list(read_text(enumerate(split_lines(text), 1), Form(size, ReadOptions())))
    return records[0] if [record.cells for record in records] == [stand_ins] else None
