"""One puzzle from a Python object."""

import os
from math import isqrt

from ..errors import PuzzleError, quoted
from ..layout import MAX_SIZE, MIN_SIZE, Layout, boxed_layout, check_size
from ..puzzle import Puzzle
from .batches import alphabet_for, digits_of, layout_of
from .files import puzzles_of, read_string
from .records import ReadOptions
from .sizes import given_size, settle_size
from .symbols import INVALID, checked_symbols, settle_alphabet
from .values import grid_record, is_packed, plain_value


def as_puzzle(value: object, options: ReadOptions) -> Puzzle:
    if isinstance(value, Puzzle):
        return _checked(value, options)
    value = plain_value(value)
    if isinstance(value, str):
        return _one_line(value, options) or _only_puzzle(value, options)
    size = given_size(options) or _natural_size(value)
    if not size:
        size, _ = settle_size(lambda size: [grid_record(value, size, options.symbols)], options)
    record = grid_record(value, size, options.symbols)
    alphabet = alphabet_for([record], size, options)
    return Puzzle(digits_of(record, alphabet), layout_of(record, size, options), alphabet.symbols)


def _one_line(text: str, options: ReadOptions) -> Puzzle | None:
    """The usual case, which needs no reader: nothing but valid cells."""
    size = given_size(options) or isqrt(len(text))
    if size * size != len(text) or not MIN_SIZE <= size <= MAX_SIZE:
        return None
    if size > 9 and not is_packed(text):  # it would mislead the choice of symbols
        return None
    alphabet = settle_alphabet(size, options.symbols, [text])
    digits = alphabet.digits(text)
    if INVALID in digits:
        return None
    return Puzzle(digits, options.layout or boxed_layout(size), alphabet.symbols)


def _natural_size(value: object) -> int | None:
    """The size of a value that is plainly square."""
    if not (isinstance(value, list) and value):
        return None
    first = plain_value(value[0])
    if isinstance(first, list) or (isinstance(first, str) and len(first) > 3):
        size, is_square = len(value), len(first) == len(value)
    else:
        size = isqrt(len(value))
        is_square = size * size == len(value)
    if is_square and size > MAX_SIZE:
        check_size(size)
    return size if is_square and size >= MIN_SIZE else None


def _only_puzzle(text: str, options: ReadOptions) -> Puzzle:
    if os.path.isfile(text):
        raise PuzzleError(f"{quoted(text)} is the name of a file: use read")
    puzzles = puzzles_of(read_string(text, options))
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


def read_options(layout: Layout | None, symbols: str | None) -> ReadOptions:
    if not isinstance(layout, Layout | None):
        raise TypeError("layout must be a Layout")
    if symbols is not None:
        symbols = checked_symbols(symbols)
        if layout and len(symbols) != layout.size:
            raise PuzzleError(f"a grid of {layout} needs {layout.size} symbols")
    return ReadOptions(layout, symbols=symbols)
