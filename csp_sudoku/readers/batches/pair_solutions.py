"""Attach to each puzzle the solution that its file stores as a separate grid.

A *record* is one grid of a batch, whether puzzle or solution. A full grid is taken for a solution
if it is *labelled* as one, as by a heading "Solution" (its `Batch.labels` entry is then 1), or if
puzzles and full grids alternate in the file. Any other full grid stays a puzzle to be checked.
"""

from collections import deque
from collections.abc import Iterator
from itertools import chain, islice

from csp_sudoku.batch import Batch
from csp_sudoku.errors import PuzzleError
from csp_sudoku.puzzle import INVALID, MOST_TYPOS, lost_givens
from csp_sudoku.readers.common.options import ReadOptions
from csp_sudoku.readers.common.record import SOLUTION_WITHOUT_PUZZLE

_SAMPLE_RECORDS = 200
# Up to this many pairs may alternate by chance, so their givens are compared too.
_MOST_BY_CHANCE = 3
_LARGEST_BOOK = 10_000  # puzzles that may wait for solutions at the back
_OUT_OF_ORDER = (
    "this solution is out of order, or too far from its puzzle: give such solutions with --answers"
)
_TAKEN_OUT = 2  # the label of a record that has turned out to be a solution

_Place = tuple[Batch, int, bytearray]  # a record's batch, its index there, and its digits


def pair_solutions(
    batches: Iterator[Batch], options: ReadOptions, *, is_book: bool, has_puzzles: bool
) -> Iterator[Batch]:
    """Yield the batches, with each solution taken out and stored as its puzzle's answer.

    In a *book*, a file that starts with a title, solutions may be listed after all the puzzles.
    `has_puzzles` says that the file is already known to hold more than solutions. Without
    `options.wants_grades`, solutions are only taken out, so no puzzle is held back for its own.
    """
    pairing = _Pairing(options, _LARGEST_BOOK if is_book else 1, has_puzzles=has_puzzles)
    head: list[Batch] = []
    taken = 0
    for batch in batches:
        head.append(batch)
        if _do_solutions_alternate(head, is_end=False) is not None:
            break
        if len(head) == batch.length == 1:  # what follows cannot make a solution of it
            taken = 1
            yield from pairing.take(batch)
    pairing.alternates = bool(_do_solutions_alternate(head, is_end=True))
    for batch in chain(head[taken:], batches):
        yield from pairing.take(batch)
    pairing.refuse_unclaimed()
    yield from pairing.release(None)


def _do_solutions_alternate(head: list[Batch], *, is_end: bool) -> bool | None:
    """Whether, in these first batches, each puzzle has its solution after it.

    Return None if more batches are needed to tell.
    """
    records = (batch.grid(batch.digits, index) for batch in head for index in range(batch.length))
    grids = list(islice(records, _SAMPLE_RECORDS))
    puzzles, solutions = grids[::2], grids[1::2]
    if any(0 in grid for grid in solutions) or not all(0 in g or INVALID in g for g in puzzles):
        return False
    if not is_end and len(grids) < _SAMPLE_RECORDS:
        return None
    if len(puzzles) != len(solutions) or len(puzzles) > _MOST_BY_CHANCE:
        return len(puzzles) == len(solutions)
    return len(puzzles) <= 2 * sum(any(_completes(x, grid) for x in puzzles) for grid in solutions)


