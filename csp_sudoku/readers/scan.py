"""A shortcut through the plain rows of a bank, once its `Table` is settled.

It takes only rows that it is sure of, and stops at any other for `TextReader` to judge. The C
types are in `scan.pxd`.
"""

try:
    import cython
except ImportError:
    from ..engine import uncompiled as cython

if not cython.compiled:  # compiled, these are the C constants in the .pxd
    NEWLINE, SPACE, QUOTE, HASH, PERCENT, SLASH, LESS_THAN = b'\n "#%/<'
    INVALID = 255


class Scanner:
    def __init__(
        self,
        digit_of: bytes,
        cell_count: int,
        delimiter: int,
        column: int,
        answer_column: int,
        holds_grids: bytes,
    ) -> None:
        """`digit_of` has an entry for each of the 256 bytes; `answer_column` is -1 for none.

        `holds_grids` flags the columns where a field as long as a puzzle is no surprise.
        """
        self.holds_grids = holds_grids
        self.digit_of = digit_of
        self.cell_count = cell_count
        self.delimiter = delimiter
        self.column = column
        self.answer_column = answer_column

    def load(self, block: bytes) -> tuple[bytearray, bytearray]:
        """Begin on `block`. Return the buffers into which each scan puts digits and answers."""
        if not block.endswith(b"\n"):
            raise ValueError("a block must end with a line end")  # it is what stops every loop
        digits = bytearray(len(block))
        answers = bytearray(len(block) if self.answer_column >= 0 else 0)
        self.block, self.digits, self.answers = block, digits, answers
        self.length = len(block)
        return digits, answers

    def scan(self, position: int) -> tuple[int, int]:
        """Read rows from `position` on. Return how many, and where the first other line starts."""
        count = 0
        with cython.nogil:
            while position < self.length:
                following = self._row(position, count * self.cell_count)
                if following < 0:
                    break
                position = following
                count += 1
        return count, position

    def _row(self, position: int, output: int) -> int:
        """Where the next line starts, or -1 if this one is not a plain row."""
        column = 0
        while True:
            while self.block[position] == SPACE:
                position += 1
            byte = self.block[position]
            if column == 0 and byte in (HASH, PERCENT, SLASH, LESS_THAN):
                return -1
            start = position
            if column == self.column:
                position = self._grid(position, self.digits, output)
            elif column == self.answer_column:
                position = self._grid(position, self.answers, output)
            else:
                position = self._skip(position)
                is_expected = column < len(self.holds_grids) and self.holds_grids[column] != 0
                if position - start >= self.cell_count and not is_expected:
                    return -1
            if position < 0:
                return -1
            byte = self.block[position]
            if byte == NEWLINE:
                return position + 1 if column >= max(self.column, self.answer_column) else -1
            if byte != self.delimiter:
                return -1
            position += 1
            column += 1

    def _grid(self, position: int, digits: bytearray, output: int) -> int:
        is_quoted = self.block[position] == QUOTE
        position += is_quoted
        if position + self.cell_count >= self.length:
            return -1
        seen = 0
        for cell in range(self.cell_count):
            digit = self.digit_of[self.block[position + cell]]
            digits[output + cell] = digit
            seen |= digit
        position += self.cell_count
        if seen == INVALID or (is_quoted and self.block[position] != QUOTE):
            return -1
        return position + is_quoted

    def _skip(self, position: int) -> int:
        closer = self.delimiter
        if self.block[position] == QUOTE and closer != SPACE:
            closer = QUOTE
            position += 1
        byte = self.block[position]
        while byte != closer and byte != NEWLINE:
            if closer == SPACE and not SPACE < byte < 127:
                return -1  # it may be another kind of space
            position += 1
            byte = self.block[position]
        if closer == QUOTE:
            return position + 1 if byte == QUOTE else -1
        return position
