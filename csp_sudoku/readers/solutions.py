"""Give each puzzle the solution that is stored after it, or before it, as a record of its own."""

from collections import deque
from collections.abc import Iterator
from itertools import chain, islice

from ..errors import PuzzleError
from ..puzzle import ABSENT, INVALID, MOST_TYPOS
from .batches import Batch

_SAMPLE_RECORDS = 200
_LARGEST_BOOK = 10_000  # puzzles that may wait for solutions at the back
_APART = (
    "this solution is out of order, or too far from its puzzle: give such solutions with --answers"
)
_GIVEN_MASK = b"\0" + b"\xff" * 255


# Where a file has its solutions.
UNDER_LABELS, AFTER_EACH, BEFORE_EACH = range(1, 4)


def with_solutions(batches: Iterator[Batch], *, is_graded: bool, is_book: bool) -> Iterator[Batch]:
    """Unless `is_graded`, no puzzle waits for its solution, which is then only taken out."""
    pairing = _Pairing(is_graded=is_graded, is_book=is_book)
    head: list[Batch] = []
    faults: list[PuzzleError] = []
    taken = 0

    def until_fault() -> Iterator[Batch]:
        try:
            yield from batches
        except PuzzleError as error:  # the puzzles before it come first
            faults.append(error)

    stream = until_fault()
    for batch in stream:
        head.append(batch)
        if _order(head, is_end=False):
            break
        if len(head) == batch.length == 1 and not batch.labels[0]:  # a puzzle in any order
            yield from pairing.take(batch)
            taken = 1
    pairing.order = _order(head, is_end=True)
    for batch in chain(head[taken:], stream):
        yield from pairing.take(batch)
    for page in pairing.pages:
        yield from page.finished()
    if faults:
        raise faults[0]


def _order(head: list[Batch], *, is_end: bool) -> int | None:
    """None if only more records can tell."""
    records = ((batch, index) for batch in head for index in range(batch.length))
    grids = [batch.grid(batch.digits, index) for batch, index in islice(records, _SAMPLE_RECORDS)]
    is_before = bool(grids) and head[0].labels[0] and 0 not in grids[0]
    puzzles, solutions = (grids[1::2], grids[::2]) if is_before else (grids[::2], grids[1::2])
    if any(0 in grid for grid in solutions) or not all(0 in g or INVALID in g for g in puzzles):
        return UNDER_LABELS
    if not is_end and len(grids) < _SAMPLE_RECORDS:
        return None
    completed = sum(map(_completes, puzzles, solutions))
    if len(puzzles) != len(solutions) or 2 * completed < len(puzzles):
        return UNDER_LABELS
    return BEFORE_EACH if is_before else AFTER_EACH


def _lost_givens(puzzle: bytes, other: bytes) -> int:
    if len(puzzle) != len(other):
        return len(puzzle)
    differences = int.from_bytes(puzzle) ^ int.from_bytes(other)
    lost = differences & int.from_bytes(puzzle.translate(_GIVEN_MASK))
    return len(puzzle) - lost.to_bytes(len(puzzle)).count(0) if lost else 0


