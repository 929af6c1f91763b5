"""A grid with its givens."""

from codecs import charmap_decode
from collections.abc import Sequence
from typing import NamedTuple

from .layout import Layout

# Byte values that stand in place of digits in a buffer of grids.
INVALID = 255  # a character that is no digit or blank; it also fills a grid that cannot be read
ABSENT = 254  # it fills the answer of a puzzle that has none

# A full grid that contradicts at most so many givens may be the solution of a mistyped puzzle.
MOST_TYPOS = 3

Digits = bytes | bytearray | memoryview  # any number of grids end to end, a byte per cell


class Puzzle(NamedTuple):
    """A grid's givens and its layout.

    `str(puzzle)` is the grid on one line, with `.` for a blank.
    """

    digits: bytes  # one per cell, row by row: 1 to the size, or 0 for a blank
    layout: Layout
    symbols: str  # how the digits are written, in order
    source: str | None = None
    line: int | None = None
    path: str | None = None  # inside a JSON document

    def __str__(self) -> str:
        return spell(self.digits, self.symbols)


def spell(digits: Digits, symbols: str, blank: str = ".") -> str:
    """Return digits as text, a symbol for each."""
    return charmap_decode(digits, "replace", blank + symbols)[0]


def lost_givens(puzzle: Sequence[int], grid: Sequence[int]) -> list[int]:
    """Return the cells in which a grid lacks or changes the puzzle's given."""
    return [
        cell for cell, given in enumerate(puzzle) if given and given not in grid[cell : cell + 1]
    ]
