"""What every reader takes, and what it gives."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ..errors import PuzzleError, plural
from ..layout import Box, Layout

# Names of fields, after `field_name`. The earlier a puzzle's name, the more it is trusted.
PUZZLE_NAMES = (
    *("puzzle", "puzzles", "quiz", "quizzes", "question", "problem", "givens", "clues"),
    *("initial", "initialboard", "start", "mission", "grid", "board", "sudoku", "input"),
)
SOLUTION_NAME = re.compile(r"solution|answer|(?<!un)solved")

DATE = re.compile(r"(?:19|20)\d\d-[01]\d-[0-3]\d")  # with a time, it is as long as a 4x4 puzzle
SPREADSHEET_NUMBER = re.compile(r"\b\d(?:[.,]\d+)?[eE]\+\d{2,3}\b(?<!\+0\d)")


class ReadOptions(NamedTuple):
    layout: Layout | None = None
    diagonal: bool = False  # for a layout that is found from the file
    symbols: str | None = None
    puzzle_field: str | None = None
    answer_field: str | None = None
    prefers_solutions: bool = False  # the file is read for its answers, not its puzzles


class Record(NamedTuple):
    """A grid as written, one character per cell, or the reason why it could not be read.

    A damaged record's `cells` are those parts that suit the size: they help to settle it.
    """

    cells: str
    line: int | None = None
    path: str | None = None
    error: PuzzleError | None = None
    locate: Callable[[int], tuple[int | None, int | None, str]] | None = None  # line, column, token
    box: Box | None = None  # as drawn by a frame
    answer: object = None


def damaged(
    cause: str,
    line: int | None,
    column: int | None = None,
    cells: str = "",
    path: str | None = None,
) -> Record:
    return Record(cells, line, path, PuzzleError(cause, line, column, path))


def field_name(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


def position_of(field: str) -> int | None:
    """The index, from 0, that a field given as a number stands for."""
    return int(field) - 1 if re.fullmatch(r"[1-9][0-9]{0,5}", field) else None


def miscount(found: int, noun: str, size: int, needed: int | None = None) -> str:
    return f"{plural(found, noun)}; a {size}x{size} grid has {needed or size}"


def wrong_length(text: str, size: int, line: int | None, column: int | None = None) -> Record:
    """The record for text that should have been a whole puzzle."""
    needed = size * size
    cause = f"this puzzle has {miscount(len(text), 'cell', size, needed)}"
    if number := SPREADSHEET_NUMBER.search(text):
        cause = (
            f"a spreadsheet has turned this puzzle into the number {number[0]}, and its digits "
            "are lost: import the original again, with the column as text"
        )
    elif text.isdecimal() and "0" in text.lstrip("0") == text and needed / 2 < len(text) < needed:
        cause += " (if it was ever stored as a number, it has lost its leading zeros)"
    is_close = abs(len(text) - needed) <= needed // 8 and re.fullmatch(r"[\w.*-]+", text)
    return damaged(cause, line, column, text if is_close else "")


def one_line(cells: str, size: int, number: int, line: str) -> Record:
    """The record for a field or word of a line that should be a whole puzzle."""

    def locate(index: int) -> tuple[int, int, str]:
        return number, max(line.find(cells), 0) + index + 1, cells[index : index + 1]

    if len(cells) != size * size or SPREADSHEET_NUMBER.search(cells):
        return wrong_length(cells, size, *locate(0)[:2])
    return Record(cells, number, locate=locate)
