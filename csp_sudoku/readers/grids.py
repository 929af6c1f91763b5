"""Gather rows into grids, so that a damaged grid never takes rows from its neighbour."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..layout import Box
from .cells import BAR, Cells, column_of
from .records import DATE, Record, damaged, miscount
from .symbols import NOT_A_CELL, cell_of

# What stands between a row and the one before it, from the weakest sign of a new grid up.
NOTHING, BORDER, EMPTY_LINE, BREAK = range(4)


class Row(NamedTuple):
    line: int
    text: str
    cells: Cells
    gap: int
    is_below_border: bool
    is_numeral: bool  # a count, an id or a date: not a row, unless a grid is short of one

    @property
    def has_bars(self) -> bool:
        return bool(BAR.search(self.text))


def is_sequence(labels: Sequence[str]) -> bool:
    """Whether these count up from the start: 1 2 3, 0 1 2, A B C, r1 r2 r3, `Row 1:`."""
    found = [re.fullmatch(r"\D*(\d{1,2})(?:\.0+)?\W*|\W*([A-Za-z])\W*", label) for label in labels]
    values = [int(each[1]) if each[1] else ord(each[2].upper()) - 64 for each in found if each]
    if len(values) != len(labels) or len(values) < 3:
        return False
    # Chessboard lettering leaves out I.
    values = [value - (value > 9 and 9 not in values) for value in values]
    return values[0] in (0, 1) and values == list(range(values[0], values[0] + len(values)))


class GridBuilder:
    def __init__(self, size: int) -> None:
        self.size = size
        self.rows: list[Row] = []
        self._reach = size + size // 3  # how far a grid with extra rows may run
        self._follows_directly = False  # nothing parted the last grid from the next
        self._taken = 0

    def add(self, row: Row) -> list[Record]:
        self.rows.append(row)
        return self._take() if len(self.rows) > self._reach + 1 else []

    def take_ready(self) -> list[Record]:
        """Give up a grid that is complete without waiting for the line after it."""
        rows = self.rows[1:] if self.rows and self.rows[0].is_numeral else self.rows
        if len(rows) != self.size or self._is_filler(rows[0]):
            return []
        parted = [index for index, row in enumerate(rows) if index and row.gap >= EMPTY_LINE]
        if parted and parted != list(range(parted[0], self.size, parted[0])):
            return []
        return [] if rows is not self.rows and self._taken else self.finish()

    def finish(self, *, is_end: bool = False) -> list[Record]:
        records = []
        last = self.rows[-1:]
        if is_end and last and last[0].is_numeral and len(self.rows) in (1, self.size + 1):
            self.rows.pop()  # an id with no puzzle after it, or a puzzle cut short
            return [*self.finish(), damaged("the file ends in mid-puzzle", last[0].line, 1)]
        while self.rows:
            records += self._take()
        return records

    def _is_filler(self, row: Row) -> bool:
        """Whether a row may as well be column labels, a spacer or an id."""
        tokens = row.cells.tokens
        if row.is_numeral or not any(tokens):
            return True
        first = tokens[0] or (tokens[-1] and tokens[1])
        return (
            first.removesuffix(".0")[-1:] in "01aA"
            and "".join(tokens) != row.text.strip()
            and all(tokens[1:-1])
            and is_sequence([token for token in tokens if token])
        )

    def _gap(self, index: int) -> int:
        if index >= len(self.rows):
            return BREAK if index == len(self.rows) else NOTHING
        return self.rows[index].gap

    def _end_strength(self, index: int) -> int:
        if index < len(self.rows) and self._is_filler(self.rows[index]):
            return max(self._gap(index), EMPTY_LINE)
        return self._gap(index)

    def _take(self) -> list[Record]:
        """Remove the next grid, or a line of filler before it."""
        starts_with_filler = self._is_filler(self.rows[0])
        if starts_with_filler and self._is_spare():
            del self.rows[0]
            return []
        end = self._end(starts_with_filler)
        rows, self.rows = self.rows[:end], self.rows[end:]
        self._follows_directly = self._gap(0) == NOTHING
        self._taken += 1
        return [_build(rows, self.size)]

    def _is_spare(self) -> bool:
        """Whether the first row, which looks like filler, is no part of the grid after it."""
        first, size = self.rows[0], self.size
        if sum(row.is_numeral for row in self.rows[:3]) == 3:
            return False  # a grid of another size
        run = next((i for i in range(1, len(self.rows)) if self._gap(i) == BREAK), len(self.rows))
        if run < size and all(map(self._is_filler, self.rows[:run])):
            return first.is_numeral or run <= 2 or not first.has_bars
        if self._gap(1) == BORDER and self._gap(size + 1) >= EMPTY_LINE > self._gap(size):
            return True  # the header of a Markdown table
        if run == size + 1 and not any(first.cells.tokens + self.rows[size].cells.tokens):
            return False  # empty rows at both ends: either may be the spare one
        without, including = self._end_strength(size + 1), self._end_strength(size)
        if first.is_numeral:
            is_near_row = abs(len(first.cells.tokens) - size) <= 1 and not DATE.search(first.text)
            is_count = not (self._taken or is_near_row) or first.text.strip() == str(
                self._taken + 1
            )
            return without > including or (without == including and is_count)
        if self._gap(1) == BORDER and self.rows[1].has_bars and not first.has_bars:
            return True  # labels above a frame
        following = [len(row.cells.tokens) for row in self.rows[1:3]]
        if following and len(first.cells.tokens) not in following and without >= including:
            return True
        # Several spare rows, as under a title in a spreadsheet, and then exactly one grid.
        spare = next((i for i, row in enumerate(self.rows) if not self._is_filler(row)), 0)
        ends = [end for end in range(spare + 1, run + 1) if self._end_strength(end) >= EMPTY_LINE]
        return without > including or (ends[:1] == [spare + size] and spare > 1)

    def _end(self, starts_with_filler: bool) -> int:
        """How many rows belong to the next grid, be it whole or damaged."""
        size = self.size
        inside = max(map(self._gap, range(1, size)))
        trusts_filler = inside < EMPTY_LINE and not starts_with_filler
        at_size = self._end_strength(size) if trusts_filler else self._gap(size)
        if inside < BREAK and at_size >= EMPTY_LINE:
            return size
        if self._gap(size - 1) >= EMPTY_LINE > at_size and len(self.rows) >= size - 1:
            return size - 1  # also if one row was so damaged that it passed for a title
        ends = range(1, (size if self._follows_directly else self._reach) + 1)
        for end in ends:
            if self._gap(end) == BREAK:
                ends = range(1, end + 1)
                break
        return max(ends, key=lambda end: (self._gap(end), -abs(end - size)))


def _build(rows: list[Row], size: int) -> Record:
    line = rows[0].line - (rows[0].is_below_border and rows[0].has_bars)
    widths = [len(row.cells.tokens) for row in rows]
    usual = Counter(widths).most_common(1)[0][0]
    regular = [row for row in rows if len(row.cells.tokens) == usual and row.cells.is_even]
    margin = 0 if usual == size else _margin([row.cells.tokens for row in regular], size)
    if margin is None:
        regular = [row for row in rows if len(row.cells.tokens) == size and row.cells.is_even]
    first = margin or 0
    tokens = [token for row in regular for token in row.cells.tokens[first : first + size]]
    # Labels taken for cells must not speak for this size.
    has_labels = is_sequence(tokens[::size]) or is_sequence(tokens[size::size][: max(size // 2, 3)])
    cells = "".join(map(cell_of, tokens))
    credit = "" if has_labels else cells

    if len(regular) < len(rows):
        row = next(row for row in rows if row not in regular)
        count = len(row.cells.tokens) - (0 if margin is None else usual - size)
        column = len(row.text) - len(row.text.lstrip()) + 1
        fault = damaged(_row_fault(row, count, size), row.line, column, credit)
        return fault._replace(line=line)
    if len(rows) != size:
        cause = f"this grid has {miscount(len(rows), 'row', size)}"
        return damaged(cause, line, 1, credit)
    is_headed = is_sequence(tokens[1:size]) or (size == 10 and is_sequence(tokens[size::size]))
    if has_labels and is_headed and not tokens[0]:
        return damaged("this grid has row labels, but its top row or its length is wrong", line, 1)

    def locate(index: int) -> tuple[int, int, str]:
        row = rows[index // size]
        return row.line, column_of(row.text, row.cells.tokens, first + index % size), tokens[index]

    box = _drawn_box(rows, size)
    if box and box[0] * box[1] != size:
        cause = f"this frame draws {box[0]}x{box[1]} boxes, which do not fit {size}x{size}"
        return damaged(cause, line, 1, cells)
    return Record(cells, line, locate=locate, box=box)


def _row_fault(row: Row, count: int, size: int) -> str:
    words = re.findall(r"\d+", row.text)
    if count > size + 2 and len(words) >= size and any(cell_of(w) == NOT_A_CELL for w in words):
        return "this row has pencil marks; give the grid with one digit or blank per cell"
    if count == size:
        return "the cells of this row are unevenly grouped, so one may have slipped"
    cause = f"this row has {miscount(max(count, 0), 'cell', size)}"
    if count > size and not (row.cells.tokens[0] or row.cells.tokens[-1]):
        cause += " (where edge columns are empty, write 0 for their blanks)"
    return cause


def _are_labels(column: Sequence[str]) -> bool:
    return is_sequence(column) or set(column) in ({"-"}, {">"})  # or a list, or a quotation


def _margin(rows: list[list[str]], size: int) -> int | None:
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
    if labelled or len(starts) == 1:
        return next(iter(labelled or starts), None)
    return None


def _drawn_box(rows: list[Row], size: int) -> Box | None:
    borders = [index for index, row in enumerate(rows) if index and row.gap == BORDER]
    is_banded = borders and borders[0] > 1 and borders == list(range(borders[0], size, borders[0]))
    height = borders[0] if is_banded and size % borders[0] == 0 else 0
    width = rows[0].cells.box_width % size
    if not (height or width > 1):
        return None
    return height or size // width, width if width > 1 else size // height
