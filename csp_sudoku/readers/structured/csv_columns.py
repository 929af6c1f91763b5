"""Find out from a file's first lines whether it is a table, and which column holds what.

A table is CSV or the like, with a whole grid in one field. `data` is always the first rows that
have such a field. A column's *title* is its name in the header, or else its number.
"""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice, zip_longest

from csp_sudoku.readers.common import field_names
from csp_sudoku.readers.common.context import FieldError, ReadContext, Table
from csp_sudoku.readers.common.field_names import PUZZLE, REPLY
from csp_sudoku.readers.common.record import Record, Row
from csp_sudoku.readers.common.symbols import is_packed
from csp_sudoku.readers.text.lines import COMMENT
from csp_sudoku.readers.variants.rule_field_names import RuleRole, rule_role_of
from csp_sudoku.wording import quoted

from .csv_rows import split_rows
from .find_puzzles import search
from .grid_values import grid_in
from .missing_puzzles import NO_PUZZLE

_SAMPLE_ROWS = 32
_OPENS_A_LIST = re.compile(r"[\[{(] *$")  # as a line of source code does

Rows = list[tuple[int, list[str]]]  # each row's line number and fields
# The last fields of a `Table`: the columns of the puzzle, the answer and the regions, then those
# with replies or grids, and those with rules.
Columns = tuple[int, int | None, int | None, set[int], set[int]]


def find_table(sample: list[Row], delimiters: dict[str, int], context: ReadContext) -> Table | None:
    """Return the delimiter, header and columns of a sample of lines; None if it is no table.

    `delimiters` maps each one to try to the fewest fields that a row must have. The one that gives
    most rows with a grid is tried first. Raise `FieldError` if the user must name a column.
    """
    splits = [_split(sample, *each, context) for each in delimiters.items()]
    for delimiter, rows, data in sorted(splits, key=lambda split: -len(split[2])):
        if not (data and _mostly_have_grids(data, rows)):
            continue
        if any(_OPENS_A_LIST.search(row[-1]) for line, row in rows if line < data[0][0]):
            return None
        line, header = _header([x for x in rows if x[0] < data[0][0]], len(data[0][1]), context)
        # Bars, colons and spaces also separate the words of free text.
        if delimiter in "\t,;" or context.has_fields or PUZZLE in map(field_names.role, header):
            columns = _columns(header, data, context)
            return columns and Table(delimiter, header, line + 1 if line else data[0][0], *columns)
    return None


def _mostly_have_grids(data: Rows, rows: Rows) -> bool:
    """Whether the rows with a grid are at least half of all rows from the first of them on."""
    below = [row for at, row in rows if at >= data[0][0] and not COMMENT.match(row[0])]
    return 2 * len(data) >= min(len(below), 2 * _SAMPLE_ROWS)


def _split(
    sample: list[Row], delimiter: str, fewest_fields: int, context: ReadContext
) -> tuple[str, Rows, Rows]:
    """Return the delimiter, all rows split by it, and the first with a grid and enough fields."""
    split = split_rows(sample, delimiter, context.size, 0)
    rows = [(number, row) for number, _, row in split if row and any(row)]
    data = (each for each in rows if len(each[1]) >= fewest_fields and _has_grid(each[1], context))
    return delimiter, rows, list(islice(data, _SAMPLE_ROWS))


def _has_grid(row: list[str], context: ReadContext) -> bool:
    """Whether some field holds a grid, even a damaged one; a field as short as a row does not.

    "E+" marks a grid that a spreadsheet has turned into a number, such as 5.3E+80.
    """
    grids = ((x, grid_in(x, context)) for x in row if len(x) > max(context.size, 7) or "E+" in x)
    return any(grid and (grid.fit or is_packed(field) or "E+" in field) for field, grid in grids)


