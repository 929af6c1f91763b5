"""Many puzzles or answers from Python: an array of integers, or any sequence of values."""

from collections.abc import Iterator
from math import isqrt, prod
from typing import Any

from ..errors import PuzzleError
from ..puzzle import INVALID
from .answers import answer_digits
from .batch import Batch
from .collect import collect, layout_for
from .form import ReadOptions
from .objects import as_puzzle
from .records import Record
from .sizes import USUAL_SIZE
from .symbols import alphabet_of, settle_alphabet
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
    items = iter(plain_value(values))  # type: ignore[call-overload]
    found: list[object] = []
    while True:
        try:
            found.extend(items)
        except PuzzleError as error:  # a damaged record from `read` keeps its place
            found.append(error)
        else:
            return found


def batches_in(column: Any, options: ReadOptions) -> Iterator[Batch]:
    """Plain grids are taken a stretch at a time, and the others one by one."""
    for start in range(0, len(column), _STRETCH):
        part = column[start : start + _STRETCH]
        is_list = isinstance(part, list)
        cells = (len(part[0]) if type(part[0]) is str else 0) if is_list else prod(part.shape[1:])
        layout = layout_for(options.size or isqrt(cells) or USUAL_SIZE, None, options)
        alphabet = settle_alphabet(layout.size if layout else USUAL_SIZE, options.symbols, [])
        records: list[Record | Batch] = []
        # Above 9x9, each text settles its own symbols.
        if layout is None or (is_list and layout.size > 9 and not options.symbols):
            records += (_read(value, options) for value in part)
        else:
            digits, done = _plain_digits(part, alphabet.symbols), 0
            for index in (*_spoilt(digits, layout.size**2), len(part)):
                plain = memoryview(digits)[done * layout.size**2 : index * layout.size**2]
                records += [Batch(layout, alphabet.symbols, plain)] if plain else []
                records += (_read(value, options) for value in part[index : index + 1])
                done = index + 1
        yield from collect(records, alphabet, options, Batch.origin)


def answers_in(part: Any, symbols: str) -> bytearray:
    cells, digits = len(symbols) ** 2, bytearray(_plain_digits(part, symbols))
    for index in _spoilt(digits, cells):
        digits[index * cells : (index + 1) * cells] = answer_digits(part[index], symbols)
    return digits


def _read(value: object, options: ReadOptions) -> Record | Batch:
    try:
        if isinstance(value, PuzzleError):
            raise value
        puzzle = as_puzzle(value, options)
    except PuzzleError as error:
        record = Record("")
        record.error = error
        return record
    return Batch(puzzle.layout, puzzle.symbols, puzzle.digits)


def _plain_digits(part: Any, symbols: str) -> bytes:
    """The digits of a stretch of grids, with INVALID in any that is not plain."""
    size = len(symbols)
    if isinstance(part, list):
        if set(map(type, part)) != {str} or set(map(len, part)) != {size * size}:
            part = [x if type(x) is str and len(x) == size**2 else "~" * size**2 for x in part]
        return alphabet_of(symbols).digits("".join(part))
    if [length for length in part.shape[1:] if length > 1] not in ([size * size], [size, size]):
        return bytes([INVALID]) * (size * size * len(part))
    if part.min() < 0 or part.max() > size:
        is_digit = (part >= 0) & (part <= size)
        part = (part * is_digit).astype("uint8") + (~is_digit).astype("uint8") * INVALID
    return bytes(part.astype("uint8", copy=False).tobytes())


def _spoilt(digits: bytes | bytearray, cells: int) -> Iterator[int]:
    """The index of each grid that has an INVALID."""
    at = digits.find(INVALID)
    while at >= 0:
        yield at // cells
        at = digits.find(INVALID, (at // cells + 1) * cells)
