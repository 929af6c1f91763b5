"""Make a `Record` of a puzzle from a variant Sudoku editor, such as f-puzzles or Sudoku Maker.

The editors' readers are imported on first use, to keep the start-up short.
"""

from csp_sudoku.errors import PuzzleError
from csp_sudoku.readers.common.context import ReadContext
from csp_sudoku.readers.common.record import Record, damaged
from csp_sudoku.readers.common.symbols import cell_of_item


def editor_record(value: object, context: ReadContext) -> Record:
    """Return the record for an editor's link or JSON document, or an error record if it is bad."""
    from .editor_document import read_editor_puzzle

    try:
        givens, layout, solution = read_editor_puzzle(value, context.options, context.skipped)
    except PuzzleError as error:
        return damaged(str(error))
    fit = len(givens) if layout.size == context.size else 0
    record = Record("".join(map(cell_of_item, givens)), fit=fit)
    record.layout = layout
    record.other_solutions = [] if solution is None else [solution]
    return record.written_as(givens, True)
