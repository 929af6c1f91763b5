"""Records with rules. The `variants/` package is imported only once there is one."""

import re
from typing import Any

from ..errors import PuzzleError
from .form import Form
from .guard import LINK
from .record import Record, damaged
from .symbols import cell_of_item

PUZZLE_SITE = r"(?:https?://)?[\w.]*(?:f-puzzles|sudokupad|crackingthecryptic)\.\w+/\S+"


def is_document(value: object) -> bool:
    match value:
        case {"size": _, "grid": [[dict(), *_], *_]}:
            return True
    return False


def link_in(line: str, form: Form) -> Record | None:
    """A link among words must hold a puzzle; so must a puzzle site's that has a line to itself."""
    links = [word for word in line.split() if LINK.search(word)] if "N4" in line else []
    if not (links or ("/" in line and re.fullmatch(PUZZLE_SITE, line.strip()))):
        return None
    link = links[0] if links else line
    cause = form.guard.objection(line.replace(link, "", 1))
    return damaged(cause) if cause else variant_record(link, form)


def variant_record(value: object, form: Form) -> Record:
    """That of an f-puzzles document or link."""
    from ..variants.documents import parts_of
    from ..variants.links import document_in

    try:
        document: Any = document_in(value) if isinstance(value, str) else value
        givens, regions, rules = parts_of(document, form.passed)
    except PuzzleError as error:
        return damaged(error.cause)
    fit = len(givens) if len(givens) == form.size**2 else 0
    record = Record("".join(map(cell_of_item, givens)), fit=fit)
    record.tokens, record.is_numbers, record.regions = givens, True, regions
    record.answer, record.rules = document.get("solution") or None, [(None, rules)]
    return record


def rules_of(record: dict[str, Any], form: Form) -> dict[str, Any]:
    from ..variants.records import rules_in

    return rules_in(record, form.passed)
