"""Read CSV and the like, where one column holds the puzzles. A `Table` says which column is what.

No puzzle may be lost silently, so `context.guard` checks the text that is left unread, and objects
if it could be one.
"""

import importlib.util
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from csp_sudoku.readers.common import field_names
from csp_sudoku.readers.common.context import COMMENTED_OUT, ReadContext, Table
from csp_sudoku.readers.common.json_parse import value_in
from csp_sudoku.readers.common.link_patterns import LINK
from csp_sudoku.readers.common.record import Record, Row, damaged
from csp_sudoku.readers.common.symbols import is_full, is_packed
from csp_sudoku.readers.sources.decode import MAX_LINE
from csp_sudoku.readers.text.lines import COMMENT, border_marks
from csp_sudoku.wording import quoted

from .attach_solutions import is_second_solution
from .find_puzzles import rule_fields_in
from .grid_values import grid_in
from .saved_games import are_pencil_marks, is_game_state

Fields = dict[int | None, str]  # by column


def read_table(lines: Iterable[Row], context: ReadContext, table: Table) -> Iterator[Record]:
    """Yield a record for each row except empty rows, headers, titles and comments."""
    for number, line, row in split_rows(lines, table.delimiter, context.size, len(table.header)):
        if row is None:
            yield damaged("this quote is not closed", number, line.rfind('"') + 1)
        elif any(row) and row != table.header:
            yield from filter(None, [_record(number, line, row, context, table)])


def _record(
    number: int, line: str, row: list[str], context: ReadContext, table: Table
) -> Record | None:
    """Return a row's puzzle with its answer, regions and rules; an error; or None for a title."""
    fields: Fields = dict(enumerate(row))
    field = fields.pop(table.puzzle, "")
    record = None if table.puzzle == 0 and COMMENT.match(line) else grid_in(field, context)
    if not record:
        return _row_without_puzzle(number, line, row, context, table)
    record.answer = fields.pop(table.answer, record.answer)
    _take_rules(record, fields, table, context.size)
    record.regions = fields.pop(table.regions, None)
    for at in sorted(table.further.intersection(fields)):
        if context.options.puzzle_field or _account_for(
            fields[at], table.title(at), record, context
        ):
            context.skipped[table.name(at)] += 1
            del fields[at]
    error = _unread_puzzle(number, line, fields, context, table, record.fit)
    return error or record.at(number, column=line.find(field[:99]) + 1 or 1)


def _take_rules(record: Record, fields: Fields, table: Table, size: int) -> None:
    """Move to the record each field that states a rule, by its column's name or in its JSON."""
    for at, field in list(fields.items()):
        if at is not None and (at in table.stating or ("{" in field and field[0] in "[{")):
            if rule_fields := rule_fields_in(table.title(at), value_in(field), size):
                record.rule_fields = [*record.rule_fields, *rule_fields]
            # A rule with a path is only part of the field, whose rest could still hold a puzzle.
            if rule_fields and not rule_fields[0][0]:
                del fields[at]


def _account_for(field: str, title: str, puzzle: Record, context: ReadContext) -> bool:
    """Return whether an extra field belongs to the row's puzzle, and so is no puzzle of its own.

    It may be a model's reply, a player's progress or pencil marks, or a second stored solution.
    Such a solution is also added to `puzzle.other_solutions`.
    """
    role, is_attempt = field_names.role(title), field_names.is_attempt(title)
    if role == field_names.REPLY or (
        role == field_names.SOLUTION and (is_attempt or context.options.answer_field)
    ):
        return not LINK.search(field)
    if field_names.is_pencil_marks(title) and are_pencil_marks(field, context.size):
        return True
    if (grid := grid_in(field, context)) is None or grid.error or grid.layout:
        return False
    if is_full(grid.cells) and (is_attempt or context.options.answer_field):
        return True
    is_state = is_game_state(title, grid, puzzle)
    if is_state and is_second_solution(title, grid):
        puzzle.other_solutions = [*puzzle.other_solutions, grid.cells]
    return is_state


def _row_without_puzzle(
    number: int, line: str, row: list[str], context: ReadContext, table: Table
) -> Record | None:
    """Return the error for a row with no puzzle; or None for a title, a border or a comment."""
    if comment := COMMENT.match(line):
        rest = [(number, line[comment.end() :].strip())]
        bare = next(split_rows(rest, table.delimiter, context.size, 0))[2] or []
        if (grid := grid_in("".join(bare[table.puzzle :][:1]), context)) and not grid.error:
            context.skipped[COMMENTED_OUT] += 1
            return None
    is_aside = number < table.first_line or (comment and len(row) != len(table.header))
    if is_aside or border_marks(line):
        if error := _unread_puzzle(number, line, dict(enumerate(row)), context, table, 0):
            return error
        return damaged(cause, number, 1) if (cause := context.guard.objection(line)) else None
    found = quoted(field) if (field := "".join(row[table.puzzle :][:1])) else "nothing"
    return damaged(f"{table.name(table.puzzle)} should be a puzzle, but holds {found}", number, 1)


def _unread_puzzle(
    number: int, line: str, fields: Fields, context: ReadContext, table: Table, fit: float
) -> Record | None:
    """Return an error if one of the fields that are left over could be a puzzle; else None."""
    for at, field in fields.items():
        if cause := context.guard.objection(field):
            cause = f"in {table.name(at or 0)}, {cause}"
            return damaged(cause, number, line.rfind(field) + 1 or 1, fit)
    return None


def split_rows(
    lines: Iterable[Row], delimiter: str, size: int, width: int
) -> Iterator[tuple[int, str, list[str] | None]]:
    """Yield each row's line number, its first line, and its fields; None for an unclosed quote.

    `size` is the grid's, and `width` is the header's number of fields. Inside an open quote, a line
    with that many fields and a puzzle among them starts a new row, so the quote was never closed.
    """
    rest, next_row = iter(lines), []

    def continued(first: str) -> Iterator[str]:
        """Yield a row's lines to the csv reader, and fail it if a new row starts inside a quote."""
        yield first + "\n"
        length = 0
        for number, line in rest:
            length += len(line) + 1
            fields = line.partition('"')[0].split(delimiter)
            has_puzzle = any(len(field) == size * size and is_packed(field) for field in fields)
            if length > MAX_LINE or (len(fields) == width > 1 and has_puzzle):
                next_row.append((number, line))
                break
            yield line + "\n"
        raise _csv().Error

    while numbered := next_row.pop() if next_row else next(rest, None):
        number, line = numbered
        try:
            fields = line.split(None if delimiter == " " else delimiter)
            if '"' in line:
                reader = _csv().reader(continued(line), delimiter=delimiter, skipinitialspace=True)
                fields = next(reader)
        except _csv().Error:
            yield number, line, None
        else:  # spreadsheets mark text as '0043 or ="0043"
            yield number, line, [f if "\n" in f else f.strip().strip("=\"'`") for f in fields]


@cache
def _csv() -> Any:
    """Return a private copy of the `csv` module's core, so as to raise its limit on fields."""
    spec = importlib.util.find_spec("_csv")
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.field_size_limit(2 * MAX_LINE)
    return module
