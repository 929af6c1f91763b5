"""Puzzles in bulk: records become digits, side by side in one buffer."""

from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from math import isqrt
from typing import NamedTuple

from ..errors import PuzzleError
from ..layout import Box, Layout, boxed_layout
from ..puzzle import ABSENT, INVALID, Puzzle, spell
from .answers import answer_digits, stored_digits
from .form import ReadOptions
from .records import Bulk, Record
from .symbols import FROM_ONE, Alphabet, is_packed, settle_alphabet


class Origin(NamedTuple):
    """An input, how it is read, and what has been passed over in it so far."""

    source: str | None
    form: str
    passed: Counter[str]


class Batch(NamedTuple):
    """Consecutive records of one layout. An unreadable one keeps its place, filled with INVALID."""

    layout: Layout
    symbols: str
    digits: bytes
    lines: Sequence[int]  # 0 where it is not known
    paths: Sequence[str | None]  # empty outside JSON
    errors: dict[int, PuzzleError]
    answers: bytes | None = None
    labels: bytes = b""  # a flag for each record that is labelled as a solution
    origin: Origin = Origin(None, "", Counter())

    @property
    def length(self) -> int:
        return len(self.lines)

    def grid(self, buffer: bytes | bytearray, index: int) -> bytes:
        cells = self.layout.size**2
        return bytes(buffer[index * cells : (index + 1) * cells])

    def spelled(self, buffer: bytes | bytearray) -> list[str]:
        """Each grid of a buffer like `digits`, as text."""
        cells = self.layout.size**2
        text = spell(buffer, self.symbols)
        return [text[start : start + cells] for start in range(0, len(text), cells)]

    def puzzle(self, index: int) -> Puzzle:
        path = self.paths[index] if self.paths else None
        digits = self.grid(self.digits, index)
        line = self.lines[index] or None
        return Puzzle(digits, self.layout, self.symbols, self.origin.source, line, path)

    def part(self, start: int, stop: int) -> "Batch":
        cells = slice(start * self.layout.size**2, stop * self.layout.size**2)
        return self._replace(
            digits=self.digits[cells],
            lines=self.lines[start:stop],
            paths=self.paths[start:stop],
            errors={i - start: error for i, error in self.errors.items() if start <= i < stop},
            answers=self.answers and self.answers[cells],
            labels=self.labels[start:stop],
        )


def alphabet_for(records: Iterable[Record], size: int, options: ReadOptions) -> Alphabet:
    """The symbols of a file's first records, and of their solutions."""
    if size <= 9 or options.symbols:
        return settle_alphabet(size, options.symbols, [])
    whole = [record for record in records if len(record.cells) == size * size]
    answers = [r.answer for r in whole if isinstance(r.answer, str) and len(r.answer) == size**2]
    try:
        return settle_alphabet(size, None, [*(r.cells for r in whole), *filter(is_packed, answers)])
    except PuzzleError as error:
        raise PuzzleError(error.cause, whole[0].line, path=whole[0].path) from None


def puzzle_of(record: Record, alphabet: Alphabet, options: ReadOptions) -> Puzzle:
    """Raise the record's error, or one for its layout or its first character that is no cell."""
    if record.error:
        raise record.error
    size = isqrt(len(record.cells))
    try:
        layout = _layout(size, record.box, record.regions, options)
    except PuzzleError as error:
        raise PuzzleError(error.cause, record.line, record.line and 1, record.path) from None
    if size != len(alphabet.symbols):
        alphabet = alphabet_for([record], size, options)
    digits = alphabet.digits(record.cells)
    if (index := digits.find(INVALID)) < 0:
        return Puzzle(digits, layout, alphabet.symbols, None, record.line, record.path)
    line, column, token = record.locate(index) if record.locate else (record.line, None, "")
    cause = f"{layout.cell_names[index]}: {alphabet.complaint(token or record.cells[index])}"
    if record.path or not line:  # a place inside a value is no place in the file
        line, column = record.line, None
    raise PuzzleError(cause, line, column, record.path)


