# cython: infer_types=True
"""Turn text that matches a *template* straight into digits. The C types are in `scanner.pxd`.

A template is the text of one or two *records* (grids with what stands around them), in which the
codes below replace what may vary. For lines such as `530070...,534678...` it might be GRID, a
comma, ANSWER and a line end. The scanner takes only what it is sure of, and stops at anything else,
for the ordinary reader to judge.
"""

from array import array

from csp_sudoku.readers.common.skipped_text import Guard
from csp_sudoku.readers.common.symbols import SEPARATORS

try:
    import cython
except ImportError:
    from csp_sudoku.engine import uncompiled as cython

# The names with an underscore are C variables once compiled. The others are for importing.
# One cell of a puzzle; all its cells, unseparated; all those of its answer; a digit of a number.
CELL, GRID, ANSWER, DIGIT = _CELL, _GRID, _ANSWER, _DIGIT = 1, 2, 3, 4
# Short text up to the template's next byte: any, a line's start, a title, or a field of a table.
TEXT, OPENING, TITLE, FIELD = _TEXT, _OPENING, _TITLE, _FIELD = 5, 6, 7, 8
# What a grid *needs* to match: nothing, to have no blank, or to have at least one.
ANY, FULL, UNSOLVED = _ANY, _FULL, _UNSOLVED = 0, 1, 2

# The kinds of bytes in skipped text. A doubtful one ends the match, and a symbol may be a cell.
# A wrapper, such as `[` or `=`, may stand around a row, so no title has one.
_OTHER, _DOUBTFUL, _SYMBOL, _SEPARATOR, _WRAPPER = range(5)
_NO_OPENINGS = b"row sol ans the fin non nul nan "  # starts of "row", "solution", "None"...


