"""Gather the rows of a text into *blocks*: runs of rows that hold one grid or several.

A *gap* is the empty lines and borders, such as `---+---`, between two rows. Gaps also stand inside
a grid, so not every one ends a block. A *separator row* looks like a row but belongs to no grid:
a header, a count, or a row of empty fields.
"""

from csp_sudoku.readers.common.record import Row
from csp_sudoku.readers.common.symbols import BARS, squeezed

from .separator_rows import is_header, is_numeral, is_separator_row, spacings, stretches

# A gap is kept as a string of these. Its length is its width, so an empty line is twice a border.
EMPTY_LINE, BORDER_LINE = "  ", "-"


class RowBlock:
    """The rows that have come since the last title or wide gap, and the gaps between them."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.rows: list[Row] = []
        self.top_border = 0  # the line that opens its frame, if it has one
        self.gap = ""  # since the last row
        self.borders: dict[int, str] = {}  # by the number of the line below
        # How many separator rows stand between its grids. The reader sets this once the block is
        # so long that its grids are taken out as they come.
        self.spacing: int | None = None
        self._gap_line = 0
        self._widest_gap = 0  # between its rows

    def add(self, number: int, row: str) -> None:
        """Add the row on line `number`. It closes the current gap."""
        is_first = not self.rows and self.spacing is None
        if is_first or (self.gap and not self.top_border and self._is_only_a_header()):
            is_framed = self.gap.endswith(BORDER_LINE) and not set(row).isdisjoint(BARS)
            self.top_border = max(number - 1, self._gap_line) if is_framed else 0
        if self.gap or is_first:
            self._widest_gap = 0 if is_first else max(self._widest_gap, len(self.gap))
            self.gap = ""
        self.rows.append((number, row))

    def ends_at(self, number: int, gap: str) -> bool:
        """Add EMPTY_LINE or BORDER_LINE to the current gap, and return whether the block ends.

        A framed block ends at a gap's second border. Once a block is about a grid high, it also
        ends at a wider gap than any so far.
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
        """Return how many separator rows stand before the first grid, and how many between two.

        Return None if the rows so far do not settle that.
        """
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
        lead, spacing = (self.even_spacing() if len(self.rows) > self.size else None) or (0, 0)
        count = (len(self.rows) - lead + spacing) // (self.size + spacing)
        if count:
            del self.rows[lead + count * (self.size + spacing) - spacing :]

    def _is_only_a_header(self) -> bool:
        return len(self.rows) == 1 and is_header(self.rows[0][1])
