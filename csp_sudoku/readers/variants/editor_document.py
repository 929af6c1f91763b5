"""A puzzle from an editor, as a link or a document: its givens, its layout and any solution."""

from collections import Counter
from typing import Any, NamedTuple

from csp_sudoku.errors import PuzzleError
from csp_sudoku.layout import Layout, check_size, merged
from csp_sudoku.readers.common.options import ReadOptions
from csp_sudoku.rules.expand import with_more_rules

from . import fpuzzles, sudokumaker
from .decorations import unexplained
from .links import document_in
from .validation import Board, Translation

_DRAWN = "this drawing may stand for a rule; --ignore-drawings judges by the rules that are read"


class Edited(NamedTuple):
    givens: list[object]  # None for a blank
    layout: Layout
    solution: object


def read(value: Any, options: ReadOptions, passed: Counter[str]) -> Edited:
    """`passed` counts what is passed over."""
    document = document_in(value) if isinstance(value, str) else value
    if not isinstance(document, dict):
        raise PuzzleError("this link does not hold one puzzle")
    editor = sudokumaker if "formatVersion" in document else fpuzzles
    board: Board = editor.board_of(document)
    check_size(board.layout.size, options.size)
    layout = merged(board.layout, options.layout, options.diagonal)
    translation = Translation([], [], [], None)
    if not options.ignores_rules:
        translation = editor.translation_of(document, board.layout)
        drawings = list(unexplained(translation.drawings, translation.rules))
        if drawings and not options.ignores_drawings:
            raise PuzzleError(_DRAWN, path=drawings[0].path)
        passed["drawings"] += len(drawings)
        layout = with_more_rules(layout, translation.rules, translation.prose)
    solution = _solution([board.solution, *translation.solutions], board)
    if solution is not board.entered:
        passed["entered digits"] += sum(map(bool, board.entered)) - sum(map(bool, board.givens))
    return Edited(board.givens, layout, solution)


def _solution(stored: list[object], board: Board) -> object:
    """With none stored, a digit in every cell is the solution, as it is for SudokuPad."""
    found = {"".join(map(str, x)) if isinstance(x, list) else str(x): x for x in stored if x}
    if len(found) > 1:
        raise PuzzleError("this puzzle has two stored solutions, and they differ")
    is_filled = board.may_be_solved and all(board.entered) and not all(board.givens)
    return next(iter(found.values()), board.entered if is_filled else None)
