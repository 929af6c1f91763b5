"""The record of a puzzle from an editor. All that knows its format is imported only for one."""

from ..errors import PuzzleError
from .form import Form
from .record import Record, damaged
from .symbols import cell_of_item


def edited_record(value: object, form: Form) -> Record:
    from ..variants.editors import Wishes, read

    options = form.options
    wishes = Wishes(
        options.layout, options.diagonal, options.ignores_rules, options.ignores_drawings
    )
    try:
        givens, layout, solution = read(value, wishes, form.passed)
    except PuzzleError as error:
        return damaged(f"{error.path}: {error.cause}" if error.path else error.cause)
    record = Record(
        "".join(map(cell_of_item, givens)), fit=len(givens) if layout.size == form.size else 0
    )
    record.layout, record.answer = layout, solution
    return record.written_as(givens, True)