def _completes(puzzle: bytes, grid: bytes) -> bool:
    givens = len(puzzle) - puzzle.count(0)
    is_pair = 0 in puzzle and 0 not in grid and INVALID not in grid
    return is_pair and _lost_givens(puzzle, grid) <= min(MOST_TYPOS, (givens - 1) // 3)


class _Page:
    """A batch whose solutions are being taken out of it, and whose puzzles may yet get theirs."""

    def __init__(self, batch: Batch) -> None:
        self.batch = batch
        self.solutions: set[int] = set()
        self.answers: dict[int, bytes] = {}

    def finished(self) -> Iterator[Batch]:
        batch, cells = self.batch, self.batch.layout.size**2
        if not (self.solutions or self.answers):
            yield batch
        elif kept := [index for index in range(batch.length) if index not in self.solutions]:
            stored = batch.answers or bytes([ABSENT]) * len(batch.digits)
            answers = [self.answers.get(at) or stored[at * cells : (at + 1) * cells] for at in kept]
            yield batch._replace(
                digits=b"".join([batch.digits[at * cells : (at + 1) * cells] for at in kept]),
                lines=[batch.lines[at] for at in kept],
                errors={new: batch.errors[at] for new, at in enumerate(kept) if at in batch.errors},
                answers=b"".join(answers) if self.answers or batch.answers else None,
            )


_Place = tuple[_Page, int, bytes]  # a record's page, its index there, and its digits


class _Pairing:
    def __init__(self, *, is_graded: bool, is_book: bool) -> None:
        self.order: int | None = UNDER_LABELS
        self.pages: deque[_Page] = deque()
        self._is_graded = is_graded
        self._room = _LARGEST_BOOK if is_book else 0  # for further puzzles to wait in
        self._waiting: deque[_Place] = deque()  # puzzles that can still be given a solution
        self._unanswered = 0  # those, and the ones that no longer wait
        self._last_puzzle = b""  # if it is the record just before
        self._early: _Place | None = None  # a solution that waits for its puzzle

    def take(self, batch: Batch) -> Iterator[Batch]:
        page = _Page(batch)
        self.pages.append(page)
        start, cells = 0, batch.layout.size**2
        if self.order == UNDER_LABELS and 1 not in batch.labels and batch.length > self._room:
            start, self._room = batch.length - 1, 0  # only the last can still get a solution
            self._unanswered += start
        for index in range(start, batch.length):
            self._take((page, index, batch.digits[index * cells : (index + 1) * cells]))
        needed = self._early or (self._waiting[0] if self._waiting and self._is_graded else None)
        while self.pages and not (needed and needed[0] is self.pages[0]):
            yield from self.pages.popleft().finished()

    def _take(self, record: _Place) -> None:
        page, index, digits = record
        is_labelled, is_full = page.batch.labels[index], 0 not in digits and digits[0] != INVALID
        last, self._last_puzzle = self._last_puzzle, b""
        if self.order == BEFORE_EACH:
            early, self._early = self._early, record if is_full and is_labelled else None
            if early and not self._early:
                self._give(early, record)
        elif is_full and self._unanswered and (is_labelled or (last and self.order == AFTER_EACH)):
            self._answer(record, follows_puzzle=bool(last))
        elif is_labelled and last and last != digits and not _lost_givens(last, digits):
            self._answer(record, follows_puzzle=bool(last))  # a solution that is not finished
        elif not (is_full and is_labelled):
            if self._room:
                self._room -= 1
            else:
                self._waiting.clear()
            self._waiting.append(record)
            self._unanswered += 1
            self._last_puzzle = digits

    def _answer(self, solution: _Place, *, follows_puzzle: bool) -> None:
        """In a book, it is for the puzzle just before it, or for the first that has none yet."""
        page, index, digits = solution
        waiting = self._waiting
        self._unanswered -= 1
        if waiting:
            fits = [_lost_givens(waiting[at][2], digits) for at in (0, -1) if len(waiting) > 1]
            is_for_last = follows_puzzle and fits and fits[1] < fits[0]
            self._give(solution, waiting.pop() if is_for_last else waiting.popleft())
            if is_for_last:  # the others have none, so a second solution here is out of order
                waiting.clear()
        elif self._is_graded:
            batch = page.batch
            batch.errors[index] = PuzzleError(
                _APART, batch.lines[index], 1, None, batch.origin.source
            )
        else:
            page.solutions.add(index)

    def _give(self, solution: _Place, puzzle: _Place) -> None:
        (own_page, own_index, answer), (page, index, digits) = solution, puzzle
        own_page.solutions.add(own_index)
        if self._is_graded:
            is_same_size = len(answer) == len(digits)
            page.answers[index] = answer if is_same_size else bytes([INVALID]) * len(digits)
