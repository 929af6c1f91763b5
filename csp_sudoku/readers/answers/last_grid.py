"""Find the final answer in a language model's free-text reply to a puzzle.

That is the reply's last grid. But a model often goes on to verify its answer by listing the rows,
columns or boxes, and such a listing must not be taken for a new answer.
"""

import re
from itertools import chain

from csp_sudoku.puzzle import Puzzle, lost_givens
from csp_sudoku.readers.common.context import ReadContext
from csp_sudoku.readers.common.options import ReadOptions
from csp_sudoku.readers.common.record import Row
from csp_sudoku.readers.common.symbols import alphabet_of, cell_of
from csp_sudoku.readers.fast_path.single_grid import single_grid
from csp_sudoku.readers.text.reader import read_text

from .strip_markup import plain_lines, row_readings

_NEAR, _FAR, _FARTHEST = 1024, 8 * 1024, 64 * 1024  # characters from the end that are read, in turn
_LONG_PROSE = r"(?<!\D)(\D{200})\D++(?<=(\D{200}))"  # has no digit, so only its ends are kept
_PASSAGE = r"(?m).+(?:\n[\d ,|]{1,12}$)*"  # a line, with any rows of a box below it
_LINE_LABEL = r"^\W*+(?:[A-Za-z]+ \d+|\d+[.)] )"  # `Row 3`, `3. `

Grid = tuple[bytes, int]  # a grid's digits, and the number of its last line


def last_grid(text: str, puzzle: Puzzle) -> bytes | None:
    """Return the digits of the reply's final grid, or None if it has none.

    It is also None if part of a later attempt follows that grid. The text is read from its end, in
    windows of growing length.
    """
    context = ReadContext(len(puzzle.symbols), ReadOptions(symbols=puzzle.symbols))
    if (record := single_grid(text)) and record.size == context.size:
        return alphabet_of(puzzle.symbols).digits(record.cells)
    for window in (_NEAR, _FAR, _FARTHEST):
        if window == _FARTHEST:
            text = re.sub(_LONG_PROSE, "\\1\n\\2", text)
        lines = plain_lines(text[-window:])
        readings = row_readings(lines, puzzle.symbols)
        answer = None
        for grid in max((_grids(rows, puzzle, context) for rows in readings), key=len):
            if not (answer and _restates(grid[0], answer[0], puzzle)):
                answer = grid
        is_whole_text = len(text) <= window
        if answer and (is_whole_text or window > _NEAR or _builds_on(answer[0], puzzle)):
            return None if _has_later_attempt(lines[answer[1] :], answer[0], puzzle) else answer[0]
        if is_whole_text:
            break
    return None


def _grids(rows: list[Row], puzzle: Puzzle, context: ReadContext) -> list[Grid]:
    """Return each grid of the puzzle's size in these rows, with the number of its last line."""
    digits = alphabet_of(puzzle.symbols).digits
    return [
        (digits(str(record.answer or record.cells)), record.last_line)
        for record in read_text(rows, context)
        if len(record.cells) == len(puzzle.digits)
    ]


def _builds_on(grid: bytes, puzzle: Puzzle) -> bool:
    """Whether a grid differs from the puzzle, and keeps over three quarters of its givens."""
    givens = len(grid) - puzzle.digits.count(0)
    return grid != puzzle.digits and 4 * len(lost_givens(puzzle.digits, grid)) < givens


def _houses(grid: bytes, puzzle: Puzzle) -> list[bytes]:
    """Return a grid's digits house by house: rows, then columns, then boxes."""
    return [bytes(map(grid.__getitem__, house)) for house in puzzle.layout.house_cells]


def _restates(grid: bytes, earlier: bytes, puzzle: Puzzle) -> bool:
    """Whether a grid is no new answer, but only the puzzle or the `earlier` grid reordered.

    The orders are by columns, by boxes, and with each row sorted. A reordered grid that
    `_builds_on` the puzzle, and keeps more givens than `earlier`, does count as new.
    """
    size, houses = puzzle.layout.size, _houses(earlier, puzzle)
    restatements = [b"".join(houses[first : first + size]) for first in (size, 2 * size)]
    restatements += [bytes(range(1, size + 1)) * size, puzzle.digits]
    if grid not in restatements or not _builds_on(grid, puzzle):
        return grid in restatements
    return len(lost_givens(puzzle.digits, grid)) >= len(lost_givens(puzzle.digits, earlier))


def _has_later_attempt(lines: list[str], grid: bytes, puzzle: Puzzle) -> bool:
    """Whether the lines after a grid hold part of another: a new row, or half a grid of digits.

    Digits that only repeat a house of the grid, or count up as in "1, 2, ..., 9", are not new.
    """
    size, houses = puzzle.layout.size, _houses(grid, puzzle)
    counting, text = bytes(range(1, size + 1)), "\n".join(lines)
    if len(_digits_in(text, puzzle.symbols)) < 2 * size and not re.search("(?i)col|box", text):
        houses = houses[:size]  # one line that nothing calls a column or a box is meant as a row
    not_new = [*houses, counting, *(counting[:length] + counting[-1:] for length in (3, 2, 1))]
    new_digits = new_rows = 0
    for line in re.findall(_PASSAGE, text):
        digits = _digits_in(re.sub(_LINE_LABEL, "", line), puzzle.symbols)
        for known in not_new if digits else ():
            digits = b"" if digits == known else digits
            digits = digits.replace(known, b"") if len(known) == size else digits
        new_digits += len(digits)
        if len(digits) >= size and len(set(digits)) > size // 2:
            new_rows += 1
    return new_rows > 0 or new_digits > max(size * size // 2, 12)


def _digits_in(line: str, symbols: str) -> bytes:
    """Return the digits of a line that are not part of a word.

    Blanks are left out, and so is the sum of a house (45 in a 9x9), which a verification quotes.
    """
    size = len(symbols)
    words = re.findall(rf"(?<!\w)[\d{symbols}]++(?!\w)", line)
    words = [word for word in words if word != str(size * (size + 1) // 2)]
    cells = chain(*(cell_of(word) if size > 9 and len(word) == 2 else word for word in words))
    return alphabet_of(symbols).digits("".join(cells)).translate(None, b"\0\xff")
