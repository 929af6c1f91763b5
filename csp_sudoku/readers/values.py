"""A grid that is one value: a string, a flat list or a list of rows, from JSON or from Python."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

from ..errors import PuzzleError
from .records import ReadOptions, Record, damaged, miscount, wrong_length
from .symbols import INVALID, NOT_A_CELL, Alphabet, cell_of, is_full
from .text import TextReader


def plain_value(value: Any) -> object:
    """Lists in place of NumPy and pandas containers, without importing either."""
    if isinstance(value, str | list):
        return value
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if hasattr(value, "to_numpy"):
        value = value.to_numpy()
    if hasattr(value, "tolist"):
        return value.tolist()
    return list(value) if isinstance(value, tuple) else value


def split_lines(text: str) -> list[str]:
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def text_records(lines: Sequence[str], options: ReadOptions, size: int) -> Iterator[Record]:
    reader = TextReader(size, lines, options)
    for number, line in enumerate(lines, 1):
        reader.take(number, line)
        yield from reader.records
        reader.records.clear()
    reader.finish()
    yield from reader.records


def grid_record(
    value: object, size: int, symbols: str | None, *, is_answer: bool = False
) -> Record:
    """Read a value that is meant to be one grid."""
    if isinstance(value, list):
        return _list_record(value, size, symbols)
    if isinstance(value, int) and not isinstance(value, bool) and value.bit_length() < 1000:
        value = str(value)
    elif isinstance(value, float) and 1e15 < value < 1e300:
        value = f"{value:.2E}"
    if not isinstance(value, str):
        found = "nothing" if value is None else f"a value of type {type(value).__name__}"
        return damaged(f"a puzzle is text or a list, but here is {found}", None)
    if len(value) == size * size and is_packed(value):
        return Record(value, locate=lambda index: (None, None, value[index]))
    text = value
    if is_answer:  # it may be in bold, or end a sentence
        text = re.sub(
            rf"(?:\*\*)?(?<![\w.])([^\W0_xX]{{{size * size}}})(?:\*\*\.?|\.)(?!\S)", r"\1", value
        )
    try:
        options = ReadOptions(symbols=symbols, prefers_solutions=is_answer)
        records = list(text_records(split_lines(text), options, size))
    except PuzzleError as error:
        return damaged(error.cause, None)
    if is_answer:  # it may quote the puzzle first
        records = [each for each in records if each.error or is_full(each.cells)] or records
    if len(records) == 1:
        return records[0]
    if not records:
        return wrong_length(value.strip(), size, None)._replace(cells="")
    faulty = next((record for record in records if record.error), None)
    return faulty or damaged(
        f"here are {len(records)} puzzles, not one", None, None, records[0].cells
    )


def is_packed(text: str) -> bool:
    """Whether text has one character per cell, with nothing between them."""
    return text.isascii() and not text.encode().translate(None, _PACKED)


_PACKED = bytes(code for code in range(128) if chr(code).isalnum() or chr(code) in "._*-")


def _list_record(items: list[object], size: int, symbols: str | None) -> Record:
    is_words = all(isinstance(item, str) and len(item) > 3 for item in items[:2])
    if is_words and 0 < len(items) < size * size * 3 // 4:  # one string per row
        record = grid_record("\n".join(map(str, items)), size, symbols)
        return record._replace(error=record.error and PuzzleError(record.error.cause), line=None)
    rows = [row for row in map(plain_value, items[: size * 2]) if isinstance(row, list)]
    flat = list(chain.from_iterable(rows)) if rows else items
    try:
        cells = "".join(map(_cell, flat))
    except TypeError:  # a list or a dict where a cell should be
        cells = "".join(
            NOT_A_CELL if isinstance(x, list | dict | set) else _cell(str(x)) for x in flat
        )
    if not rows and len(items) != size * size:
        return wrong_length(cells, size, None)
    if rows:
        cells_that_fit = cells if len(rows[0]) == size or len(rows[-1]) == size else ""
        if len(rows) != size or len(items) != size:
            cause = f"this grid has {miscount(len(items), 'row', size)}"
            if len(items) == size:
                cause = "each row of this grid must be a list"
            return damaged(cause, None, None, cells_that_fit)
        for number, row in enumerate(rows, 1):
            if len(row) != size:
                cause = f"row {number} has {miscount(len(row), 'cell', size)}"
                return damaged(cause, None, None, cells_that_fit)
    return Record(cells, locate=lambda index: (None, None, _token(flat[index])))


def _token(item: object) -> str:
    """A cell's value as a file would write it. Pencil marks come out as a run of digits."""
    if isinstance(item, list):
        return (
            "".join(_cell(mark) for mark in item[:16] if isinstance(mark, int | float | str))
            or "[]"
        )
    if isinstance(item, int) and item.bit_length() > 64:
        return "9" * 20
    return str(item).strip()


@lru_cache(maxsize=256, typed=True)
def _cell(item: object) -> str:
    return cell_of(_token(item))


def answer_digits(answer: object, alphabet: Alphabet) -> bytes:
    """An answer's digits, with INVALID among them if it cannot be read."""
    size = len(alphabet.symbols)
    record = grid_record(plain_value(answer), size, alphabet.symbols, is_answer=True)
    return bytes([INVALID]) * size**2 if record.error else alphabet.digits(record.cells)
