"""Read an answer to a known puzzle: a bare grid, or the last grid in a language model's reply."""

from csp_sudoku.errors import PuzzleError
from csp_sudoku.puzzle import INVALID, Puzzle, lost_givens
from csp_sudoku.readers.common.skipped_text import guard_for
from csp_sudoku.readers.common.symbols import BLANK_WORDS, alphabet_of

from .bare_grid import bare_grid

_NO_SOLUTION = {*BLANK_WORDS, "n/a", "[]"}


def answer_digits(answer: object, puzzle: Puzzle, *, may_raise: bool = False) -> bytes:
    """Return an answer's digits, with INVALID among them if it cannot be read.

    With `may_raise`, a value that holds several answers raises `PuzzleError` instead.
    """
    try:
        return bare_grid(answer, puzzle) or _in_a_reply(answer, puzzle)
    except RecursionError:  # a list that contains itself
        pass
    except PuzzleError:
        if may_raise:
            raise
    return bytes([INVALID]) * len(puzzle.digits)


def _in_a_reply(answer: object, puzzle: Puzzle) -> bytes:
    """Return the digits of a reply's final grid, or INVALID for every cell."""
    from .reply import grid_in_reply  # only now, for the start-up time

    return grid_in_reply(answer, puzzle) or bytes([INVALID]) * len(puzzle.digits)


def stored_digits(solution: object, puzzle: Puzzle) -> bytes | None:
    """Return the digits of the solution that a file stores beside a puzzle.

    Return b"" for a placeholder such as "" or "n/a". Return None if the value could be a second
    puzzle, which would go unchecked if it were graded as a solution.
    """
    text = solution if isinstance(solution, str) else str(solution)
    if text.strip().lower() in _NO_SOLUTION:
        return b""
    grid = bare_grid(solution, puzzle)
    digits = grid or answer_digits(solution, puzzle)
    if INVALID not in digits and (grid or text is not solution or "\n" in text):
        return None if _is_other_puzzle(digits, puzzle) else digits
    guard = guard_for(puzzle.layout.size, None)
    grids = map(alphabet_of(puzzle.symbols).digits, guard.cell_runs(text, guard.half_of_cells))
    is_hidden = "\0" in text or (len(text) <= len(digits) and guard.has_other_blanks(text))
    return None if is_hidden or any(_is_other_puzzle(x, puzzle) for x in grids) else digits


def _is_other_puzzle(digits: bytes, puzzle: Puzzle) -> bool:
    """Whether digits have blanks, and are longer than the puzzle or lack a third of its givens."""
    if not 1 < digits.count(0) < len(digits):
        return False
    givens = len(puzzle.digits) - puzzle.digits.count(0)
    lost = lost_givens(puzzle.digits[: len(digits)], digits)
    return len(digits) > len(puzzle.digits) or 3 * len(lost) > givens
