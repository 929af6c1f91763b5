"""Puzzles in bulk: records become digits, side by side in one buffer."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from ..errors import PuzzleError
from ..layout import Box, Layout, boxed_layout
from ..puzzle import Puzzle, spell
from .records import ReadOptions, Record
from .symbols import INVALID, Alphabet, settle_alphabet
from .values import answer_digits, is_packed


class Batch(NamedTuple):
    """Consecutive records of one layout. An unreadable one keeps its place, filled with ones."""

    layout: Layout
    symbols: str
    digits: bytes
    lines: Sequence[int | None]
    paths: Sequence[str | None]  # empty outside JSON
    errors: dict[int, PuzzleError]
    answers: bytes | None = None
    source: str | None = None
    form: str = ""  # how the file was read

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
        return Puzzle(digits, self.layout, self.symbols, self.source, self.lines[index], path)

    def part(self, start: int, stop: int) -> "Batch":
        cells = slice(start * self.layout.size**2, stop * self.layout.size**2)
        return self._replace(
            digits=self.digits[cells],
            lines=self.lines[start:stop],
            paths=self.paths[start:stop],
            errors={i - start: error for i, error in self.errors.items() if start <= i < stop},
            answers=self.answers and self.answers[cells],
        )


def alphabet_for(records: Sequence[Record], size: int, options: ReadOptions) -> Alphabet:
    whole = [record for record in records if not record.error]
    grids = [record.cells for record in whole]
    for record in whole:
        if isinstance(record.answer, str) and len(record.answer) == size**2:
            grids += [record.answer] * is_packed(record.answer)
    try:
        return settle_alphabet(size, options.symbols, grids)
    except PuzzleError as error:
        raise PuzzleError(error.cause, whole[0].line, path=whole[0].path) from None


def digits_of(record: Record, alphabet: Alphabet) -> bytes:
    """Raise the record's error, or one for its first character that is no cell."""
    if record.error:
        raise record.error
    digits = alphabet.digits(record.cells)
    index = digits.find(INVALID)
    if index < 0:
        return digits
    line, column, token = record.locate(index) if record.locate else (None, None, "")
    row, cell = divmod(index, len(alphabet.symbols))
    cause = f"r{row + 1}c{cell + 1}: {alphabet.complaint(token or record.cells[index])}"
    if record.path or not record.line:  # a place inside a value is no place in the file
        line, column = record.line, None
    raise PuzzleError(cause, line, column, record.path)


def layout_of(record: Record, size: int, options: ReadOptions) -> Layout:
    drawn: Box | None = record.box
    given = options.layout
    if given and given.box and drawn and drawn != given.box:
        cause = "the frame draws {}x{} boxes, but {}x{} were asked for".format(*drawn, *given.box)
        raise PuzzleError(cause, record.line, 1, record.path)
    try:
        return given or boxed_layout(size, drawn, options.diagonal)
    except PuzzleError as error:
        raise PuzzleError(error.cause, record.line, path=record.path) from None


class Collector:
    """Gathers one file's records into batches."""

    def __init__(self, size: int, alphabet: Alphabet, options: ReadOptions) -> None:
        self.size = size
        self.alphabet = alphabet
        self._options = options
        self._layout = layout_of(Record("", 1), size, options)
        self._unframed = self._layout
        self._done: list[Batch] = []
        self._start()

    def _start(self) -> None:
        self._digits: list[bytes | bytearray] = []
        self._answers: list[bytes | bytearray] = []
        self._lines: list[Sequence[int | None]] = []
        self._paths: list[str | None] = []
        self._errors: dict[int, PuzzleError] = {}
        self.length = 0

    def add(self, record: Record) -> None:
        try:
            digits = digits_of(record, self.alphabet)
            box = record.box
            self._switch(layout_of(record, self.size, self._options) if box else self._unframed)
        except PuzzleError as error:
            self._errors[self.length] = error.with_traceback(None)
            digits = b"\1" * self.size**2
        self._digits.append(digits)
        self._lines.append((record.line,))
        self._paths.append(record.path)
        if self._options.answer_field:
            self._answers.append(answer_digits(record.answer, self.alphabet))
        self.length += 1

    def add_plain(self, digits: bytearray, answers: bytearray, lines: range) -> None:
        self._switch(self._unframed)
        self._digits.append(digits)
        self._answers.append(answers)
        self._lines.append(lines)
        self.length += len(lines)

    @property
    def is_last_sound(self) -> bool:
        return self.length > 0 and self.length - 1 not in self._errors

    def add_like_last(self, cells: str, lines: range) -> None:
        """Add grids of valid cells, drawn like the last one."""
        self._digits.append(self.alphabet.digits(cells))
        self._lines.append(lines)
        self.length += len(lines)

    def _switch(self, layout: Layout) -> None:
        if layout is not self._layout and layout != self._layout:
            self._close()
            self._layout = layout

    def _close(self) -> None:
        if self.length:
            lines = self._lines[0] if len(self._lines) == 1 else list(chain(*self._lines))
            batch = Batch(
                self._layout,
                self.alphabet.symbols,
                b"".join(self._digits),
                lines,
                self._paths if any(self._paths) else (),
                self._errors,
                b"".join(self._answers) if self._options.answer_field else None,
            )
            self._done.append(batch)
            self._start()

    def batches(self, form: str) -> Iterator[Batch]:
        """Hand over all that has been added so far."""
        self._close()
        done, self._done = self._done, []
        return (batch._replace(form=form) for batch in done)