def _layout(size: int, drawn: Box | None, regions: object, options: ReadOptions) -> Layout:
    given = options.layout
    if size != (options.size or size):
        raise PuzzleError(f"this grid is {size}x{size}, but the options are for another size")
    if regions not in (None, "", []):
        return Layout(size, regions=regions, diagonal=options.diagonal)  # type: ignore[arg-type]
    if given and given.box and drawn and drawn != given.box:
        cause = "the frame draws {}x{} boxes, but {}x{} were asked for".format(*drawn, *given.box)
        raise PuzzleError(cause)
    return given or boxed_layout(size, drawn, options.diagonal)


class Collector:
    """Gathers one input's records into batches."""

    def __init__(self, alphabet: Alphabet, options: ReadOptions, origin: Origin) -> None:
        self.alphabet = alphabet
        self.origin = origin
        self._options = options
        self._cell_count = len(alphabet.symbols) ** 2
        self._plain = self.layout_for(None)
        # If the size has no boxes, errors still need some layout to keep their places in.
        self._layout = self._plain or boxed_layout(9)
        self._symbols = alphabet.symbols if self._plain else FROM_ONE[:9]
        self._done: list[Batch] = []
        self._start()

    def layout_for(self, drawn: Box | None) -> Layout | None:
        """None if the options contradict those boxes, or the size needs regions."""
        try:
            return _layout(len(self.alphabet.symbols), drawn, None, self._options)
        except PuzzleError:
            return None

    def _start(self) -> None:
        self._digits: list[bytes] = []
        self._answers = bytearray()
        self._lines = array("q")
        self._labels = bytearray()
        self._paths: dict[int, str] = {}
        self._errors: dict[int, PuzzleError] = {}

    def add(self, record: Record | Bulk) -> None:
        if isinstance(record, Bulk):
            self._switch(self.layout_for(record.box) or self._layout, self.alphabet.symbols)
            self._add_answers(record.answers)
            self._digits.append(record.digits)
            self._lines += record.lines
            self._labels += record.labels
            return
        digits = self._digits_of(record)
        answer = record.answer
        if self._options.answer_field or (self._options.wants_answers and answer is not None):
            self._add_answers(answer_digits(answer, self._symbols))
        elif answer is not None:
            self._add_answers(stored_digits(answer, self._symbols))
        if record.path:
            self._paths[len(self._lines)] = record.path
        self._digits.append(digits)
        self._lines.append(record.line or 0)
        self._labels.append(record.is_labelled)

    def _digits_of(self, record: Record) -> bytes:
        cells = record.cells
        is_plain = len(cells) == self._cell_count and not record.box and record.regions is None
        if is_plain and self._layout is self._plain:
            digits = self.alphabet.digits(cells)
            if INVALID not in digits:
                return digits
        try:
            if not (record.cells or record.error):  # an answer with no puzzle
                return bytes(self._layout.size**2)
            puzzle = puzzle_of(record, self.alphabet, self._options)
        except PuzzleError as error:
            error.source = self.origin.source
            self._errors[len(self._lines)] = error.with_traceback(None)
            return bytes([INVALID]) * self._layout.size**2
        self._switch(puzzle.layout, puzzle.symbols)
        return puzzle.digits

    def _add_answers(self, answers: bytes) -> None:
        """The records before these that had none are marked."""
        if answers or self._answers:
            if missing := len(self._lines) * len(self._layout.cell_names) - len(self._answers):
                self._answers += bytes([ABSENT]) * missing
            self._answers += answers

    def _switch(self, layout: Layout, symbols: str) -> None:
        if symbols != self._symbols or (layout is not self._layout and layout != self._layout):
            self._close()
        self._layout, self._symbols = layout, symbols

    def _close(self) -> None:
        if not self._lines:
            return
        self._add_answers(b"")
        paths = [*map(self._paths.get, range(len(self._lines)))] if self._paths else []
        digits, answers = b"".join(self._digits), bytes(self._answers) or None
        self._done.append(
            Batch(
                self._layout,
                self._symbols,
                digits,
                self._lines,
                paths,
                self._errors,
                answers,
                bytes(self._labels),
                self.origin,
            )
        )
        self._start()

    def batches(self, records: Iterable[Record | Bulk]) -> list[Batch]:
        for record in records:
            self.add(record)
        self._close()
        done, self._done = self._done, []
        return done
