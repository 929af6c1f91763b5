"""Read a table: rows in which one field, the same in every row, is a whole puzzle."""

import importlib.util
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import chain
from typing import Any

from ..errors import PuzzleError
from ..wording import quoted
from .batch import Batch
from .cells import border_marks
from .form import SPACE, Form
from .reader import COMMENTED_OUT, Reader
from .records import Record, damaged, one_line
from .rows import COMMENT
from .source import MAX_LINE, Lines
from .symbols import strangers
from .values import values_of


@cache
def _csv() -> Any:
    """A copy of the `csv` module's core, so that the process's limit on fields stays as it is."""
    spec = importlib.util.find_spec("_csv")
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.field_size_limit(MAX_LINE)
    return module


def split_row(line: str, more: Iterator[str], delimiter: str, taken: list[str]) -> list[str]:
    """The fields of the row that starts with `line`. Its further lines are noted in `taken`."""
    if delimiter == SPACE:
        fields = [word.rstrip(",") for word in line.split()]
    else:
        fields = _quoted_row(line, more, delimiter, taken) if '"' in line else line.split(delimiter)
    # Spreadsheets mark text as '0043 or ="0043".
    return [field if "\n" in field else field.strip().strip("=\"'`{}") for field in fields]


def _quoted_row(line: str, more: Iterator[str], delimiter: str, taken: list[str]) -> list[str]:
    def lines() -> Iterator[str]:
        yield line + "\n"
        for following in more:
            taken.append(following)
            yield following + "\n"

    # Only a quote that is left open reaches the extra line.
    rows = _csv().reader(chain(lines(), ["\0"]), delimiter=delimiter, skipinitialspace=True)
    try:
        fields: list[str] = next(rows)
    except _csv().Error:
        raise PuzzleError("this quote is not closed within the limit of 1 MiB") from None
    if rows.line_num > len(taken) + 1:
        raise PuzzleError("this quote is never closed")
    return fields


class TableReader(Reader):
    def __init__(self, form: Form, lines: Lines, passed: Counter[str]) -> None:
        super().__init__(form, passed)
        assert form.table
        self._table, self._lines = form.table, lines
        self._values = values_of(form.size, form.symbols)
        self._explained = {*form.table.fields[:3], *form.table.fields.beside}

    def take(self, number: int, line: str) -> None:
        table = self._table
        taken: list[str] = []
        is_title = number < table.header_line
        try:
            row = [line] if is_title else split_row(line, self._lines, table.delimiter, taken)
        except PuzzleError as error:
            self._lines.put_back(taken)
            if not COMMENT.match(line) or self.guard.objection(line):
                self.records.append(damaged(error.cause, number, line.rfind('"') + 1))
            return
        if number == table.header_line or tuple(row) == table.header or not any(row):
            return
        record = self._record(row, number, line)
        if taken and any(self._is_row(inner) for field in row for inner in field.split("\n")[1:]):
            self._lines.put_back(taken)
            record = damaged(
                "this quote is not closed before the next row", number, line.rfind('"') + 1
            )
        elif record.error and self._is_aside(
            row, "\n".join([line, *taken]).strip(), is_above_header=is_title
        ):
            return
        self.records.append(record)
        self._count_beside(1)

    def add(self, batch: Batch) -> None:
        super().add(batch)
        self._count_beside(batch.length)

    def _count_beside(self, rows: int) -> None:
        for column in sorted(self._table.fields.beside):
            self.passed[self._table.name(column)] += rows

    def _record(self, row: list[str], number: int, line: str) -> Record:
        table, fields = self._table, self._table.fields
        field, answer, regions = [
            None if at is None or at >= len(row) else row[at] for at in fields[:3]
        ]
        field = field or ""
        record = self._values.read(field)
        column = max(line.find(field[:99]), 0) + 1
        if record.error:
            found = quoted(field) if field else "nothing"
            absence = f"{table.name(fields.puzzle)} should be a puzzle, but holds {found}"
            is_near = 2 * len(strangers(field, "123456789E+")) < len(field) or "\n" in field
            return damaged(record.error.cause if is_near else absence, number, column)
        for at, other in enumerate(row):
            if at not in self._explained and (cause := self.guard.objection(other)):
                column = max(line.rfind(other), 0) + 1
                return damaged(f"in {table.name(at)}, {cause}", number, column)
        is_plain = record.cells == field
        record = one_line(field, self.form.size, number, column) if is_plain else record.at(number)
        record.answer, record.regions = record.answer if answer is None else answer, regions
        return record

    def _is_row(self, line: str) -> bool:
        """Whether a line inside a quoted field has just the look of a row."""
        row = line.split(self._table.delimiter)
        field = row[self._table.fields.puzzle] if len(row) == self._table.width > 1 else ""
        return len(field) == self.form.size**2 and self.guard.is_nearly_whole(field)

    def _is_aside(self, row: list[str], text: str, *, is_above_header: bool) -> bool:
        """Whether a row that does not fit is a comment, a title or a border."""
        table = self._table
        if mark := COMMENT.match(text):
            return self._is_comment(row, text[mark.end() :].lstrip())
        if (
            is_above_header
            or not text.strip("[](){},; ")
            or (border_marks(text) and len(text) != self.form.size**2)
        ):
            return not self.guard.objection(text)
        is_words = self.guard.is_title(text.strip(table.delimiter))
        if table.delimiter == SPACE:
            return is_words and len(row) != table.width
        is_alone = sum(map(bool, row)) == 1 and (len(row) == 1 or not table.fields.puzzle)
        is_count = text.isdecimal() and len(text) < 10 and self._lines.number == 1
        may_be_id = bool(table.header) and table.fields.puzzle > 0  # of a row that is cut short
        return is_alone and (is_count or (is_words and not may_be_id))

    def _is_comment(self, row: list[str], rest: str) -> bool:
        table = self._table
        if not self.guard.objection(rest):
            is_row = len(row) == table.width > 1 and table.delimiter != SPACE
            field = row[table.fields.puzzle] if is_row and table.fields.puzzle else None
            is_id = field is not None and (rest[:1].isdigit() or "\n" in field)  # as in `#12,`
            return not is_id
        try:
            record = self._record(split_row(rest, iter(()), table.delimiter, []), 0, rest)
        except PuzzleError:
            return False
        is_sound = not (record.error or strangers(record.cells, self.guard.symbols))
        self.passed[COMMENTED_OUT] += is_sound
        return is_sound
