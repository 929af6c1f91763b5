"""Work through batches on every core, and give the results back in input order.

The engine runs without the GIL, so threads are enough. Workers take turns at reading, which leaves
the main thread free to print and to notice Ctrl-C while a slow pipe or a hard puzzle holds them.
"""

import os
import queue
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

from .errors import PuzzleError
from .readers import Batch

Item = Batch | PuzzleError  # an error here is a fault of a whole input
Result = TypeVar("Result")

# A long piece keeps the lanes full; a short one lets the cores finish together. So pieces take a
# share of the time that the run has taken so far, within these bounds.
_SHARE_OF_RUN = 0.05
_FEWEST_SECONDS, _MOST_SECONDS = 0.03, 0.5
_SMALLEST_PIECE = 256
_SECONDS_WORTH_SHARING = 0.002
_SECONDS_PER_TICK = 0.1


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Pipeline(Generic[Result]):
    """Iterating gives each result in order, and None ten times a second while it waits.

    `plan` is called with each piece in input order. It returns the work, which any thread may do.
    """

    def __init__(
        self, items: Iterator[Item], plan: Callable[[Item], Callable[[], Result]], jobs: int | None
    ) -> None:
        jobs = min(jobs or available_cores(), available_cores())
        self._pieces = self._cut(items)
        self._plan = plan
        self._piece_length = _SMALLEST_PIECE
        self._started = time.perf_counter()
        self._recent: deque[float] = deque(maxlen=3)  # how long the last pieces took
        self._spare_workers = jobs
        self._reading = threading.Lock()
        # One slot per piece, in input order. The bound is what keeps memory flat.
        self._slots: queue.Queue[queue.SimpleQueue[Result | BaseException]] = queue.Queue(2 * jobs)
        self._is_closed = False

    def __iter__(self) -> Iterator[Result | None]:
        self._add_worker()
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

    def _add_worker(self) -> None:
        if self._spare_workers:
            self._spare_workers -= 1
            threading.Thread(target=self._serve, daemon=True).start()

    def close(self) -> None:
        """Let the workers end after the pieces that they have, though nobody takes the results."""
        self._is_closed = True
        while not self._slots.empty():
            self._slots.get()

    def _serve(self) -> None:
        while not self._is_closed:
            slot: queue.SimpleQueue[Result | BaseException] = queue.SimpleQueue()
            try:
                with self._reading:
                    self._slots.put(slot)
                    piece = next(self._pieces)
                    work = self._plan(piece)
                    if self._is_worth_sharing(piece):
                        self._add_worker()
                started = time.perf_counter()
                slot.put(work())
            except BaseException as error:  # the end of the input too: the main thread acts on it
                slot.put(error)
                return
            now = time.perf_counter()
            self._recent.append(now - started)
            if not isinstance(piece, PuzzleError) and piece.length >= _SMALLEST_PIECE:
                rate = piece.length / max(now - started, 1e-6)
                seconds = min(
                    _FEWEST_SECONDS + _SHARE_OF_RUN * (now - self._started), _MOST_SECONDS
                )
                self._piece_length = max(int(rate * seconds), _SMALLEST_PIECE)

    def _is_worth_sharing(self, piece: Item) -> bool:
        """On many small inputs, threads would only wait for each other."""
        is_long = not isinstance(piece, PuzzleError) and piece.length >= _SMALLEST_PIECE // 4
        return is_long or (
            len(self._recent) > 1 and min(self._recent.copy()) > _SECONDS_WORTH_SHARING
        )

    def _cut(self, items: Iterator[Item]) -> Iterator[Item]:
        for item in items:
            if isinstance(item, PuzzleError) or item.length <= self._piece_length:
                yield item
                continue
            start = 0
            while left := item.length - start:
                length = left // max(round(left / self._piece_length), 1)
                yield item.part(start, start + length)
                start += length
