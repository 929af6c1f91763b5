"""Decide where a *block* of rows ends. Gaps alone cannot tell, as they also stand inside a grid."""

from csp_sudoku.readers.common.record import Row
from csp_sudoku.readers.common.symbols import BARS, squeezed

from .separator_rows import is_header, is_numeral, is_separator_row, spacings, stretches

EMPTY_LINE, BORDER_LINE = "  ", "-"  # in a gap; the longer that is, the more it parts two rows


class RowBlock:
    """The rows that have come since the last title or wide gap, and the gaps between them."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.rows: list[Row] = []
        self.top_border = 0  # the line that opens its frame, if it has one
        self.gap = ""  # since the last row
        self.borders: dict[int, str] = {}  # by the number of the line below
        self.spacing: int | None = None  # separator rows between its grids, once it is long
        self._gap_line = 0
        self._widest_gap = 0  # between its rows

    def add(self, number: int, row: str) -> None:
        """Add a row, after whatever gap has been noted."""
        is_first = not self.rows and self.spacing is None
        if is_first or (self.gap and not self.top_border and self._is_only_a_header()):
            is_framed = self.gap.endswith(BORDER_LINE) and not set(row).isdisjoint(BARS)
            self.top_border = max(number - 1, self._gap_line) if is_framed else 0
        if self.gap or is_first:
            self._widest_gap = 0 if is_first else max(self._widest_gap, len(self.gap))
            self.gap = ""
        self.rows.append((number, row))

    def ends_at(self, number: int, gap: str) -> bool:
        """Note an empty line or a border, and return whether the block ends there.

        It ends with its frame. Once it is about a grid high, it also ends with a wider gap than any
        so far.
        """
        self.gap, self._gap_line = self.gap[-16:] + gap, number
        if self.top_border and gap == BORDER_LINE and self.gap.count(BORDER_LINE) > 1:
            return True
        if self.spacing is not None:
            return len(self.gap) > self._widest_gap
        if len(self.rows) < self.size - 1:
            return False
        height = len(self.rows) - 1 if is_header(self.rows[0][1]) else len(self.rows)
        if height >= self.size - 1 and len(self.gap) > self._widest_gap:
            return True
        (above, _), (line, text) = self.rows[-2:]
        return height == self.size and line == above + 1 and len(squeezed(text)) <= self.size

    def even_spacing(self) -> tuple[int, int] | None:
        """Return how many separator rows lead, and how many part the grids, if known yet."""
        if found := spacings(self.rows, self.size, is_cut=True):
            return found[0] if len(found) == 1 else None
        lead = 1 if is_numeral(self.rows[0][1], self.size) else 0
        is_unparted = any(height > 2 * self.size for _, height in stretches(self.rows))
        return (
            (lead, 0)
            if is_unparted and not is_separator_row(self.rows[lead][1], self.size)
            else None
        )

    def keep_whole_grids(self) -> None:
        """Drop the rows of a last grid that is cut off, as at the end of a file's sample."""
        lead, gap = (self.even_spacing() if len(self.rows) > self.size else None) or (0, 0)
        count = (len(self.rows) - lead + gap) // (self.size + gap)
        if count:
            del self.rows[lead + count * (self.size + gap) - gap :]

    def _is_only_a_header(self) -> bool:
        return len(self.rows) == 1 and is_header(self.rows[0][1])
