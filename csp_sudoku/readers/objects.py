"""One puzzle from a Python object."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from math import isqrt
from typing import Any, Protocol

from ..errors import PuzzleError
from ..layout import MAX_SIZE, MIN_SIZE, Layout, check_size
from ..puzzle import Puzzle
from ..wording import quoted
from .collect import puzzle_of
from .files import puzzles_of, read_string
from .form import ReadOptions
from .records import Record
from .sizes import USUAL_SIZE, value_votes
from .symbols import checked_symbols, is_packed
from .unwrap import one_value
from .values import TEMPLATES, values_of


class Array(Protocol):
    """A NumPy array, a pandas or polars frame or series, or an Arrow array."""

    def __array__(self) -> Any: ...


class Scalar(Protocol):
    """One value of an Arrow column."""

    def as_py(self) -> Any: ...


Cell = int | float | str | None
PuzzleLike = (
    Puzzle | str | bytes | Sequence[Cell] | Sequence[Sequence[Cell] | Array] | Array | Scalar
)


def refuse_other_than_puzzles(puzzles: object) -> None:
    """These can be iterated, but that would not give puzzles."""
    if isinstance(puzzles, Puzzle):
        raise TypeError("this is one puzzle: use check")
    if isinstance(puzzles, os.PathLike) or (isinstance(puzzles, str) and os.path.isfile(puzzles)):
        raise PuzzleError(f"{quoted(str(puzzles))} is the name of a file: pass read(name) instead")
    if hasattr(puzzles, "columns") or isinstance(puzzles, Mapping):
        raise TypeError("this would check the keys or column names: pass one column, or the values")


def as_puzzle(value: object, options: ReadOptions) -> Puzzle:
    if isinstance(value, Puzzle):
        return _checked(value, options)
    value = one_value(value)
    if isinstance(value, str):
        return _from_text(value, options)
    votes = value_votes(value)
    size = options.size or max(votes, key=votes.__getitem__, default=USUAL_SIZE)
    check_size(size)
    return puzzle_of(values_of(size, options.symbols).read(value), options)


def _from_text(text: str, options: ReadOptions) -> Puzzle:
    """Most texts are a plain line, or are drawn like an earlier one. Others are read as a file."""
    side = isqrt(len(text))
    is_line = side * side == len(text) and MIN_SIZE <= side <= MAX_SIZE and is_packed(text)
    if record := Record(text) if is_line else TEMPLATES.read(text, options.size, options.symbols):
        with suppress(PuzzleError):  # read as a file, it gets an error with its position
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
    """A Puzzle can be built by hand, or be asked about under another layout."""
    if options.layout:
        puzzle = puzzle._replace(layout=options.layout)
    if not (isinstance(puzzle.layout, Layout) and isinstance(puzzle.digits, bytes)):
        raise PuzzleError("a Puzzle has its digits as bytes, and a Layout")
    size = puzzle.layout.size
    if len(puzzle.digits) != size * size or puzzle.digits.translate(None, _DIGITS[: size + 1]):
        raise PuzzleError(f"a {size}x{size} puzzle has {size * size} digits from 0 to {size}")
    if len(puzzle.symbols) != size or checked_symbols(puzzle.symbols) != puzzle.symbols:
        raise PuzzleError(f"a {size}x{size} puzzle has {size} symbols, in upper case")
    return puzzle


_DIGITS = bytes(range(MAX_SIZE + 1))
