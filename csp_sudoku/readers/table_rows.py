"""Read the rows of a bank whose `Table` is settled."""

from ..errors import quoted
from .records import SPREADSHEET_NUMBER, Record, damaged, one_line
from .source import MAX_LINE
from .symbols import Likeness, is_full
from .table import SPACE, Table, field_cells, long_words, split_fields

_MAX_FIELD_LINES = 1000

Line = tuple[int, str]


class TableRows:
    def __init__(self, table: Table, size: int, likeness: Likeness) -> None:
        self._table = table
        self._size = size
        self._likeness = likeness
        self.held: list[Line] = []  # a row with a quote still open
        self._held_length = 0

    def join(self, number: int, line: str) -> list[Line | Record]:
        """Hold a row back until its quoted field ends. Return the lines that are now whole."""
        table = self._table
        has_quote = table.delimiter != SPACE and '"' in line
        if self.held:
            fields = split_fields(line, table.delimiter)
            is_next_row = len(fields) >= table.width > 1 and self._cells(fields, table.column)
            if is_next_row or len(self.held) > _MAX_FIELD_LINES or self._held_length > MAX_LINE:
                return [*self.give_up(), *self.join(number, line)]
        elif not has_quote:
            return [(number, line)]
        else:
            self._held_length = 0
        self.held.append((number, line))
        self._held_length += len(line)
        row = "\n".join(text for _, text in self.held) if has_quote else ""
        # An open quote swallows the field that is put after it.
        if not row or split_fields(f"{row}{table.delimiter}end", table.delimiter)[-1] != "end":
            return []
        number, self.held = self.held[0][0], []
        return [(number, row)]

    def give_up(self) -> list[Line | Record]:
        if not self.held:
            return []
        (number, line), *rest = self.held
        self.held = []
        fault = damaged("this quote is never closed", number, line.rfind('"') + 1)
        return [fault, *((number, line.replace('"', "")) for number, line in rest)]

    def read(self, number: int, line: str, *, has_started: bool) -> list[Record] | None:
        """The row's record; none for a header or an empty row; None for any other line."""
        table = self._table
        fields = split_fields(line, table.delimiter)
        if number == table.header_line or (table.header and fields == table.header):
            return []
        if cells := self._cells(fields, table.column):
            return [self._record(cells, fields, number, line)]

        field = fields[table.column] if table.column < len(fields) else ""
        words = long_words(line, self._size, self._likeness)
        is_only_grid = len(words) == 1 >= len(table.grid_columns) and table.answer_column is None
        if is_only_grid and (table.delimiter == SPACE or not is_full(words[0])):
            return None  # the puzzle has slipped to another field
        filled = sum(map(bool, fields))
        is_row = len(fields) >= table.width > 1 and table.delimiter not in " :" and filled > 1
        share = self._likeness.share(field)
        is_cut_short = table.width > 1 and len(field) > 4 and share > 0.8
        is_cut_short &= len(field) != self._size  # that would be a row of a grid
        is_below_header = has_started or 0 < table.header_line < number
        if not (words or (is_below_header and (is_row or is_cut_short))):
            return [] if table.width > 1 and not filled else None
        if share >= 0.5 or SPREADSHEET_NUMBER.search(field):
            return [one_line(field, self._size, number, line)]
        found = quoted(field) if field else "nothing"
        cause = f"field {table.column + 1} should be a puzzle, but holds {found}"
        return [damaged(cause, number, max(line.find(field), 0) + 1)]

    def _record(self, cells: str, fields: list[str], number: int, line: str) -> Record:
        table = self._table
        others = set(range(len(fields))) - table.grid_columns - {table.column, table.answer_column}
        for column in sorted(others):
            other = self._cells(fields, column)
            if other and len(other) == len(cells) and not is_full(other):
                cause = "this row has a second puzzle; give each a line of its own"
                return damaged(cause, number, line.rfind(fields[column]) + 1)
        record = one_line(cells, self._size, number, line)
        if table.answer_column is not None and table.answer_column < len(fields):
            return record._replace(answer=fields[table.answer_column])
        return record

    def _cells(self, fields: list[str], column: int) -> str | None:
        if column >= len(fields):
            return None
        return field_cells(fields[column], self._size, self._likeness)
