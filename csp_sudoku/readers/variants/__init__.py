"""Read rules as files write them. Only this package knows an editor's format.

`editor_document` reads a puzzle from an editor, by way of `fpuzzles` or `sudokumaker`. In any other
record, `rule_field_names` spots the fields that state rules, and `rule_fields` reads them. This
file has only what every start-up needs.
"""

import re

from csp_sudoku.readers.common.link_patterns import LINK, PUZZLE_SITE


def is_from_editor(value: object) -> bool:
    """Whether a value is an editor's document, or one word that is a link with a puzzle."""
    if isinstance(value, str):
        return bool(LINK.search(value)) and len(value.split()) == 1
    if not (isinstance(value, dict) and ("size" in value or "formatVersion" in value)):
        return False  # as it is asked of every record, and patterns are slow
    match value:
        case {"size": _, "grid": [[dict(), *_], *_]}:
            return True
        case {"formatVersion": _, "puzzle": body} | {"formatVersion": _, "sudoku": body}:
            return isinstance(body, dict) and ("cells" in body or "constraints" in body)
    return False


def link_in(line: str) -> str | None:
    """Return the link in a line that encodes a puzzle, or None.

    A line that is only the address of a puzzle site counts too, so that it can be refused.
    """
    if ("N4" in line or "=" in line) and LINK.search(line):
        return next(filter(LINK.search, line.split()))
    return line if "/" in line and re.fullmatch(PUZZLE_SITE, line.strip()) else None
