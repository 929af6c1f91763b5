"""Tell a border from a row whose blanks are dashes, stars or underscores."""

import re
from collections.abc import Sequence
from functools import cached_property

from .cells import HEAVY_BARS, LIGHT_BARS, split_cells
from .symbols import Likeness, cell_of, count_blanks

_SEPARATORS = str.maketrans("", "", f" \t,;{LIGHT_BARS}{HEAVY_BARS}")
_BORDER = re.compile(r"[-+=*_~─-╿]+|(?=.*---)[-+=*:.']+|(?=.*-)[-:]+")
_EITHER = "-*_"


class Borders:
    def __init__(self, size: int, sample: Sequence[str], likeness: Likeness) -> None:
        self._size = size
        self._sample = sample
        self._likeness = likeness

    def is_border(self, text: str) -> bool:
        """A line of dashes is a row only in a file whose other rows use dashes."""
        marks = text.translate(_SEPARATORS)
        if not _BORDER.fullmatch(marks):
            return False
        slack = marks == text  # a bare row may be damaged; with bars, that length is a border's
        is_as_long_as_a_row = abs(len(marks) - self._size) <= slack or len(marks) == self._size**2
        is_of_one_kind = marks[0] in _EITHER and not marks.strip(marks[0])
        return not (is_as_long_as_a_row and is_of_one_kind and marks[0] in self._blanks)

    @cached_property
    def _blanks(self) -> str:
        rows = [
            line
            for line in self._sample[:200]
            if not _BORDER.fullmatch(line.translate(_SEPARATORS))
            and len(tokens := split_cells(line, self._size).tokens) >= self._size
            and self._likeness.is_valid("".join(map(cell_of, tokens)))
        ]
        used = "".join(rows).replace("-1", "")
        lacks_rows = len(rows) < self._size and len(used) < self._size**2
        return _EITHER if lacks_rows and not count_blanks(used) else used
