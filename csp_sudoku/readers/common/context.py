"""What is known about a file while it is read."""

from collections import Counter
from typing import NamedTuple

from csp_sudoku.errors import PuzzleError
from csp_sudoku.wording import quoted

from .options import ReadOptions
from .skipped_text import guard_for
from .symbols import Alphabet

COMMENTED_OUT = "commented-out puzzle"
DELIMITERS = {"\t": "tabs", ",": "commas", ";": "semicolons", "|": "bars", ":": "colons"}
DELIMITERS[" "] = "spaces"


class FieldError(PuzzleError):
    """A field that an option names is missing, or an option must say which field is the puzzle."""


class Table(NamedTuple):
    """Which column of a CSV file or the like holds what. Columns count from 0."""

    delimiter: str
    header: list[str]
    first_line: int  # of the data
    puzzle: int
    answer: int | None
    regions: int | None
    further: set[int]  # all columns that hold grids, or are named for a language model's replies
    stating: set[int]  # the columns whose names suggest rules or a box shape, such as `cages`

    def title(self, column: int) -> str:
        """Return a column's header, or "" if it has none."""
        return self.header[column] if column < len(self.header) else ""

    def name(self, column: int) -> str:
        """Return the words for a column in a message: `field 'puzzle'`, or `field 2`."""
        return f"field {quoted(self.title(column)) if self.title(column) else column + 1}"

    def __str__(self) -> str:
        return f"{self.name(self.puzzle)} of rows parted by {DELIMITERS[self.delimiter]}"


class ReadContext:
    """What the readers share for one file: the size that they read it at, and the options."""

    table: Table | None = None
    has_ids = False  # whether anything stands before the puzzles in its lines
    has_marked_ids = True  # whether `#a7` before a puzzle is its id, and not a comment's start
    has_unread_puzzles = False  # whether a line such as `grid: NTIuLi4u...` was skipped
    alphabet: Alphabet  # once the first records have settled it

    def __init__(self, size: int, options: ReadOptions) -> None:
        self.size, self.options = size, options
        self.guard = guard_for(size, options.symbols)
        self.symbols = self.guard.symbols  # every character that may be a digit
        self.has_fields = any(options.fields)
        self.skipped: Counter[str] = Counter()  # what the summary says was passed over
        self.fields_met: set[str | None] = {None}  # the options' fields that records have had

    def missing_field(self) -> str | None:
        """Return a message if the options name a field that no record has had; else None."""
        missing = [field or "" for field in self.options.fields if field not in self.fields_met]
        return f"there is no field {quoted(missing[0])} beside the puzzles" if missing else None
