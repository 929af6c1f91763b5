"""Deal the grids of an answer file out to the puzzles."""

from collections.abc import Iterable, Iterator

from ..errors import PuzzleError
from ..puzzle import ABSENT, INVALID
from ..readers import Batch
from ..wording import plural


def _solutions_in(batch: Batch) -> bytes:
    """Each record's stored solution, or else its own grid."""
    if batch.answers is None or ABSENT not in batch.answers:
        return batch.answers or batch.digits
    stored = [batch.grid(batch.answers, index) for index in range(batch.length)]
    grids = [
        batch.grid(batch.digits, at) if ABSENT in grid else grid for at, grid in enumerate(stored)
    ]
    return b"".join(grids)


class AnswerSheet:
    def __init__(self, answers: Iterable[Batch], source: str) -> None:
        self._answers = iter(answers)
        self._source = source
        self._current: Batch | None = None
        self._dealt = 0

    def deal(self, batch: Batch) -> Iterator[Batch]:
        """The batch with its answers. If they run out, yield those that have one, then raise."""
        parts = []
        count = 0
        while count < batch.length and (answers := self._take(batch.length - count)):
            digits = _solutions_in(answers)
            if answers.layout.size != batch.layout.size:
                digits = bytes([INVALID]) * (batch.layout.size**2 * answers.length)
            parts.append(digits)
            count += answers.length
        self._dealt += count
        if count:
            yield batch.part(0, count)._replace(answers=b"".join(parts))
        if count < batch.length:
            cause = f"this file has {plural(self._dealt, 'answer')}, but there are more puzzles"
            raise PuzzleError(cause, source=self._source)

    def check_used_up(self) -> None:
        if spare := self._take(1):
            cause = f"this file has more answers than the {plural(self._dealt, 'puzzle')} given"
            puzzle = spare.puzzle(0)
            raise PuzzleError(cause, puzzle.line, None, puzzle.path, self._source)

    def _take(self, most: int) -> Batch | None:
        batch = self._current or next(self._answers, None)
        if batch is None:
            return None
        self._current = batch.part(most, batch.length) if batch.length > most else None
        return batch.part(0, most)
