"""Read the givens, layout and any solution of a puzzle from an editor: f-puzzles or Sudoku Maker.

A *document* is the editor's JSON, and a *link* is a URL with a document packed into it.
"""

from collections import Counter
from typing import Any, NamedTuple

from csp_sudoku.errors import PuzzleError
from csp_sudoku.layout import Layout, check_size, merged
from csp_sudoku.readers.common.options import ReadOptions
from csp_sudoku.rules.expand import with_more_rules

from . import fpuzzles, sudokumaker
from .decorations import unexplained
from .links import document_in
from .validation import EditorGrid, EditorRules

_DRAWN = "this drawing may stand for a rule; --ignore-drawings judges by the rules that are read"


class EditorPuzzle(NamedTuple):
    givens: list[object]  # None for a blank
    layout: Layout
    solution: object


def read_editor_puzzle(value: Any, options: ReadOptions, skipped: Counter[str]) -> EditorPuzzle:
    """Return the puzzle in a link or a document, or raise if any of it may be an unread rule.

    `skipped` counts what is passed over, for the summary.
    """
    document = document_in(value) if isinstance(value, str) else value
    if not isinstance(document, dict):
        raise PuzzleError("this link does not hold one puzzle")
    editor = sudokumaker if "formatVersion" in document else fpuzzles
    grid: EditorGrid = editor.grid_of(document)
    check_size(grid.layout.size, options.size)
    layout = merged(grid.layout, options.layout, options.diagonal)
    found = EditorRules([], [], [], None)
    if not options.ignores_rules:
        found = editor.rules_of(document, grid.layout)
        decorations = list(unexplained(found.decorations, found.rules))
        if decorations and not options.ignores_drawings:
            raise PuzzleError(_DRAWN, path=decorations[0].path)
        skipped["drawings"] += len(decorations)
        layout = with_more_rules(layout, found.rules, found.prose)
    solution = _solution([grid.solution, *found.solutions], grid)
    if solution is not grid.entered:
        skipped["entered digits"] += sum(map(bool, grid.entered)) - sum(map(bool, grid.givens))
    return EditorPuzzle(grid.givens, layout, solution)


def _solution(stored: list[object], grid: EditorGrid) -> object:
    """Return the document's solution, or None. Raise if it stores two that differ.

    If it stores none, the digits entered in the grid may serve, provided that they fill it.
    """
    found = {"".join(map(str, x)) if isinstance(x, list) else str(x): x for x in stored if x}
    if len(found) > 1:
        raise PuzzleError("this puzzle has two stored solutions, and they differ")
    is_filled = grid.may_be_solved and all(grid.entered) and not all(grid.givens)
    return next(iter(found.values()), grid.entered if is_filled else None)
