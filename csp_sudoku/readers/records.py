"""What every reader gives: a grid as written, or the reason why it could not be read."""

import re
from collections.abc import Callable
from math import isqrt
from typing import Self

from ..errors import PuzzleError
from ..layout import Box
from ..wording import plural

SPREADSHEET_NUMBER = re.compile(r"\b\d(?:[.,]\d+)?[eE]\+\d{2,3}\b(?<!\+0\d)")

Locate = Callable[[int], tuple[int | None, int | None, str]]  # a cell's line, column and token


class Record:
    def __init__(self, cells: str, line: int | None = None, locate: Locate | None = None) -> None:
        self.cells = cells  # one character each, not yet checked; none if there is an error
        self.line, self.locate = line, locate
        self.path: str | None = None
        self.box: Box | None = None  # as drawn by a frame
        self.answer: object = None  # the value stored as its solution
        self.regions: object = None
        self.error: PuzzleError | None = None
        self.is_labelled = False  # as a solution
        self.is_value = False  # then `locate` counts from the start of a field, and not of the file

    @property
    def size(self) -> int:
        return isqrt(len(self.cells))

    def at(self, line: int | None, path: str | None = None) -> Self:
        """Put the record of a value in its place in a file."""
        self.line, self.path, self.is_value, self.is_labelled = line, path or None, True, False
        if self.error:
            self.error = PuzzleError(self.error.cause, line, None, self.path)
        return self


def damaged(cause: str, line: int | None = None, column: int | None = None) -> Record:
    record = Record("", line)
    record.error = PuzzleError(cause, line, column)
    return record


def one_line(cells: str, size: int, line: int | None = None, column: int = 1) -> Record:
    """The record for a word that should be a whole puzzle."""
    if len(cells) != size * size or "+" in cells[-4:]:
        return damaged(wrong_length(cells, size), line, line and column)
    return Record(cells, line, lambda index: (line, column + index, cells[index]))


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
