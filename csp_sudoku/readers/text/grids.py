"""Make grids of a *run*: rows with no title or wider gap between them.

A run that is no whole number of grids gives no verdicts, as its grids may have shifted.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain

from ...layout import MAX_SIZE, MIN_SIZE, Box
from ..form import Form
from ..record import Record, Row, damaged, miscount
from ..symbols import FROM_ONE, FROM_ZERO, LETTERS, count_blanks, possible_symbols, squeezed
from .notations import as_words, best_reading, box_width

_LABEL = re.compile(r"""[\s|"']*([A-Za-z]?\d{0,2}(?:\.0)?)["':.)]?(?:[,;\t]|(?=[ |│║┃]))""")
_NUMERAL = re.compile(
    r"""(?x) [^\w.,;\t|]*+ \d{1,9}\.? [^\w.,;\t|]*                 # 12. or (12)
    | \d+ ([-/.\ x]) \d+ (?:\1\d+ (?:\ \d\d?(?::\d\d){1,2})? )?    # 9x9, or a date with any time
    """
)
_CELL_NAME = re.compile(r"(?i)r\d\d?c\d\d?")
_LARGEST_SQUARE = 64  # rows, for an error that names the size


def grids_in(
    run: list[Row], form: Form, top_border: int, borders: dict[int, str]
) -> Iterator[Record]:
    for record in _grids(run, form, top_border):
        record.box = record.box or (_box_by_borders(record.rows, borders) if borders else None)
        yield record


def _box_by_borders(rows: Sequence[Row], borders: dict[int, str]) -> Box | None:
    """A band starts where the border, or the lack of one, is not as below the first row."""
    above = [borders.get(number) for number, _ in rows]
    starts = [at for at in range(2, len(rows)) if above[at] != above[1]]
    is_regular = starts and [0, *starts, len(rows)] == [*range(0, len(rows) + 1, starts[0])]
    return (starts[0], len(rows) // starts[0]) if is_regular else None


def _grids(run: list[Row], form: Form, top_border: int) -> Iterator[Record]:
    size, start = form.size, top_border or run[0][0]
    rows = next((rows for rows in _without_spare_lines(run, size) if len(rows) % size == 0), [])
    records = (_grid(rows[at : at + size], size, form.symbols) for at in range(0, len(rows), size))
    first = next(records, None)
    if first and not first.error:
        first.line = top_border or first.line
        cause = _doubt(run, rows, first.cells, size)
        return chain([damaged(cause, start, 1, first.fit) if cause else first], records)
    if square := _square(run, size, start):
        return iter([square])
    return chain([first or _no_grid(run, form, start)], records)


def _square(run: list[Row], size: int, start: int) -> Record | None:
    """A square shows its own size, which says nothing about the file's unless it is too large."""
    if len(run) == size or not MIN_SIZE <= len(run) <= _LARGEST_SQUARE or is_header(run[0][1]):
        return None
    record = _grid(run, len(run), possible_symbols(len(run)))
    record.fit, record.line = record.fit if len(run) > MAX_SIZE else 0, start
    return None if record.error else record


def are_numerals(run: list[Row], form: Form) -> bool:
    """Whether the run is only a count, a date or the like."""
    if len(run) > 2 or not all(_is_spare(text, form.size) for _, text in run):
        return False
    return not form.guard.objection("".join(text for _, text in run if not is_header(text)))


def _no_grid(run: list[Row], form: Form, start: int) -> Record:
    size = form.size
    cause = f"this grid has {miscount(len(run), 'row', size)}"
    if len(run) >= 2 * size:
        cause = f"these {len(run)} rows are no whole number of {size}x{size} grids"
    fit = _grid(run[:_LARGEST_SQUARE], size, form.symbols).fit * min(len(run) / size, 1)
    return damaged(cause, start, 1, fit)


def _without_spare_lines(run: list[Row], size: int) -> Iterator[list[Row]]:
    """Column labels, counts and empty rows look like rows. Only the number of lines can tell."""
    if len(run) % (size + 1) == 0:
        for spare in (0, size):  # one above each grid, or one below
            if all(_is_spare(text, size) for _, text in run[spare :: size + 1]):
                yield [row for index, row in enumerate(run) if index % (size + 1) != spare]
    yield run
    kept = [index for index, (_, text) in enumerate(run) if not _is_spare(text, size)] or [0]
    around = [text for _, text in run[: kept[0]] + run[kept[-1] + 1 :] if not _is_empty(text)]
    if len(around) < 3:  # more may be the rows of a smaller grid
        yield run[kept[0] : kept[-1] + 1]
    yield [row for row in run if not _is_empty(row[1])]


def _doubt(run: list[Row], rows: list[Row], cells: str, size: int) -> str | None:
    """Why other lines of the run may as well be the grid's."""
    top = run[0][1]
    if len(run) == size + 1 and _is_empty(top) and _is_empty(run[-1][1]):
        return "an empty row may be spare at either end of this grid: write 0 for its blanks"
    if rows is run and cells.startswith(("123", "012")) and _is_spare(top, size):
        is_table = "[" not in top and max(map(top.count, ",;\t|")) >= size - 1
        clashes = [cells[column] in cells[size + column :: size] for column in range(size)]
        if is_table and any(clashes) and 3 * count_blanks(cells) > len(cells):
            return (
                f"the first row may be a header above only {size - 1} rows, or givens that clash "
                "with those below: add the missing row, or put a header above it"
            )
    return None


def _is_spare(text: str, size: int) -> bool:
    is_as_wide = is_header(text) and len(as_words(text)) in (size, size + 1, size * size)
    return is_as_wide or _is_empty(text) or _is_numeral(text, size)


def _is_empty(text: str) -> bool:
    return not squeezed(text).strip("-*_")


def _is_numeral(text: str, size: int) -> bool:
    """A count, a date or a grid's number."""
    return bool(_NUMERAL.fullmatch(text.strip(" "))) and len(squeezed(text)) != size


def is_header(text: str) -> bool:
    """Labels for the columns, with or without a name for the rows' labels before them."""
    words = tuple(as_words(text[:4096]))
    return _count_up(words) or (len(words) > 1 and words[0].isalpha() and _count_up(words[1:]))


@lru_cache(maxsize=256)
def _count_up(labels: tuple[str, ...]) -> bool:
    """1 2 3, 0 1 2, A B C, r1 r2 r3, r1c1 r1c2 r1c3. A chessboard has no I."""
    if len(labels) < 4 or not labels[2].removesuffix(".0").endswith(("2", "3", "C", "c")):
        return False
    if all(map(_CELL_NAME.fullmatch, labels)):
        return True
    numbers = [label.removesuffix(".0").upper() for label in labels]
    if numbers in (list(LETTERS[: len(labels)]), list("ABCDEFGHJ")):
        return True
    numbers = [number.lstrip("CR") for number in numbers]
    return any(numbers == [str(start + n) for n in range(len(labels))] for start in (0, 1))


def _without_labels(lines: list[str]) -> list[str] | None:
    if not (third := _LABEL.match(lines[:3][-1])) or set(third[1]).isdisjoint("23Cc"):
        return None
    labels = list(filter(None, map(_LABEL.match, lines)))
    if len(labels) == len(lines) and _count_up(tuple([label[1] for label in labels])):
        return [label.string[label.end() :] for label in labels]
    return None


def _grid(rows: list[Row], size: int, symbols: str) -> Record:
    lines = [text for _, text in rows]
    bare = _without_labels(lines)
    reading = best_reading(bare or lines, size, symbols)
    if bare and reading.fit < size * len(rows):  # the first column may count up by chance
        reading, bare = max((reading, bare), (best_reading(lines, size, symbols), lines))
    if len(reading.cells) < size * len(rows):
        odd = next(at for at, tokens in enumerate(reading.table) if len(tokens) != size)
        count = len(reading.table[odd] or squeezed(lines[odd]))
        return damaged(_misfit(count, size), rows[odd][0], 1, reading.fit)
    if _has_margin(reading.cells, size):
        return damaged("the first row and column look like labels, but do not fit", rows[0][0], 1)
    record = Record(reading.cells, rows[0][0], reading.fit)
    record.rows, record.tokens = rows, reading.tokens
    if width := box_width((bare or lines)[0], size):
        record.box = size // width, width
    return record


def _has_margin(cells: str, size: int) -> bool:
    """Whether this may be a smaller grid, with labels for its rows and, but for a slip, columns."""
    series = FROM_ONE[: size - 1], FROM_ZERO[: size - 1], LETTERS[: size - 1]
    if size == MIN_SIZE or cells[size::size].upper() not in series:
        return False
    return any(sum(map(str.__ne__, cells[1:size].upper(), labels)) < 2 for labels in series)


def _misfit(count: int, size: int) -> str:
    if count == size:
        return "the cells of this row are unevenly grouped, so one may have slipped"
    return f"this row has {miscount(count, 'cell', size)}"
