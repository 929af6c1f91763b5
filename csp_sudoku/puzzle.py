"""A grid with its givens."""

from codecs import charmap_decode
from collections.abc import Sequence
from typing import NamedTuple

from .layout import Layout

# In a buffer of grids, these stand where digits would.
INVALID = 255  # a character that is no cell; it fills a record that could not be read
ABSENT = 254  # it fills the answer of a puzzle that has none

MOST_TYPOS = 3  # a full grid that differs from more givens is no solution of the puzzle at all

Digits = bytes | bytearray | memoryview  # of any number of grids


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
