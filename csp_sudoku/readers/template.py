"""Learn, from one grid that is read line by line, how the next ones are drawn."""

import threading
from collections import Counter, deque
from contextlib import suppress
from typing import NamedTuple

from ..errors import PuzzleError
from ..layout import Box
from ..puzzle import INVALID, spell
from .cells import border_marks, columns_of, split_cells
from .form import Form
from .grids import band_height, cell_tokens
from .guard import guard_for
from .records import Record
from .rows import BORDER, BREAK, NOTHING, Row, is_header, row_of
from .scan import Scanner
from .sizes import USUAL_SIZE
from .survey import LABEL
from .symbols import Alphabet, cell_of, settle_alphabet
from .text import TextReader, read_all

_GRIDS_PER_LESSON = 16  # to learn a template costs as much as to read a few grids
_SLOT = "\0"


class Template(NamedTuple):
    scanner: Scanner
    drawing: str  # whole lines, with a slot for each cell
    form: Form
    spelling: str  # its blank, and then its digits
    box: Box | None
    rows: list[Row]  # of the grid that it was learnt from
    inner: int  # the strongest gap inside it, or -1 if it ends its own run


class Templates(threading.local):
    """The last few that this thread has learnt, the newest first."""

    def __init__(self) -> None:
        self.known: deque[Template] = deque(maxlen=16)
        self._misses = 0

    def is_due(self) -> bool:
        """Count a grid that no template fitted, and say whether it is time to learn."""
        self._misses += 1
        return 1 < self._misses < 5 or self._misses % _GRIDS_PER_LESSON == 0

    def learn(self, lines: list[str], form: Form, alphabet: Alphabet | None = None) -> None:
        """From the first grid in these lines; with no alphabet, in the one that it fits best."""
        reader = TextReader(form, Counter())
        for number, line in enumerate(lines, 1):
            reader.take(number, line)
            if reader.grids.last_rows:
                break
        reader.finish()
        if rows := reader.grids.last_rows:
            with suppress(PuzzleError):
                cells = [each.cells for each in reader.records if isinstance(each, Record)]
                alphabet = alphabet or settle_alphabet(form.size, form.symbols, cells)
                template = _template(dict(enumerate(lines, 1)), rows, form, alphabet)
                known = [(each.drawing, each.form, each.spelling) for each in self.known]
                if template and (template.drawing, form, template.spelling) not in known:
                    self.known.appendleft(template)

    def read(self, text: str, size: int | None, symbols: str | None) -> Record | None:
        """The record of text that is one grid, drawn like an earlier one."""
        block = text.rstrip("\n`").encode(errors="replace") + b"\n"
        for scanner, _, form, spelling, box, _, _ in self.known:
            is_alike = form.symbols == symbols and size in (None, form.size)
            if is_alike and scanner.scan(block, 0, 0) == 1 and scanner.position == len(block):
                digits = scanner.taken[: form.size**2]
                record = Record(spell(digits, spelling[1:], spelling[0]), scanner.lines[0])
                record.box = box
                # A sparse grid may show another size, as 16 rows may be 16 small puzzles.
                is_dense = digits.count(0) < 0.7 * len(digits)
                is_dense &= 2 * len(set(digits)) > form.size + 2
                return record if size or form.size == USUAL_SIZE or is_dense else None
        return None


def _template(
    lines: dict[int, str], rows: list[Row], form: Form, alphabet: Alphabet
) -> Template | None:
    size, first, last = form.size, rows[0], rows[-1]
    width = size * size // len(rows)  # one row may be a whole puzzle
    margin, odd = cell_tokens(rows, width)
    tokens = {token for row in rows for token in row.cells.tokens[margin : margin + width]}
    digits = {token: alphabet.digits(cell_of(token))[0] for token in tokens}
    blanks = [token for token in tokens if not digits[token]]
    is_sound = not odd and len(blanks) < 2 and INVALID not in digits.values()
    is_regular = len(rows) == 1 or (len(rows) == size and band_height(rows))
    if not (is_sound and is_regular) or any(lines[r.line] != r.text for r in rows):
        return None
    blank = blanks[0] if blanks else "."
    blank = blank or " " * first.has_bars

    is_closed = first.opens_frame and bool(border_marks(lines.get(last.line + 1, "")))
    start = first.line - first.is_below_border
    above = lines.get(start - 1, "")
    header = row_of(0, above, split_cells(above, size))
    has_header = header.is_counting and is_header(header, first, size)
    lines |= _slotted(rows, slice(margin, margin + width), is_by_position=blank == " ")
    drawing = "".join(f"{lines[n]}\n" for n in range(start - has_header, last.line + is_closed + 1))
    surveyor, parts = guard_for(size, form.symbols).surveyor, drawing.split(_SLOT)
    is_left_open = first.opens_frame and not (is_closed or has_header)
    if is_left_open or len(parts) != size * size + 1 or surveyor.survey(drawing) & LABEL:
        return None

    # The reader must find in the drawing whatever is put into its slots, an empty row too.
    has_numbers = any(len(token) == 2 for token in tokens if token != blank)
    words = [blank, *(map(str, range(1, size + 1)) if has_numbers else alphabet.symbols)]
    trial = bytes((at * 7 + at // size) % (size + 1) * (at // size != 1) for at in range(size**2))
    filled = "".join(part + words[digit] for part, digit in zip(parts, trial, strict=False))
    records = read_all((filled + parts[-1]).split("\n"), form)
    if [alphabet.digits(record.cells) for record in records] != [trial]:
        return None

    is_closed |= len(rows) == 1
    opens = is_closed or has_header or "[[" in first.text
    opening = BREAK if opens else BORDER if first.is_below_border else NOTHING
    inner = -1 if is_closed or "]]" in last.text else max(row.gap for row in rows[1:])
    # In a slot it takes the template's own blank, and no other.
    scanner = Scanner(surveyor, alphabet.table.replace(b"\0", bytes([INVALID])))
    offset = (records[0].line or 1) - 1
    scanner.expect_grids(drawing.encode(), blank.encode(), has_numbers, offset, opening, inner)
    spelling = cell_of(blank.strip()) + alphabet.symbols
    return Template(scanner, drawing, form, spelling, records[0].box, rows, inner)


def _slotted(rows: list[Row], cells: slice, *, is_by_position: bool) -> dict[int, str]:
    """Where a space is a blank, a cell stands where some row has a given in its column."""
    spans = [columns_of(row.text, row.cells.tokens)[cells] for row in rows]
    if is_by_position:
        spans = [sorted({span for row in spans for span in row if span[0] < span[1]})] * len(rows)
    slotted = {row.line: row.text for row in rows}
    for line, row in zip(slotted, spans, strict=True):
        for start, stop in reversed(row):
            slotted[line] = slotted[line][:start] + _SLOT + slotted[line][stop:]
    return slotted
