"""Classify one line of text by itself: a border, a grid's row, a whole puzzle, or none of these.

The `guard` has the size and the symbols that the file is being read with. Its `objection` to a text
is an error message if that text could be part of a puzzle, and so may not be skipped.
"""

import re
from functools import lru_cache

from csp_sudoku.layout import MIN_SIZE
from csp_sudoku.readers.common.record import SPREADSHEET_NUMBER, Record, damaged, from_cells
from csp_sudoku.readers.common.skipped_text import Guard
from csp_sudoku.readers.common.symbols import BLANK_WORDS, cell_of, is_full, squeezed, strangers

from .notations import as_words, best_reading, has_empty_fields
from .separator_rows import is_header

# The kinds of line. DASHES, such as `---------`, may be a border or a row of blanks. A ROW looks
# like cells, but is not yet checked. A WRAPPED_ROW has a label, code or a comment around its cells.
EMPTY, BORDER, DASHES, ROW, WRAPPED_ROW, WORDS = range(6)

COMMENT = re.compile(r"\s*+(?:#++(?!\d{1,6} )|//+|%+|```)")  # in `#7 530...`, `#7` is an id
LABEL = re.compile(r"(?i)[\W_]*+(?:the )?(?:final )?(?:solution|answer)(s?)(?![a-z])")

_BORDER = re.compile(r"[-+=*_~:.'─-╿\s|!,;]+")
_AROUND_A_ROW = re.compile(
    r"""(?x) ^[^=:]{1,40}[=:] \s* (?:array2d\([\w.,\ ]*)? (?=[\w.!]*[\[({"'])     # grid = [
    | ^\W*+ (?i: row\ ?\d+ | \d\d?(?=[:)]\ ) ) [:)*]*                             # Row 1:
    | ^\W*+ (?i: [a-z\ ]{0,40} (?:puzzle|solution|answer|grid|board) ) \**:\**    # Answer:
    | (?<![\w.]) [A-Za-z][\w.]*+ (?=\(|!\[) | , \ *+ dtype=[\w.'<]+               # array(
    | (?<=\[)\| | \|(?=\])                                                        # MiniZinc's [|
    | ^\s* \[\d\d?,\]                                                             # R's [1,]
    | ^\s* -\ (?=\[|[^\s|]{4})                                                    # a list's dash
    | \s (?:\#|//) \s?[A-Za-z]{2}.*                                               # a comment
    """
)
# A one-letter key with a number, such as `d: -20967,`.
_NUMBER_FIELD = re.compile(r"""[\s"']*[a-z]["']? ?[:=] ?(-?\d+(?:\.\d+)?)([,;]?)\s*""")
_MAY_WRAP = re.compile(r"[=:()#/!wW]|[|,]\]|\[\||^\s*- ")
_WORD = re.compile(r"""[^\s,;:|"'`<>=()\[\]{}#/]+""")
# A line's *shape* is the line with each digit from 1 to 9 turned into 1.
_TO_SHAPE = bytes.maketrans(b"23456789", b"11111111")
_LONGEST_SHAPE = 256
LONGEST_GRID = 16 * 1024  # characters, on one line


def kind_of(line: str, guard: Guard) -> int:
    """Return what a line is: EMPTY, BORDER, DASHES, ROW, WRAPPED_ROW or WORDS.

    That does not depend on which digits it has, so the answer is cached for lines of one shape.
    """
    shape = line.encode(errors="replace").translate(_TO_SHAPE)
    if len(shape) < _LONGEST_SHAPE:
        return _kind_of(shape, guard)
    return _kind_of.__wrapped__(shape, guard) if len(line) < LONGEST_GRID else WORDS


