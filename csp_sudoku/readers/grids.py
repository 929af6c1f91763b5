"""Cut runs of rows into grids. A run that is no whole number of grids gives no verdicts."""

import re
from collections import Counter
from collections.abc import Sequence

from ..layout import MAX_SIZE, MIN_SIZE, Box
from .batch import Batch
from .cells import Cells, columns_of, split_cells
from .records import Record, damaged, miscount
from .rows import BORDER, BREAK, EMPTY_LINE, NOTHING, Row, is_header, margin_of
from .symbols import cell_of, count_blanks


class Grids:
    """Takes rows and gaps, and appends to `records`. A grid is *held* while its run lasts."""

    def __init__(self, size: int, records: list[Record | Batch]) -> None:
        self.size = size
        self.records = records
        self.rows: list[Row] = []
        self.held: list[Record | Batch] = []
        self.joint = NOTHING  # the strongest gap inside the held grids
        self.gap = BREAK  # since the last row
        self.border_line = -1  # the last that was a border
        self.stated_size = 0  # a numeral above the run: the size, or the side of a box
        self.is_labelled = False  # the next grid, as a solution
        self.last_rows: list[Row] = []  # of the last grid
        self._has_header = False

    def add(self, row: Row) -> None:
        if self.rows and row.is_counting and is_header(row, self.rows[-1], self.size):
            self.part(BREAK)
        self.rows.append(row._replace(gap=self.gap))
        self.gap = NOTHING
        self._cut(is_end=False)

    def part(self, gap: int) -> None:
        """Note a line that is no row, and end the run if it cannot go on after that."""
        rows = self.rows
        is_framed = any(row.opens_frame for row in (rows or self.last_rows)[:1])
        is_closed = is_framed and (self.gap == BORDER or (gap == BORDER and not rows))
        self.gap = BREAK if is_closed else max(self.gap, gap)
        inner = max((row.gap for row in rows[1:]), default=NOTHING) if rows else self.joint
        if self.gap == BREAK or (self.gap > inner and (not rows or len(rows) >= self.size + 2)):
            self._cut(is_end=True)
            self.release()

    def may_follow(self, inner: int, line: int) -> bool:
        """Whether grids that have this strongest gap inside would fit on after this line."""
        return inner < 0 or (self.border_line != line and (not self.held or inner == self.joint))

    def go_on_after(self, model: list[Row], line: int, *, is_closed: bool) -> None:
        """Be as if the last grid had been drawn like the `model`, and had ended on this line."""
        self.last_rows = model
        self.joint = max((row.gap for row in model[1:]), default=NOTHING)
        self.gap = BREAK if is_closed else NOTHING
        self.border_line = line if is_closed and model[0].opens_frame else -1
        self._advance(0)

    def release(self) -> None:
        self.records += self.held
        self.held = []

    def _cut(self, *, is_end: bool) -> None:
        rows, size = self.rows, self.size
        while rows:
            if rows[0].gap > self.joint:
                self.release()
            if self._is_doubtful() and not (is_end or len(rows) > MAX_SIZE + 1):
                return
            if self._is_spare():
                self.release()
                self._has_header = rows.pop(0).is_counting and bool(rows)
                continue
            if is_end and (own := self._own_size()):
                self._hold(own)
                continue
            if len(rows) < size and not is_end:
                return
            gaps = [row.gap for row in rows[1:size]]
            inner = max(gaps, default=NOTHING)
            after = rows[size].gap if len(rows) > size else BREAK if is_end else None
            if self.held and inner > self.joint:
                self._fail(next(i for i, gap in enumerate(gaps, 1) if gap > self.joint))
            elif len(rows) < size:
                self._fail(len(rows))
            elif band_height(rows[:size]) or (after is not None and after >= inner):
                self._hold(size)
            elif after is None:
                return
            else:
                self._fail(size - 1 - gaps[::-1].index(inner))

    def _hold(self, size: int) -> None:
        rows = self.last_rows = self.rows[:size]
        if size != self.size:
            rows = [row._replace(cells=split_cells(row.text, size)) for row in rows]
        record = _build(rows, size, has_header=self._has_header)
        if rows[0].is_hollow and not self._ends_at(size) and self.rows[size].is_hollow:
            cause = "an empty row may be spare at either end of this grid: write 0 for its blanks"
            record = damaged(cause, rows[0].line, 1)
        record.is_labelled = self.is_labelled
        self.held.append(record)
        self.joint = max(row.gap for row in rows[1:])
        self._advance(size)

    def _fail(self, count: int) -> None:
        """Rows are left over. If they are whole bands, the held grids may have shifted."""
        first, total = self.rows[0], count
        line, width = first.line - first.opens_frame, len(first.cells.tokens)
        if self.held and count % (band_height(self.last_rows) or 1) == 0:
            head = self.held[0]
            line = head.lines[0] if isinstance(head, Batch) else head.line or line
            total += self.size * _count(self.held)
            self.held = []
        cause = f"this grid has {miscount(total, 'row', self.size)}"
        if total >= 2 * self.size:
            cause = f"these {total} rows are no whole number of {self.size}x{self.size} grids"
        elif total == 1 and width > self.size + 2:
            cause = f"this puzzle has {miscount(width, 'cell', self.size, self.size**2)}"
        elif count < total == width == self.size + 1 and not self.last_rows[0].cells.tokens[0]:
            cause += " (if it has a header, the labels there do not count up)"
        self.held.append(damaged(cause, line, 1))
        self.release()
        self._advance(count)

    def _advance(self, count: int) -> None:
        del self.rows[:count]
        self.stated_size = 0
        self.is_labelled = self._has_header = False

    def _is_doubtful(self) -> bool:
        """Whether only the rest of the run can tell what its first row is."""
        first = self.rows[0]
        is_counting = first.is_counting and not self._has_header
        if is_counting and len(self.rows) > 1 and is_header(first, self.rows[1], self.size):
            return False
        return first.is_hollow or is_counting or self._may_show_size()

    def _ends_at(self, index: int) -> bool:
        return index >= len(self.rows) or self.rows[index].gap >= EMPTY_LINE

    def _is_spare(self) -> bool:
        """Whether the first row is column labels or an empty line, and no part of a grid."""
        rows, size = self.rows, self.size
        first = rows[0]
        if first.is_hollow and _count(self.held[:2]) < 2:
            if all(row.is_hollow for row in rows[: size + 1]):
                return bool(self.last_rows) or len(rows) < size or not self._ends_at(size)
            return self._ends_at(1) or not (self._ends_at(size) or rows[size].is_hollow)
        if self._has_header or not first.is_counting:
            return False
        if len(rows) == 1:
            return not (first.has_bars or self.held)
        is_one_over = not self._ends_at(size) and not rows[size].is_counting
        is_one_over = is_one_over and (self._ends_at(size + 1) or rows[size + 1].is_counting)
        return is_one_over or is_header(first, rows[1], size)

    def _may_show_size(self) -> bool:
        first = self.rows[0]
        is_enclosed = first.opens_frame or "[[" in first.text
        width = len(first.cells.tokens)
        fits = first.cells.is_even and self.size <= width <= self.size + first.has_bars  # a label
        return not fits and (is_enclosed or width in (self.stated_size, self.stated_size**2))

    def _own_size(self) -> int:
        """The size of a run that shows another than the file's, or 0."""
        size = len(self.rows)
        if not (MIN_SIZE <= size <= MAX_SIZE and size != self.size and self._may_show_size()):
            return 0
        split = [split_cells(row.text, size) for row in self.rows]
        return size * all(cells.is_even and len(cells.tokens) == size for cells in split)


