"""Feed a file's lines to its reader, and to a shortcut whenever the reader can spare them."""

from collections import deque
from collections.abc import Iterator
from typing import Protocol

from ..errors import PuzzleError
from ..puzzle import INVALID
from .batches import Batch, Collector
from .form import Form, Template
from .guard import guard_for
from .records import Bulk, Record
from .rows import Row
from .scan import Scanner
from .source import Lines
from .table import TableReader
from .template import GRIDS_PER_ATTEMPT, grid_scanner, learn_template
from .text import TextReader


class Reader(Protocol):
    """Takes lines one at a time, and appends to `records`."""

    records: list[Record | Bulk]
    description: str  # for the summary

    @property
    def is_idle(self) -> bool: ...

    def take(self, number: int, line: str) -> None: ...

    def finish(self) -> None: ...


def read_lines(lines: Lines, reader: Reader, form: Form, collector: Collector) -> Iterator[Batch]:
    """Yield what is known before waiting for each block, and before a fault of the whole file."""
    shortcut = Shortcut(lines, reader, form, collector)
    fault = None
    try:
        while lines.position < len(lines.block) or lines.load():
            block = lines.block
            while lines.position < len(lines.block) and lines.block is block:
                if not (reader.is_idle and shortcut.take()):
                    line = next(lines)
                    reader.take(lines.number, line)
                    shortcut.watch(line)
            yield from collector.batches(reader.records)
            reader.records.clear()
    except PuzzleError as error:
        fault = error
    reader.finish()
    yield from collector.batches(reader.records)
    if fault:
        raise fault


class Shortcut:
    """A scanner: for a bank's rows from the start, or for grids once a template is learnt."""

    def __init__(self, lines: Lines, reader: Reader, form: Form, collector: Collector) -> None:
        self._lines = lines
        self._reader = reader
        self._form = form
        self._collector = collector
        self._grids = reader.grids if isinstance(reader, TextReader) else None
        self._scanner: Scanner | None = None
        self._template: Template | None = None
        self._recent: deque[tuple[int, str]] = deque(maxlen=128)
        self._template_rows: list[Row] = []
        self._model: list[Row] = []  # the rows of the last grid
        self._grid_count = 0
        if form.table and form.table.fields.regions is None and collector.layout_for(None):
            table = bytearray(collector.alphabet.table)
            for mark in set("-*_") - set(form.dashes if self._grids else "-*_"):
                table[ord(mark)] = INVALID  # a line of those is a border
            self._scanner = Scanner(guard_for(form.size, form.symbols).surveyor, bytes(table))
            self._scanner.expect_rows(form.table, form.kind == "text")

    def watch(self, line: str) -> None:
        """Learn from the grid before the last, now and then, while the reader gets grids."""
        if not self._grids or self._form.table:
            return
        self._recent.append((self._lines.number, line))
        model, self._model = self._model, self._grids.last_rows
        if model and model is not self._model:
            self._grid_count += 1
            if 1 < self._grid_count < 6 or self._grid_count % GRIDS_PER_ATTEMPT in (0, 1):
                alphabet = self._collector.alphabet
                template = learn_template(dict(self._recent), model, self._form, alphabet)
                if template and self._collector.layout_for(template.box):
                    self._template, self._template_rows = template, model
                    self._scanner = grid_scanner(template, self._form, alphabet)

    def take(self) -> bool:
        lines, scanner, grids, template = self._lines, self._scanner, self._grids, self._template
        header_line = self._form.table.header_line if self._form.table else 0
        if scanner is None or lines.number < header_line:
            return False
        if grids and not (template and template.inner < 0):  # it must fit on to what came before
            is_like_held = not grids.held or (template and template.inner == grids.joint)
            if grids.border_line == lines.number or not is_like_held:
                return False
        if scanner.source is not lines.block:
            scanner.load(lines.block)
        if not (count := scanner.scan(lines.position, lines.number)):
            return False
        lines.position, lines.number = scanner.position, scanner.line
        if not (grids and template):
            self._reader.records.append(scanner.taken(0, count))
            if isinstance(self._reader, TableReader):
                self._reader.note_rows(count)
            return True
        sure = count if template.inner < 0 else scanner.sure
        if sure >= 0:
            grids.release()
        if sure > 0:
            grids.records.append(scanner.taken(0, sure)._replace(box=template.box))
        if sure < count:
            grids.held.append(scanner.taken(max(sure, 0), count)._replace(box=template.box))
        grids.go_on_after(self._template_rows, lines.number, is_closed=template.inner < 0)
        self._model = self._template_rows
        return True
