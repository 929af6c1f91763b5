"""Puzzles in bulk: their digits side by side in one buffer."""

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from .errors import PuzzleError, raised
from .layout import Layout
from .puzzle import ABSENT, Digits, Puzzle, spell

_ABSENT = bytes([ABSENT])


class Origin(NamedTuple):
    """Where a batch comes from: the input's name, its format, and counts of what was skipped."""

    source: str | None
    format: str
    skipped: Counter[str]


class Batch:
    """Consecutive records of one layout, where a *record* is a puzzle with any answer to it.

    A record that could not be read keeps its place: its digits are all INVALID, and `errors` has
    the reason. A record's place in the input is its line, its path in a document, or both.
    """

    origin = Origin(None, "", Counter())
    is_alone = False  # whether it is its input's first batch, and has just one puzzle

    def __init__(self, layout: Layout, symbols: str, digits: Digits = b"") -> None:
        self.layout, self.symbols, self.cells = layout, symbols, layout.size**2
        self.digits = bytearray(digits)
        self.answers = bytearray()  # like the digits, with ABSENT for a missing one; or empty
        self.labels = bytearray(len(digits) // self.cells)  # 1 if the file calls it a solution
        self.lines = array("q", bytes(8 * len(self.labels)))  # 0 where it is not known
        self.paths: dict[int, str] = {}  # by index, such as `games[3].grid`
        self.errors: dict[int, PuzzleError] = {}

    @property
    def length(self) -> int:
        return len(self.lines)

    def grid(self, buffer: Digits, index: int) -> bytes:
        """Return one record's cells from a buffer that has a grid per record, such as `digits`."""
        return bytes(buffer[index * self.cells : (index + 1) * self.cells])

    def spelled(self, buffer: Digits) -> list[str]:
        """Return each grid of a buffer like `digits` as text, with `.` for a blank."""
        text, cells = spell(buffer, self.symbols), self.cells
        return [text[start : start + cells] for start in range(0, len(text), cells)]

    def puzzle(self, index: int) -> Puzzle:
        """Return the record at an index as a `Puzzle`, with its place in the input."""
        place = self.origin.source, self.lines[index] or None, self.paths.get(index)
        return Puzzle(self.grid(self.digits, index), self.layout, self.symbols, *place)

    def append(
        self, digits: bytes, answer: bytes, line: int | None, path: str | None, is_labelled: bool
    ) -> None:
        """Add one record. `answer` is empty if it has none.

        `is_labelled` says that the file calls this grid a solution.
        """
        index = len(self.lines)
        self.digits += digits
        self.lines.append(line or 0)
        self.labels.append(is_labelled)
        if answer and len(self.answers) == index * self.cells:
            self.answers += answer
        elif answer or self.answers:
            self.set_answers(index, answer)
        if path:
            self.paths[index] = path

    def extend(self, more: "Batch") -> None:
        """Add the records of a batch with the same layout and symbols.

        It must have no paths or errors.
        """
        index = self.length
        self.digits += more.digits
        self.lines += more.lines
        self.labels += more.labels
        self.set_answers(index, more.answers)

    def set_answers(self, index: int, answers: Digits) -> None:
        """Store answers for the records from `index` on, and fill any gaps with ABSENT.

        Call it after adding records, even with no answers, so that the buffers stay equally long.
        """
        if answers or self.answers:
            start = index * self.cells
            self.answers += _ABSENT * (len(self.digits) - len(self.answers))
            self.answers[start : start + len(answers)] = answers

    def part(self, indexes: Sequence[int]) -> "Batch":
        """Return a new batch of the records at these indexes, without their `labels`.

        A `range` is copied in one slice, so its step must be 1.
        """
        is_range = isinstance(indexes, range) and indexes
        spans = [(indexes[0], indexes[-1] + 1)] if is_range else [(at, at + 1) for at in indexes]

        def picked(buffer: Digits, width: int) -> bytes:
            return b"".join([buffer[start * width : stop * width] for start, stop in spans])

        part = Batch(self.layout, self.symbols, picked(self.digits, self.cells))
        part.answers += picked(self.answers, self.cells)
        part.origin, part.lines = self.origin, array("q", picked(self.lines.tobytes(), 8))
        for new, old in enumerate(indexes if self.paths or self.errors else ()):
            if old in self.paths:
                part.paths[new] = self.paths[old]
            if old in self.errors:
                part.errors[new] = self.errors[old]
        return part


def puzzles_of(batches: Iterable[Batch]) -> Iterator[Puzzle]:
    """Iterate over the puzzles of some batches, and raise a damaged record's error in its turn.

    Unlike a generator, the iterator can go on after it has raised.
    """
    records = (b.errors.get(index) or b.puzzle(index) for b in batches for index in range(b.length))
    return map(raised, records)
