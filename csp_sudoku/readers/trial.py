"""Find a file's size: read its start at each size, and take the one that explains most."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import islice

from ..errors import PuzzleError
from ..layout import SIZES_WITHOUT_BOXES
from .form import FieldError, Form, ReadOptions
from .record import Record
from .symbols import FROM_ONE, strangers
from .text.notations import as_characters, as_words

USUAL_SIZE = 9
_SIZES = (USUAL_SIZE, 4, 6, 8, 10, 12, 16, 14, 15, *SIZES_WITHOUT_BOXES)
_RECORDS = 32
_DIGIT = re.compile(r"\d")


def best_trial(
    read: Callable[[Form], Iterable[Record | None]], options: ReadOptions, widths: Sequence[int]
) -> tuple[Form, list[Record]]:
    """The first size that most records fit, or else the closest. `widths` say where to start."""
    trials = []
    sizes = sorted(_SIZES, key=widths.count, reverse=True)
    for size in [options.size] if options.size else sizes:
        form = Form(size, options)
        records: list[Record] = []
        try:
            records.extend(islice(filter(None, read(form)), _RECORDS))
        except PuzzleError as error:  # the sample may be cut short; the real reading will tell
            if isinstance(error, FieldError):
                raise
        sound = [record for record in records if record.fit == size * size and not record.error]
        if 2 * len(sound) > len(records) and not all(map(_may_be_smaller, sound)):
            return form, records
        has_layout = size not in SIZES_WITHOUT_BOXES or any(x.regions for x in records)
        if sound or options.size or has_layout:
            trials.append((form, records))
    trials.sort(key=lambda trial: (not trial[1], trial[0].size != USUAL_SIZE))  # for a tie
    return max(trials, key=lambda trial: sum(record.fit for record in trial[1]))


def _may_be_smaller(grid: Record) -> bool:
    """It may be sixteen 4x4 puzzles; or grids of one size less, with numbers before their rows."""
    is_small = grid.size == 16 and len(strangers(grid.cells, "1234")) < 4
    return is_small or grid.cells[:: grid.size] in FROM_ONE[: grid.size - 1] * 3


def widths_of(lines: Sequence[str]) -> list[int]:
    """The sizes that some rows suggest."""
    rows = [line for line in lines if len(line) < 200 and _DIGIT.search(line)]
    widths = [len(rows), len(rows) - 1] * 2  # as the height of one grid, with or without a title
    for row in rows[len(rows) // 2 :][:2]:
        widths += {len(as_words(row)), len(as_characters(row, 0))}
    return widths
