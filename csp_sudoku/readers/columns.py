"""Many puzzles or answers from Python: an array of integers, or any sequence of values."""

from collections.abc import Iterator
from itertools import groupby
from math import isqrt, prod
from typing import Any

from ..errors import PuzzleError
from ..layout import MAX_SIZE, MIN_SIZE, boxed_layout
from ..puzzle import INVALID, Puzzle
from .answers import answer_digits
from .batches import Batch
from .form import ReadOptions
from .objects import as_puzzle
from .symbols import FROM_ONE, alphabet_of
from .unwrap import plain_value

_STRETCH = 16_384


def column_of(values: Any) -> Any:
    """An array with a grid of integers per row stays an array. Anything else becomes a list."""
    if len(getattr(values, "shape", ())) > 1 and hasattr(values, "__array__"):
        array = values.__array__()
        if array.dtype.kind in "iu":
            return array
    if isinstance(values, str | bytes):
        raise TypeError("this is one text: pass a list of puzzles, or read(name) for a file")
    values = plain_value(values)
    return values if isinstance(values, list) else _listed(iter(values))


def _listed(items: Iterator[object]) -> list[object]:
    """A damaged record from `read` keeps its place, as its error."""
    found: list[object] = []
    while True:
        try:
            found.extend(items)
        except PuzzleError as error:
            found.append(error)
        else:
            return found


def _plain_digits(part: Any, symbols: str) -> bytes:
    """The digits of a stretch of plain grids, with INVALID in any that is not; or nothing."""
    size = len(symbols)
    if isinstance(part, list):
        if set(map(type, part)) != {str} or set(map(len, part)) != {size * size}:
            return b""
        return alphabet_of(symbols).digits("".join(part))
    if [length for length in part.shape[1:] if length > 1] not in ([size * size], [size, size]):
        return b""
    if part.min() < 0 or part.max() > size:
        is_digit = (part >= 0) & (part <= size)
        part = (part * is_digit).astype("uint8") + (~is_digit).astype("uint8") * INVALID
    return bytes(part.astype("uint8", copy=False).tobytes())


def _spoilt(digits: bytes, cells: int) -> Iterator[int]:
    """The index of each grid that has an INVALID."""
    at = digits.find(INVALID)
    while at >= 0:
        yield at // cells
        at = digits.find(INVALID, (at // cells + 1) * cells)


def batches_in(column: Any, options: ReadOptions) -> Iterator[Batch]:
    for start in range(0, len(column), _STRETCH):
        part = column[start : start + _STRETCH]
        is_list = isinstance(part, list)
        cells = (len(part[0]) if type(part[0]) is str else 0) if is_list else prod(part.shape[1:])
        size = options.size or isqrt(cells)
        # Above 9x9, each text settles its own symbols. The other sizes have no boxes.
        is_plain = size in (4, 6, 8, 9) or (not is_list and size in (10, 12, 14, 15, 16))
        is_plain |= bool(options.layout and (options.symbols or size <= 9 or not is_list))
        symbols = options.symbols or FROM_ONE[:size]
        if is_plain and MIN_SIZE <= size <= MAX_SIZE and (digits := _plain_digits(part, symbols)):
            batch = Batch(
                options.layout or boxed_layout(size), symbols, digits, [0] * len(part), (), {}
            )
            yield from _mended(batch, part, options)
        else:
            yield from _one_by_one(part, options)


def _mended(batch: Batch, part: Any, options: ReadOptions) -> Iterator[Batch]:
    """A grid that is not plain may yet be read, as one with -1 for its blanks is."""
    cells = batch.layout.size**2
    digits = bytearray(batch.digits) if INVALID in batch.digits else None
    for index in _spoilt(batch.digits, cells):
        assert digits
        try:
            grid = as_puzzle(part[index], options._replace(layout=batch.layout)).digits
        except PuzzleError as error:
            batch.errors[index], grid = error, bytes([INVALID]) * cells
        digits[index * cells : (index + 1) * cells] = grid
    yield batch._replace(digits=bytes(digits)) if digits else batch


def _one_by_one(part: Any, options: ReadOptions) -> Iterator[Batch]:
    layout = options.layout or boxed_layout(9)
    last = Puzzle(b"", layout, FROM_ONE[: layout.size])
    records: list[tuple[Puzzle, PuzzleError | None]] = []
    for value in part:
        try:
            if isinstance(value, PuzzleError):
                raise value
            records.append((last := as_puzzle(value, options), None))
        except PuzzleError as error:
            records.append((last._replace(digits=bytes([INVALID]) * last.layout.size**2), error))
    for (layout, symbols), run in groupby(records, lambda record: record[0][1:3]):
        puzzles, errors = zip(*run, strict=True)
        digits = b"".join([puzzle.digits for puzzle in puzzles])
        faults = {index: error for index, error in enumerate(errors) if error}
        yield Batch(layout, symbols, digits, [0] * len(puzzles), (), faults)


def answers_in(part: Any, symbols: str) -> bytes:
    cells = len(symbols) ** 2
    digits = _plain_digits(part, symbols)
    if digits and INVALID not in digits:
        return digits
    found = bytearray(digits or bytes([INVALID]) * (cells * len(part)))
    for index in list(_spoilt(bytes(found), cells)):
        found[index * cells : (index + 1) * cells] = answer_digits(part[index], symbols)
    return bytes(found)
