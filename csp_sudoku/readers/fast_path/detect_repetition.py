"""Notice when a file's records repeat one shape, and let the scanner take the rest of them.

The *reader* is the general, slow parser that yields records. The *scanner* is a fast one that only
matches a *template*: a record's text, with a code in place of each part that may vary.

A record's *span* is the lines that the reader took to give it. Once the spans repeat in a *cycle*,
of one record or of a puzzle and its solution, the scanner reads whole cycles, and the reader
resumes where it stops.
"""

from array import array
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from csp_sudoku.batch import Batch
from csp_sudoku.layout import Box
from csp_sudoku.puzzle import INVALID
from csp_sudoku.readers.common.context import ReadContext
from csp_sudoku.readers.common.record import Record
from csp_sudoku.readers.sources.decode import Lines

from .scanner import ANY, FULL, UNSOLVED, Scanner
from .template import ANSWER, template_of

# After _PATIENCE records with nothing scanned, only 4 in every _RETRY records are examined.
_PATIENCE, _RETRY = 16, 256


class _RecordShape(NamedTuple):
    """All that two records must share for the second to be read as the first was."""

    template: str
    offset: int  # of the record's line from the span's start
    needs: bytes  # for the grid and for its answer: FULL (no blank), UNSOLVED (some), or ANY
    blanks: frozenset[str]  # the characters that it uses for a blank
    box: Box | None
    is_labelled: bool
    skipped: int  # the file's count of skipped items so far, so a span that adds one ends a cycle


def with_fast_path(
    records: Iterable[Record], lines: Lines, context: ReadContext
) -> Iterator[Record | Batch]:
    """Yield a reader's records, and in between them batches that the scanner takes from `lines`."""
    scanner = None
    shapes: list[_RecordShape | None] = []
    chunk = b""
    start = 0
    line = 0
    misses = 0
    for record in records:
        yield record
        misses += 1
        shape = None
        if (misses < _PATIENCE or misses % _RETRY < 4) and lines.position < len(lines.chunk):
            rest = b"" if chunk is lines.chunk else chunk[start:]
            span = rest + lines.chunk[start if chunk is lines.chunk else 0 : lines.position]
            if span.count(b"\n") == lines.number - line:
                shape = _shape(span.decode(), record, (record.line or 0) - line, context)
        shapes = [*shapes[-3:], shape]
        if shape and (cycle := _cycle(shapes)):
            scanner = scanner or Scanner(context.guard)
            for batch in _scan_cycles(cycle, scanner, lines, context):
                misses = 0
                yield batch
        chunk, start, line = lines.chunk, lines.position, lines.number


def _shape(span: str, record: Record, offset: int, context: ReadContext) -> _RecordShape | None:
    """Return the shape of a record and its span, or None if the scanner could not read its like."""
    digits, table = context.alphabet.digits(record.cells), context.table
    is_plain = len(digits) == context.size**2 and INVALID not in digits and record.regions is None
    if (
        not is_plain
        or record.rule_fields
        or record.layout
        or record.other_solutions
        or (table and offset != 1)
    ):
        return None
    if not (template := template_of(span, record, table)):
        return None
    # Where having blanks tells a puzzle from a solution, scanned grids must match this one in that.
    is_paired = record.is_labelled or (record.answer is not None and not table)
    need = FULL if 0 not in digits and not table else UNSOLVED if is_paired else ANY
    needs = bytes([need, ANY if record.answer is None or context.options.answer_field else FULL])
    blanks = frozenset(record.cells) - set(context.symbols)
    skipped = context.skipped.total()
    return _RecordShape(template, offset, needs, blanks, record.box, record.is_labelled, skipped)


def _cycle(shapes: list[_RecordShape | None]) -> list[_RecordShape]:
    """Return the last one or two shapes if they have just come twice, and else an empty list."""
    for length in (1, 2):
        cycle = list(filter(None, shapes[-length:]))
        if len(cycle) == length and cycle == shapes[-2 * length : -length]:
            return cycle if len({(x.box, ANSWER in x.template) for x in cycle}) == 1 else []
    return []


def _scan_cycles(
    cycle: list[_RecordShape], scanner: Scanner, lines: Lines, context: ReadContext
) -> Iterator[Batch]:
    """Yield batches of the records that go on in this cycle, until one does not match."""
    template, offsets = "", []
    for shape in cycle:
        offsets.append(template.count("\n") + shape.offset)
        template += shape.template
    symbols, table = context.alphabet.symbols, context.alphabet.table
    cells = set(symbols + "0").union(*(shape.blanks for shape in cycle))
    digit_of = bytes(table[code] if chr(code) in cells else INVALID for code in range(128))
    scanner.expect(template.encode(), b"".join(shape.needs for shape in cycle), offsets, digit_of)
    layout = context.options.layout_if_any(context.size, cycle[0].box)
    while layout and lines.has_more():
        count, position, number = scanner.scan(lines.chunk, lines.position, lines.number)
        lines.position, lines.number, length = position, number, count * context.size**2
        batch = Batch(layout, symbols, memoryview(scanner.digits)[:length])
        batch.answers += memoryview(scanner.answers)[: length if ANSWER in template else 0]
        batch.lines = array("q", bytes(scanner.lines[:count]))
        batch.labels = bytearray(shape.is_labelled for shape in cycle) * (count // len(cycle))
        if count:
            yield batch
        if position < len(lines.chunk):
            return
