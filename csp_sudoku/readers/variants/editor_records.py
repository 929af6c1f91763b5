"""Make a record of a puzzle from an editor.

The code for its format is imported only when one comes.
"""

from csp_sudoku.errors import PuzzleError
from csp_sudoku.readers.common.context import ReadContext
from csp_sudoku.readers.common.record import Record, damaged
from csp_sudoku.readers.common.symbols import cell_of_item


def editor_record(value: object, context: ReadContext) -> Record:
    """Return the record of a link or an editor's document, or of the error in it."""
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
