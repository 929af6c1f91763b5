"""A grid with its givens."""

from codecs import charmap_decode
from typing import NamedTuple

from .layout import Layout


class Puzzle(NamedTuple):
    """`str(puzzle)` is the grid on one line, with `.` for a blank."""

    digits: bytes  # one per cell, row by row: 1 to the size, or 0 for a blank
    layout: Layout
    symbols: str  # how the digits are written, in order
    source: str | None = None
    line: int | None = None
    path: str | None = None  # inside a JSON document

    def __str__(self) -> str:
        return spell(self.digits, self.symbols)


def spell(digits: bytes | bytearray, symbols: str) -> str:
    return charmap_decode(digits, "strict", "." + symbols)[0]
