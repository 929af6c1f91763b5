"""Read an answer that is a grid and nothing else."""

from csp_sudoku.puzzle import INVALID, Puzzle
from csp_sudoku.readers.common.array_likes import one_value
from csp_sudoku.readers.common.context import ReadContext
from csp_sudoku.readers.common.options import ReadOptions
from csp_sudoku.readers.common.symbols import (
    alphabet_of,
    is_packed,
    numbers_alphabet,
    squeezed,
    strangers,
)
from csp_sudoku.readers.structured.grid_values import grid_in
from csp_sudoku.readers.text.lines import LONGEST_GRID


def bare_grid(answer: object, puzzle: Puzzle) -> bytes | None:
    """Return the digits of an answer that is only a grid of the puzzle's size; else None.

    A string of just one letter, digit or blank per cell always counts as a grid, so its digits may
    include INVALID.
    """
    symbols, cells = puzzle.symbols, len(puzzle.digits)
    if isinstance(answer, str) and len(answer) == cells and is_packed(answer):
        return alphabet_of(symbols).digits(answer)
    value = one_value(answer, len(symbols))
    is_long = isinstance(value, str) and len(value) > LONGEST_GRID
    has_words = isinstance(value, str) and not is_long and strangers(squeezed(value), symbols)
    if is_long or has_words or not isinstance(value, str | list | int):
        return None
    record = grid_in(value, ReadContext(len(symbols), ReadOptions(symbols=symbols)))
    if record is None or record.answer or len(record.cells) != cells:
        return None
    digits = (numbers_alphabet if record.is_numbers else alphabet_of)(symbols).digits(record.cells)
    return None if INVALID in digits else digits
