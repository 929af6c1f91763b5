"""Work through batches on every core, and give the results back in input order.

The engine runs without the GIL, so threads are enough. Workers take turns at reading, which leaves
the main thread free to print while a slow pipe or a hard puzzle holds them.
"""

import os
import queue
import threading
import time
from collections.abc import Callable, Generator, Iterator
from typing import Generic, TypeVar

from csp_sudoku.batch import Batch
from csp_sudoku.errors import PuzzleError

Item = Batch | PuzzleError  # an error here is a fault of a whole input
Result = TypeVar("Result")

# The engine solves many puzzles at once, so a long piece keeps it busy; but a short one lets the
# cores finish together. So a piece should last a share of the run so far, within these bounds.
_SHARE_OF_RUN = 0.05
_FEWEST_SECONDS, _MOST_SECONDS = 0.03, 0.5
_SMALLEST_PIECE = 128  # puzzles
_SECONDS_WORTH_SHARING = 0.002  # two pieces in a row that take longer start the threads
_SECONDS_PER_TICK = 0.1


def _length(piece: Item) -> int:
    return 0 if isinstance(piece, PuzzleError) else piece.length


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Pipeline(Generic[Result]):
    """Cuts batches into pieces, and has up to `jobs` threads work on them.

    `plan` is called with each piece in input order, and returns a function that does the piece's
    work. Any thread may call that function.
    """

    def __init__(
        self, items: Iterator[Item], plan: Callable[[Item], Callable[[], Result]], jobs: int | None
    ) -> None:
        self._jobs = min(jobs or available_cores(), available_cores())
        self._pieces = self._cut(items)
        self._plan = plan
        self._piece_length = _SMALLEST_PIECE
        self._started = time.perf_counter()
        self._slow_pieces = 0  # in a row
        self._reading = threading.Lock()
        # One slot per piece, in input order. The bound is what keeps memory flat.
        self._slots: queue.Queue[queue.SimpleQueue[Result | BaseException]]
        self._slots = queue.Queue(2 * self._jobs)
        self.closed = threading.Event()  # work that takes long should end once it is set

    def results(self, *, ticks: bool = False) -> Generator[Result | None, None, None]:
        """Yield each piece's result in order, and None after each 0.1 s of waiting for a thread.

        Threads start only once the input proves long or slow. With `ticks` they start at once, so
        that the caller always gets those Nones, even during a slow first piece.
        """
        # On a small input, or on many of them, threads would only wait for each other.
        needs_threads = ticks
        while not needs_threads:
            if (piece := next(self._pieces, None)) is None:
                return
            yield self._timed(piece, self._plan(piece))
            is_long = _length(piece) >= _SMALLEST_PIECE // 2
            needs_threads = self._jobs > 1 and (is_long or self._slow_pieces > 1)
        try:
            for _ in range(self._jobs):
                threading.Thread(target=self._serve, daemon=True).start()
            yield from self._from_workers()
        finally:  # if nobody takes the results, the workers end
            self.closed.set()
            while not self._slots.empty():
                self._slots.get()

    def _from_workers(self) -> Iterator[Result | None]:
        """Yield the threads' results in order, and None while waiting. Raise what they raised."""
        slot = None
        while True:
            try:
                slot = slot or self._slots.get(timeout=_SECONDS_PER_TICK)
                result = slot.get(timeout=_SECONDS_PER_TICK)
            except queue.Empty:
                yield None
                continue
            slot = None
            if isinstance(result, StopIteration):
                return
            if isinstance(result, BaseException):
                raise result
            yield result

    def _serve(self) -> None:
        """Run one thread: work on piece after piece, and put each result in its slot."""
        while not self.closed.is_set():
            slot: queue.SimpleQueue[Result | BaseException] = queue.SimpleQueue()
            try:
                with self._reading:
                    self._slots.put(slot)
                    piece = next(self._pieces)
                    work = self._plan(piece)
                slot.put(self._timed(piece, work))
            except BaseException as error:  # the end of the input too: the main thread acts on it
                slot.put(error)
                return

    def _timed(self, piece: Item, work: Callable[[], Result]) -> Result:
        """Do a piece's work, and set the length of later pieces by the time that it took."""
        started = time.perf_counter()
        result = work()
        now = time.perf_counter()
        self._slow_pieces = self._slow_pieces + 1 if now - started > _SECONDS_WORTH_SHARING else 0
        if _length(piece) >= _SMALLEST_PIECE // 2:
            rate = _length(piece) / max(now - started, 1e-6)
            seconds = min(_FEWEST_SECONDS + _SHARE_OF_RUN * (now - self._started), _MOST_SECONDS)
            self._piece_length = max(int(rate * seconds), _SMALLEST_PIECE)
        return result

    def _cut(self, items: Iterator[Item]) -> Iterator[Item]:
        """Yield the items, with each long batch cut into pieces of about `_piece_length`."""
        for item in items:
            if isinstance(item, PuzzleError) or item.length <= self._piece_length:
                yield item
                continue
            start = 0
            while left := item.length - start:
                length = left // max(round(left / self._piece_length), 1)
                yield item.part(range(start, start + length))
                start += length
