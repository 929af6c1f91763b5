"""What a line of a grid is: a row of cells, perhaps with labels, or a border, or a numeral."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from .cells import BAR, Cells, border_marks
from .symbols import cell_of, count_blanks, possible_symbols, strangers

COMMENT = re.compile(r"(?:#+|//+|%+|```|~~~(?=[a-z]*$))")
NUMERAL = re.compile(  # a count, an id, a date, or a size such as `9 9`
    r"[(\[=~ ]*#?\d{1,9}[.):\]]?[=~ ]*|\d{1,4}([-/.])\d\d?\1\d{1,4}|\d\d? ?[x ] ?\d\d?"
    r"|([-*_])\2{2,} +\d{1,9} +\2{3,}"
)
_LONGEST_LABEL = 14  # labels are passed over, so none may be long enough to hide a puzzle
_WORD = re.compile(r"\b(?!Row|row|None|null|nan|array|dtype|int)[A-Za-z][a-wyz]{2}")

# What stands between a row and the one before it, from the weakest sign of a new grid up.
NOTHING, BORDER, EMPTY_LINE, BREAK = range(4)


class Row(NamedTuple):
    line: int
    text: str
    cells: Cells
    has_bars: bool
    is_hollow: bool  # a spreadsheet writes a row of blanks and a spare line alike
    is_counting: bool  # it may be column labels, with or without a corner
    is_below_border: bool = False
    gap: int = NOTHING

    @property
    def opens_frame(self) -> bool:
        return self.has_bars and self.is_below_border


def row_of(line: int, text: str, cells: Cells, *, is_below_border: bool = False) -> Row:
    written = [token for token in cells.tokens if token]
    has_bars = bool(BAR.search(text))
    has_corner = bool(written) and 2 < len(written[0]) <= _LONGEST_LABEL
    has_corner = has_corner and written[0].isprintable() and label_value(written[0]) is None
    is_counting = len(written) - has_corner >= max(len(cells.tokens) - 2, 4)
    is_counting = is_counting and is_sequence(written[has_corner:])
    is_counting = is_counting and "".join(written) != text.strip()
    is_hollow = not (written or has_bars or "[" in text)
    return Row(line, text, cells, has_bars, is_hollow, is_counting, is_below_border)


def is_header(row: Row, neighbour: Row, size: int) -> bool:
    """Whether a counting row is so unlike its neighbour that it can only be column labels."""
    written = [token for token in row.cells.tokens if token]
    if strangers(cell_of(written[-1]) + cell_of(written[0]), possible_symbols(size)):
        return True
    is_over_labels = len(written) == size < len(neighbour.cells.tokens)
    is_over_labels = is_over_labels and bool(neighbour.cells.tokens[0])
    is_indented = len(row.cells.tokens) == size or not row.cells.tokens[0]
    return (is_over_labels and is_indented) or (neighbour.has_bars and not row.has_bars)


@lru_cache(maxsize=256)
def label_value(label: str) -> int | None:
    if len(label) > _LONGEST_LABEL or not label.isprintable():
        return None
    found = re.fullmatch(r"\D*(\d{1,2})(?:\.0+)?\W*|\W*([A-Za-z])\W*", label)
    return (int(found[1]) if found[1] else ord(found[2].upper()) - 64) if found else None


def is_sequence(labels: Sequence[str]) -> bool:
    """Whether these count up from the start: 1 2 3, 0 1 2, A B C, r1 r2 r3, `Row 1:`."""
    first = label_value(labels[0]) if len(labels) > 2 else None
    if first is None or first > 1 or label_value(labels[1]) != first + 1:
        return False
    if len({label[:1].isalpha() for label in labels}) > 1:  # a row's label, and then its cells
        return False
    values = list(map(label_value, labels))
    counted = range(first, first + len(labels))
    return values in (list(counted), [n + (n > 8) for n in counted])  # a chessboard has no I


def is_border(text: str, size: int, dashes: str) -> bool:
    """A line of dashes is a row only in a file whose other rows use dashes."""
    marks = border_marks(text)
    slack = marks == text  # a bare row may be damaged; with bars, that length is a border's
    is_as_long_as_a_row = abs(len(marks) - size) <= slack or len(marks) == size * size
    return bool(marks) and not (is_as_long_as_a_row and marks[0] in dashes and len(set(marks)) == 1)


def dashes_in(lines: Iterable[str]) -> str:
    """Those of `-*_` that stand for blanks in these lines. With no rows at all, any may."""
    rows = "".join(
        re.sub(r"(?<![\w-])-1\b", "", line)
        for line in lines
        if re.search(r"[\dA-P.]", line) and not (border_marks(line) or NUMERAL.fullmatch(line))
        if not (COMMENT.match(line) or _WORD.search(re.sub(r"\S{16,}", "", line)))
    )
    has_no_rows = len(rows) < 16 and not count_blanks(rows)
    return "".join(mark for mark in "-*_" if mark in rows or has_no_rows)


def is_row(text: str, cells: Cells, size: int, symbols: str) -> bool:
    """Whether a line is a row or a whole grid, perhaps damaged, and not a title."""
    tokens = cells.tokens
    written = [token for token in tokens if token]
    if not written:
        return len(tokens) >= size - ("[" in text) or bool(BAR.search(text))
    if len(BAR.findall(text)) > 1 and not _WORD.search(text):
        return True
    is_short = len(tokens) < size - 1 or (len(tokens) <= size + 1 and not cells.is_even)
    if is_short and re.match(r"\s*(?:[A-Za-z][A-WYZa-wyz]\.?\s|[A-WYZ]-?\d{1,6}$)", text):
        return False  # `No. 123`, `A-17`, or a move that Simple Sudoku has saved
    if _WORD.match(text.lstrip("- ")) and "[" not in text and strangers(text.split()[0], symbols):
        return False  # it starts with a word, whatever numbers follow
    symbols += "123456789"
    if not strangers("".join(map(cell_of, written[len(written) > 3 :])), symbols):
        return len(tokens) >= size - 1 or not _WORD.search(text)
    foreign = [token for token in written if strangers(cell_of(token), symbols)]
    is_label = len(tokens) == size + 1 and label_value(written[0]) is not None
    if len(tokens) - is_label in (size, size * size) and len(set(foreign[is_label:])) <= 1:
        # A spreadsheet pads a title with as many empty fields as a row has.
        return is_label or len(written) > 2 or max(map(len, written)) <= 2
    return len(foreign) < 0.4 * len(written) and not _WORD.search(text)


def margin_of(rows: Sequence[list[str]], size: int) -> int | None:
    """How many columns on the left are not cells, if labels and empty edges explain the width."""
    columns = list(zip(*rows, strict=True))
    is_empty = [not any(column) for column in columns]
    starts = [
        start
        for start in range(min(len(columns) - size, size) + 1)
        if all(is_empty[: max(start - 1, 0)])
        and (start == 0 or is_empty[start - 1] or _are_labels(columns[start - 1]))
        and all(
            is_empty[index] or (index == start + size and is_sequence(columns[index]))
            for index in range(start + size, len(columns))
        )
    ]
    labelled = [start for start in starts if start and not is_empty[start - 1]]
    return next(iter(labelled or starts), None) if labelled or len(starts) == 1 else None


def _are_labels(column: Sequence[str]) -> bool:
    return is_sequence(column) or set(column) in ({"-"}, {">"})  # or a list, or a quotation
