"""Tell the rows of a block's grids from *separator rows*: headers, counts and rows of empty fields.

A *block* is a run of rows with no title or wider gap in it, each a line's number and its text. A
separator row may look like a grid's, as `,,,,,,,,` and `1 2 3 4 5 6 7 8 9` do, so only its place
can tell. The *lead* is how many stand before the first grid, and the *gap* how many between two.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, pairwise, takewhile

from csp_sudoku.readers.common.record import Row
from csp_sudoku.readers.common.symbols import LETTERS, is_cell_name, squeezed

from .notations import as_words

_NUMERAL = re.compile(
    r"""(?x) [^\w.,;\t|]*+ \d{1,9}\.? [^\w.,;\t|]*                 # 12. or (12)
    | \d+ ([-/.\ x]) \d+ (?:\1\d+ (?:\ \d\d?(?::\d\d){1,2})? )?    # 9x9, or a date with any time
    """
)
_WIDEST_GAP = 3  # separator rows between two grids
_EITHER_END = "an empty row may be spare at either end of this grid: write 0 for its blanks"
_UNEVEN = "it is not plain which empty rows part these grids: put just one between each two"


def grid_rows(block: list[Row], size: int) -> tuple[list[Row], str | None]:
    """Return a block without its separator rows, and an error message if the choice is in doubt.

    No rows are returned if no choice makes a whole number of grids.
    """
    if len(block) == size:
        return block, None
    if found := spacings(block, size):
        lead, gap = found[0]
        starts = range(lead, len(block) - size + 1, size + gap)
        is_open = len(found) > 1 and _is_empty(block[lead - 1][1])
        rows = [row for start in starts for row in block[start : start + size]]
        return rows, _EITHER_END if is_open else None
    rows = next((rows for rows in _unevenly_spaced(block, size) if len(rows) % size == 0), [])
    return rows, _UNEVEN if _cuts_a_grid(rows, size) else None


def spacings(block: list[Row], size: int, *, is_cut: bool = False) -> list[tuple[int, int]]:
    """Return each (lead, gap) that spaces a block's grids evenly, the largest lead first.

    All have the same gap, the smallest that works. `is_cut` says that the block goes on, so that
    its last rows may be anything.
    """
    top = len(list(takewhile(lambda row: is_separator_row(row[1], size), block[: 2 * size])))
    for gap in range(1, _WIDEST_GAP + 1):
        leads = [x for x in range(top, -1, -1) if _is_spaced(block, size, x, gap, is_cut)]
        if leads:
            return [(lead, gap) for lead in leads]
    return []


def _is_spaced(block: list[Row], size: int, lead: int, gap: int, is_cut: bool) -> bool:
    """Whether, with this lead and gap, every row outside the grids is a separator row."""
    count = (len(block) - lead + gap) // (size + gap)
    if count < (1 if len(block) == size + 1 else 2):
        return False
    end = lead + count * (size + gap) - gap
    between = (block[first : end : size + gap] for first in range(lead + size, lead + size + gap))
    separators = [*between, [] if is_cut else block[end:]]
    return all(is_separator_row(text, size) for rows in separators for _, text in rows)


def _unevenly_spaced(block: list[Row], size: int) -> Iterator[list[Row]]:
    """Yield ways to choose the grids' rows from a block, the likeliest first."""
    filled = [row for row in block if not _is_empty(row[1])]
    filled_stretches = list(stretches(block))
    heights = [height for _, height in filled_stretches]
    are_bands = len(heights) > 2 and min(heights) == max(heights) > 1 and size % heights[0] == 0
    are_grids = not any(height % size for height in heights)
    # If every stretch starts where a grid would, the empty rows between them are grids of blanks.
    are_in_step = are_grids and not any(start % size for start, _ in filled_stretches)
    gaps = {below - start - height for (start, height), (below, _) in pairwise(filled_stretches)}
    may_hide_a_grid = (are_in_step and len(block) % size == 0) or (
        len(gaps) > 1 and max(gaps) >= size
    )
    if gaps and (are_bands or are_grids) and not may_hide_a_grid:
        yield filled
    yield block
    kept = [index for index, (_, text) in enumerate(block) if not is_separator_row(text, size)]
    top, bottom = min(kept, default=0), max(kept, default=0) + 1
    around = [text for _, text in block[:top] + block[bottom:] if not _is_empty(text)]
    if len(around) < 3:  # more may be the rows of a smaller grid
        yield block[top:bottom]
    if len(block) - len(filled) < size or len(filled) == size:  # else they may hold a grid's worth
        yield filled


def stretches(rows: list[Row]) -> Iterator[tuple[int, int]]:
    """Yield the start and the height of each stretch of rows that has no empty one."""
    for is_empty, stretch in groupby(range(len(rows)), lambda at: _is_empty(rows[at][1])):
        if not is_empty:
            indexes = list(stretch)
            yield indexes[0], len(indexes)


def _cuts_a_grid(rows: list[Row], size: int) -> bool:
    """Whether cutting the rows into grids would split a stretch of exactly one grid's height."""
    filled_stretches = list(stretches(rows)) if len(rows) > size else []
    is_cut = any(height == size and start % size for start, height in filled_stretches)
    return is_cut and all(height <= size for _, height in filled_stretches)


def is_separator_row(text: str, size: int) -> bool:
    """Whether a row may be no part of a grid: a header, an empty row, or a count."""
    is_as_wide = is_header(text) and len(as_words(text)) in (size, size + 1, size * size)
    return is_as_wide or _is_empty(text) or is_numeral(text, size)


def _is_empty(text: str) -> bool:
    """Whether a row has only delimiters, frames, `-`, `*` and `_`. A `0` or `.` is a cell."""
    return not squeezed(text).strip("-*_")


def is_numeral(text: str, size: int) -> bool:
    """Whether a line is a count, a date or a grid's number."""
    return bool(_NUMERAL.fullmatch(text.strip(" "))) and len(squeezed(text)) != size


def is_header(text: str) -> bool:
    """Whether a line labels the columns. A name for the rows' labels may come first."""
    words = tuple(as_words(text[:4096]))
    return count_up(words) or (len(words) > 1 and words[0].isalpha() and count_up(words[1:]))


@lru_cache(maxsize=256)
def count_up(labels: tuple[str, ...]) -> bool:
    """Whether labels count up: 1 2 3, 0 1 2, A B C, r1 r2 r3, or r1c1 r1c2 r1c3."""
    if len(labels) < 4 or not labels[2].removesuffix(".0").endswith(("2", "3", "C", "c")):
        return False
    if all(map(is_cell_name, labels)):
        return True
    numbers = [label.removesuffix(".0").upper() for label in labels]
    if numbers in (list(LETTERS[: len(labels)]), list("ABCDEFGHJ")):
        return True
    numbers = [number.lstrip("CR") for number in numbers]
    return any(numbers == [str(start + n) for n in range(len(labels))] for start in (0, 1))
