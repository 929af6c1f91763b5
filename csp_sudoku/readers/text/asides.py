"""Tests on an *aside*: a title, a comment, or any other line that is not read as a grid."""

import re

from csp_sudoku.readers.common import field_names
from csp_sudoku.readers.common.context import ReadContext
from csp_sudoku.readers.common.link_patterns import LINK
from csp_sudoku.readers.common.symbols import squeezed, strangers

from .lines import COMMENT, LABEL, puzzle_in, unwrapped
from .notations import best_reading

_LIKE_A_ROW = re.compile(
    r"""(?x) ^[\W_]*+ \d [\W\d_]*+$         # digits, and no word
    | [|│] [^|│]*+ [|│] | [-─][+┼┬┴]        # a part of a frame
    | (?: [,;\t&] [\ \d']*+ ){3}            # fields
    """
)
_DIGIT_OR_LABELS = re.compile(r"\d|^(?=.*(\w)\1)(?:[A-Z]+|[a-z]+)$")  # as a region map's row has
_LONG_FIELD = re.compile(r"""[\s"'-]*(\w+)["']? ?[:=] *\S{14,}$""")  # as in YAML or source code


def is_comment(line: str, size: int) -> bool:
    """Whether a line is a comment, so that no puzzle is to be read from it.

    `# note` is one. `#12 530...` and `#a7 530...` start with an id, and `# Solution` is a label.
    """
    if not (mark := COMMENT.match(line)) or LABEL.match(line):
        return False
    first, *others = re.split(r"[\s,;]", line[mark.end() :])
    is_key = first.endswith(":") and not first[0].isdecimal()
    return not (first and others) or is_key or len(first) == size * size or bool(LINK.search(line))


def has_marked_word(line: str) -> bool:
    """Whether a line starts like `#a7`, which may be an id or a line that is commented out."""
    return bool((mark := COMMENT.match(line)) and line[mark.end() :][:1].isalpha())


def is_puzzle_field(line: str) -> bool:
    """Whether a line is a field named for a puzzle, with one long word: `grid: NTIuLi4u...`"""
    return bool(
        (field := _LONG_FIELD.match(line)) and field_names.role(field[1]) == field_names.PUZZLE
    )


def is_rowlike(text: str, context: ReadContext) -> bool:
    """Whether a line looks like a grid's row, so that several in a row could be a lost puzzle."""
    text = re.sub(r"</?t[dr][^<>]*>", ",", text) if "<" in text else text  # an HTML table
    is_as_long = len(squeezed(text)) == context.size and _DIGIT_OR_LABELS.search(squeezed(text))
    cells = context.guard.cell_runs(text, max(context.size // 2 + 1, 4))
    return bool(is_as_long or cells or _LIKE_A_ROW.search(text))


def would_fit(text: str, context: ReadContext) -> bool:
    """Whether a comment's text, without its mark, is a commented-out puzzle, row or link.

    A puzzle with an id before it counts only if the file's other puzzles have ids.
    """
    if record := puzzle_in(0, text, context.guard):
        has_id = bool(text[: (record.column or 1) - 1].strip())
        is_sound = not (record.error or strangers(record.cells, context.symbols))
        return is_sound and (context.has_ids or not has_id)
    row = best_reading([unwrapped(text)], context.size, context.symbols)
    return row.fit == context.size or bool(LINK.search(text))
