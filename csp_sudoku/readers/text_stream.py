"""Stream a text file: settle its form on the first lines, then read block by block."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from math import isqrt

from ..errors import PuzzleError
from ..layout import MAX_SIZE, check_size
from .batches import Batch, Collector, alphabet_for
from .cells import split_cells
from .records import ReadOptions
from .scan import Scanner
from .sizes import given_size, settle_size
from .source import whole_lines
from .symbols import likeness_of
from .table import is_comment
from .template import learn_template
from .text import TextReader
from .values import text_records

_MAX_SAMPLE = 256 * 1024  # characters to wait for a whole puzzle, before settling without one
_SAMPLE_LINES = 500  # from the first line that could have cells
_EAGER_LENGTH = 4096
_LONGEST_TRIAL_LINE = 20_000
_CELLS = re.compile(r"[\d.*_-][^a-z]{3}|[,;|│\t].*[,;|│\t]|[xX]{3}|^\w{4,}$")


def read_text(texts: Iterator[str], options: ReadOptions) -> Iterator[Batch]:
    blocks = whole_lines(texts)
    start, sample, size, fault = _settle(blocks, options)
    first_records = list(islice(text_records(sample, options, size), 100))
    likeness = likeness_of(size, options.symbols)
    # A row of a sparse 25x25 grid passes for a 5x5 puzzle.
    if size == 5 != given_size(options) or not any(likeness.fits(r.cells) for r in first_records):
        _refuse_large_grids(sample)
    reader = TextReader(size, sample, options)
    if reader.table is None and first_records and (options.puzzle_field or options.answer_field):
        cause = "this file has no fields to choose from: its puzzles are not in a table"
        raise PuzzleError(cause, first_records[0].line, 1)
    alphabet = alphabet_for(first_records, size, options)
    template = None if reader.table else learn_template(sample, first_records, alphabet)
    stream = _Stream(reader, Collector(size, alphabet, options), template)
    try:
        for block in chain([start], blocks):
            yield from stream.take(block)
    except PuzzleError as error:
        fault = error
    yield from stream.finish()
    if fault:
        fault.line = fault.line or stream.line
        raise fault


def _settle(
    blocks: Iterator[str], options: ReadOptions
) -> tuple[str, list[str], int, PuzzleError | None]:
    """The text read so far, its first lines, the size, and any fault that stopped the reading."""
    parts: list[str] = []
    sample: list[str] = []
    length, tried_length, size, is_sure, fault = 0, 0, 0, False, None
    while not is_sure and length < _MAX_SAMPLE:
        try:
            block = next(blocks, "")
        except PuzzleError as error:
            block, fault = "", error
        if not block:
            break
        parts.append(block)
        length += len(block)
        lines = block.split("\n")[:-1]
        first = next((i for i, line in enumerate(lines) if _may_have_cells(line)), None)
        sample += lines if first is None else lines[: first + _SAMPLE_LINES]
        if first is not None and len(lines) > first + _SAMPLE_LINES:
            break
        # A slow pipe is tried at each line, until that would take quadratic time.
        if first is not None and (length < _EAGER_LENGTH or length > 2 * tried_length):
            size, is_sure = _size_of(sample, options)
            tried_length = length
    if not size or tried_length < length:
        size, _ = _size_of(sample[-5 * _SAMPLE_LINES :], options)
    return "".join(parts), sample, size, fault


def _size_of(sample: list[str], options: ReadOptions) -> tuple[int, bool]:
    shortened = [line[:_LONGEST_TRIAL_LINE] for line in sample]
    return settle_size(partial(text_records, shortened, options), options)


def _may_have_cells(line: str) -> bool:
    return not is_comment(line) and bool(_CELLS.search(line[:999]))


def _refuse_large_grids(sample: list[str]) -> None:
    rows = {
        number: len(split_cells(line, MAX_SIZE + 1).tokens)
        for number, line in enumerate(sample[:_SAMPLE_LINES], 1)
        if len(line) < _LONGEST_TRIAL_LINE and _may_have_cells(line) and line.strip(" +-=|")
    }
    for width, count in Counter(rows.values()).most_common(1):
        is_one_line = isqrt(width) ** 2 == width > MAX_SIZE**2
        if is_one_line or (MAX_SIZE < width <= 64 and count % width == 0):
            try:
                check_size(isqrt(width) if is_one_line else width)
            except PuzzleError as error:
                line = next(number for number in rows if rows[number] == width)
                raise PuzzleError(error.cause, line, 1) from None


class _Stream:
    def __init__(
        self, reader: TextReader, collector: Collector, template: re.Pattern[str] | None
    ) -> None:
        self.line = 1  # the next to be read
        self._reader = reader
        self._collector = collector
        self._template = template
        self._scanner = None
        if table := reader.table:
            self._scanner = Scanner(
                collector.alphabet.table,
                reader.size**2,
                ord(table.delimiter),
                table.column,
                -1 if table.answer_column is None else table.answer_column,
                bytes(column in table.grid_columns for column in range(table.width)),
            )

    def take(self, block: str) -> Iterator[Batch]:
        if self._scanner and block:
            self._scan(self._scanner, block.encode(errors="replace"))
        elif self._template:
            self._match(self._template, block)
        else:
            self._take_lines(block)
        self._reader.pause()
        return self._batches()

    def finish(self) -> Iterator[Batch]:
        self._reader.finish()
        return self._batches()

    def _scan(self, scanner: Scanner, block: bytes) -> None:
        digits, answers = scanner.load(block)
        position = 0
        while position < len(block):
            if self._reader.is_between_rows:
                count, position = scanner.scan(position)
                if count:
                    self._collect()
                    used = count * self._reader.size**2
                    lines = range(self.line, self.line + count)
                    self._collector.add_plain(digits[:used], answers[:used], lines)
                    self.line += count
            if position < len(block):
                end = block.index(b"\n", position)
                self._take_lines(block[position : end + 1].decode())
                position = end + 1

    def _match(self, template: re.Pattern[str], block: str) -> None:
        """Of each run of matches, the reader judges the two ends, which touch other text."""
        position = 0
        while position < len(block):
            first = template.match(block, position)
            end = first.end() if first else block.index("\n", position) + 1
            self._take_lines(block[position:end])
            position = end
            if first and (match := template.match(block, position)):
                self._reader.pause()
                self._collect()
                is_sound = self._reader.is_between_rows and self._collector.is_last_sound
                grids = []
                while is_sound and (last := template.match(block, match.end())):
                    grids.append("".join(match.groups(".")))
                    match = last
                if grids:
                    step = first[0].count("\n")
                    lines = range(self.line, self.line + step * len(grids), step)
                    self._collector.add_like_last("".join(grids).replace(" ", "."), lines)
                    self.line, position = lines.stop, match.start()

    def _take_lines(self, text: str) -> None:
        for line in text.split("\n")[:-1]:
            self._reader.take(self.line, line)
            self.line += 1

    def _collect(self) -> None:
        for record in self._reader.records:
            self._collector.add(record)
        self._reader.records.clear()

    def _batches(self) -> Iterator[Batch]:
        self._collect()
        table = self._reader.table
        forms = [str(table)] * bool(table) + ["grids"] * self._reader.has_grids
        return self._collector.batches(" and ".join(forms) or "one puzzle per line")
