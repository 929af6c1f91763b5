"""Read a table: rows in which one field, the same in every row, is a whole puzzle."""

import importlib.util
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Any

from ..errors import PuzzleError
from ..wording import quoted
from .cells import border_marks
from .form import SPACE, Form
from .guard import DOUBT, TITLE
from .records import COMMENTED_OUT, Bulk, Record, damaged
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
    elif '"' in line:

        def lines() -> Iterator[str]:
            yield line.rstrip(" ") + "\n"
            for following in more:
                taken.append(following)
                yield following + "\n"

        try:
            fields = next(
                _csv().reader(lines(), delimiter=delimiter, skipinitialspace=True, strict=True)
            )
        except _csv().Error as error:
            is_long = "limit" in str(error)
            raise PuzzleError(
                "this quote is never closed" + " within the limit of 1 MiB" * is_long
            ) from None
    else:
        fields = line.split(delimiter)
    # Spreadsheets mark text as '0043 or ="0043".
    return [field if "\n" in field else field.strip().strip("=\"'`{}") for field in fields]


class TableReader:
    """Takes lines one at a time, and appends to `records`."""

    is_idle = True

    def __init__(self, form: Form, lines: Lines, passed: Counter[str]) -> None:
        assert form.table
        self.records: list[Record | Bulk] = []
        self.description = str(form.table)
        self._table = form.table
        self._lines = lines
        self._passed = passed
        self._values = values_of(form.size, form.symbols)
        self._guard = self._values.guard
        fields = form.table.fields
        self._explained = {fields.puzzle, fields.answer, fields.regions, *fields.beside}

    def take(self, number: int, line: str) -> None:
        table = self._table
        taken: list[str] = []
        is_title = number < table.header_line
        try:
            row = [line] if is_title else split_row(line, self._lines, table.delimiter, taken)
        except PuzzleError as error:
            self._lines.put_back(taken)
            if not COMMENT.match(line) or self._guard.objection(line):
                self.records.append(damaged(error.cause, number, line.rfind('"') + 1))
            return
        if number == table.header_line or tuple(row) == table.header or not any(row):
            return
        record = self._record(row, number, line)
        if record.error and self._is_aside(row, "\n".join([line, *taken]), is_title):
            return
        self.records.append(record)
        self.note_rows(1)

    def finish(self) -> None:
        pass

    def note_rows(self, count: int) -> None:
        for column in sorted(self._table.fields.beside):
            self._passed[self._table.name(column)] += count

    def _record(self, row: list[str], number: int, line: str) -> Record:
        table, fields = self._table, self._table.fields
        field = row[fields.puzzle] if fields.puzzle < len(row) else ""
        record = self._values.read(field)
        column = max(line.find(field[:99]), 0) + 1
        if record.error:
            found = quoted(field) if field else "nothing"
            absence = f"{table.name(fields.puzzle)} should be a puzzle, but holds {found}"
            is_near = 2 * len(strangers(field, "123456789E+")) < len(field) or "\n" in field
            return damaged(record.error.cause if is_near else absence, number, column)
        for at, other in enumerate(row):
            if at not in self._explained and (cause := self._guard.objection(other)):
                return damaged(
                    f"in {table.name(at)}, {cause}", number, max(line.rfind(other), 0) + 1
                )
        if table.header and table.delimiter != SPACE and any(row[table.width :]):
            return damaged(
                f"this row has more fields than the {table.width} of the header", number, 1
            )
        locate = record.locate
        return Record(
            record.cells,
            number,
            None,
            row[fields.answer] if fields.answer is not None and fields.answer < len(row) else None,
            False,
            (lambda at: (number, column, locate(at)[2]))
            if locate
            else (lambda at: (number, column + at, field[at])),
            record.box,
            row[fields.regions]
            if fields.regions is not None and fields.regions < len(row)
            else None,
        )

    def _is_aside(self, row: list[str], text: str, is_title: bool) -> bool:
        """Whether a row that does not fit is a comment, a title or a border."""
        table = self._table
        text = text.strip()
        if mark := COMMENT.match(text):
            rest = text[mark.end() :].lstrip()
            if not self._guard.objection(rest):
                return not (
                    len(row) == table.width > 1
                    and table.fields.puzzle
                    and rest[:1].isdigit()
                    and table.delimiter != SPACE
                )
            try:
                record = self._record(split_row(rest, iter(()), table.delimiter, []), 0, rest)
            except PuzzleError:
                return False
            is_sound = not (record.error or strangers(record.cells, self._guard.symbols))
            self._passed[COMMENTED_OUT] += is_sound
            return is_sound
        if is_title or (border_marks(text) and len(text) != self._values.size**2):
            return not self._guard.objection(text)
        is_alone = sum(map(bool, row)) == 1 and (len(row) == 1 or not table.fields.puzzle)
        is_words = self._guard.survey(text.strip(table.delimiter)) & (TITLE | DOUBT) == TITLE
        if table.delimiter == SPACE:
            return is_words and len(row) != table.width
        is_count = text.isdecimal() and len(text) < 10 and self._lines.number == 1
        return is_alone and (is_count or (is_words and not (table.header and table.fields.puzzle)))
