"""Find the size of a file's grids by *trials*: read the file's start at each size, and compare.

A *record* is one grid as it was read. Its *fit* is a score for how well it suits the trial's size,
at most the number of cells. A record is *whole* if it has the full score and no error.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import islice, zip_longest

from csp_sudoku.errors import PuzzleError
from csp_sudoku.layout import SIZES_WITHOUT_BOXES, is_jigsaw_map
from csp_sudoku.readers.common.context import FieldError, ReadContext
from csp_sudoku.readers.common.options import ReadOptions
from csp_sudoku.readers.common.record import Record
from csp_sudoku.readers.common.skipped_text import REGION_MAP
from csp_sudoku.readers.common.symbols import FROM_ONE, strangers
from csp_sudoku.readers.text.notations import as_characters, as_words

USUAL_SIZE = 9
_SIZES = (USUAL_SIZE, 4, 6, 8, 10, 12, 16, 14, 15, *SIZES_WITHOUT_BOXES)
_RECORDS = 32  # the most that one trial reads
_DIGIT = re.compile(r"\d")

Reader = Callable[[ReadContext], Iterable[Record | None]]
Trial = tuple[ReadContext, list[Record]]


def best_trial(read: Reader, options: ReadOptions, widths: Sequence[int]) -> Trial:
    """Return the context of the size that fits best, and the first records at that size.

    `widths` are sizes to try first, the most often listed first. Raise `PuzzleError` if the digits
    leave the size in doubt, or if a grid is plainly no puzzle.
    """
    context, records = _closest_trial(read, options, widths)
    large = (
        _trial(read, wide := ReadContext(16, options))
        if context.size == 4 and not options.size
        else []
    )
    if len(records) < _RECORDS and 2 * _fit(records) < _fit(large):
        context, records = wide, large  # the 4x4 puzzles were its rows that have only low digits
    whole = _whole(records, context.size)
    for record in whole if len(records) > 1 or (whole and whole[0].answer) else ():
        if cause := _why_no_puzzle(record):
            raise record.fault(cause)
    if options.size or not whole:
        return context, records
    if all(record.lacks_high_digits for record in whole):
        doubt = (
            f"with no high digit, this {context.size}x{context.size} may be smaller grids or labels"
        )
    elif _may_be_rows(records) and _whole(large, 16):
        doubt = "these lines may be 4x4 puzzles, or the rows of a 16x16 grid"
    else:
        return context, records
    raise PuzzleError(f"{doubt}: give the size with --box", whole[0].line or 1, 1)


def _trial(read: Reader, context: ReadContext) -> list[Record]:
    """Return the first records that a reader gives at the context's size."""
    records: list[Record] = []
    try:
        records.extend(islice(filter(None, read(context)), _RECORDS))
    except PuzzleError as error:  # the sample may be cut short; the real reading will tell
        if isinstance(error, FieldError):
            raise
    return records


def _whole(records: list[Record], size: int) -> list[Record]:
    """Return the records that are whole grids of this size."""
    return [record for record in records if record.fit == size * size and not record.error]


def _fit(records: list[Record]) -> float:
    """Return the records' total fit."""
    return sum(record.fit for record in records)


def _closest_trial(read: Reader, options: ReadOptions, widths: Sequence[int]) -> Trial:
    """Return the trial of the first size at which most records are whole, or else the closest."""
    trials = []
    sizes = sorted(_SIZES, key=widths.count, reverse=True)
    for size in [options.size] if options.size else sizes:
        context = ReadContext(size, options)
        records = _trial(read, context)
        whole = _whole(records, size)
        if 2 * len(whole) > len(records) and not all(map(_may_be_smaller, whole)):
            return context, records
        has_layout = size not in SIZES_WITHOUT_BOXES or any(x.regions for x in records)
        if whole or options.size or has_layout:
            trials.append((context, records))
    trials.sort(key=lambda trial: (not trial[1], trial[0].size != USUAL_SIZE))  # for a tie
    return max(trials, key=lambda trial: _fit(trial[1]))


def _why_no_puzzle(grid: Record) -> str | None:
    """Return an error message if a grid only looks like a puzzle; else None.

    It may be a map of jigsaw regions, or a mask of 1 and 0 that marks the givens in its solution.
    """
    cells, answer = grid.cells, grid.answer if isinstance(grid.answer, str) else ""
    if is_jigsaw_map(cells) or is_jigsaw_map(answer):
        return REGION_MAP
    is_binary = answer and not cells.strip("01") and cells.count("1") >= grid.size
    if is_binary and any(cell == "1" != digit for cell, digit in zip_longest(cells, answer)):
        return "this is a mask beside a full grid, and not a puzzle: write the givens as a grid"
    return None


def _may_be_smaller(grid: Record) -> bool:
    """Whether a grid that is whole at this size may be smaller grids that were misread.

    A 16x16 may be sixteen 4x4 puzzles, one per line, and a first column may be row numbers.
    """
    is_small = grid.size == 16 and len(strangers(grid.cells, "1234")) < 4
    has_labels = grid.cells[:: grid.size] in FROM_ONE[: grid.size - 1] * 3
    return is_small or has_labels or grid.lacks_high_digits


def _may_be_rows(puzzles: list[Record]) -> bool:
    """Whether some 4x4 puzzles may be the rows of 16x16 grids.

    Most 4x4 puzzles have some digit twice, and most rows of a 16x16 grid have none.
    """
    if len(puzzles) % 16 or any(len(x.cells) != 16 for x in puzzles):
        return False
    return 2 * sum(max(map(x.cells.count, "1234")) > 1 for x in puzzles) <= len(puzzles)


def widths_of(lines: Sequence[str]) -> list[int]:
    """Return the sizes that a sample's number of rows and their widths suggest, with repeats."""
    rows = [line for line in lines if len(line) < 200 and _DIGIT.search(line)]
    widths = [len(rows), len(rows) - 1] * 2  # as the height of one grid, with or without a title
    for row in rows[len(rows) // 2 :][:2]:
        widths += {len(as_words(row)), len(as_characters(row, 0))}
    return widths
