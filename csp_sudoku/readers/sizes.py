"""Count a size: the commonest width of a sample's rows, or length of its puzzles."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise
from math import isqrt

from ..errors import PuzzleError
from ..layout import MAX_SIZE, MIN_SIZE, check_size
from .cells import BAR, border_marks, split_cells, unedited, unfolded
from .rows import COMMENT, NUMERAL, Row, is_row, is_sequence, label_value, row_of
from .source import split_lines
from .symbols import cell_of, cell_of_item, count_blanks, is_packed, possible_symbols, strangers
from .unwrap import plain_value

WORD = re.compile(r"[^\s,;:|\"'`<>=()\[\]{}#/]+")
USUAL_SIZE = 9
_LARGEST_COUNTED = 64  # so that a grid past the limits is refused by name
_LONGEST_LINE = 20_000
_LONGEST_VALUE = 64 * 1024
_ROW_OR_GRID = 16, 25  # so many cells in a line may be either

Votes = Counter[int]


def commonest(votes: Votes) -> int | None:
    ranked = [*votes.most_common(2), (0, 0), (0, 0)]
    (size, most), (other, as_many) = ranked[:2]
    if most and most == as_many:
        raise PuzzleError(
            f"this has as many {size}x{size} grids as {other}x{other}: give the size with --box", 1
        )
    if most:
        check_size(size, line=1)
    return size or None


def word_votes(cells: str) -> Votes:
    """A whole grid has ten votes, and one with a few faults has fewer, the usual size most."""
    side = isqrt(len(cells))
    if side > MAX_SIZE and len(cells) == side * side != USUAL_SIZE**3:  # that is pencil marks
        return Counter({side: 10} if count_blanks(cells) > side <= _LARGEST_COUNTED else {})
    for size in (side, USUAL_SIZE, side + 1):
        if MIN_SIZE <= size <= MAX_SIZE:
            faults = abs(len(cells) - size * size) + len(strangers(cells, possible_symbols(size)))
            if faults <= size * size // 7:
                return Counter({size: 10 if not faults else 2 if size == USUAL_SIZE else 1})
    return Counter()


def value_votes(value: object) -> Votes:
    """The size that a string or a list would have, if it is a grid."""
    if isinstance(value, str) and MAX_SIZE - 2 <= len(value) <= _LONGEST_VALUE:
        return word_votes(value) if is_packed(value) else text_votes(split_lines(unedited(value)))
    if not isinstance(value, list) or not MIN_SIZE - 1 <= len(value) <= _LARGEST_COUNTED**2:
        return Counter()
    middle = plain_value(value[len(value) // 2])
    if isinstance(middle, list):
        if len(middle) >= MAX_SIZE and _is_flat_puzzle(middle):
            return Counter()  # a bank of flat lists
        is_flat = not all(isinstance(cell, list | dict) for cell in middle)
        is_flat &= not any(isinstance(cell, str) and len(cell) > 9 for cell in middle)
        is_grid = is_flat and len(middle) >= MIN_SIZE and abs(len(value) / len(middle) - 1) <= 1 / 3
        return Counter({len(middle): 10 if len(middle) == len(value) else 2} if is_grid else {})
    if isinstance(middle, str) and len(middle) >= MIN_SIZE and len(value) <= 2 * MAX_SIZE:
        return text_votes(map(str, value))  # rows, or else whole puzzles
    return Counter() if isinstance(middle, dict) else word_votes("".join(map(cell_of_item, value)))


def _is_flat_puzzle(items: list[object]) -> bool:
    cells = "".join(map(cell_of_item, items))
    return word_votes(cells)[isqrt(len(cells))] == 10 and len(cells) - count_blanks(cells) > 3


def text_votes(lines: Iterable[str]) -> Votes:
    votes: Votes = Counter()
    runs: list[list[Row]] = [[]]
    is_after_border = False
    for line in chain.from_iterable(unfolded(line) for line in lines if len(line) <= _LONGEST_LINE):
        text = line.strip(" ")
        is_border = bool(border_marks(text))
        found = Counter() if is_border or len(text) in _ROW_OR_GRID else _whole_grid(line)
        votes += found
        if not (found or is_border) and (row := _row(line)):
            runs[-1].append(row)
        elif is_after_border or not is_border:
            runs.append([])
        is_after_border = is_border
    return votes + _row_votes([run for run in runs if run])


def _row(line: str) -> Row | None:
    text = line.strip(" ")
    is_numeral = (len(text) < MIN_SIZE and NUMERAL.fullmatch(text)) or "E+" in text
    if not text or is_numeral or COMMENT.match(text):
        return None
    cells = split_cells(line)
    width = MAX_SIZE if len(BAR.findall(line)) > 1 else len(cells.tokens)
    return row_of(0, line, cells) if is_row(line, cells, width, possible_symbols(width)) else None


def _whole_grid(line: str) -> Votes:
    """The votes of the largest grid in a line: as a word, as the line, or as one of its fields."""
    found = [
        word_votes(word)
        for word in WORD.findall(line)
        if len(word) >= MAX_SIZE - 2 and "e+0" not in word
    ]
    if len(line) > MAX_SIZE + 2 and len(found) not in (1, 2, 3):
        fields = [field for mark in '"\t;,' if mark in line for field in line.split(mark)]
        for part in (line, *(field for field in fields if len(field) > MAX_SIZE + 2)):
            cells = "".join(map(cell_of, split_cells(part).tokens))
            if len(cells) > 2 * MAX_SIZE or (len(cells) in _ROW_OR_GRID and part is not line):
                found.append(word_votes(cells))
    return max(found, key=lambda votes: [*votes.values(), *votes], default=Counter())


def _row_votes(runs: list[list[Row]]) -> Votes:
    rows = list(chain.from_iterable(runs))
    if not rows:
        return Counter()
    if 2 * sum(row.has_bars for row in rows) > len(rows):
        heights = Counter(sum(not row.is_counting for row in run) for run in runs)
        height = max(heights, key=lambda height: height * heights[height])
        size = _frame_size([row for row in rows if row.has_bars], height)
    else:
        rows = _of_commonest_width(rows)
        width = len(rows[0].cells.tokens)
        if width in _ROW_OR_GRID and _are_small_puzzles(rows, isqrt(width)):
            return Counter({isqrt(width): 10 * len(rows)})
        size = _unlabelled(rows)
    is_grid = MIN_SIZE <= size <= _LARGEST_COUNTED and 2 * len(rows) >= size
    is_grid &= size <= MAX_SIZE or len(rows) >= size
    return Counter({size: max(10 * len(rows) // size, 3)} if is_grid else {})


def _of_commonest_width(rows: list[Row]) -> list[Row]:
    widths = Counter(len(row.cells.tokens) for row in rows)
    usual = max(widths, key=lambda width: (widths[width] * min(width, MIN_SIZE), width), default=0)
    return [row for row in rows if len(row.cells.tokens) == usual]


def _are_small_puzzles(rows: list[Row], size: int) -> bool:
    """Whether lines of 16 cells, say, are 4x4 puzzles, and not the rows of a 16x16 grid."""
    grids = ["".join(map(cell_of, row.cells.tokens)) for row in rows]
    symbols = possible_symbols(size)
    small = sum(not strangers(g, symbols) and count_blanks(g) < len(g) - 1 for g in grids)
    return len(grids) <= size or 2 * small > len(grids)


def _frame_size(rows: Sequence[Row], height: int) -> int:
    """Spaces for blanks cannot be counted: take the height, or the least size that rows fit."""
    rows = [row for row in rows if not row.is_counting][: 2 * MAX_SIZE] or rows

    def fitting(size: int) -> int:
        split = [row._replace(cells=split_cells(row.text, size)) for row in rows]
        even = [row for row in split if row.cells.is_even and len(row.cells.tokens) >= size]
        alike = _of_commonest_width(even)
        if not alike or _unlabelled(alike) != size:
            return 0
        cells = ("".join(map(cell_of, row.cells.tokens[1:size])) for row in alike)
        return sum(not strangers(row, possible_symbols(size)) for row in cells)

    if height >= MIN_SIZE and 4 * fitting(height) >= 3 * len(rows):
        return height
    fits = {size: fitting(size) for size in range(MIN_SIZE, MAX_SIZE + 1)}
    return max(fits, key=lambda size: (fits[size], size == USUAL_SIZE, -size))


def _unlabelled(rows: Sequence[Row]) -> int:
    """The width of rows that are alike, less their labels and empty edges."""
    body = [row.cells.tokens for row in rows if not (row.is_counting or row.is_hollow)]
    columns = list(zip(*body, strict=True))
    written = [index for index, column in enumerate(columns) if any(column)]
    if not written:
        return len(rows[0].cells.tokens)
    has_empty_blanks = not all(map(all, columns[written[0] : written[-1] + 1]))
    if written[0] < 2 and _starts_with_labels(rows, columns[written[0] :]):
        del columns[: written[0] + 1]
    elif _are_labels(columns[-1], len(columns)):
        columns.pop()
    height = sum(not row.is_counting for row in rows)
    for edge in (-1, 0):
        while columns and not any(columns[edge]):
            is_square = len(columns) in (USUAL_SIZE, MAX_SIZE) or height % len(columns) == 0
            if has_empty_blanks and (is_square or len(columns) <= max(len(body), MIN_SIZE)):
                break
            del columns[edge]
    return len(columns)


def _starts_with_labels(rows: Sequence[Row], columns: Sequence[Sequence[str]]) -> bool:
    first, *others = columns
    if set(first) in ({">"}, {"-"}):  # a quotation or a list, unless those are blanks
        is_blank = any(first[0] in column for column in others)
        return not is_blank and len(columns) not in (USUAL_SIZE, MIN_SIZE)
    corner, *labels = [row.cells.tokens[0] for row in rows[:4]]
    has_header = rows[0].is_counting and not corner and is_sequence(labels)
    return has_header or _are_labels(first, len(columns))


def _are_labels(column: Sequence[str], width: int) -> bool:
    """Labels count up, but stop short of the width. A few of them may be damaged."""
    if width <= MIN_SIZE or (len(column) == width and width in (6, USUAL_SIZE, MAX_SIZE)):
        return False
    values = [value for value in map(label_value, column) if value is not None]
    steps = sum(after == before + 1 for before, after in pairwise(values))
    if steps < max(0.6 * len(column), 3) or len(values) < 0.8 * len(column):
        return False
    skips_i = column[0].isalpha() and 9 not in values
    return min(values) <= 1 and max(values) - min(values) <= width - 2 + skips_i