@lru_cache(maxsize=4096)
def _kind_of(shape: bytes, guard: Guard) -> int:
    """Return the kind of a line whose digits from 1 to 9 have all been turned into 1."""
    line = shape.decode()
    separators = sum(map(line.count, ",;\t|│║"))
    if not line.strip("[](){},;| \t") and separators < 3:
        return EMPTY
    if marks := border_marks(line):
        is_row = len(marks) in (guard.size, guard.size**2) and not marks.strip(marks[0])
        return DASHES if is_row and marks[0] in "-*_" else BORDER
    row = unwrapped(line)
    around = [] if row == line else [found[0] for found in _AROUND_A_ROW.finditer(line)]
    if COMMENT.match(line) or any(map(guard.objection, around)):
        return WORDS
    letters = re.findall(r"[^\W\d_]{2,}", row)
    is_saved_move = guard.size == 9 and re.fullmatch(r"[A-Z]-?\d{3,5}", row.strip())
    field = _NUMBER_FIELD.fullmatch(line)
    is_number_field = (
        field and (field[2] or len(field[1]) != guard.size) and len(field[1]) < guard.half_of_cells
    )
    if is_saved_move or is_number_field or any(_is_word(each, guard.symbols) for each in letters):
        return WORDS
    if len(squeezed(row)) < max(3, guard.size // 2 if letters else 0) and separators < 3:
        return WORDS
    return ROW if row == line else WRAPPED_ROW


def border_marks(line: str) -> str:
    """Return a border without its bars and spaces, or "" for any other line."""
    if not _BORDER.fullmatch(line) or (squeezed(line) and not re.search("[-*_~]", line)):
        return ""
    return re.sub(r"[\s|!,;│║┃]", "", line)


def unwrapped(line: str) -> str:
    """Return a row with spaces for any code or label around it, so its cells keep their columns."""
    if not _MAY_WRAP.search(line):
        return line
    return _AROUND_A_ROW.sub(lambda found: " " * len(found[0]), line)


def _is_word(letters: str, symbols: str) -> bool:
    """Whether a run of letters is a word, and not cells.

    `None`, one letter repeated, and the grid's symbols are cells. Capitals may have one typo.
    """
    if letters.lower() in BLANK_WORDS or len(set(letters)) == 1:
        return False
    typos = len(strangers(letters, symbols))
    is_capitalised = letters.istitle() and "X" not in letters and letters[1:].strip("x") != ""
    return is_capitalised or typos > (1 if letters.isupper() else 0)


def puzzle_in(number: int, line: str, guard: Guard) -> Record | None:
    """Return the record of a line that holds a whole puzzle, perhaps among ids and ratings.

    Return None for any other line. A damaged puzzle gives a record with an error.
    """
    size, cells = guard.size, guard.size**2
    if len(line) < guard.most_cells and "+" not in line:
        return None
    if words := [word for word in _WORD.finditer(line) if _is_nearly_whole(word[0], guard)]:
        return _among_words(number, line, [w for w in words if len(w[0]) == cells] or words, guard)
    if "+" in line and (spoilt := SPREADSHEET_NUMBER.search(line)):
        return from_cells(spoilt[0], size, guard.symbols).at(number, column=spoilt.start() + 1)
    is_long = len(squeezed(line)) + max(map(line.count, ",;\t")) > 3 * size
    if not is_long or kind_of(line, guard) == WORDS or is_header(row := unwrapped(line)):
        return None
    return _flat_grid(number, row, guard)


def _flat_grid(number: int, row: str, guard: Guard) -> Record | None:
    """Return the record of a whole grid on one line, as `5,3,0,...`; None if it is too short."""
    size = guard.size
    reading = best_reading([row], size * size, guard.symbols)
    tokens = reading.table[0]
    if 4 * reading.fit <= 3 * size * size and not has_empty_fields(row):
        tokens = as_words(row)
    if len(tokens) <= 3 * size:
        return None
    record = from_cells("".join(map(cell_of, tokens)), size, guard.symbols).at(number, column=1)
    record.rows, record.tokens = [(number, row)], tokens
    if len({len(as_words(part)) for part in row.split("]")} - {0}) > 1:
        cause = "the rows of this puzzle differ in length, so a cell may have slipped"
        return damaged(cause, number, 1, record.fit)
    return record


def _is_nearly_whole(word: str, guard: Guard) -> bool:
    """Whether a word is long enough for a puzzle, and nearly all of it is cells."""
    is_long = len(word) >= guard.most_cells and "e+0" not in word  # as NumPy writes a cell
    return is_long and len(strangers(word, "123456789+" + guard.symbols)) <= len(word) // 7


def _among_words(number: int, line: str, words: list[re.Match[str]], guard: Guard) -> Record:
    """Return the record for a line's grid-length `words`: a puzzle, and perhaps its solution.

    It is an error if they are two puzzles, or if the rest of the line could be part of one.
    """
    puzzle, *others = sorted(words, key=lambda word: is_full(word[0]))
    record = from_cells(puzzle[0], guard.size, guard.symbols).at(number, column=puzzle.start() + 1)
    if len(others) > 1 or (others and not is_full(others[0][0])):
        cause = "this line has a second puzzle; give each a line of its own"
        return damaged(cause, number, words[1].start() + 1, record.fit)
    edges = [0, *(edge for word in words for edge in word.span()), len(line)]
    for start, stop in zip(edges[::2], edges[1::2], strict=True):
        if objection := guard.objection(line[start:stop]):
            return damaged(objection, number, start + 1, record.fit)
    record.answer = others[0][0] if others else None
    return record


def row_with_spaces_for_blanks(lines: list[str]) -> int | None:
    """Return the first row's number if a grid has spaces for blanks and no frame.

    Its rows then have only digits and spaces, and most are spaced differently.
    """
    rows = {at: line for at, line in enumerate(lines, 1) if re.fullmatch(r" *[1-9][1-9 ]*", line)}
    shapes = {row.encode().translate(_TO_SHAPE) for row in rows.values()}
    has_gaps = sum("  " in row for row in rows.values()) > 1
    return min(rows) if has_gaps and 2 * len(shapes) > len(rows) >= MIN_SIZE else None
