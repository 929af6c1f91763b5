"""Many puzzles or answers from Python: an array of integers, or any sequence of values."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import chain
from math import isqrt, prod
from typing import Any

from csp_sudoku.batch import Batch
from csp_sudoku.errors import PuzzleError
from csp_sudoku.layout import MAX_SIZE, MIN_SIZE
from csp_sudoku.puzzle import INVALID, Puzzle
from csp_sudoku.readers.answers import answer_digits
from csp_sudoku.readers.batches.collect import collect
from csp_sudoku.readers.common.array_likes import plain_value
from csp_sudoku.readers.common.options import ReadOptions
from csp_sudoku.readers.common.record import Record
from csp_sudoku.readers.common.symbols import FROM_ONE, alphabet_of
from csp_sudoku.readers.detect.grid_size import USUAL_SIZE
from csp_sudoku.wording import quoted

from .one import as_puzzle

_SLICE = 16_384
_GO_ON_AFTER_ERRORS = chain, map, filter  # `read` returns a chain
_GRID_SHAPES = [s for n in range(MIN_SIZE, MAX_SIZE + 1) for s in ([n * n], [n, n])]


def as_collection(values: Any) -> Any:
    """Return values that have a grid in each item, with frames and tensors as arrays.

    Raise for a likely mix-up: one puzzle, a file's name, a dict, or an array of another shape.
    """
    if isinstance(values, Puzzle):
        raise TypeError("this is one puzzle: use check")
    if isinstance(values, os.PathLike) or (isinstance(values, str) and os.path.isfile(values)):
        raise PuzzleError(f"{quoted(str(values))} is the name of a file: pass read(name) instead")
    if isinstance(values, Mapping):
        raise TypeError("this would check the keys of a dict: pass its values")
    if len(shape := getattr(values, "shape", ())) < 2:
        return values
    axes = [length for length in shape[1:] if length != 1]
    is_frame = hasattr(values, "columns")
    if not hasattr(values, "filled"):  # a masked array has to keep its mask
        with suppress(AttributeError, RuntimeError, TypeError):  # a tensor may refuse
            values = values.__array__()
    is_text = getattr(getattr(values, "dtype", None), "kind", "f") in "OSU"
    if axes in _GRID_SHAPES or (is_text and len(axes) < (1 if is_frame else 2)):
        return values
    if is_frame:
        raise TypeError("this frame has no column for each cell: pass the one column to check")
    raise PuzzleError(f"an array of the shape {tuple(shape)} does not have a grid in each row")


def column_of(values: Any) -> Any:
    """Return an array of integers with a grid per row as it is, and any other values as a list."""
    values = as_collection(values)
    if isinstance(values, str | bytes):
        raise TypeError("this is one text: pass a list of puzzles, or read(name) for a file")
    if getattr(getattr(values, "dtype", None), "kind", "f") in "iu" and hasattr(values, "flat"):
        if values.ndim > 1:
            return values.filled(0) if hasattr(values, "filled") else values
        if len(values) and values.max() <= MAX_SIZE:
            raise PuzzleError("this array has one cell in each row, and not one grid")
    items = iter(plain_value(values))  # type: ignore[call-overload]
    found: list[object] = []
    while True:
        try:
            found.extend(items)
        except PuzzleError as error:  # a damaged record from `read` keeps its place
            if not isinstance(items, _GO_ON_AFTER_ERRORS):
                raise  # a generator has ended with this error, and its other puzzles are lost
            found.append(error)
        else:
            return found


def batches_in(column: Any, options: ReadOptions) -> Iterator[Batch]:
    """Yield the batches of a list or an array. Plain grids are converted many at a time."""
    for start in range(0, len(column), _SLICE):
        part = column[start : start + _SLICE]
        is_list = isinstance(part, list)
        cells = (len(part[0]) if type(part[0]) is str else 0) if is_list else prod(part.shape[1:])
        layout = options.layout_if_any(options.size or isqrt(cells) or USUAL_SIZE)
        symbols = options.symbols or FROM_ONE[: layout.size if layout else USUAL_SIZE]
        records: list[Record | Batch] = []
        # Above 9x9, each text settles its own symbols.
        if layout is None or (is_list and layout.size > 9 and not options.symbols):
            records += (_read(value, options) for value in part)
        else:
            digits, done = _plain_digits(part, symbols), 0
            for index in (*_unplain_grids(digits, layout.size**2), len(part)):
                plain = memoryview(digits)[done * layout.size**2 : index * layout.size**2]
                records += [Batch(layout, symbols, plain)] if plain else []
                records += (_read(value, options) for value in part[index : index + 1])
                done = index + 1
        yield from collect(records, alphabet_of(symbols), options, Batch.origin)


def answers_in(part: Any, batch: Batch) -> bytearray:
    """Return the digits of the answers to a batch's puzzles, one grid after the other."""
    cells, digits = batch.cells, bytearray(_plain_digits(part, batch.symbols))
    for at in _unplain_grids(digits, cells):
        digits[at * cells : (at + 1) * cells] = answer_digits(part[at], batch.puzzle(at))
    return digits


def _read(value: object, options: ReadOptions) -> Record | Batch:
    """Return a batch of the one puzzle in a value, or a record with its error."""
    record = Record("")
    try:
        if isinstance(value, PuzzleError):
            raise value
        puzzle = as_puzzle(value, options)
    except PuzzleError as error:
        record.error = error
        return record
    return Batch(puzzle.layout, puzzle.symbols, puzzle.digits)


def _plain_digits(part: Any, symbols: str) -> bytes:
    """Convert some grids at once to a byte per cell.

    A grid that needs the full reader, such as a text of another length, gets an INVALID byte.
    """
    size = len(symbols)
    if isinstance(part, list):
        if set(map(type, part)) != {str} or set(map(len, part)) != {size * size}:
            part = [x if type(x) is str and len(x) == size**2 else "~" * size**2 for x in part]
        return alphabet_of(symbols).digits("".join(part))
    if prod(part.shape[1:]) != size * size or "0" in symbols:
        return bytes([INVALID]) * (size * size * len(part))
    if part.min() < 0 or part.max() > size:
        is_other = (part < 0) | (part > size)
        part = part.astype("uint8")
        part[is_other] = INVALID
    return bytes(part.astype("uint8", copy=False).tobytes())


def _unplain_grids(digits: bytes | bytearray, cells: int) -> Iterator[int]:
    """Yield the index of each grid that has an INVALID among its digits."""
    at = digits.find(INVALID)
    while at >= 0:
        yield at // cells
        at = digits.find(INVALID, (at // cells + 1) * cells)
