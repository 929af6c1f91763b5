# cython: infer_types=True
"""The shortcuts: take the rows of a bank, or grids drawn like a template, straight to digits.

A scanner takes only what it is sure of, and stops at anything else for the reader to judge. The C
types are in `scan.pxd`.
"""

from array import array

from ..layout import Layout
from ..puzzle import INVALID
from .batch import Batch
from .form import Table
from .rows import BREAK, EMPTY_LINE, NOTHING
from .survey import DOUBT, LABEL, PLURAL, TITLE, Surveyor

try:
    import cython
except ImportError:
    from ..engine import uncompiled as cython


class Scanner:
    def __init__(self, surveyor: Surveyor, digit_of: bytes) -> None:
        """`digit_of` has an entry for each of the 256 bytes."""
        if len(digit_of) != 256:
            raise ValueError("each byte needs a digit")
        self.surveyor, self.digit_of, self.cell_count = surveyor, digit_of, surveyor.size**2
        self.answer_column = self.highest_plain = -1
        self.capacity = self.column = self.drawing_length = 0
        self.offset = self.opening = self.inner = 0
        self.source, self.height, self.is_text = b"", 1, True

    def expect_rows(self, table: Table, is_text: bool) -> None:
        fields = table.fields
        self.delimiter = ord(table.delimiter)
        self.column, self.width, self.is_text = fields.puzzle, table.width, is_text
        if fields.answer is not None and fields.answer != fields.puzzle:
            self.answer_column = fields.answer
        plain = bytes(range(min(self.surveyor.size, 9) + 1))
        if bytes(self.digit_of[ord("0") :]).startswith(plain):
            self.highest_plain = len(plain) - 1
        self.is_beside = bytes([column in fields.beside for column in range(table.width)])

    def expect_grids(
        self, drawing: bytes, blank: bytes, has_numbers: bool, offset: int, opening: int, inner: int
    ) -> None:
        """A drawing is whole lines, with a zero byte for each cell; `offset` of them come before
        the grid's own line. They make the gap `opening`, and `inner` is as in a `Template`."""
        if drawing.count(0) != self.cell_count or not drawing.endswith(b"\n") or b"\n" in blank:
            raise ValueError("a drawing has a slot for each cell, in whole lines")
        self.drawing, self.drawing_length, self.height = drawing, len(drawing), drawing.count(b"\n")
        self.blank, self.blank_length, self.has_numbers = blank, len(blank), has_numbers
        self.offset, self.opening, self.inner = offset, opening, inner

    def _load(self, block: bytes) -> None:
        if not block.endswith(b"\n"):
            raise ValueError("a block must end with a line end")  # it is what stops every loop
        self.source = self.block = self.text = block
        self.length = len(block)
        if self.length // self.cell_count > self.capacity:
            self.capacity = self.length // self.cell_count
            self.digits = self.taken = bytearray(self.length)
            self.answers = bytearray(self.length if self.answer_column >= 0 else 0)
            self.labels = bytearray(self.capacity)
            self.lines = array("q", bytes(8 * self.capacity))

    def scan(self, block: bytes, position: int, line: int) -> int:
        """Take records from `position`, which is after `line` lines. Return how many.

        Leave in `position` and `line` where they end, and in `sure` how many stand before the last
        gap that ends a run, or -1 if there is no such gap.
        """
        if block is not self.source:
            self._load(block)
        count, self.sure = 0, -1
        with cython.nogil:
            while count < self.capacity:
                self.skipped, self.found, self.gap = 0, 0, NOTHING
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

    def batch(self, start: int, stop: int, layout: Layout, symbols: str) -> Batch:
        """Those records of the last scan."""
        cells = slice(start * self.cell_count, stop * self.cell_count)
        batch = Batch(layout, symbols, memoryview(self.digits)[cells])
        batch.answers += memoryview(self.answers)[cells]
        batch.labels = bytearray(self.labels[start:stop])
        batch.lines = array("q", bytes(self.lines[start:stop]))
        return batch

    def _record(self, position: int, output: int) -> int:
        """Where the text after the record starts, or -1 if there is no plain one here."""
        self.breaks = 0
        return self._grid(position, output) if self.drawing_length else self._row(position, output)

    def _skip_gap(self, position: int) -> int:
        """Pass over empty lines, comments, titles and numerals, and note what gap they make."""
        self.found = numerals = 0
        while position < self.length and self.skipped < 16:  # a failure must cost little
            end, digits = position, 0
            while self.block[end] != ord("\n"):
                digits += ord("0") <= self.block[end] <= ord("9")
                end += 1
            found = self._survey(position, end)
            if found & (DOUBT | PLURAL) or (end > position and not self.is_text):
                break
            is_short = end - position < self.surveyor.size
            is_numeral = self.drawing_length > 0 and is_short and digits == end - position < 10
            # A section's name, and a bank's id with no puzzle after it, are for the reader.
            is_title = found & TITLE != 0 and self.block[position] != ord("[") and not self.column
            numerals += is_numeral  # several may be the rows of a smaller grid
            if end == position or (self._is_comment(position) and (is_short or found & TITLE)):
                self.gap = max(self.gap, BREAK if found & LABEL else EMPTY_LINE)
            elif is_title or (is_numeral and numerals == 1):
                self.gap = BREAK
            else:
                break
            self.found |= found
            self.skipped += 1
            position = end + 1
        return position

    def _is_comment(self, position: int) -> bool:
        byte = self.block[position]
        if byte in b"/`":
            is_twice = self.block[position + 1] == byte
            return is_twice and (byte == ord("/") or self.block[position + 2] == byte)
        return byte in b"#%"

    def _survey(self, start: int, stop: int) -> int:
        return self.surveyor.span(self.text, start, stop) if stop > start else 0

    def _row(self, position: int, output: int) -> int:
        if position >= self.length or (self.delimiter == ord(" ") and self._is_comment(position)):
            return -1
        column, unread = 0, position  # where the text starts that has yet to be surveyed
        while True:
            while self.block[position] == ord(" "):
                position += 1
            is_beside = column < self.width and self.is_beside[column] != 0
            if column not in (self.column, self.answer_column) and not is_beside:
                position = self._skip_field(position)
            else:
                found = self._survey(unread, position - 1)
                self.found |= found * self.is_text
                if is_beside:
                    breaks = self.breaks  # a stray quote here may have swallowed a row
                    position = self._skip_field(position)
                    position = position if breaks == self.breaks else -1
                elif column == self.column:
                    position = self._cells(position, self.digits, output)
                else:
                    position = self._cells(position, self.answers, output)
                position = unread = -1 if found & DOUBT else position
            if position < 0 or self.block[position] not in (self.delimiter, ord("\n")):
                return -1
            if self.block[position] == ord("\n"):
                is_whole = column >= max(self.column, self.answer_column)
                is_plain = is_whole and not self._survey(unread, position) & DOUBT
                return position + 1 if is_plain else -1
            column += 1
            position += 1

    def _cells(self, position: int, digits: bytearray, output: int) -> int:
        """A field with one character per cell. In quotes, each row may have a line of its own."""
        is_quoted = self.block[position] == ord('"')
        position += is_quoted
        size = self.surveyor.size
        if position + self.cell_count + size * is_quoted >= self.length:
            return -1
        has_lines = is_quoted and not self.is_text and self.block[position + size] == ord("\n")
        length = size if has_lines else self.cell_count
        for row in range(size if has_lines else 1):
            if row and self.block[position - 1] != ord("\n"):
                return -1
            if not self._translate(self.block, position, digits, output + row * size, length):
                return -1
            position += length + 1
        self.breaks += (size - 1) * has_lines
        if is_quoted:
            return position if self.block[position - 1] == ord('"') else -1
        return position - 1

    def _translate(
        self, block: bytes, position: int, digits: bytearray, output: int, length: int
    ) -> bool:
        """Whether each byte is a cell. Digits and dots need no table, which lets in vectors."""
        seen = 0
        for cell in range(length):
            byte = block[position + cell]
            digits[output + cell] = digit = (byte - ord("0")) * (byte != ord(".")) & 0xFF
            seen = max(seen, digit)
        if seen <= self.highest_plain:
            return True
        seen = 0
        for cell in range(length):
            digits[output + cell] = digit = self.digit_of[block[position + cell]]
            seen |= digit
        return seen != INVALID

    def _skip_field(self, position: int) -> int:
        if self.block[position] != ord('"') or self.delimiter == ord(" "):
            while self.block[position] not in (self.delimiter, ord("\n")):
                if self.delimiter == ord(" ") and not ord(" ") < self.block[position] < 127:
                    return -1  # it may be another kind of space
                position += 1
            return position
        is_open = False  # a quote that is written twice closes the field and opens it again
        while position < self.length and (is_open or self.block[position] == ord('"')):
            is_open ^= self.block[position] == ord('"')
            self.breaks += self.block[position] == ord("\n")
            position += 1
        return -1 if is_open else position

    def _grid(self, position: int, output: int) -> int:
        cell = output
        for index in range(self.drawing_length):
            if position >= self.length:
                return -1
            byte = self.block[position]
            if self.drawing[index]:
                if byte != self.drawing[index]:
                    return -1
                position += 1
                continue
            digit, width = self.digit_of[byte], 0
            while width < self.blank_length and self.block[position + width] == self.blank[width]:
                width += 1
            if width == self.blank_length and (width or digit == INVALID):
                digit = 0
            elif digit == INVALID:
                return -1
            elif self.has_numbers and byte == ord("1") and self.block[position + 1] in b"0123456":
                digit, width = self.block[position + 1] - ord("0") + 10, 2
            else:
                width = 1
            if digit > self.surveyor.size:
                return -1
            self.digits[cell] = digit
            position += width
            cell += 1
        return -1 if self._opens_doubtfully(output) else position

    def _opens_doubtfully(self, output: int) -> bool:
        """Whether the first row is empty, or it or the first column counts up like labels."""
        size, corner = self.surveyor.size, self.digits[output]
        is_empty, is_header, is_margin = not self.blank_length, self.opening < BREAK, True
        for index in range(size):
            is_empty &= self.digits[output + index] == 0
            is_header &= self.digits[output + index] == corner + index
            is_margin &= self.digits[output + index * size] == corner + index
        return is_empty or is_header or is_margin
