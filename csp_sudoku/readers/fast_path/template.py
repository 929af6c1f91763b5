"""Make a *template* from the text of one puzzle, so that the scanner can read the next ones.

It is that text with a wildcard for each part that may vary. So `17,53..7...,easy`, a row of a
table, becomes FIELD, GRID and FIELD with their commas. `scanner.py` says what each wildcard
matches.
"""

import re
from itertools import count

from csp_sudoku.readers.common.context import Table
from csp_sudoku.readers.common.record import Record
from csp_sudoku.readers.text.lines import COMMENT, LABEL

from . import scanner

CELL, GRID, ANSWER, DIGIT = map(chr, (scanner.CELL, scanner.GRID, scanner.ANSWER, scanner.DIGIT))
TEXT, OPENING, TITLE, FIELD = map(
    chr, (scanner.TEXT, scanner.OPENING, scanner.TITLE, scanner.FIELD)
)


def template_of(text: str, record: Record, table: Table | None) -> str | None:
    """Return the template of the text from which `record` was read.

    Return None if it is not plain which characters are the puzzle's cells.
    """
    if re.search(r"[\0-\x08]", text):
        return None
    if (answer := record.answer) is not None:
        if len(str(answer)) != len(record.cells) or text.count(str(answer)) != 1:
            return None
        text = text.replace(str(answer), ANSWER)
    is_packed = text.count(record.cells) == 1
    marked = text.replace(record.cells, GRID) if is_packed else _with_cells(text, record)
    if marked and table:
        return _with_fields(marked, table)
    return marked and "\n".join(map(_line, marked.split("\n")))


def _with_fields(row: str, table: Table) -> str:
    """Replace each field of a table's row with FIELD, except grids and columns of rules."""
    field = rf'(?:^|(?<=[{table.delimiter}])) *(?:"(?:[^"]|"")*+")?[^{table.delimiter}\n]*'
    is_fixed = (column in table.stating for column in count())
    return re.sub(
        field, lambda x: x[0] if next(is_fixed) or {CELL, GRID, ANSWER} & set(x[0]) else FIELD, row
    )


def _with_cells(text: str, record: Record) -> str | None:
    """Return the text with CELL for each of the record's cells, or None if that is in doubt.

    Each row must be in one place, whether it is looked for from the start or from the end.
    """
    characters, size = set(record.cells + "0123456789"), record.size
    places = [place for place, character in enumerate(text) if character in characters]
    stream, marked = "".join([text[place] for place in places]), list(text)
    rows = re.findall("." * size, record.cells)
    starts, end = [], 0
    for row in rows:
        starts.append(stream.find(row, end))
        end = starts[-1] + size
    end = len(stream)
    for row, start in zip(reversed(rows), reversed(starts), strict=True):
        if not 0 <= (end := stream.rfind(row, 0, end)) == start:
            return None
        for place in places[start : start + size]:
            marked[place] = CELL
    return "".join(marked)


def _line(line: str) -> str:
    """Replace a line's title, comment or other words with wildcards. A grid's row stays.

    `Puzzle 12:` becomes TITLE and a colon. A label, such as `Solution:`, keeps its letters, as
    those decide what the grid is.
    """
    before, *parts = re.split(f"([{GRID}{ANSWER}])", line)
    if CELL in line or len(re.findall(r"\d", before)) > 16:  # so many may be a grid
        return line
    is_unlabelled = not LABEL.match(line)
    if is_unlabelled and not parts and re.fullmatch(r"[A-Z][a-z]{2}[\w .,()'#-]*:?", line):
        return TITLE + (":" if line.endswith(":") else "")
    opening = re.match(r"(\W*)\w", before)
    if is_unlabelled and opening and bool(parts) != bool(COMMENT.match(line)):
        before = opening[1] + OPENING + (_words(before[opening.end() :])[1:] if parts else "")
    elif re.search(r"[a-z]{2}|^\d+$", before):
        before = re.sub("[0-9]", DIGIT, before)
    between = [part[:1] + _words(part[1:]) for part in parts[:-1]]
    return before + "".join(between) + "".join(part and part[0] + TEXT for part in parts[-1:])


def _words(text: str) -> str:
    """Return TEXT and a separator for each word in a text that ends with that separator."""
    return text and (TEXT + text[-1]) * text.count(text[-1])