def _completes(puzzle: bytes, grid: bytes) -> bool:
    """Whether a full grid keeps a puzzle's givens, but for a few typos."""
    givens = len(puzzle) - puzzle.count(0)
    return len(lost_givens(puzzle, grid)) <= min(MOST_TYPOS, (givens - 1) // 3)


def _refuse(record: _Place, cause: str) -> None:
    """Turn a record into an error."""
    batch, index, _ = record
    batch.errors[index] = PuzzleError(cause, batch.lines[index], 1, source=batch.origin.source)


class _Pairing:
    """Holds each of a file's batches back while a puzzle in it may still get a solution."""

    def __init__(self, options: ReadOptions, room: int, *, has_puzzles: bool) -> None:
        self.alternates = False
        self._is_graded, self._wants_answers = options.wants_grades, options.wants_answers
        self._has_puzzles = has_puzzles  # if not, it may be a file of solutions to be checked
        self._room = room  # how many puzzles may wait for a solution at once
        self._held: deque[Batch] = deque()
        self._waiting: deque[_Place] = deque()  # puzzles that can still be given a solution
        self._unanswered = 0  # those, and the ones that no longer wait
        self._last_puzzle: bytearray | None = None  # if it is the record just before
        self._early: _Place | None = None  # a solution that came before any puzzle for it

    def take(self, batch: Batch) -> Iterator[Batch]:
        """Pair the records of the next batch, and iterate over the batches that are finished."""
        self._held.append(batch)
        start, cells = 0, batch.cells
        if not (self.alternates or self._early or 1 in batch.labels) and batch.length > self._room:
            start, self._room = batch.length - 1, 1  # only the last can still get a solution
            self._unanswered += start
        for index in range(start, batch.length):
            self._take((batch, index, batch.digits[index * cells : (index + 1) * cells]))
        needed = self._early or (self._waiting[0] if self._waiting and self._is_graded else None)
        return self.release(needed[0] if needed else None)

    def release(self, needed: Batch | None) -> Iterator[Batch]:
        """Yield the held batches before `needed`, less the records that were solutions."""
        while self._held and self._held[0] is not needed:
            batch = self._held.popleft()
            if _TAKEN_OUT not in batch.labels:
                yield batch
            elif kept := [at for at, label in enumerate(batch.labels) if label != _TAKEN_OUT]:
                yield batch.part(kept)

    def _take(self, record: _Place) -> None:
        """Decide what a record is: an earlier puzzle's solution, a later one's, or a puzzle."""
        batch, index, digits = record
        is_labelled, is_full = batch.labels[index], 0 not in digits and digits[0] != INVALID
        last, early = self._last_puzzle, self._early
        if not is_full:
            self._has_puzzles = True
        elif early:
            self.refuse_unclaimed()
        self._last_puzzle = self._early = None
        if is_full and self._unanswered and (is_labelled or (last and self.alternates)):
            self._assign(record, follows_puzzle=bool(last))
        elif is_full and is_labelled:
            self._early = record
        elif early and not is_full:
            self._give(early, record)
        else:
            if len(self._waiting) >= self._room:
                self._waiting.clear()
                self._room = 1
            self._waiting.append(record)
            self._unanswered += 1
            self._last_puzzle = digits

    def refuse_unclaimed(self) -> None:
        """Make an error of a labelled solution that no puzzle has claimed, if there is one.

        It is let through if the file has had no puzzle so far, or is read for its answers.
        """
        if self._early and self._has_puzzles and not self._wants_answers:
            _refuse(self._early, SOLUTION_WITHOUT_PUZZLE)

    def _assign(self, solution: _Place, *, follows_puzzle: bool) -> None:
        """Give a solution to the first puzzle that is waiting for one.

        If it directly follows a later puzzle, and keeps that one's givens better, it goes there.
        """
        (batch, index, digits), waiting = solution, self._waiting
        self._unanswered -= 1
        if follows_puzzle and len(waiting) > 1:
            first, last = (len(lost_givens(waiting[at][2], digits)) for at in (0, -1))
            if last < first:  # the others have none, so a second solution here is out of order
                waiting = self._waiting = deque([waiting[-1]])
        if waiting:
            self._give(solution, waiting.popleft())
        elif self._is_graded:
            _refuse(solution, _OUT_OF_ORDER)
        else:
            batch.labels[index] = _TAKEN_OUT

    def _give(self, solution: _Place, puzzle: _Place) -> None:
        """Store a record as a puzzle's answer, and mark it to be taken out."""
        (own_batch, own_index, answer), (batch, index, digits) = solution, puzzle
        own_batch.labels[own_index] = _TAKEN_OUT
        if self._is_graded:
            is_same_size = len(answer) == len(digits)
            batch.set_answers(index, answer if is_same_size else bytes([INVALID]) * len(digits))
