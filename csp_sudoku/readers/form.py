"""What the user says about a file, and what the sniff finds out."""

from typing import NamedTuple

from ..errors import PuzzleError
from ..layout import Layout
from ..wording import quoted
from .symbols import checked_symbols

SPACE = " "
DELIMITERS = {"\t": "tabs", ",": "commas", ";": "semicolons", "|": "bars", ":": "colons"}


class ReadOptions(NamedTuple):
    layout: Layout | None = None
    diagonal: bool = False  # for a layout that is found from the file
    symbols: str | None = None
    puzzle_field: str | None = None
    answer_field: str | None = None
    regions_field: str | None = None
    wants_grades: bool = True  # if not, a puzzle need not wait for a solution that may follow it
    wants_answers: bool = False  # the file is read for its answers, and need have no puzzles

    @property
    def size(self) -> int | None:
        return self.layout.size if self.layout else len(self.symbols or "") or None

    @property
    def fields(self) -> tuple[str | None, str | None, str | None]:
        return self.puzzle_field, self.answer_field, self.regions_field


def read_options(layout: Layout | None, symbols: str | None) -> ReadOptions:
    if not isinstance(layout, Layout | None):
        raise TypeError("layout must be a Layout")
    if symbols is not None:
        symbols = checked_symbols(symbols)
        if layout and len(symbols) != layout.size:
            raise PuzzleError(f"a grid of {layout} needs {layout.size} symbols")
    return ReadOptions(layout, symbols=symbols)


class Fields(NamedTuple):
    """Which of a record's values is which, by position from 0."""

    puzzle: int
    answer: int | None = None
    regions: int | None = None
    beside: frozenset[int] = frozenset()  # further grids that every record has, which are not read


class Table(NamedTuple):
    delimiter: str
    fields: Fields
    width: int
    header: tuple[str, ...] = ()
    header_line: int = 0

    def name(self, column: int) -> str:
        name = self.header[column] if column < len(self.header) else ""
        return f"field {quoted(name) if name else column + 1}"

    def __str__(self) -> str:
        if self.width == 1:
            return "one puzzle per line"
        parting = DELIMITERS.get(self.delimiter, "spaces")
        return f"{self.name(self.fields.puzzle)} of rows parted by {parting}"


class Form(NamedTuple):
    """It depends on a file's bytes and the options alone, not on how the bytes arrive."""

    kind: str  # "text", "table", "XML", "JSON Lines" or "a JSON document"
    size: int
    symbols: str | None = None  # as given by the user
    table: Table | None = None  # in text, only where the puzzles usually stand in their lines
    dashes: str = ""  # those of `-*_` that are blanks here, and not only borders
    is_titled: bool = False  # as a book is, which may have its solutions at the back
