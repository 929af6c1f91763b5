"""Settle a file's size by reading its first puzzles at each size in turn."""

from collections.abc import Callable, Iterable
from itertools import islice

from .records import ReadOptions, Record
from .symbols import likeness_of

_NEED_REGIONS = (5, 7, 11, 13)
_LIKELIEST_FIRST = (9, 4, 6, 8, 16, 12, 10, 15, 14, *_NEED_REGIONS)
_TRIAL_RECORDS = 40


def given_size(options: ReadOptions) -> int | None:
    return options.layout.size if options.layout else len(options.symbols or "") or None


def settle_size(
    read_sample: Callable[[int], Iterable[Record]], options: ReadOptions
) -> tuple[int, bool]:
    """The size that explains most givens, and whether most puzzles are whole at that size."""
    fixed = given_size(options)
    best_score, best_size = -1.0, 0
    for size in [fixed] if fixed else _LIKELIEST_FIRST:
        likeness = likeness_of(size, options.symbols)
        records = list(islice(read_sample(size), _TRIAL_RECORDS))
        score = 0.0
        whole = convincing = 0
        for record in records:
            givens = likeness.givens(record.cells)
            is_whole = not record.error and likeness.is_valid(record.cells)
            whole += is_whole
            # A blank line of 16 is more often a row of a 16x16 than a 4x4 puzzle.
            is_convincing = is_whole and (givens > 0 or size != 4)
            convincing += is_convincing
            weight = 1 if is_convincing else 0.9 * min(len(record.cells) / size**2, 1)
            score += weight * (givens + len(record.cells) / 1000)
        if 2 * convincing > len(records):
            return size, True
        if score > best_score and (fixed or whole or size not in _NEED_REGIONS):
            best_score, best_size = score, size
    return best_size, False
