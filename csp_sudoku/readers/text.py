"""Decide what each line of text is: a puzzle, a row, a border, a title, or damage."""

import re
from collections.abc import Sequence
from unicodedata import normalize

from ..errors import quoted
from .cells import HEAVY_BARS, LIGHT_BARS, Cells, column_of, split_cells
from .grids import BORDER, BREAK, EMPTY_LINE, NOTHING, GridBuilder, Row, is_sequence
from .records import SPREADSHEET_NUMBER, ReadOptions, Record, damaged, wrong_length
from .source import MAX_LINE
from .symbols import cell_of, count_blanks, is_full, likeness_of
from .table import SPACE, Table, field_cells, is_comment, long_words, settle_table, split_fields

_SEPARATORS = str.maketrans("", "", f" \t,;{LIGHT_BARS}{HEAVY_BARS}")
_BORDER = re.compile(r"[-+=*_~─-╿]+|(?=.*---)[-+=*:.']+|(?=.*-)[-:]+")
_NUMERAL = re.compile(r"\d{1,9}[.):]?|\d{1,4}([-/.])\d\d?\1\d{1,4}|\d\d? ?[x ] ?\d\d?")
_SECTION = re.compile(r"\[([A-Za-z][A-Za-z ]{3,})\]")
_SOLUTION_LABEL = re.compile(r"(?:.*<|\W*)(?:solution|answer|solved)s?\b", re.IGNORECASE)
_PUZZLE_LABEL = re.compile(r"\W*(?:puzzle|quiz|question|problem|solution|answer)\b", re.IGNORECASE)
_EDITED = str.maketrans("–—", "--", "\ufeff\u200b")
_MAX_FIELD_LINES = 1000


