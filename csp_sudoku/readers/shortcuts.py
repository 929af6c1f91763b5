"""Give a file's next records to a scanner, whenever its reader can spare them."""

from ..puzzle import INVALID
from .collect import layout_for
from .form import ReadOptions
from .reader import Reader
from .rows import Row
from .scan import Scanner
from .source import Lines
from .symbols import Alphabet
from .template import Template, Templates
from .text import TextReader


class RowShortcut:
    """For a bank, whose Form says where in its rows the puzzles stand."""

    def __init__(self, reader: Reader, alphabet: Alphabet, options: ReadOptions) -> None:
        form, table = reader.form, reader.form.table
        assert table
        self._reader, self._symbols, self._header_line = reader, alphabet.symbols, table.header_line
        has_one_layout = table.fields.regions is None
        self._layout = layout_for(form.size, None, options) if has_one_layout else None
        digit_of = bytearray(alphabet.table)
        for mark in set("-*_") - set(form.dashes if form.kind == "text" else "-*_"):
            digit_of[ord(mark)] = INVALID  # a line of those is a border
        self._scanner = Scanner(reader.guard.surveyor, bytes(digit_of))
        self._scanner.expect_rows(table, form.kind == "text")

    def take(self, lines: Lines) -> bool:
        is_ready = lines.number >= self._header_line and self._reader.is_idle(lines.number)
        if is_ready and self._layout and (count := _scan(self._scanner, lines)):
            self._reader.add(self._scanner.batch(0, count, self._layout, self._symbols))
            return True
        return False


class GridShortcut:
    """For grids. While the reader gets them, it learns from the ones ahead, now and then."""

    def __init__(self, reader: TextReader, alphabet: Alphabet, options: ReadOptions) -> None:
        self._reader, self._alphabet, self._options = reader, alphabet, options
        self._templates = Templates()
        self._missed_after: list[Row] = []  # the rows of the grid before the last miss

    def take(self, lines: Lines) -> bool:
        form, grids, templates = self._reader.form, self._reader.grids, self._templates
        if not self._reader.is_between_puzzles:
            return False
        if any(self._take(template, lines) for template in templates.known):
            self._missed_after = []
            return True
        if grids.last_rows is not self._missed_after and templates.is_due():
            ahead = lines.block[lines.position : lines.position + 100 * form.size**2]
            templates.learn(ahead.decode(errors="replace").split("\n"), form, self._alphabet)
        self._missed_after = grids.last_rows
        return False

    def _take(self, template: Template, lines: Lines) -> bool:
        scanner, _, form, _, box, rows, inner = template
        grids, layout = self._reader.grids, layout_for(form.size, box, self._options)
        count = _scan(scanner, lines) if grids.may_follow(inner, lines.number) and layout else 0
        if not (layout and count):
            return False
        scanner.labels[0] |= grids.is_labelled
        self._reader.asides.note_puzzle()
        sure = count if inner < 0 else scanner.sure
        if sure >= 0:
            grids.held.append(scanner.batch(0, sure, layout, self._alphabet.symbols))
            grids.release()
        if sure < count:
            grids.held.append(scanner.batch(max(sure, 0), count, layout, self._alphabet.symbols))
        grids.go_on_after(rows, lines.number, is_closed=inner < 0)
        return True


def _scan(scanner: Scanner, lines: Lines) -> int:
    count = scanner.scan(lines.block, lines.position, lines.number)
    lines.position, lines.number = scanner.position, scanner.line
    return count
