"""Give each puzzle the solution that is stored near it as a record of its own."""

from collections import deque
from collections.abc import Iterator
from itertools import chain, islice

from csp_sudoku.batch import Batch
from csp_sudoku.errors import PuzzleError
from csp_sudoku.puzzle import INVALID, MOST_TYPOS, lost_givens
from csp_sudoku.readers.common.options import ReadOptions
from csp_sudoku.readers.common.record import SOLUTION_WITHOUT_PUZZLE

_SAMPLE_RECORDS = 200
_MOST_BY_CHANCE = 3  # pairs of a puzzle and a full grid that completes none of the puzzles
_LARGEST_BOOK = 10_000  # puzzles that may wait for solutions at the back
_APART = (
    "this solution is out of order, or too far from its puzzle: give such solutions with --answers"
)
_TAKEN_OUT = 2  # the label of a record that has turned out to be a solution

_Place = tuple[Batch, int, bytearray]  # a record's batch, its index there, and its digits


def pair_solutions(
    batches: Iterator[Batch], options: ReadOptions, *, is_book: bool, has_puzzles: bool
) -> Iterator[Batch]:
    """Yield the batches, with each record that is a solution moved to its puzzle.

    In a *book*, a file that starts with a title, solutions may stand at the back. `has_puzzles`
    says that this is no file of solutions alone. Unless grades are wanted, no puzzle waits for its
    solution, which is then only taken out.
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
    pairing.drop_early()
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
        self._room = room  # for puzzles to wait in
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
            self.drop_early()
        self._last_puzzle = self._early = None
        if is_full and self._unanswered and (is_labelled or (last and self.alternates)):
            self._answer(record, follows_puzzle=bool(last))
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

    def drop_early(self) -> None:
        """Refuse a labelled solution that no puzzle has followed, unless the file has only such."""
        if self._early and self._has_puzzles and not self._wants_answers:
            _refuse(self._early, SOLUTION_WITHOUT_PUZZLE)

    def _answer(self, solution: _Place, *, follows_puzzle: bool) -> None:
        """Give a solution to the puzzle just before it, or to the first that has none yet."""
        (batch, index, digits), waiting = solution, self._waiting
        self._unanswered -= 1
        if follows_puzzle and len(waiting) > 1:
            first, last = (len(lost_givens(waiting[at][2], digits)) for at in (0, -1))
            if last < first:  # the others have none, so a second solution here is out of order
                waiting = self._waiting = deque([waiting[-1]])
        if waiting:
            self._give(solution, waiting.popleft())
        elif self._is_graded:
            _refuse(solution, _APART)
        else:
            batch.labels[index] = _TAKEN_OUT

    def _give(self, solution: _Place, puzzle: _Place) -> None:
        """Store a record as a puzzle's answer, and mark it to be taken out."""
        (own_batch, own_index, answer), (batch, index, digits) = solution, puzzle
        own_batch.labels[own_index] = _TAKEN_OUT
        if self._is_graded:
            is_same_size = len(answer) == len(digits)
            batch.set_answers(index, answer if is_same_size else bytes([INVALID]) * len(digits))
