"""The record of an f-puzzles document or link. `variants/` is imported only once there is one."""

from typing import Any

from ..errors import PuzzleError
from .form import Form
from .record import Record, damaged
from .symbols import cell_of_item


def variant_record(value: object, form: Form) -> Record:
    from ..variants.documents import parts_of
    from ..variants.links import document_in

    try:
        document: Any = document_in(value) if isinstance(value, str) else value
        givens, regions, rules = parts_of(document, form.passed)
    except PuzzleError as error:
        return damaged(error.cause)
    record = Record(
        "".join(map(cell_of_item, givens)), fit=len(givens) if len(givens) == form.size**2 else 0
    )
    record.tokens, record.is_numbers, record.regions = givens, True, regions
    record.answer, record.rules = document.get("solution") or None, [(None, rules)]
    return record
