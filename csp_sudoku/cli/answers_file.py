"""Pair the grids in the `--answers` file with the puzzles, in order."""

from collections.abc import Iterable, Iterator

from csp_sudoku.batch import Batch
from csp_sudoku.errors import PuzzleError
from csp_sudoku.puzzle import ABSENT, INVALID
from csp_sudoku.wording import plural


class AnswerSheet:
    """The answers that have not been given to a puzzle yet."""

    def __init__(self, answers: Iterable[Batch], source: str) -> None:
        self._answers, self._source = iter(answers), source
        self._current: Batch | None = None
        self._dealt = 0

    def deal(self, batch: Batch) -> Iterator[Batch]:
        """Yield the batch with its answers.

        If the answers run out, yield the puzzles that have one, and then raise.
        """
        count = 0
        while count < batch.length and (answers := self._take(batch.length - count)):
            if answers.cells == batch.cells:
                batch.set_answers(count, _grids(answers))
            else:  # these answers are grids of another size
                batch.set_answers(count, bytes([INVALID]) * (batch.cells * answers.length))
            count += answers.length
        self._dealt += count
        if count:
            yield batch if count == batch.length else batch.part(range(count))
        if count < batch.length:
            cause = f"this file has {plural(self._dealt, 'answer')}, but there are more puzzles"
            raise PuzzleError(cause, source=self._source)

    def check_used_up(self) -> None:
        """Raise `PuzzleError` if an answer is left after the last puzzle."""
        if left_over := self._take(1):
            cause = f"this file has more answers than the {plural(self._dealt, 'puzzle')} given"
            puzzle = left_over.puzzle(0)
            raise PuzzleError(cause, puzzle.line, None, puzzle.path, self._source)

    def _take(self, most: int) -> Batch | None:
        """Return the next answers, at most so many, or None at the end of the file."""
        batch = self._current or next(self._answers, None)
        self._current = None
        if batch and batch.length > most:
            batch, self._current = batch.part(range(most)), batch.part(range(most, batch.length))
        return batch


def _grids(batch: Batch) -> bytes | bytearray:
    """Return the answer in each record: its stored solution, or else its own grid."""
    if ABSENT not in batch.answers:
        return batch.answers or batch.digits
    pairs = zip(batch.answers, batch.digits, strict=True)
    return bytes(own if stored == ABSENT else stored for stored, own in pairs)
