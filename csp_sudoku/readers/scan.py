"""The shortcuts: take the rows of a bank, or grids drawn like a template, straight to digits.

A scanner takes only what it is sure of, and stops at anything else for the reader to judge. The C
types are in `scan.pxd`.
"""

from array import array

from .form import Table, Template
from .records import Bulk
from .survey import Surveyor

try:
    import cython
except ImportError:
    from ..engine import uncompiled as cython

if not cython.compiled:  # compiled, these are the C constants in the .pxd files
    from .survey import DOUBT, LABEL, PLURAL, TITLE

    SLOT, NEWLINE, SPACE, QUOTE, HASH, PERCENT, DOT, SLASH, ZERO, ONE, BRACKET, TICK = (
        b'\0\n "#%./01[`'
    )
    NOTHING, BORDER, EMPTY_LINE, BREAK = range(4)
    INVALID = 255


class Scanner:
    def __init__(self, surveyor: Surveyor, digit_of: bytes) -> None:
        """`digit_of` has an entry for each of the 256 bytes."""
        if len(digit_of) != 256:
            raise ValueError("each byte needs a digit")
        self.surveyor = surveyor
        self.source: bytes | None = None
        self.digit_of = digit_of
        self.cell_count = surveyor.size**2
        self.answer_column = self.highest_plain = -1
        self.capacity = self.column = self.drawing_length = self.offset = self.opening = (
            self.inner
        ) = 0
        self.height = 1
        self.is_text = True

    def expect_rows(self, table: Table, is_text: bool) -> None:
        fields = table.fields
        self.delimiter = ord(table.delimiter)
        self.column, self.width, self.is_text = fields.puzzle, table.width, is_text
        if fields.answer is not None and fields.answer != fields.puzzle:
            self.answer_column = fields.answer
        plain = range(min(self.surveyor.size, 9) + 1)
        if bytes(self.digit_of[ZERO : ZERO + len(plain)]) == bytes(plain):
            self.highest_plain = len(plain) - 1
        self.is_beside = bytes([column in fields.beside for column in range(table.width)])

    def expect_grids(self, template: Template) -> None:
        drawing, blank = template.drawing, template.blank
        if drawing.count(SLOT) != self.cell_count or not drawing.endswith(b"\n") or b"\n" in blank:
            raise ValueError("a drawing has a slot for each cell, in whole lines")
        self.drawing, self.drawing_length, self.height = drawing, len(drawing), drawing.count(b"\n")
        self.blank, self.blank_length = blank, len(blank)
        self.offset, self.opening, self.inner = template.offset, template.opening, template.inner
        self.has_numbers = template.has_numbers

    def load(self, block: bytes) -> None:
        if not block.endswith(b"\n"):
            raise ValueError("a block must end with a line end")  # it is what stops every loop
        self.source = self.block = self.text = block
        self.length = len(block)
        if self.length // self.cell_count > self.capacity:
            self.capacity = self.length // self.cell_count
            self.digits = self.digit_buffer = bytearray(self.length)
            self.answers = bytearray(self.length if self.answer_column >= 0 else 0)
            self.labels = bytearray(self.capacity)
            self.lines = array("q", bytes(8 * self.capacity))

    def scan(self, position: int, line: int) -> int:
        """Take records from `position`, which is after `line` lines. Return how many.

        Leave in `position` and `line` where they end, and in `sure` how many stand before the last
        gap that ends a run, or -1 if there is no such gap.
        """
        count = 0
        self.sure = -1
        with cython.nogil:
            while count < self.capacity:
                self.skipped = self.found = 0
                self.gap = NOTHING
                end = self._record(position, count * self.cell_count)
                if end < 0:
                    end = self._record(self._skip_gap(position), count * self.cell_count)
                if end < 0:
                    break
                if max(self.gap, self.opening) > self.inner:
                    self.sure = count
                self.lines[count] = line + self.skipped + self.offset + 1
                self.labels[count] = self.found & LABEL != 0
                line += self.skipped + self.height + self.breaks
                position = end
                count += 1
        self.position, self.line = position, line
        return count

    def taken(self, start: int, stop: int) -> Bulk:
        """Those records of the last scan."""
        cells = slice(start * self.cell_count, stop * self.cell_count)
        digits, answers = memoryview(self.digits)[cells], memoryview(self.answers)[cells]
        lines = array("q", bytes(memoryview(self.lines)[start:stop]))
        return Bulk(bytes(digits), bytes(answers), lines, bytes(self.labels[start:stop]))

    def first(self) -> tuple[bytes, int]:
        """The digits and the line of the first of them."""
        return bytes(self.digit_buffer[: self.cell_count]), self.lines[0]

    def _record(self, position: int, output: int) -> int:
        self.breaks = 0
        return self._grid(position, output) if self.drawing_length else self._row(position, output)

    def _skip_gap(self, position: int) -> int:
        """Pass over empty lines, comments, titles and numerals, and note what gap they make."""
        self.found = 0
        while position < self.length and self.skipped < 16:  # a failure must cost little
            end = position
            digits = 0
            while self.block[end] != NEWLINE:
                digits += ZERO <= self.block[end] <= ZERO + 9
                end += 1
            found = self.surveyor.span(self.text, position, end)
            if found & (DOUBT | PLURAL) or (end > position and not self.is_text):
                break
            is_short = end - position < self.surveyor.size
            if end == position or (self._is_comment(position) and (is_short or found & TITLE)):
                self.gap = max(self.gap, BREAK if found & LABEL else EMPTY_LINE)
            elif self._is_title(position, found) or (
                self.drawing_length and is_short and digits == end - position < 10
            ):
                self.gap = BREAK
            else:
                break
            self.found |= found
            self.skipped += 1
            position = end + 1
        return position

    def _is_title(self, position: int, found: int) -> bool:
        """A section's name, and a bank's id with no puzzle after it, are for the reader."""
        return found & TITLE != 0 and self.block[position] != BRACKET and self.column == 0

    def _is_comment(self, position: int) -> bool:
        byte = self.block[position]
        if byte in (SLASH, TICK):
            is_twice = self.block[position + 1] == byte
            return is_twice and (byte == SLASH or self.block[position + 2] == TICK)
        return byte in (HASH, PERCENT)

    def _row(self, position: int, output: int) -> int:
        """Where the next line starts, or -1 if this one is not a plain row."""
        if position >= self.length or (self.delimiter == SPACE and self._is_comment(position)):
            return -1
        column = 0
        unread = position  # where the text starts that has yet to be surveyed
        while True:
            while self.block[position] == SPACE:
                position += 1
            is_grid = column in (self.column, self.answer_column)
            if is_grid or (column < self.width and self.is_beside[column]):
                found = (
                    self.surveyor.span(self.text, unread, position) if position - unread > 1 else 0
                )
                if found & DOUBT:
                    return -1
                self.found |= found * self.is_text
                if column == self.column:
                    position = self._cells(position, self.digits, output)
                elif is_grid:
                    position = self._cells(position, self.answers, output)
                else:
                    breaks = self.breaks  # a stray quote here may have swallowed a row
                    position = self._skip_field(position)
                    position = position if breaks == self.breaks else -1
                unread = position
            else:
                position = self._skip_field(position)
            if position < 0:
                return -1
            if self.block[position] == NEWLINE:
                break
            column += 1
            is_extra = column >= self.width and self.delimiter != SPACE
            if self.block[position] != self.delimiter or (
                is_extra and self.block[position + 1] != NEWLINE
            ):
                return -1
            position += 1
        if column < max(self.column, self.answer_column):
            return -1
        is_doubted = position > unread and self.surveyor.span(self.text, unread, position) & DOUBT
        return -1 if is_doubted else position + 1

    def _cells(self, position: int, digits: bytearray, output: int) -> int:
        """A field with one character per cell. In quotes, each row may have a line of its own."""
        is_quoted = self.block[position] == QUOTE
        position += is_quoted
        size = self.surveyor.size
        if position + self.cell_count + size * is_quoted >= self.length:
            return -1
        has_lines = is_quoted and not self.is_text and self.block[position + size] == NEWLINE
        stretch = size if has_lines else self.cell_count
        seen = 0
        for start in range(size if has_lines else 1):
            if start:
                seen |= INVALID * (self.block[position] != NEWLINE)
                self.breaks += 1
                position += 1
            seen |= self._translate(self.block, position, digits, output, stretch)
            position += stretch
            output += stretch
        if seen == INVALID or (is_quoted and self.block[position] != QUOTE):
            return -1
        return position + is_quoted

    def _translate(
        self, block: bytes, position: int, digits: bytearray, output: int, length: int
    ) -> int:
        """INVALID if a byte is no cell. Digits and dots need no table, which lets in vectors."""
        seen = 0
        for cell in range(length):
            byte = block[position + cell]
            digit = (byte - ZERO) * (byte != DOT) & 0xFF
            digits[output + cell] = digit
            seen = max(seen, digit)
        if seen <= self.highest_plain:
            return 0
        seen = 0
        for cell in range(length):
            digit = self.digit_of[block[position + cell]]
            digits[output + cell] = digit
            seen |= digit
        return INVALID if seen == INVALID else 0

    def _skip_field(self, position: int) -> int:
        closer = self.delimiter
        if self.block[position] == QUOTE and closer != SPACE:
            closer = QUOTE
            position += 1
        byte = self.block[position]
        while byte != closer and (
            byte != NEWLINE or (closer == QUOTE and position + 2 < self.length)
        ):
            self.breaks += byte == NEWLINE
            if closer == SPACE and not SPACE < byte < 127:
                return -1  # it may be another kind of space
            position += 1
            byte = self.block[position]
            while byte == closer == QUOTE == self.block[position + 1]:  # a quote, written twice
                position += 2
                byte = self.block[position]
        if closer == QUOTE:
            return position + 1 if byte == QUOTE else -1
        return position

    def _grid(self, position: int, output: int) -> int:
        """Where the text after a grid starts, or -1 if it is not drawn like the template."""
        cell = output
        for index in range(self.drawing_length):
            if position >= self.length:
                return -1
            byte = self.block[position]
            if self.drawing[index] != SLOT:
                if byte != self.drawing[index]:
                    return -1
                position += 1
                continue
            digit = self.digit_of[byte]
            matched = 0
            while (
                matched < self.blank_length
                and self.block[position + matched] == self.blank[matched]
            ):
                matched += 1
            if matched == self.blank_length and (matched or digit == INVALID):
                digit = 0
                position += matched
            elif digit == INVALID:
                return -1
            elif byte == ONE and self.has_numbers and ZERO <= self.block[position + 1] <= ZERO + 9:
                digit = self.block[position + 1] - ZERO + 10
                if digit > self.surveyor.size:
                    return -1
                position += 2
            else:
                position += 1
            self.digits[cell] = digit
            cell += 1
        return -1 if self._opens_doubtfully(output) else position

    def _opens_doubtfully(self, output: int) -> bool:
        """Whether the first row is empty or counts up, so that it may be no row at all."""
        is_empty = not self.blank_length
        is_counting = self.opening < BREAK
        for cell in range(self.surveyor.size):
            is_empty &= self.digits[output + cell] == 0
            is_counting &= self.digits[output + cell] == self.digits[output] + cell
        return is_empty or is_counting
