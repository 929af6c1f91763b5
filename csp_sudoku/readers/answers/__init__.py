"""Read an answer: a grid, or the `last_grid` in the final part of a reply."""

from contextlib import suppress

from ...errors import PuzzleError
from ...puzzle import INVALID, Puzzle, lost_givens
from ...replies import SEVERAL_ANSWERS
from ...unwrap import one_value
from ...wishes import ReadOptions
from ..form import Form
from ..guard import guard_for
from ..records.values import grid_in
from ..symbols import BLANK_WORDS, alphabet_of, is_packed, numbers_alphabet, squeezed, strangers
from ..text.lines import LONGEST_GRID

_NO_SOLUTION = {*BLANK_WORDS, "n/a", "[]"}


def answer_digits(answer: object, puzzle: Puzzle, *, may_raise: bool = False) -> bytes:
    """An answer's digits, with INVALID among them if it cannot be read. Several may raise."""
    return _only_a_grid(answer, puzzle) or _in_a_reply(answer, puzzle, may_raise)


def _only_a_grid(answer: object, puzzle: Puzzle) -> bytes | None:
    """A value with no words is read as a puzzle would be."""
    symbols, cells = puzzle.symbols, len(puzzle.digits)
    if isinstance(answer, str) and len(answer) == cells and is_packed(answer):
        return alphabet_of(symbols).digits(answer)
    value = one_value(answer, len(symbols))
    is_long = isinstance(value, str) and len(value) > LONGEST_GRID
    has_words = isinstance(value, str) and not is_long and strangers(squeezed(value), symbols)
    if is_long or has_words or not isinstance(value, str | list | int):
        return None
    record = grid_in(value, Form(len(symbols), ReadOptions(symbols=symbols)))
    if record is None or record.answer or len(record.cells) != cells:
        return None
    digits = (numbers_alphabet if record.is_numbers else alphabet_of)(symbols).digits(record.cells)
    return None if INVALID in digits else digits


def _in_a_reply(answer: object, puzzle: Puzzle, may_raise: bool = False) -> bytes:
    from ...replies.reasoning import final_part  # only now, for the start-up time
    from ...replies.structure import said
    from .last_grid import last_grid

    digits = None
    with suppress(*() if may_raise else [PuzzleError]):
        value = said(one_value(answer, len(puzzle.symbols)))
        if isinstance(value, str):
            digits = last_grid(final_part(value), puzzle)
        elif isinstance(value, list) and not (digits := _only_a_grid(value, puzzle)):
            texts = (item for item in value if isinstance(item, str) and len(value) > 1)
            if any(last_grid(text, puzzle) for text in texts):
                raise PuzzleError(SEVERAL_ANSWERS)
    return digits or bytes([INVALID]) * len(puzzle.digits)


def stored_digits(solution: object, puzzle: Puzzle) -> bytes | None:
    """The same, or nothing if it is empty. None if to grade it could lose another puzzle."""
    text = solution if isinstance(solution, str) else str(solution)
    if text.strip().lower() in _NO_SOLUTION:
        return b""
    grid = _only_a_grid(solution, puzzle)
    digits = grid or _in_a_reply(solution, puzzle)
    if INVALID not in digits and (grid or text is not solution or "\n" in text):
        return None if _is_other_puzzle(digits, puzzle) else digits
    guard = guard_for(puzzle.layout.size, None)
    grids = map(alphabet_of(puzzle.symbols).digits, guard.stretches(text, guard.much))
    is_hidden = "\0" in text or (len(text) <= len(digits) and guard.has_other_blanks(text))
    return None if is_hidden or any(_is_other_puzzle(x, puzzle) for x in grids) else digits


def _is_other_puzzle(digits: bytes, puzzle: Puzzle) -> bool:
    """It has blanks, and is longer than the puzzle or lacks a third of its givens."""
    if not 1 < digits.count(0) < len(digits):
        return False
    givens = len(puzzle.digits) - puzzle.digits.count(0)
    lost = lost_givens(puzzle.digits[: len(digits)], digits)
    return len(digits) > len(puzzle.digits) or 3 * len(lost) > givens
