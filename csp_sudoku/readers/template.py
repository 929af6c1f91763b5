"""Learn, from one grid that was read line by line, how a file draws all of them."""

import re
import threading
from collections.abc import Mapping, Sequence

from ..puzzle import INVALID, spell
from .cells import border_marks, columns_of, split_cells
from .form import Form, Template
from .grids import band_height, cell_tokens
from .guard import LABEL, guard_for
from .records import Record
from .rows import BORDER, BREAK, NOTHING, Row, is_header, row_of
from .scan import Scanner
from .symbols import Alphabet, cell_of, settle_alphabet
from .text import read_all

GRIDS_PER_ATTEMPT = 32  # learning a template costs as much as reading a few grids
_SLOT = "\0"
_CELLS = bytes(code for code in range(128) if chr(code).isalnum()) + b"._*-? "


def learn_template(
    lines: Mapping[int, str], rows: Sequence[Row], form: Form, alphabet: Alphabet
) -> Template | None:
    """`lines` has the grid's `rows` and what stands around them, by number."""
    size, first, last = form.size, rows[0], rows[-1]
    margin, odd = cell_tokens(rows, size)
    tokens = {token for row in rows for token in row.cells.tokens[margin : margin + size]}
    blanks = {token for token in tokens if alphabet.digits(cell_of(token)) == b"\0"}
    is_whole = len(rows) == size and all(lines.get(row.line) == row.text for row in rows)
    if odd or len(blanks) > 1 or not (is_whole and band_height(rows)):
        return None
    blank = blanks.pop() if blanks else "."
    if first.has_bars and not blank:
        blank, slotted = " ", _by_position(rows, margin, size)
    else:
        slotted = {row.line: _slotted(row, margin, size) for row in rows}

    is_closed = first.opens_frame and bool(border_marks(lines.get(last.line + 1, "")))
    start = first.line - first.is_below_border
    above = lines.get(start - 1, "")
    header = row_of(0, above, split_cells(above, size))
    has_header = header.is_counting and is_header(header, first, size)
    if first.opens_frame and not (is_closed or has_header):
        return None
    numbers = range(start - has_header, last.line + is_closed + 1)
    drawing = "".join(f"{slotted.get(number, lines.get(number))}\n" for number in numbers)

    has_numbers = any(len(token) == 2 for token in tokens - {blank})
    words = [str(number) for number in range(1, size + 1)] if has_numbers else alphabet.symbols
    # The reader must find in the drawing whatever is put into its slots.
    sample = [(index * 7 + index // size) % (size + 1) for index in range(size * size)]
    parts = drawing.split(_SLOT)
    filled = zip(parts, [*([blank, *words][digit] for digit in sample), ""], strict=False)
    records, _ = read_all("".join(map("".join, filled)).split("\n"), form)
    if guard_for(size, form.symbols).survey(drawing) & LABEL:
        return None
    if len(parts) != size * size + 1 or [alphabet.digits(r.cells) for r in records] != [
        bytes(sample)
    ]:
        return None
    opens = is_closed or has_header or "[[" in first.text
    return Template(
        drawing.encode(),
        blank.encode(),
        has_numbers,
        (records[0].line or 1) - 1,
        BREAK if opens else BORDER if first.is_below_border else NOTHING,
        -1 if is_closed or "]]" in last.text else max(row.gap for row in rows[1:]),
        records[0].box,
    )


def _slotted(row: Row, margin: int, size: int) -> str:
    tokens = row.cells.tokens
    delimiter = max(",;\t", key=row.text.count)
    fields = row.text.split(delimiter)
    if fields == tokens:
        return delimiter.join([*fields[:margin], *_SLOT * size, *fields[margin + size :]])
    text = row.text
    if len(re.findall(r"""(['"])\w*\1""", text)) == size:  # a quoted blank may be empty
        return re.sub(r"""(['"])\w*\1""", f"\\1{_SLOT}\\1", text)
    places = list(zip(columns_of(text, tokens), tokens, strict=True))[margin : margin + size]
    for start, token in reversed(places):
        text = text[:start] + _SLOT + text[start + len(token) :]
    return text


def _by_position(rows: Sequence[Row], margin: int, size: int) -> dict[int, str]:
    """Where a space is a blank, a cell stands where some row has a given in its column."""
    starts = {
        start
        for row in rows
        for start, token in list(
            zip(columns_of(row.text, row.cells.tokens), row.cells.tokens, strict=True)
        )[margin : margin + size]
        if token
    }
    return {
        row.line: "".join(_SLOT if at in starts else char for at, char in enumerate(row.text))
        for row in rows
    }


def grid_scanner(template: Template, form: Form, alphabet: Alphabet) -> Scanner:
    """In a slot it takes the template's own blank, and no other."""
    table = alphabet.table.replace(b"\0", bytes([INVALID]))
    scanner = Scanner(guard_for(form.size, form.symbols).surveyor, table)
    scanner.expect_grids(template)
    return scanner


class Drawings(threading.local):
    """The template for values: the ways in which earlier ones were drawn, by their last lines."""

    def __init__(self, form: Form) -> None:
        # Above 9x9, the symbols may differ from one value to the next.
        is_settled = form.symbols or form.size <= 9
        self._alphabet = settle_alphabet(form.size, form.symbols, []) if is_settled else None
        self._known: dict[bytes, dict[Template, Scanner]] = {}
        self._credit = GRIDS_PER_ATTEMPT**2

    def read(self, text: str) -> Record | None:
        """The record of text that is one grid, drawn like an earlier one."""
        block = text.rstrip("\n`").encode(errors="replace") + b"\n"
        for template, scanner in self._known.get(_outline(block), {}).items():
            scanner.load(block)
            if scanner.scan(0, 0) == 1 and scanner.position == len(block) and self._alphabet:
                self._credit += GRIDS_PER_ATTEMPT // 4
                digits, line = scanner.first()
                return Record(spell(digits, self._alphabet.symbols), line, box=template.box)
        return None

    def is_due(self) -> bool:
        """Count a grid that was read line by line, and say whether to learn from it."""
        self._credit = min(self._credit + 1, GRIDS_PER_ATTEMPT**2)
        is_due = self._alphabet is not None and self._credit >= GRIDS_PER_ATTEMPT
        self._credit -= GRIDS_PER_ATTEMPT * is_due
        return is_due

    def learn(self, lines: Sequence[str], rows: Sequence[Row], form: Form) -> None:
        assert self._alphabet
        if template := learn_template(dict(enumerate(lines, 1)), rows, form, self._alphabet):
            outline = _outline(template.drawing.replace(b"\0", b"1"))
            if len(self._known) > 64 or len(self._known.get(outline, ())) > 16:
                self._known.clear()
            scanner = grid_scanner(template, form, self._alphabet)
            self._known.setdefault(outline, {})[template] = scanner


def _outline(block: bytes) -> bytes:
    return block[block.rfind(b"\n", 0, -1) + 1 :].translate(None, _CELLS)