def _count(records: list[Record | Batch]) -> int:
    return sum(record.length if isinstance(record, Batch) else 1 for record in records)


def band_height(rows: Sequence[Row]) -> int:
    """How many rows lie between a grid's strongest gaps, or 0 if that varies."""
    inner = max((row.gap for row in rows[1:]), default=NOTHING)
    starts = [index for index, row in enumerate(rows) if index and row.gap == inner]
    is_regular = starts and [*starts, len(rows)] == list(range(starts[0], len(rows) + 1, starts[0]))
    return starts[0] if is_regular else 0


def cell_tokens(rows: Sequence[Row], size: int) -> tuple[int, list[Row]]:
    """Where the cells start in each row's tokens, and the rows that do not fit that."""
    widths = [len(row.cells.tokens) for row in rows]
    usual = Counter(widths).most_common(1)[0][0]
    alike = [row.cells.tokens for row in rows if len(row.cells.tokens) == usual]
    margin = 0 if usual == size else margin_of(alike, size)
    width = size if margin is None else usual
    # Where no blank is an empty field, a row may end with commas or not.
    is_written_out = margin == 0 and all(all(row.cells.tokens[:size]) for row in rows)

    def fits(cells: Cells) -> bool:
        has_commas = is_written_out and len(cells.tokens) >= size and not any(cells.tokens[size:])
        return cells.is_even and (len(cells.tokens) == width or has_commas)

    return margin or 0, [row for row in rows if not fits(row.cells)]


def _build(rows: list[Row], size: int, *, has_header: bool) -> Record:
    line = rows[0].line - rows[0].opens_frame
    margin, odd = cell_tokens(rows, size)
    if odd:
        column = len(odd[0].text) - len(odd[0].text.lstrip()) + 1
        record = damaged(_row_fault(odd[0], margin, size), odd[0].line, column)
        record.line = line
        return record
    tokens = [token for row in rows for token in row.cells.tokens[margin : margin + size]]
    cells = "".join(map(cell_of, tokens))
    if not has_header and _may_lack_a_row(rows[0], cells, size):
        cause = (
            f"the first row may be a header above only {size - 1} rows, or givens that clash with "
            "those below: add the missing row, or put a header above it"
        )
        return damaged(cause, line, 1)

    def locate(index: int) -> tuple[int, int, str]:
        row = rows[index // size]
        column, _ = columns_of(row.text, row.cells.tokens)[margin + index % size]
        return row.line, column + 1, tokens[index]

    record = Record(cells, line, locate)
    record.box = _drawn_box(rows, size)
    return record


def _may_lack_a_row(first: Row, cells: str, size: int) -> bool:
    """Whether a table opens with 1, 2, 3 and so on, which clash with the sparse rows below."""
    is_table = len(re.findall(r"[,;\t|]", first.text)) >= size - 1
    is_table &= "[" not in first.text and not first.opens_frame
    if not (is_table and first.is_counting and 3 * count_blanks(cells) > len(cells)):
        return False
    return any(
        not count_blanks(cells[column]) and cells[column] in cells[size + column :: size]
        for column in range(size)
    )


def _row_fault(row: Row, margin: int, size: int) -> str:
    count = len(row.cells.tokens) - margin
    if count == size:
        return "the cells of this row are unevenly grouped, so one may have slipped"
    cause = f"this row has {miscount(max(count, 0), 'cell', size)}"
    if count > size and not (row.cells.tokens[0] or row.cells.tokens[-1]):
        cause += " (where edge columns are empty, write 0 for their blanks)"
    return cause


def _drawn_box(rows: list[Row], size: int) -> Box | None:
    height = band_height(rows) if max(row.gap for row in rows[1:]) == BORDER else 0
    width = rows[0].cells.box_width % size
    if height < 2 and width < 2:
        return None
    return height if height > 1 else size // width, width if width > 1 else size // height
