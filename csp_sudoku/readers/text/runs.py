"""Where a *run* of rows ends. Gaps alone cannot tell, as they also stand inside a grid."""

from ..record import Row
from ..symbols import BARS, squeezed
from .grids import is_header

EMPTY_LINE, BORDER_LINE = "  ", "-"  # in a gap; the longer that is, the more it parts two rows


class Run:
    def __init__(self, size: int) -> None:
        self.size = size
        self.rows: list[Row] = []
        self.top_border = 0  # the line that opens its frame, if it has one
        self.gap = ""  # since the last row
        self.borders: dict[int, str] = {}  # by the number of the line below
        self._gap_line = 0
        self._widest_gap = 0  # between its rows

    def add(self, number: int, row: str) -> None:
        if not self.rows or (self.gap and not self.top_border and self._is_only_a_header()):
            is_framed = self.gap.endswith(BORDER_LINE) and not set(row).isdisjoint(BARS)
            self.top_border = max(number - 1, self._gap_line) if is_framed else 0
        if self.gap or not self.rows:
            self._widest_gap = max(self._widest_gap, len(self.gap)) if self.rows else 0
            self.gap = ""
        self.rows.append((number, row))

    def ends_at(self, number: int, gap: str) -> bool:
        """It ends with its frame; or, once it is about a grid, with a wider gap or a band."""
        self.gap, self._gap_line = self.gap[-16:] + gap, number
        if self.top_border and gap == BORDER_LINE and self.gap.count(BORDER_LINE) > 1:
            return True
        if len(self.rows) < self.size - 1:
            return False
        height = len(self.rows) - 1 if is_header(self.rows[0][1]) else len(self.rows)
        if height >= self.size - 1 and len(self.gap) > self._widest_gap:
            return True
        (above, _), (line, text) = self.rows[-2:]
        return height == self.size and line == above + 1 and len(squeezed(text)) <= self.size

    def keep_whole_grids(self) -> None:
        height = self.size + 1 if self.rows and is_header(self.rows[0][1]) else self.size
        self.rows = self.rows[: len(self.rows) // height * height] or self.rows

    def _is_only_a_header(self) -> bool:
        return len(self.rows) == 1 and is_header(self.rows[0][1])
