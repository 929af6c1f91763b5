"""What every reader gives: a grid as written, or the reason why it could not be read."""

import re
from array import array
from collections.abc import Callable
from typing import NamedTuple

from ..errors import PuzzleError
from ..layout import Box
from ..wording import plural

COMMENTED_OUT = "commented-out puzzle"
SPREADSHEET_NUMBER = re.compile(r"\b\d(?:[.,]\d+)?[eE]\+\d{2,3}\b(?<!\+0\d)")


class Record(NamedTuple):
    cells: str  # one character each, not yet checked; empty if there is an error
    line: int | None = None
    path: str | None = None
    answer: object = None  # the value stored as its solution
    is_labelled: bool = False  # as a solution
    locate: Callable[[int], tuple[int | None, int | None, str]] | None = None  # line, column, token
    box: Box | None = None  # as drawn by a frame
    regions: object = None
    error: PuzzleError | None = None

    def at(
        self,
        line: int | None,
        path: str | None = None,
        answer: object = None,
        regions: object = None,
    ) -> "Record":
        """The record of a value, put in its place in a file, with the fields that go with it."""
        answer = self.answer if answer is None else answer
        regions = self.regions if regions is None else regions
        error = self.error and PuzzleError(self.error.cause, line, None, path)
        inner = self.locate
        locate = inner and (lambda index: (line, None, inner(index)[2]))
        fields = self.cells, line, path, answer, False, locate, self.box, regions, error
        return tuple.__new__(Record, fields)


def plain_record(cells: str) -> Record:
    """`Record(cells)` at a third of the cost, as most records are made here."""
    return tuple.__new__(Record, (cells, None, None, None, False, None, None, None, None))


def damaged(
    cause: str, line: int | None = None, column: int | None = None, path: str | None = None
) -> Record:
    return Record("", line, path, error=PuzzleError(cause, line, column, path))


def one_line(cells: str, size: int, line: int | None = None, column: int = 1) -> Record:
    """The record for a word that should be a whole puzzle."""
    if len(cells) != size * size or "+" in cells[-4:]:
        return damaged(wrong_length(cells, size), line, line and column)
    return Record(cells, line, locate=lambda index: (line, column + index, cells[index]))


def miscount(found: int, noun: str, size: int, needed: int | None = None) -> str:
    return f"{plural(found, noun)}; a {size}x{size} grid has {needed or size}"


def wrong_length(cells: str, size: int) -> str:
    if number := SPREADSHEET_NUMBER.search(cells):
        return (
            f"a spreadsheet has turned this puzzle into the number {number[0]}, and its digits "
            "are lost: import the original again, with the column as text"
        )
    if len(cells) == size**3:
        return (
            f"these {size**3} characters are pencil marks, {size} for each cell; "
            "give the grid with one digit or blank per cell"
        )
    cause = f"this puzzle has {miscount(len(cells), 'cell', size, size**2)}"
    if cells.isdecimal() and "0" in cells.lstrip("0") == cells and 2 > size**2 / len(cells) > 1:
        cause += " (if it was ever stored as a number, it has lost its leading zeros)"
    return cause


class Bulk(NamedTuple):
    """Sound records, as a shortcut gives them."""

    digits: bytes
    answers: bytes  # empty without a field for them
    lines: "array[int]"
    labels: bytes  # one flag each: it is labelled as a solution
    box: Box | None = None
