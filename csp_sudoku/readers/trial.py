"""Find a file's size: read its start at each size, and take the one that explains most."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice

from ..errors import PuzzleError
from .form import FieldError, Form, ReadOptions
from .record import Record
from .text.notations import as_characters, words_in

USUAL_SIZE = 9
_SIZES = (USUAL_SIZE, 4, 6, 8, 10, 12, 16, 14, 15, 5, 7, 11, 13)
_RECORDS = 32


def best_trial(
    read: Callable[[Form], Iterable[Record | None]], options: ReadOptions, widths: Sequence[int]
) -> tuple[Form, list[Record]]:
    """The first size that most records fit, or else the closest. `widths` say where to start."""
    trials = []
    sizes = sorted(_SIZES, key=lambda size: size not in widths and size * size not in widths)
    for size in [options.size] if options.size else sizes:
        form = Form(size, options)
        records: list[Record] = []
        try:
            records.extend(islice(filter(None, read(form)), _RECORDS))
        except PuzzleError as error:  # the sample may be cut short; the real reading will tell
            if isinstance(error, FieldError):
                raise
        sound = [record for record in records if record.fit == size * size and not record.error]
        if 2 * len(sound) > len(records):
            return form, records
        trials.append((form, records))
    trials.sort(key=lambda trial: (not trial[1], trial[0].size != USUAL_SIZE))  # for a tie
    return max(trials, key=lambda trial: sum(record.fit for record in trial[1]))


def widths_of(lines: Sequence[str]) -> list[int]:
    """In characters and in words, of some short lines in the middle."""
    middle = [line for line in lines[max(len(lines) // 2 - 1, 0) :][:3] if len(line) < 200]
    return [len(tokens) for x in middle for tokens in (words_in(x), as_characters(x, 0))]
