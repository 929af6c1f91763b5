"""What every reader gives: a grid as written, or the reason why it could not be read."""

import re
from collections.abc import Sequence
from math import isqrt
from typing import Any, Self

from csp_sudoku.errors import PuzzleError
from csp_sudoku.layout import MAX_SIZE, Box, Layout, past_the_limits
from csp_sudoku.wording import plural

from .symbols import FROM_ONE, strangers

SPREADSHEET_NUMBER = re.compile(r"\b\d(?:[.,]\d+)?[eE]\+\d{2,3}\b(?<!\+0\d)")
SOLUTION_WITHOUT_PUZZLE = "this solution has no puzzle"

Row = tuple[int, str]  # a line's number and its text


class Record:
    """One grid as a file has it, with a character per cell, and whatever is stored beside it.

    Its `fit` is a score: about how many of its cells suit the grid size at which the file is being
    read. A file's size is found by reading it at each size, and taking the one with the best fit.
    """

    error: PuzzleError | None = None
    path: str | None = None  # inside a JSON document
    column: int | None = None
    rows: Sequence[Row] = ()  # the lines that hold the cells, for an error's position
    tokens: Sequence[object] = ()  # the cells as written, where that is not `cells` itself
    box: Box | None = None  # the box shape that the grid's frame shows
    answer: object = None  # the value stored as its solution
    answer_path: str | None = None
    other_solutions: Sequence[object] = ()  # from a puzzle editor or other fields; all must agree
    regions: object = None
    regions_path: str | None = None
    # Each field that states a variant rule: the path of its object, its name, and its value.
    rule_fields: Sequence[tuple[str, str, Any]] = ()
    layout: Layout | None = None  # set if it comes from a puzzle editor, such as f-puzzles
    is_labelled = False  # whether the file labels this grid as a solution
    is_numbers = False  # whether its cells came as numbers and not as text

    def __init__(self, cells: str, line: int | None = None, fit: float = 0) -> None:
        self.cells = cells  # one character each, not yet checked; none if there is an error
        self.line = line
        self.fit = fit

    @property
    def size(self) -> int:
        return isqrt(len(self.cells))

    @property
    def lacks_high_digits(self) -> bool:
        """Whether a large grid has only the digits of smaller ones.

        It may really be small grids side by side.
        """
        low = FROM_ONE[: 9 if self.size > 9 else 4]
        is_large = self.size in (8, *range(10, MAX_SIZE + 1)) and len(self.rows) > 1
        return is_large and bool(strangers(self.cells, "")) and not strangers(self.cells, low)

    @property
    def last_line(self) -> int:
        return self.rows[-1][0] if self.rows else self.line or 0

    def at(self, line: int | None, path: str | None = None, column: int | None = None) -> Self:
        """Place a record that was read from one value, such as a CSV field, and return it.

        Its `rows` and `is_labelled` are reset, as they describe the value and not the file.
        """
        self.line = line
        self.path = path or None
        self.column = column
        self.rows = ()
        self.is_labelled = False
        if self.error:
            self.error = PuzzleError(self.error.cause, line, column, self.path)
        return self

    def written_as(self, tokens: Sequence[object], is_numbers: bool) -> Self:
        """Note the cells as they were written, for error messages, and return the record."""
        self.tokens, self.is_numbers = tokens, is_numbers
        return self

    def fault(self, cause: str) -> PuzzleError:
        """Return an error at the record's place."""
        return PuzzleError(cause, self.line, self.line and 1, self.path)

    def position_of(self, cell: int) -> tuple[int | None, int | None]:
        """Return the line and the column of a cell in the file, as far as they are known."""
        if not self.rows:
            return self.line, self.column + cell if self.column and not self.tokens else self.column
        width = len(self.cells) // len(self.rows)
        line, text = self.rows[cell // width]
        start = end = 0
        for token in map(str, self.tokens[cell - cell % width : cell + 1]):
            start = text.find(token, end)
            end = start + len(token)
        return line, start + 1


# Sentinels that a reader puts around the grids of a very long block of rows. The grids after HOLD
# are held back until KEEP releases them or DROP discards them. DROP means that the rows made no
# whole number of grids, so any grid may have been cut at the wrong row.
HOLD, KEEP, DROP = MARKS = Record(""), Record(""), Record("")


def damaged(
    cause: str, line: int | None = None, column: int | None = None, fit: float = 0
) -> Record:
    """Return a record that stands for an error."""
    record = Record("", line, fit)
    record.error = PuzzleError(cause, line, column)
    return record


def from_cells(cells: str, size: int, symbols: str) -> Record:
    """Return the record for a string that should have a character for each cell of a grid."""
    others = len(strangers(cells, symbols))
    fit = max(size * size - 4 * abs(len(cells) - size * size) - others, 0)
    if size < 6 and sum(map(cells.count, symbols)) < 2:
        fit //= 2  # it is as likely to be a row of a larger grid
    if isqrt(len(cells)) ** 2 == len(cells) != size * size:
        fit = 0  # it is whole at another size
    if len(cells) != size * size or "+" in cells[-4:]:
        return damaged(_wrong_length(cells, size), fit=fit)
    return Record(cells, fit=fit)


def miscount(found: int, noun: str, size: int, needed: int | None = None) -> str:
    """Return words such as "8 rows; a 9x9 grid has 9"."""
    return f"{plural(found, noun)}; a {size}x{size} grid has {needed or size}"


def _wrong_length(cells: str, size: int) -> str:
    """Return the likeliest reason why a string has too few or too many cells."""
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
    if (side := isqrt(len(cells))) > MAX_SIZE and side * side == len(cells):
        return past_the_limits(side)
    cause = f"this puzzle has {miscount(len(cells), 'cell', size, size**2)}"
    is_number = cells.isdecimal() and cells[0] != "0"
    if is_number and "0" in cells and size**2 / 2 < len(cells) < size**2:
        cause += " (if it was ever stored as a number, it has lost its leading zeros)"
    return cause
