"""The record of a puzzle from an editor. All that knows its format is imported only for one."""

from csp_sudoku.errors import PuzzleError
from csp_sudoku.readers.common.context import Form
from csp_sudoku.readers.common.record import Record, damaged
from csp_sudoku.readers.common.symbols import cell_of_item


def edited_record(value: object, form: Form) -> Record:
    from .editor_document import read

    try:
        givens, layout, solution = read(value, form.options, form.passed)
    except PuzzleError as error:
        return damaged(str(error))
    fit = len(givens) if layout.size == form.size else 0
    record = Record("".join(map(cell_of_item, givens)), fit=fit)
    record.layout = layout
    record.other_solutions = [] if solution is None else [solution]
    return record.written_as(givens, True)
