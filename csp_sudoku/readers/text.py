"""Decide what each line of text is: a puzzle, a row, a border, a title, or damage."""

import re
from collections.abc import Sequence
from unicodedata import normalize

from .borders import Borders
from .cells import Cells, column_of, split_cells
from .grids import BORDER, BREAK, EMPTY_LINE, NOTHING, GridBuilder, Row, is_sequence
from .records import SPREADSHEET_NUMBER, ReadOptions, Record, damaged, one_line, wrong_length
from .solutions import ANY_LABEL, SOLUTION_LABEL, StoredSolutions
from .symbols import cell_of, is_full, likeness_of
from .table import is_comment, long_words, settle_table
from .table_rows import Line, TableRows

_NUMERAL = re.compile(r"[(\[]?\d{1,9}[.):\]]?|\d{1,4}([-/.])\d\d?\1\d{1,4}|\d\d? ?[x ] ?\d\d?")
_EDITED = str.maketrans("–—", "--", "\ufeff\u200b")


class TextReader:
    """Takes lines one at a time, and appends to `records`. The size is given."""

    def __init__(self, size: int, sample: Sequence[str], options: ReadOptions) -> None:
        sample = [_plain(line) for line in sample]
        self.size = size
        self.records: list[Record] = []
        self.has_grids = False
        self._likeness = likeness_of(size, options.symbols)
        self.table = settle_table(sample, size, self._likeness, options)
        self._table_rows = self.table and TableRows(self.table, size, self._likeness)
        self._grids = GridBuilder(size)
        self._borders = Borders(size, sample, self._likeness)
        self._solutions = StoredSolutions(are_wanted=options.prefers_solutions)
        below_header = sample[self.table.header_line :] if self.table else []
        self._has_labelled_rows = any(map(ANY_LABEL.match, below_header))
        self._has_started = False
        self._has_index_column = False
        self._gap = BREAK  # since the last row
        self._after_border = False
        self._border_line = -1

    @property
    def is_between_rows(self) -> bool:
        """Whether a shortcut may take the next record, with no need to know what came before."""
        is_waiting = self._grids.rows or (self._table_rows and self._table_rows.held)
        has_context = is_waiting or self._has_labelled_rows or not self._solutions.is_idle
        return self._has_started and not has_context

    def take(self, number: int, line: str) -> None:
        if self._table_rows:
            self._take_joined(self._table_rows.join(number, _plain(line)))
        else:
            self._take_line(number, _plain(line))

    def pause(self) -> None:
        """No more lines have arrived for now."""
        self._add(self._grids.take_ready())

    def finish(self) -> None:
        if self._table_rows:
            self._take_joined(self._table_rows.give_up())
        self._add(self._grids.finish(is_end=True))

    def _take_joined(self, lines: list[Line | Record]) -> None:
        for line in lines:
            if isinstance(line, Record):
                self._add_whole(line)
            else:
                self._take_line(*line)

    def _take_line(self, number: int, line: str) -> None:
        text = line.strip()
        if self._solutions.hides(text):
            return
        if SOLUTION_LABEL.match(text) and not (self.table and number == self.table.header_line):
            self._add(self._grids.finish())
            self._solutions.announce(number, text)

        is_empty = not text.strip("[](){},; ") and sum(map(line.count, ",;\t")) < self.size - 1
        if is_empty or is_comment(text):
            self._part(EMPTY_LINE)
        elif self._borders.is_border(text):
            self._part(BORDER)
            self._border_line = number
        elif text.startswith("<") and text.endswith(">"):
            self._take_markup(number, line)
        elif self._table_rows and (
            (records := self._table_rows.read(number, line, has_started=self._has_started))
            is not None
        ):
            for record in records:
                self._add_whole(record)
        else:
            self._take_cells(number, line, text)

    def _part(self, gap: int) -> None:
        # A frame that closes and one that opens part two grids, even with empty lines between.
        self._gap = max(self._gap, BREAK if gap == BORDER and self._after_border else gap)
        self._after_border |= gap == BORDER

    def _add(self, records: list[Record]) -> None:
        for record in records:
            self._has_started = True
            if not self._solutions.is_solution(record):
                self.records.append(record)

    def _add_whole(self, record: Record) -> None:
        self._add([*self._grids.finish(), record])
        self._part(BREAK)

    def _add_words(self, words: list[str], number: int, line: str) -> None:
        """Beside a grid with blanks, a full one is its solution."""
        for word in [word for word in words if not is_full(word)] or words:
            self._add_whole(one_line(word, self.size, number, line))

    def _take_markup(self, number: int, line: str) -> None:
        """XML, as OpenSudoku writes it: puzzles are attribute values or the text of elements."""
        for element in re.findall(r"<[^<]*", re.sub(r"<!--.*?(?:-->|$)", "", line)):
            if not (SOLUTION_LABEL.match(element) and self._has_started):
                data = re.match(r"""<game\b[^>]*?\bdata\s*=\s*["']([^"']*)""", element)
                words = [data[1]] if data else long_words(element, self.size, self._likeness)
                self._add_words(words, number, line)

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
        elif len(text) >= size * size * 3 // 4 and (
            words := long_words(line, size, self._likeness)
        ):
            self._add_words(words, number, line)
        elif spoilt := SPREADSHEET_NUMBER.search(line):
            self._add_words([spoilt[0]], number, line)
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


def _plain(line: str) -> str:
    """Undo what editors do to text: wide digits, special spaces, `…` for three dots."""
    if line.isascii():
        return line
    return normalize("NFKC", line).translate(_EDITED)