class Scanner:
    """Matches one template again and again, into `digits`, `answers` and `lines`."""

    def __init__(self, guard: Guard) -> None:
        self.size, self.cell_count, self.source = guard.size, guard.size**2, b""
        self.half_of_cells = guard.half_of_cells
        self.nearly_all_cells = guard.nearly_all_cells
        self.no_openings = _NO_OPENINGS
        kinds = dict.fromkeys([*range(32), *b"+\xc2\xe2\xef\xf0"], _DOUBTFUL)  # signs in UTF-8
        kinds |= dict.fromkeys(f"{SEPARATORS}=".encode("ascii", "ignore"), _WRAPPER)
        kinds |= dict.fromkeys(b" ,()'", _SEPARATOR)
        kinds |= dict.fromkeys(f"0123456789._*-xX?{guard.symbols}".encode(), _SYMBOL)
        self.kinds = bytes([kinds.get(byte, _OTHER) for byte in range(256)])

    def expect(self, template: bytes, needs: bytes, offsets: list[int], digit_of: bytes) -> None:
        """Set the template, which has one record or two.

        For each record, `needs` has ANY, FULL or UNSOLVED for its puzzle and then for its answer,
        and `offsets` has its line in the template. `digit_of` maps each byte to its digit.
        """
        self.records, self.height = len(offsets), template.count(b"\n")
        cells = template.count(CELL) + self.cell_count * template.count(GRID)
        is_whole = cells == self.records * self.cell_count and len(needs) == 2 * self.records > 0
        if not (is_whole and template.endswith(b"\n") and template.count(ANSWER) <= self.records):
            raise ValueError("a template has whole lines and whole grids")
        self.template, self.needs, self.offsets = template, needs, array("q", offsets)
        self.digit_of, self.has_loose_cells = digit_of.ljust(256, b"\xff"), CELL in template
        self.blank = ord(".") if self.digit_of[ord(".")] == 0 else ord("0")
        plain = bytes(range(min(self.size, 9) + 1))
        self.highest_plain = len(plain) - 1 if digit_of[ord("0") :].startswith(plain) else -1

    def scan(self, chunk: bytes, position: int, line: int) -> tuple[int, int, int]:
        """Read records from `position` on, for as long as they match the template.

        `line` is the number of the line before `position`. Return how many records there are, and
        the new `position` and `line`.
        """
        if not chunk.endswith(b"\n"):
            raise ValueError("a block must end with a line end")  # it is what stops every loop
        if len(chunk) > len(self.source):
            self.digits, self.answers = bytearray(len(chunk)), bytearray(len(chunk))
            self.lines = array("q", bytes(len(chunk) // self.cell_count * 8 + 8))
        self.source = self.text = self.chunk = chunk
        count = 0
        with cython.nogil:
            while (end := self._match(position, count * self.cell_count)) >= 0:
                for record in range(self.records):
                    self.lines[count + record] = line + self.offsets[record]
                count += self.records
                position, line = end, line + self.height + self.breaks
        return count, position, line

    def _match(self, position: int, start: int) -> int:
        """Match the template once, and return where the next text starts, or -1.

        The digits are written to the buffers from `start` on.
        """
        output = answer = start
        unread, self.breaks = position, 0  # the text from `unread` on must be short as a whole
        for index in range(len(self.template)):
            code = self.template[index]
            if not 0 <= position < len(self.chunk):
                return -1
            if code in (_CELL, _GRID):
                length = 1 if code == _CELL else self.cell_count
                unread = position = self._cells(position, length, self.digits, output)
                output += length
            elif code == _ANSWER:
                unread = position = self._cells(position, self.cell_count, self.answers, answer)
                answer += self.cell_count
            elif code == _FIELD:
                position = self._field(position, self.template[index + 1])
            elif _TEXT <= code <= _TITLE:
                position = self._text(unread, position, code, self.template[index + 1])
            elif code == _DIGIT:
                position = position + 1 if ord("0") <= self.chunk[position] <= ord("9") else -1
            else:
                position = position + 1 if self.chunk[position] == code else -1
                unread = position if code == ord("\n") else unread
        return position if position >= 0 and self._are_sure(start) else -1

    def _cells(self, position: int, length: int, digits: bytearray, output: int) -> int:
        """Write `length` cells to `digits` at `output`, and return the position after them.

        Return -1 if a character is no cell.
        """
        if position + length >= len(self.chunk):
            return -1
        text, blank, seen = self.text, self.blank, 0
        for cell in range(length):  # a table or an `if` would keep this off the vector units
            byte = text[position + cell]
            digits[output + cell] = digit = (byte - ord("0")) * (byte != blank) & 0xFF
            seen = max(seen, digit)
        if seen > self.highest_plain:
            seen = 0
            for cell in range(length):
                digits[output + cell] = digit = self.digit_of[text[position + cell]]
                seen = max(seen, digit)
        return position + length if seen <= self.size else -1

    def _text(self, unread: int, start: int, code: int, stop: int) -> int:
        """Skip free text up to the byte `stop`, and return its position.

        Return -1 if the ordinary reader must see the text. All that was skipped since `unread`,
        the end of the last cell or line, is judged together, as it could add up to a puzzle.
        """
        end = start
        while self.chunk[end] not in (stop, ord("\n")):
            if code == _TITLE and self.kinds[self.chunk[end]] == _WRAPPER:
                return -1
            end += 1
        is_plain = code in (_TEXT, _FIELD) or self._opens_plainly(start, end, code == _TITLE)
        return end if is_plain and self._is_short(unread, end, code == _FIELD) else -1

    def _field(self, start: int, stop: int) -> int:
        """Skip a table's field, quoted or not, and return its end; -1 if a reader must see it."""
        while self.chunk[start] == ord(" "):
            start += 1
        if self.chunk[start] != ord('"'):
            return self._text(start, start, _FIELD, stop)
        end, is_open = start, False  # a quote that is written twice closes and opens again
        while end < len(self.chunk) and (is_open or self.chunk[end] == ord('"')):
            is_open = is_open != (self.chunk[end] == ord('"'))
            if self.chunk[end] == ord("\n"):
                self.breaks += 1
            end += 1
        return end if self._is_short(start, end, True) else -1

    def _is_short(self, start: int, stop: int, is_field: bool) -> bool:
        """Whether text can be skipped: it has too few cells for a puzzle, and nothing odd."""
        cells = previous = 0
        for position in range(start, stop):
            byte, kind = self.chunk[position], self.kinds[self.chunk[position]]
            if kind == _DOUBTFUL or byte == previous == ord("."):
                return False
            if is_field and byte == ord("{"):  # a JSON object may hold rules
                return False
            cells += 1 if kind == _SYMBOL or byte | 32 == ord("n") else 0  # n for None or null
            previous = previous if kind >= _SEPARATOR else byte
        return cells < self.half_of_cells and stop - start < self.nearly_all_cells

    def _opens_plainly(self, start: int, stop: int, is_title: bool) -> bool:
        """Whether text starts like an ordinary id or title, and not like "Solution" or "Row 1".

        A title must start with a capitalised word, and other text with a letter or a digit.
        """
        text = self.text
        for first in range(0, len(self.no_openings) if stop - start >= 3 else 0, 4):
            same = 0
            while same < 3 and text[start + same] | 32 == self.no_openings[first + same]:
                same += 1
            if same == 3:
                return False
        is_letter = ord("a") <= text[start] | 32 <= ord("z")
        if not is_title:
            return start < stop and (is_letter or ord("0") <= text[start] <= ord("9"))
        is_capital = stop - start >= 3 and ord("A") <= text[start] <= ord("Z")
        return is_capital and ord("a") <= text[start + 1] <= ord("z")

    def _are_sure(self, start: int) -> bool:
        """Whether the grids just matched meet their needs, and have no row or column numbers."""
        for record in range(self.records):
            is_doubtful = self.has_loose_cells and self._may_have_labels(start)
            if is_doubtful or not self._has(self.needs[2 * record], self.digits, start):
                return False
            if not self._has(self.needs[2 * record + 1], self.answers, start):
                return False
            start += self.cell_count
        return True

    def _has(self, need: int, digits: bytearray, start: int) -> bool:
        """Whether the grid at `start` meets a need: to be FULL, to be UNSOLVED, or ANY."""
        lowest = 1
        for cell in range(start, start if need == _ANY else start + self.cell_count):
            lowest = min(lowest, digits[cell])
        return lowest == (0 if need == _UNSOLVED else 1)

    def _may_have_labels(self, start: int) -> bool:
        """Whether the first row or column counts up from its second cell, as a header would."""
        across = down = True
        for index in range(2, self.size):
            across &= self.digits[start + index] == self.digits[start + index - 1] + 1
            below = start + index * self.size
            down &= self.digits[below] == self.digits[below - self.size] + 1
        return across or down
