"""One puzzle from a Python object."""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from math import isqrt
from typing import Any, Protocol

from csp_sudoku.batch import puzzles_of
from csp_sudoku.errors import PuzzleError
from csp_sudoku.layout import MAX_SIZE, MIN_SIZE, Layout, merged
from csp_sudoku.puzzle import Puzzle
from csp_sudoku.readers.batches.collect import puzzle_of
from csp_sudoku.readers.common.array_likes import ENDLESS, one_value, plain_value
from csp_sudoku.readers.common.context import ReadContext
from csp_sudoku.readers.common.options import ReadOptions, checked_symbols
from csp_sudoku.readers.common.record import Record
from csp_sudoku.readers.common.symbols import FROM_ONE, is_packed, numbers_alphabet
from csp_sudoku.readers.detect.grid_size import best_trial
from csp_sudoku.readers.fast_path.single_grid import single_grid
from csp_sudoku.readers.files import read_string
from csp_sudoku.readers.structured.find_puzzles import records_in
from csp_sudoku.readers.structured.grid_values import grid_in
from csp_sudoku.wording import plural, quoted

_DIGITS = bytes(range(MAX_SIZE + 1))


class Array(Protocol):
    """A NumPy array, a pandas or polars frame or series, or an Arrow array."""

    def __array__(self) -> Any: ...


class Scalar(Protocol):
    """One value of an Arrow column."""

    def as_py(self) -> Any: ...


class Problem(Protocol):
    """A python-constraint `Problem`."""

    def addConstraint(self, constraint: Any, variables: Any = None) -> None: ...


Cell = int | float | str | None
Rows = Sequence[Cell | Sequence[Cell] | Array]
PuzzleLike = Puzzle | str | bytes | Rows | Mapping[str, Any] | Array | Scalar | Problem


def as_puzzle(value: object, options: ReadOptions) -> Puzzle:
    """Return the one puzzle in any `PuzzleLike` value, or raise `PuzzleError`."""
    if hasattr(value, "addConstraint"):
        if not hasattr(value, "as_puzzle"):
            raise PuzzleError("this Problem is not known to be a Sudoku: start from to_problem")
        value = value.as_puzzle()
    if isinstance(value, Puzzle):
        return _checked(value, options)
    value = one_value(value, options.size)
    if isinstance(value, str):
        return _from_text(value, options)
    try:
        return _from_value(value, options)
    except RecursionError:
        raise PuzzleError(ENDLESS) from None


def _from_value(value: object, options: ReadOptions) -> Puzzle:
    """Return the puzzle in a list, which is a grid, or in a dict, which is a record."""

    def read(context: ReadContext) -> Iterable[Record | None]:
        if isinstance(value, dict):
            return records_in({key: plain_value(item) for key, item in value.items()}, context)
        return [grid_in(value, context)]

    length = len(value) if isinstance(value, list) else 0
    _, records = best_trial(read, options, [length, isqrt(length)])
    if len(records) != 1:
        found = "nothing" if value is None else f"a value of type {type(value).__name__}"
        raise PuzzleError(f"here is {found}, with {plural(len(records), 'puzzle')} and not one")
    if not records[0].is_numbers or records[0].size > MAX_SIZE:
        return puzzle_of(records[0], options)
    symbols = options.symbols or FROM_ONE[: records[0].size]
    return puzzle_of(records[0], options, numbers_alphabet(symbols))._replace(symbols=symbols)


def _from_text(text: str, options: ReadOptions) -> Puzzle:
    """Return the puzzle in a text. A plain line or grid is quick; any other is read as a file."""
    side = isqrt(len(text))
    is_line = side * side == len(text) and MIN_SIZE <= side <= MAX_SIZE and is_packed(text)
    if record := Record(text) if is_line else single_grid(text):
        with suppress(PuzzleError):  # the file reader below gives the error with its position
            return puzzle_of(record, options)
    if os.path.isfile(text):
        raise PuzzleError(f"{quoted(text)} is the name of a file: use read")
    puzzles = puzzles_of(read_string(text, options._replace(wants_grades=False)))
    puzzle = next(puzzles)
    if (another := next(puzzles, None)) is not None:
        cause = "this text has more than one puzzle: use check_all"
        raise PuzzleError(cause, another.line, path=another.path)
    return puzzle


def _checked(puzzle: Puzzle, options: ReadOptions) -> Puzzle:
    """Check a `Puzzle`, which a user may have built, and add the options' layout to it."""
    if not (isinstance(puzzle.layout, Layout) and isinstance(puzzle.digits, bytes)):
        raise PuzzleError("a Puzzle has its digits as bytes, and a Layout")
    if options.layout:
        puzzle = puzzle._replace(layout=merged(puzzle.layout, options.layout))
    if options.ignores_prose:
        puzzle = puzzle._replace(layout=puzzle.layout.without_prose())
    size = puzzle.layout.size
    if len(puzzle.digits) != size * size or puzzle.digits.translate(None, _DIGITS[: size + 1]):
        raise PuzzleError(f"a {size}x{size} puzzle has {size * size} digits from 0 to {size}")
    if len(puzzle.symbols) != size or checked_symbols(puzzle.symbols) != puzzle.symbols:
        raise PuzzleError(f"a {size}x{size} puzzle has {size} symbols, in upper case")
    return puzzle
