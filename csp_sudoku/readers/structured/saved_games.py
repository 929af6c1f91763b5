"""Recognise what a saved game stores beside its puzzle: a mask, a state of play, pencil marks."""

from itertools import chain, zip_longest

from csp_sudoku.readers.common import field_names
from csp_sudoku.readers.common.json_parse import value_in
from csp_sudoku.readers.common.record import Record
from csp_sudoku.readers.common.symbols import BLANKS, NOT_A_CELL, count_blanks

# If two unrelated grids would be expected to share this many filled cells, sharing none is no
# coincidence.
_UNMISSABLE_OVERLAP = 8


def is_game_state(name: str, grid: Record, puzzle: Record) -> bool:
    """Whether the grid in the field `name` belongs to a game of this puzzle, and is no other one.

    It does if it has all the givens, is a mask of them, or has only the player's own digits.
    """
    if not puzzle.cells.strip(BLANKS) or len(grid.cells) != len(puzzle.cells):
        return False
    has_givens = not count_lost_givens(puzzle, grid)
    return has_givens or is_mask(grid, puzzle) or _is_entries(name, grid, puzzle)


def is_mask(grid: Record, puzzle: Record) -> bool:
    """Whether a grid only marks where the givens are, as with 1 for a given and 0 for a blank."""
    if len(grid.cells) != len(puzzle.cells) or grid.cells.strip(f"01{NOT_A_CELL}"):
        return False
    marks = map(str, grid.tokens or grid.cells)
    pairs = {(cell in BLANKS, mark) for cell, mark in zip(puzzle.cells, marks, strict=True)}
    return len(pairs) == len(dict(pairs)) > 0 and bool(grid.cells.strip("1"))


def count_lost_givens(puzzle: Record, grid: Record) -> int:
    """Count the puzzle's givens that the grid lacks or changes."""
    pairs = zip_longest(puzzle.cells.upper(), grid.cells.upper(), fillvalue=".")
    return sum(given != cell and given not in BLANKS for given, cell in pairs)


def _is_entries(name: str, grid: Record, puzzle: Record) -> bool:
    """Whether a grid is the player's digits alone: it is blank wherever the puzzle has a given.

    Another sparse puzzle may be so by chance, so with few digits the field's name has to agree.
    """
    pairs = zip(puzzle.cells, grid.cells, strict=True)
    if any(given not in BLANKS and cell not in BLANKS for given, cell in pairs):
        return False
    cells = len(puzzle.cells)
    givens, entries = (cells - count_blanks(each.cells) for each in (puzzle, grid))
    is_no_chance = givens * entries >= _UNMISSABLE_OVERLAP * cells
    return not entries or is_no_chance or field_names.is_game_state(name)


def are_pencil_marks(value: object, size: int) -> bool:
    """Whether a value has an entry for each cell, and some entry is more than one digit."""
    if isinstance(value, str):
        if len(value) == size**3 and "[" not in value:
            return True
        value = value_in(value)  # a table has a list as text
    if not isinstance(value, list):
        return False
    has_rows = len(value) == size and all(isinstance(row, list) for row in value)
    cells = list(chain.from_iterable(value)) if has_rows else value
    if len(cells) != size * size or not all(_fits_in_a_cell(cell, size) for cell in cells):
        return False
    return any(isinstance(cell, list) or len(str(cell or "")) > 1 for cell in cells)


def _fits_in_a_cell(marks: object, size: int) -> bool:
    """Whether a value may be one cell's marks: a short list, a run of digits or a bit mask."""
    if isinstance(marks, list):
        return len(marks) <= size + 1 and all(len(str(mark)) <= len("False") for mark in marks)
    return len(str(marks)) <= 2 * size
