"""After records of one shape, take the text that has it too without the reader.

A record's *span* is the lines that the reader took to give it. Once the spans repeat, the reader is
going round in a circle, so the scanner can skip it ahead by whole *turns*, and it never knows.
"""

from array import array
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from csp_sudoku.batch import Batch
from csp_sudoku.layout import Box
from csp_sudoku.puzzle import INVALID
from csp_sudoku.readers.common.context import Form
from csp_sudoku.readers.common.record import Record
from csp_sudoku.readers.sources.decode import Lines

from .scanner import ANY, FULL, UNSOLVED, Scanner
from .template import ANSWER, drawing_of

_PATIENCE, _RETRY = 16, 256  # after so many records with no echo, only four in so many are drawn


class _Shape(NamedTuple):
    drawing: str
    offset: int  # of the record's line from the span's start
    needs: bytes
    blanks: frozenset[str]
    box: Box | None
    is_labelled: bool
    passed: int  # so that a span in which something was passed over is like no other


def with_echo(records: Iterable[Record], lines: Lines, form: Form) -> Iterator[Record | Batch]:
    scanner = None
    shapes: list[_Shape | None] = []
    block, start, line, misses = b"", 0, 0, 0
    for record in records:
        yield record
        misses += 1
        shape = None
        if (misses < _PATIENCE or misses % _RETRY < 4) and lines.position < len(lines.block):
            rest = b"" if block is lines.block else block[start:]
            span = rest + lines.block[start if block is lines.block else 0 : lines.position]
            if span.count(b"\n") == lines.number - line:
                shape = _shape(span.decode(), record, (record.line or 0) - line, form)
        shapes = [*shapes[-3:], shape]
        if shape and (turn := _turn(shapes)):
            scanner = scanner or Scanner(form.guard)
            for batch in _echo(turn, scanner, lines, form):
                misses = 0
                yield batch
        block, start, line = lines.block, lines.position, lines.number


def _shape(span: str, record: Record, offset: int, form: Form) -> _Shape | None:
    digits, table = form.alphabet.digits(record.cells), form.table
    is_plain = len(digits) == form.size**2 and INVALID not in digits and record.regions is None
    if (
        not is_plain
        or record.stated
        or record.layout
        or record.other_solutions
        or (table and offset != 1)
    ):
        return None
    if not (drawing := drawing_of(span, record, table)):
        return None
    # Where blanks tell a puzzle from a solution, they must be as here.
    is_paired = record.is_labelled or (record.answer is not None and not table)
    need = FULL if 0 not in digits and not table else UNSOLVED if is_paired else ANY
    needs = bytes([need, ANY if record.answer is None or form.options.answer_field else FULL])
    blanks = frozenset(record.cells) - set(form.symbols)
    passed = form.passed.total()
    return _Shape(drawing, offset, needs, blanks, record.box, record.is_labelled, passed)


def _turn(shapes: list[_Shape | None]) -> list[_Shape]:
    """The shapes that have just come twice: one, or a puzzle and its solution."""
    for length in (1, 2):
        turn = list(filter(None, shapes[-length:]))
        if len(turn) == length and turn == shapes[-2 * length : -length]:
            return turn if len({(x.box, ANSWER in x.drawing) for x in turn}) == 1 else []
    return []


def _echo(turn: list[_Shape], scanner: Scanner, lines: Lines, form: Form) -> Iterator[Batch]:
    drawing, offsets = "", []
    for shape in turn:
        offsets.append(drawing.count("\n") + shape.offset)
        drawing += shape.drawing
    symbols, table = form.alphabet.symbols, form.alphabet.table
    cells = set(symbols + "0").union(*(shape.blanks for shape in turn))
    digit_of = bytes(table[code] if chr(code) in cells else INVALID for code in range(128))
    scanner.expect(drawing.encode(), b"".join(shape.needs for shape in turn), offsets, digit_of)
    layout = form.options.layout_if_any(form.size, turn[0].box)
    while layout and lines.has_more():
        count, position, number = scanner.scan(lines.block, lines.position, lines.number)
        lines.position, lines.number, length = position, number, count * form.size**2
        batch = Batch(layout, symbols, memoryview(scanner.digits)[:length])
        batch.answers += memoryview(scanner.answers)[: length if ANSWER in drawing else 0]
        batch.lines = array("q", bytes(scanner.lines[:count]))
        batch.labels = bytearray(shape.is_labelled for shape in turn) * (count // len(turn))
        if count:
            yield batch
        if position < len(lines.block):
            return
