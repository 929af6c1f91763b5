"""Keep a reader from silently skipping a puzzle that it cannot read.

A reader shows the `Guard` any text that it would skip, such as a title or an id. If that could be
a puzzle or a large part of one, the guard objects.
"""

import re
from functools import lru_cache

from csp_sudoku.layout import is_jigsaw_map
from csp_sudoku.readers.sources.decode import NOT_UTF8
from csp_sudoku.wording import quoted

from .link_patterns import LINK
from .symbols import BLANKS, possible_symbols, squeezed

REGION_MAP = "this is a region map: give it with --regions or --regions-field"
_CONTROL = re.compile(r"[\0-\x08\x0e-\x19\x1b-\x1f]")
_NO_CELLS = r"""(?x) (?:19|20)\d\d([-/.])\d\d\1\d\d (?![\d.])           # a date
    | (?<![\w.]) \d{1,9}\.\d{3,20} (?![\d.])                            # a fraction
    | (?i: \b (?=[\d-]{0,19}[a-f]) (?:(?!\d{20})[\da-f]-?){17,64} (?![\w.*?-]) )  # a hash, a UUID
    """


class Guard:
    """Tells whether text that a reader would skip could be a puzzle of the given size."""

    def __init__(self, size: int, symbols: str | None) -> None:
        self.size, self.symbols = size, possible_symbols(size, symbols)
        self.half_of_cells = max(size * size // 2, 10)
        self.nearly_all_cells = size * size * 7 // 8
        self.most_cells = size * size * 3 // 4  # so many cells on a line are a puzzle, whole or not
        self._cell_run = re.compile(f"[{re.escape(self.symbols + BLANKS)}]{{{size // 2 + 1},}}+")
        self._grid_of_letters = re.compile(rf"\b[A-Za-z]{{{size * size}}}\b")

    def objection(self, text: str) -> str | None:
        """Return why this text may not be skipped, or None if it may."""
        if len(text) < self.half_of_cells and text.isprintable() and text.count(".") < 2:
            return None
        if control := _CONTROL.search(text):
            return NOT_UTF8 if "\0" in text else f"this text has the character {quoted(control[0])}"
        row = max(self.size, 8)
        # A run with fewer than two givens cannot hide a duplicate.
        found = [x for x in self.cell_runs(text, row) if sum(map(x.count, self.symbols)) > 1]
        is_much = any(len(x) >= self.half_of_cells or ".." in x for x in found)
        if any(map(is_jigsaw_map, self._grid_of_letters.findall(text))):
            return REGION_MAP
        if is_much or LINK.search(text) or self.has_other_blanks(text):
            return f"{quoted(text.strip())} could be a puzzle, or part of one, but cannot be read"
        return None

    def cell_runs(self, text: str, length: int) -> list[str]:
        """Return each run of at least `length` digits and blanks in a text, without its separators.

        Dates, fractions and hashes do not count.
        """
        text = text.replace("None", "_").replace("null", "_")
        if max(map(len, self._cell_run.findall(squeezed(text))), default=0) < length:
            return []
        found = self._cell_run.findall(squeezed(re.sub(_NO_CELLS, "§", text)))
        return [cells for cells in found if len(cells) >= length]

    def has_other_blanks(self, text: str) -> bool:
        """Whether a text could be a puzzle that has an unknown character for blanks: `53@@7@...`.

        The two most frequent characters that are not cells are each tried as the blank.
        """
        if len(text) < self.nearly_all_cells:
            return False
        text = re.sub(_NO_CELLS, "§", text)
        marks = sorted(set(text[:9999]) - set(self.symbols + BLANKS))
        for mark in sorted(marks, key=text[:9999].count)[-2:]:
            for cells in self.cell_runs(text.replace(mark, "_"), self.nearly_all_cells):
                givens = sum(map(cells.count, self.symbols))
                is_mixed = givens > self.size or len(re.findall("_+", cells)) > 2
                if cells.count("_") > 1 and is_mixed:
                    return True
        return False


guard_for = lru_cache(maxsize=64)(Guard)