def _header(above: Rows, width: int, context: ReadContext) -> tuple[int, list[str]]:
    """Return the header's line number and names, from the rows above the data; or (0, []).

    It is the last row with a well-known name such as "puzzle", or else the first that names every
    column. A row that could be part of a puzzle is never a header.
    """
    usual, others = [], []
    for line, row in above:
        if row[0] == "#" and len(row) > width:  # a header may stand in a comment
            row = row[1:]
        row = [name.removeprefix("# ").rstrip(",") for name in row]
        if (
            abs(len(row) - width) > 1
            or not all(row[1:-1])
            or context.guard.objection("§".join(row))
        ):
            continue
        if any(map(field_names.role, row)) and len(row) >= min(width, 2):
            usual.append((line, row))
        elif len(row) == width > 1 and all(row[1:]):
            others.append((line, row))
    return (usual[-1:] or others[:1] or [(0, [])])[0]


def _columns(header: list[str], data: Rows, context: ReadContext) -> Columns | None:
    """Return which columns hold what, or None if none holds puzzles.

    Each row is searched as if it were a JSON object, and the majority decides. Raise `FieldError`
    if there are whole grids, but the puzzle's column is in doubt or a named field is missing.
    """
    titles = _titles([*header, *[""] * (max(len(row) for _, row in data) - len(header))])
    rows = [dict(zip_longest(titles, row, fillvalue="")) for _, row in data]
    records = [record for row in rows for record in search(row, "", context).puzzles]
    grids = [
        (title, grid) for row in rows for title in row if (grid := grid_in(row[title], context))
    ]
    counts = Counter(title for title, _ in grids)
    stored = list(filter(field_names.is_only_solution, counts))
    puzzle = _puzzle_title(titles, records, stored if context.options.wants_answers else [])
    if (missing := context.missing_field()) or puzzle is None:
        cause = missing or "it is not plain which field is the puzzle: give --puzzle-field"
        if any(grid.fit == context.size**2 for _, grid in grids):
            listed = ", ".join(map(quoted, titles[:20]))
            raise FieldError(f"{cause}; the fields are {listed}", data[0][0], 1)
        return None

    def commonest(paths: Iterable[str | None]) -> int | None:
        """Return the column that these paths name most often, other than the puzzle's."""
        columns = [titles.index(path) for path in paths if path and path != puzzle]
        return max(columns, key=columns.count, default=None)

    with_grids = {at for at, x in enumerate(titles) if x in counts or _is_for_replies(x)}
    rules = {at for at, title in enumerate(titles) if rule_role_of(title) is not RuleRole.OTHER}
    answer = commonest([record.answer_path for record in records if record.answer_path] or stored)
    regions = commonest(record.regions_path for record in records)
    return titles.index(puzzle), answer, regions, with_grids, rules


def _is_for_replies(title: str) -> bool:
    """Whether a column's title says that a model or a player wrote it, as `response` does."""
    return field_names.role(title) == REPLY or field_names.is_attempt(title)


def _titles(header: list[str]) -> list[str]:
    """Return a different title for each column. One with no name of its own goes by its number."""
    uses = Counter(header)
    return [name if name and uses[name] == 1 else str(at) for at, name in enumerate(header, 1)]


def _puzzle_title(titles: list[str], records: list[Record], stand_ins: list[str]) -> str | None:
    """Return the title of the column that most rows have a puzzle in; None if that is in doubt.

    If no row has one, it is the best of `stand_ins`, which are the solution columns of a file that
    is read for its answers, or else of the titles that are usual for a puzzle.
    """
    grids = [x for x in records if not (x.error and x.error.cause == NO_PUZZLE)]
    counts = Counter(record.path or "" for record in grids)
    common = [title for title, count in counts.items() if 2 * count >= max(counts.values())]
    usual = [title for title in titles if field_names.role(title) == PUZZLE]
    best, second, *_ = *sorted(common or stand_ins or usual, key=field_names.rank), None, None
    return None if second and any(record.fit for record in grids) else best
