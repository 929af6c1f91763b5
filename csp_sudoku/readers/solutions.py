"""Give each puzzle the solution that is stored after it, or before it, as a record of its own."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from ..errors import PuzzleError
from ..puzzle import ABSENT, INVALID, MOST_TYPOS
from .batches import Batch

_SAMPLE_RECORDS = 200
_LARGEST_BOOK = 10_000  # puzzles that may wait for solutions at the back
_APART = "this solution stands too far from its puzzle: give such solutions with --answers"


def lost_digits(puzzle: bytes, other: bytes) -> int:
    """How many of a puzzle's givens another grid does not have."""
    if len(puzzle) != len(other):
        return len(puzzle)
    differences = int.from_bytes(puzzle) ^ int.from_bytes(other)
    lost = differences & int.from_bytes(puzzle.translate(_MASK))
    return len(puzzle) - lost.to_bytes(len(puzzle)).count(0) if lost else 0


_MASK = b"\0" + b"\xff" * 255


class _Page:
    """A batch whose solutions are being taken out of it, and whose puzzles may yet get theirs."""

    def __init__(self, batch: Batch) -> None:
        self.batch = batch
        self.solutions: set[int] = set()
        self.answers: dict[int, bytes] = {}

    def finished(self) -> Iterator[Batch]:
        batch = self.batch
        if not (self.solutions or self.answers):
            yield batch
            return
        kept = [index for index in range(batch.length) if index not in self.solutions]
        cells = batch.layout.size**2
        stored = batch.answers or bytes([ABSENT]) * len(batch.digits)
        answers = [self.answers.get(at) or stored[at * cells : (at + 1) * cells] for at in kept]
        if kept:
            yield batch._replace(
                digits=b"".join([batch.digits[at * cells : (at + 1) * cells] for at in kept]),
                lines=[batch.lines[at] for at in kept],
                errors={new: batch.errors[at] for new, at in enumerate(kept) if at in batch.errors},
                answers=b"".join(answers) if self.answers or batch.answers else None,
            )


class _Place(NamedTuple):
    page: _Page
    index: int  # type: ignore[assignment]
    digits: bytes


def _completes(puzzle: bytes, grid: bytes) -> bool:
    givens = len(puzzle) - puzzle.count(0)
    is_pair = 0 in puzzle and 0 not in grid and INVALID not in grid
    return is_pair and lost_digits(puzzle, grid) <= min(MOST_TYPOS, (givens - 1) // 3)


def _order(head: list[Batch], *, is_end: bool) -> str | None:
    """Whether a solution comes "after" or "before" each puzzle, or "" if not. None: read on."""
    records = ((batch, index) for batch in head for index in range(batch.length))
    grids = [batch.grid(batch.digits, index) for batch, index in islice(records, _SAMPLE_RECORDS)]
    is_before = bool(grids) and head[0].labels[0] and 0 not in grids[0]
    puzzles, solutions = (grids[1::2], grids[::2]) if is_before else (grids[::2], grids[1::2])
    if any(0 in grid for grid in solutions) or not all(0 in g or INVALID in g for g in puzzles):
        return ""
    if not is_end and len(grids) < _SAMPLE_RECORDS:
        return None
    if len(puzzles) != len(solutions) or 2 * sum(map(_completes, puzzles, solutions)) < len(
        puzzles
    ):
        return ""
    return "before" if is_before else "after"


def with_solutions(batches: Iterator[Batch], *, is_graded: bool, is_book: bool) -> Iterator[Batch]:
    """Unless `is_graded`, no puzzle waits for its solution, which is then only taken out."""
    pairing = _Pairing(is_graded=is_graded, is_book=is_book)
    head: list[Batch] = []
    order = None
    try:
        for batch in batches:
            head.append(batch)
            if (order := _order(head, is_end=False)) is not None:
                break
            if len(head) == batch.length == 1 and not batch.labels[0]:  # surely a puzzle
                yield from pairing.take(batch)
                pairing.taken = 1
        pairing.order = _order(head, is_end=True) if order is None else order
        for batch in chain(head[pairing.taken :], batches):
            head = []
            yield from pairing.take(batch)
    except PuzzleError:
        for batch in head[pairing.taken :]:
            yield from pairing.take(batch)
        yield from pairing.finish()
        raise
    yield from pairing.finish()


class _Pairing:
    def __init__(self, *, is_graded: bool, is_book: bool) -> None:
        self.order: str | None = ""
        self.taken = 0
        self._is_graded = is_graded
        self._room = _LARGEST_BOOK if is_book else 1
        self._pages: deque[_Page] = deque()
        self._waiting: deque[_Place] = deque()  # puzzles that can still be given a solution
        self._unanswered = 0
        self._early: _Place | None = None  # a solution that waits for its puzzle
        self._follows_puzzle = False

    def take(self, batch: Batch) -> Iterable[Batch]:
        page = _Page(batch)
        self._pages.append(page)
        start = 0
        if not (self.order or 1 in batch.labels) and batch.length > self._room:
            start = batch.length - 1  # all are puzzles, and only the last can get a solution
            self._unanswered += start
            self._room = 1
        cells = batch.layout.size**2
        for index in range(start, batch.length):
            self._take(_Place(page, index, batch.digits[index * cells : (index + 1) * cells]))
        needed = self._early or (self._waiting[0] if self._waiting and self._is_graded else None)
        while self._pages and not (needed and needed.page is self._pages[0]):
            yield from self._pages.popleft().finished()

    def finish(self) -> Iterable[Batch]:
        for page in self._pages:
            yield from page.finished()

    def _take(self, record: _Place) -> None:
        page, index, digits = record
        is_labelled, is_full = page.batch.labels[index], 0 not in digits and digits[0] != INVALID
        last = self._waiting[-1].digits if self._follows_puzzle and self._waiting else None
        self._follows_puzzle = False
        if self.order == "before":
            early, self._early = self._early, record if is_full and is_labelled else None
            if early and not self._early:
                self._give(early, record)
        elif is_full and self._unanswered and (is_labelled or (self.order and last)):
            self._answer(record)
        elif is_labelled and last and last != digits and not lost_digits(last, digits):
            self._answer(record)  # a solution that is not finished
        elif not (is_full and is_labelled):
            self._unanswered += 1
            self._follows_puzzle = True
            self._waiting.append(record)
            if len(self._waiting) > self._room:
                self._waiting, self._room = deque([record]), 1

    def _answer(self, solution: _Place) -> None:
        """In a book, it is for the puzzle just before it, or for the first that has none yet."""
        waiting = self._waiting
        self._unanswered -= 1
        if not waiting:
            page, index, _ = solution
            if self._is_graded:
                page.batch.errors[index] = PuzzleError(
                    _APART, page.batch.lines[index], 1, source=page.batch.origin.source
                )
            else:
                page.solutions.add(index)
            return
        at = len(waiting) - 1
        if at:
            at = min((at, 0, 1), key=lambda at: lost_digits(waiting[at].digits, solution.digits))
        self._give(solution, waiting[at])
        del waiting[at]

    def _give(self, solution: _Place, puzzle: _Place) -> None:
        solution.page.solutions.add(solution.index)
        if self._is_graded:
            fits = len(solution.digits) == len(puzzle.digits)
            unreadable = bytes([INVALID]) * len(puzzle.digits)
            puzzle.page.answers[puzzle.index] = solution.digits if fits else unreadable