class TextReader:
    """Takes lines one at a time, and appends to `records`. The size is given."""

    def __init__(self, size: int, sample: Sequence[str], options: ReadOptions) -> None:
        self.size = size
        self.records: list[Record] = []
        self._likeness = likeness_of(size, options.symbols)
        self._keeps_solutions = options.prefers_solutions
        self._sample = sample = [_plain(line) for line in sample]
        self.table = settle_table(sample, size, self._likeness, options)
        self.has_grids = False
        self._grids = GridBuilder(size)
        self._gap = BREAK
        self._after_border = False
        self._border_line = -1
        self._rule_blanks: set[str] | None = None
        self._has_started = False
        self._has_index_column = False
        self._section: str | None = None  # of a file that has a [Puzzle] section
        self._solution_line = 0  # of a label that announces the next record as a solution
        self._follows_puzzle = False
        self._is_solutions_part = False  # below a heading over all the solutions
        below_header = sample[self.table.header_line :] if self.table else []
        self._labels_solutions = any(map(_PUZZLE_LABEL.match, below_header))
        self._open_row: list[tuple[int, str]] = []  # a table row with a quote still open
        self._open_length = 0

    @property
    def is_between_rows(self) -> bool:
        """Whether a plain row of the table would be taken as it is."""
        is_waiting = self._grids.rows or self._open_row or self._solution_line or self._section
        return self._has_started and not (is_waiting or self._labels_solutions)

    def take(self, number: int, line: str) -> None:
        line = _plain(line)
        if self.table and self._joins_open_row(self.table, number, line):
            return
        text = line.strip()
        if not self._is_passed_over(number, line, text):
            if self._is_border(text):
                self._part(BORDER)
                self._border_line = number
            elif text.startswith("<") and text.endswith(">"):
                self._take_markup(number, line)
            elif not (self.table and self._take_table_row(self.table, number, line)):
                self._take_cells(number, line, text)

    def pause(self) -> None:
        """No more lines have arrived for now."""
        self._add(self._grids.take_ready())

    def finish(self) -> None:
        self._give_up_open_row()
        self._add(self._grids.finish(is_end=True))

    def _is_passed_over(self, number: int, line: str, text: str) -> bool:
        section = _SECTION.fullmatch(text)
        if section and (self._section or section[1].lower() == "puzzle"):
            self._section = section[1].lower()
        if self._section not in (None, "puzzle"):
            return True
        if not text.strip("[](){},; ") and sum(map(line.count, ",;\t")) < self.size - 1:
            self._part(EMPTY_LINE)
            return True
        if _SOLUTION_LABEL.match(text) and not (self.table and number == self.table.header_line):
            self._add(self._grids.finish())
            self._solution_line = number
            self._is_solutions_part |= text.strip("#*:= ").lower() in ("solutions", "answers")
        if is_comment(text):
            self._part(EMPTY_LINE)
            return True
        return False

    def _part(self, gap: int) -> None:
        # A frame that closes and one that opens part two grids, even with empty lines between.
        self._gap = max(self._gap, BREAK if gap == BORDER and self._after_border else gap)
        self._after_border |= gap == BORDER

    def _add(self, records: list[Record]) -> None:
        for record in records:
            is_labelled = 0 < self._solution_line <= (record.line or 0)
            is_stored_solution = is_labelled and self._follows_puzzle and not self._keeps_solutions
            self._follows_puzzle = not is_labelled or (
                self._is_solutions_part and is_stored_solution
            )
            if is_labelled and not self._is_solutions_part:
                self._solution_line = 0
            if is_stored_solution and not record.error and is_full(record.cells):
                continue
            self.records.append(record)
            self._has_started = True

    def _add_whole(self, record: Record) -> None:
        self._add([*self._grids.finish(), record])
        self._part(BREAK)

    def _whole(self, cells: str, number: int, line: str, answer: object = None) -> Record:
        """The record for the field or word `cells` of this line."""

        def locate(index: int) -> tuple[int, int, str]:
            return number, max(line.find(cells), 0) + index + 1, cells[index : index + 1]

        if len(cells) != self.size**2 or SPREADSHEET_NUMBER.search(cells):
            return wrong_length(cells, self.size, *locate(0)[:2])
        return Record(cells, number, locate=locate, answer=answer)

    def _long_words(self, line: str) -> list[str]:
        return long_words(line, self.size, self._likeness)

    def _take_markup(self, number: int, line: str) -> None:
        """XML, as OpenSudoku writes it: puzzles are attribute values or the text of elements."""
        for element in re.findall(r"<[^<]*", re.sub(r"<!--.*?(?:-->|$)", "", line)):
            data = re.match(r"""<game\b[^>]*?\bdata\s*=\s*["']([^"']*)""", element)
            words = [data[1]] if data else self._long_words(element)
            if _SOLUTION_LABEL.match(element) and self._has_started:
                continue
            for cells in [word for word in words if not is_full(word)] or words:
                self._add_whole(self._whole(cells, number, line))

    def _joins_open_row(self, table: Table, number: int, line: str) -> bool:
        """Hold back a row until its quoted field ends, unless another row comes first."""
        if not self._open_row:
            if table.delimiter != SPACE and '"' in line and _has_open_quote(line, table.delimiter):
                self._open_row.append((number, line))
                self._open_length = len(line)
            return bool(self._open_row)
        fields = split_fields(line, table.delimiter)
        is_row = len(fields) >= table.width > 1 and self._field(fields, table.column)
        if is_row or len(self._open_row) > _MAX_FIELD_LINES or self._open_length > MAX_LINE:
            self._give_up_open_row()
            return self._joins_open_row(table, number, line)
        self._open_row.append((number, line))
        self._open_length += len(line)
        if '"' in line:
            row = "\n".join(text for _, text in self._open_row)
            if not _has_open_quote(row, table.delimiter):
                self._take_table_row(table, self._open_row[0][0], row)
                self._open_row.clear()
        return True

    def _give_up_open_row(self) -> None:
        if self._open_row:
            (number, line), *rest = self._open_row
            self._open_row = []
            self._add_whole(damaged("this quote is never closed", number, line.rfind('"') + 1))
            for number, line in rest:
                self.take(number, line.replace('"', ""))

    def _field(self, fields: list[str], column: int) -> str | None:
        if column >= len(fields):
            return None
        return field_cells(fields[column], self.size, self._likeness)

    def _take_table_row(self, table: Table, number: int, line: str) -> bool:
        """Return False for a line that is no row of the table."""
        fields = split_fields(line, table.delimiter)
        if number == table.header_line or (table.header and fields == table.header):
            return True
        if cells := self._field(fields, table.column):
            answer = None
            if table.answer_column is not None and table.answer_column < len(fields):
                answer = fields[table.answer_column]
            others = set(range(len(fields))) - table.grid_columns - {table.column}
            for column in sorted(others - {table.answer_column}):
                other = self._field(fields, column)
                if other and len(other) == len(cells) and not is_full(other):
                    cause = "this row has a second puzzle; give each a line of its own"
                    self._add_whole(damaged(cause, number, line.rfind(fields[column]) + 1))
                    return True
            self._add_whole(self._whole(cells, number, line, answer))
            return True

        field = fields[table.column] if table.column < len(fields) else ""
        words = self._long_words(line)
        is_only_grid = len(words) == 1 >= len(table.grid_columns) and table.answer_column is None
        if is_only_grid and (table.delimiter == SPACE or not is_full(words[0])):
            return False  # the puzzle has slipped to another field
        is_below_header = self._has_started or 0 < table.header_line < number
        filled = sum(map(bool, fields))
        is_row = len(fields) >= table.width > 1 and table.delimiter not in " :" and filled > 1
        is_cut_short = table.width > 1 and len(field) > 4 and self._likeness.share(field) > 0.8
        if words or (is_below_header and (is_row or (is_cut_short and not self._grids.rows))):
            record = self._whole(field, number, line)
            if self._likeness.share(field) < 0.5 and not SPREADSHEET_NUMBER.search(field):
                found = quoted(field) if field else "nothing"
                cause = f"field {table.column + 1} should be a puzzle, but holds {found}"
                record = damaged(cause, number, max(line.find(field), 0) + 1)
            self._add_whole(record)
            return True
        return table.width > 1 and not filled

    def _take_cells(self, number: int, line: str, text: str) -> None:
        size = self.size
        cells = split_cells(line, size)
        tokens = cells.tokens
        grid = "".join(map(cell_of, tokens))
        share = self._likeness.share(grid)
        has_letters = any(map(str.isalpha, text)) if share < 0.85 else False
        if len(tokens) >= size * size and (
            (share < 0.5 and has_letters) or is_sequence(tokens[1:100])
        ):
            self._has_index_column = len(tokens) == size * size + 1  # a header, a name per cell
            return
        first = int(self._has_index_column and len(tokens) == size * size + 1)
        if len(tokens) == size * size + 1 and not (first or tokens[-1]):
            grid = grid[:-1]
        if len(grid) - first == size * size and cells.is_even and not has_letters:

            def locate(index: int) -> tuple[int, int, str]:
                return number, column_of(line, tokens, first + index), tokens[first + index]

            self._add_whole(Record(grid[first:], number, locate=locate))
        elif len(text) >= size * size * 3 // 4 and (words := self._long_words(line)):
            for word in [word for word in words if not is_full(word)] or words[:1]:
                self._add_whole(self._whole(word, number, line))
        elif spoilt := SPREADSHEET_NUMBER.search(line):
            self._add_whole(self._whole(spoilt[0], number, line))
        elif not self._is_row_like(text, cells, share):
            self._part(BREAK)
        elif len(grid) == size * size:
            cause = "the rows of this puzzle differ in length, so a cell may have slipped"
            self._add_whole(damaged(cause, number, 1, grid))
        else:
            self._take_row(number, line, cells, grid)

    def _take_row(self, number: int, line: str, cells: Cells, grid: str) -> None:
        size, text = self.size, line.strip()
        is_numeral = (len(grid) != size or not cells.is_even) and bool(_NUMERAL.fullmatch(text))
        is_alone = self.table is not None and not self._grids.rows and self._gap != BORDER
        if is_numeral and is_alone and self._has_started:
            is_numeral = (len(text) <= 4 and not text.startswith("0")) or not text.isdecimal()
        is_misfit = not (is_numeral or self._after_border or size <= len(grid) <= size + 2)
        is_overlong = len(grid) > 2 * size + 2 and all(cells.tokens[-size:]) and cells.is_even
        if (is_alone and is_misfit) or (is_overlong and not self._after_border):
            self._add_whole(wrong_length(grid, size, number, len(line) - len(line.lstrip()) + 1))
            return
        if "[[" in text:
            self._gap = BREAK
        self.has_grids |= not is_numeral
        row = Row(number, line, cells, self._gap, self._border_line == number - 1, is_numeral)
        self._add(self._grids.add(row))
        self._gap = NOTHING
        self._after_border = False

    def _is_row_like(self, text: str, cells: Cells, share: float) -> bool:
        """Whether a line is a row, perhaps a damaged one, and not a title."""
        tokens = cells.tokens
        written = [token for token in tokens if token]
        if not written:
            return len(tokens) >= self.size
        if len(tokens) in (self.size, self.size**2) and not any(map(str.isalpha, text)):
            return True
        if len(tokens) >= self.size and cells.is_even and share >= 0.7:
            # A spreadsheet pads a title with as many empty fields as a row has.
            return len(written) > 1 or len(written[0]) <= 2 or share == 1
        if re.search(r"[A-Za-z][a-wyz]{2}", text.replace("None", "").replace("null", "")):
            return self.size > 9 and share == 1 and len(tokens) > self.size / 2
        return self._likeness.share("".join(written)) > 0.6 or share > 0.6

    def _is_border(self, text: str) -> bool:
        """A line of dashes is a row of blanks only in a file whose other rows use dashes."""
        marks = text.translate(_SEPARATORS)
        if not _BORDER.fullmatch(marks):
            return False
        if marks.strip(marks[0]) or marks[0] not in "-*_" or len(marks) % self.size:
            return True
        if self._rule_blanks is None:
            rows = [
                line
                for line in self._sample[:200]
                if not _BORDER.fullmatch(line.translate(_SEPARATORS))
                and len(tokens := split_cells(line, self.size).tokens) >= self.size
                and self._likeness.is_valid("".join(map(cell_of, tokens)))
            ]
            used = "".join(rows).replace("-1", "")
            is_undecided = (
                len(rows) < self.size and not count_blanks(used) and len(used) < self.size**2
            )
            self._rule_blanks = set("-*_" if is_undecided else used)
        return marks[0] not in self._rule_blanks or len(marks) not in (self.size, self.size**2)


def _plain(line: str) -> str:
    """Undo what editors do to text: wide digits, special spaces, `…` for three dots."""
    if line.isascii():
        return line
    return normalize("NFKC", line).translate(_EDITED)


def _has_open_quote(row: str, delimiter: str) -> bool:
    """Whether the last field has a quote still open: it would swallow a further one."""
    return split_fields(row + delimiter + "\0", delimiter)[-1] != "\0"
