"""Read free text: grids, and puzzles on one line, among titles and comments."""

import re
from collections import Counter
from collections.abc import Iterable

from ..layout import MIN_SIZE
from .cells import Cells, border_marks, columns_of, split_cells, unedited, unfolded
from .form import Form
from .grids import Grids
from .guard import DOUBT, LABEL, PLURAL, TITLE, guard_for
from .records import (
    COMMENTED_OUT,
    SPREADSHEET_NUMBER,
    Bulk,
    Record,
    damaged,
    one_line,
    wrong_length,
)
from .rows import (
    BORDER,
    BREAK,
    COMMENT,
    EMPTY_LINE,
    NUMERAL,
    Row,
    is_border,
    is_row,
    is_sequence,
    row_of,
)
from .sizes import WORD
from .symbols import cell_of, count_blanks, is_full, strangers

_SECOND_PUZZLE = "this line has a second puzzle; give each a line of its own"
_LIKE_ROWS = "this line and those above it could be the rows of a grid, but cannot be read"
_LABEL = re.compile(
    r"(?i)[\W_]*(?:final )?(?:puzzle|solution|answer|grid|board)[\s*]*[:=]\**+(?!\s*\w*[\[(])"
)
_HEADING = r"(?i)[\W_]*(?:solutions|answers)[\W_]*"
_SAVED_GAME = re.compile(r"(?i)\[(?:state|pencil ?marks|colou?rs)\]")  # SadMan's sections
_SAVED_MOVE = re.compile(r"I\d{3}|E\d{5}")  # Simple Sudoku's


class TextReader:
    """Takes lines one at a time, and appends to `records`."""

    def __init__(self, form: Form, passed: Counter[str]) -> None:
        self.form = form
        self.description = str(form.table or "grids")
        self.records: list[Record | Bulk] = []
        self.grids = Grids(form.size, self.records)
        self.border_line = -1
        self._guard = guard_for(form.size, form.symbols)
        self._passed = passed
        self._column = form.table.fields.puzzle if form.table else 0
        self._has_started = False
        self._numeral: tuple[int, str] | None = None  # one that no puzzle has followed yet
        self._numerals = 0  # how many of those
        self._last_numeral = ""
        self._near_rows = 0  # titles since the last record that could be rows in other symbols
        self._is_under_heading = False  # one that says that solutions follow
        self._has_sections = False
        self._hidden_rows = 0  # what is left of a saved game's section
        self._has_index_column = False

    @property
    def is_idle(self) -> bool:
        """Whether a shortcut may take the next record, with no need to know what came before."""
        is_waiting = self.grids.rows or self.grids.is_labelled or self._numeral or self._near_rows
        return self._has_started and not (is_waiting or self._is_under_heading or self._hidden_rows)

    def take(self, number: int, line: str) -> None:
        for part in unfolded(unedited(line)):
            self._take(number, part)

    def finish(self) -> None:
        self.grids.part(BREAK)
        if self._numeral and self._has_started:
            self.records.append(damaged("the file ends in mid-puzzle", self._numeral[0], 1))

    def _take(self, number: int, line: str) -> None:
        text, size = line.strip(), self.form.size
        if not text.strip("[](){},; ") and sum(map(line.count, ",;\t")) < size - 1:
            self._hidden_rows = 0
            return self.grids.part(EMPTY_LINE)
        if self._hidden_rows and text[:1] != "[" and len(text) <= size * size + size:
            self._hidden_rows = 0 if len(text) == size * size else self._hidden_rows - 1
            return None
        found = self._guard.survey(text)
        if mark := COMMENT.match(text):
            return self._take_comment(number, line, text[mark.end() :], found)
        if found & (TITLE | DOUBT) == TITLE:
            return self._take_title(number, text, found)
        if is_border(text, size, self.form.dashes):
            self.border_line = number
            return self.grids.part(BORDER)
        if words := self._puzzle_words(line):
            return self._add(self._among_words(number, line, words))
        if (label := _LABEL.match(line)) and not NUMERAL.fullmatch(line[label.end() :].strip()):
            self._take_title(number, label[0], found & LABEL)
            return self._take(number, " " * label.end() + line[label.end() :])
        return self._take_cells(number, line, split_cells(line, size), found)

    def _take_cells(self, number: int, line: str, cells: Cells, found: int) -> None:
        text, size, tokens = line.strip(), self.form.size, cells.tokens
        total = size * size
        if len(tokens) >= total and is_sequence(tokens[1:100]):  # a header with a name per cell
            self._has_index_column = len(tokens) == total + 1
            return None
        first = int(self._has_index_column and len(tokens) == total + 1)
        is_short = len(tokens) != size or not cells.is_even
        if is_short and NUMERAL.fullmatch(text) and self._is_numeral(text, len(tokens)):
            return self._take_numeral(number, text)
        if size == 9 and _SAVED_MOVE.fullmatch(text):
            return self.grids.part(BREAK)
        if spoilt := SPREADSHEET_NUMBER.search(line):
            return self._add(one_line(spoilt[0], size, number, spoilt.start() + 1))
        if len(tokens) == total + 1 and not (first or tokens[-1]):
            tokens = tokens[:-1]
        if not is_row(text, cells._replace(tokens=tokens[first:]), size, self._guard.symbols):
            return self._take_title(number, text, found)
        if (len(tokens) > 3 * size and all(tokens[-size:])) or len(tokens) - first == total:
            record = _whole_line(number, line, cells._replace(tokens=tokens), first, size)
            return self._add(record._replace(is_labelled=bool(found & LABEL)))
        if self.form.table and is_short and not self.grids.rows and self.grids.gap != BORDER:
            return self._add(damaged(wrong_length("".join(map(cell_of, tokens)), size), number, 1))
        if "[[" in text:
            self.grids.part(BREAK)
        self.grids.is_labelled |= self._is_under_heading or bool(found & LABEL)
        self.grids.add(row_of(number, line, cells, is_below_border=self.border_line == number - 1))
        self._note_puzzle()
        if "]]" in text:
            self.grids.part(BREAK)
        return None

    def _add(self, record: Record) -> None:
        self.grids.part(BREAK)
        is_labelled = record.is_labelled or self.grids.is_labelled or self._is_under_heading
        self.records.append(record._replace(is_labelled=True) if is_labelled else record)
        self.grids.is_labelled = False
        self._note_puzzle()

    def _note_puzzle(self) -> None:
        self._last_numeral = self._numeral[1] if self._numeral else ""
        self._has_started, self._numeral, self._near_rows = True, None, 0

    def _puzzle_words(self, line: str) -> list[re.Match[str]]:
        least = self.form.size**2 * 3 // 4
        words = WORD.finditer(line) if len(line) >= least else ()
        return [w for w in words if len(w[0]) >= least and self._guard.is_nearly_whole(w[0])]

    def _among_words(self, number: int, line: str, words: list[re.Match[str]]) -> Record:
        """A line has one puzzle, and may have its solution and harmless words beside it."""
        size = self.form.size
        words = [word for word in words if len(word[0]) == size * size] or words
        puzzle, *others = sorted(words, key=lambda word: is_full(word[0]))
        if len(others) > 1 or (others and not is_full(others[0][0])):
            return damaged(_SECOND_PUZZLE, number, words[1].start() + 1)
        edges = [0, *(edge for word in words for edge in word.span()), len(line)]
        for start, stop in zip(edges[::2], edges[1::2], strict=True):
            if cause := self._guard.objection(line[start:stop]):
                return damaged(cause, number, start + 1)
        return one_line(puzzle[0], size, number, puzzle.start() + 1)._replace(
            answer=others[0][0] if others else None,
            is_labelled=not others and bool(self._guard.survey(line[: edges[1]]) & LABEL),
        )

    def _take_comment(self, number: int, line: str, rest: str, found: int) -> None:
        """A line that fits the Form is data; one that would without its mark is commented out."""
        if words := self._puzzle_words(line) if found & DOUBT else []:
            before = line[: words[0].start()]
            column = len(before.split()) - bool(before.strip()) * (not before[-1:].isspace())
            is_spaced = rest[:1].isspace()
            if (column and not is_spaced) or column == self._column > 0 or found & LABEL:
                return self._add(self._among_words(number, line, words))
            record = self._among_words(number, line, words)
            is_sound = not (record.error or strangers(record.cells, self._guard.symbols))
            if is_sound and column - is_spaced in (0, self._column):
                self._passed[COMMENTED_OUT] += 1
                return None
        elif not found & TITLE and self._is_commented_grid(rest):
            self._passed["commented-out row"] += not border_marks(rest)
            return self.grids.part(EMPTY_LINE)
        if cause := self._objection(rest, found):
            return self._add(damaged(f"in this comment, {cause}", number, 1))
        self.grids.part(BREAK if found & LABEL else EMPTY_LINE)
        return self._note_label(rest, found)

    def _is_commented_grid(self, text: str) -> bool:
        size = self.form.size
        cells = "".join(map(cell_of, split_cells(text, size).tokens))
        is_sound = len(cells) in (size, size * size) and not strangers(cells, self._guard.symbols)
        return is_sound or bool(border_marks(text))

    def _take_title(self, number: int, text: str, found: int) -> None:
        self.grids.part(BREAK)
        if self._is_cut_short(text):
            return self._add(damaged(wrong_length(text.split()[-1], self.form.size), number, 1))
        if cause := self._objection(text, found):
            return self._add(damaged(cause, number, 1))
        self._has_sections |= text.lower().startswith("[puzzle")
        is_saved_game = self._has_sections and _SAVED_GAME.fullmatch(text)
        self._numerals = 0
        self._hidden_rows = self.form.size if is_saved_game else 0
        self._passed["section of a saved game"] += bool(is_saved_game)
        return self._note_label(text, found)

    def _objection(self, text: str, found: int) -> str | None:
        """A row that passes for a title leaves its grid short, unless all of its rows do."""
        self._near_rows += not found & TITLE and self._guard.could_be_row(text)
        if self._near_rows == self.form.size // 2 + 1:
            return _LIKE_ROWS
        return self._guard.objection(text) if found & DOUBT else None

    def _is_cut_short(self, text: str) -> bool:
        """Whether a line of a bank ends in a few cells, just where its puzzle would start."""
        *before, last = text.split()
        if not (self._column == len(before) > 0 and self._has_started):
            return False
        is_cells = not strangers(last, "123456789" + self._guard.symbols)
        is_number = last.isdecimal() and before[0].isalpha() and len(last) <= 4
        return (is_cells and not is_number) or bool(SPREADSHEET_NUMBER.fullmatch(last))

    def _note_label(self, text: str, found: int) -> None:
        if found & LABEL:
            self.grids.is_labelled = True
            self._is_under_heading |= bool(found & PLURAL and re.fullmatch(_HEADING, text))

    def _is_numeral(self, text: str, width: int) -> bool:
        """In a bank it may be a puzzle cut short, unless it opens the file or keeps the count."""
        grids, digits = self.grids, re.sub(r"\D", "", text)
        if width > 3 and (width in (grids.stated_size, grids.stated_size**2) and text.isdecimal()):
            return False
        if (
            0 < len(grids.rows) < self.form.size
            and abs(width - self.form.size) == 1
            and text[:1].isdigit()
        ):
            return False  # a row that has lost or gained a cell
        if not self.form.table or not text.rstrip(".").isdecimal():
            return True
        if not self._has_started:
            return 2 * len(digits) < self.form.size**2 and count_blanks(digits[:-3][:1]) == 0
        last = re.sub(r"\D", "", self._last_numeral)
        return bool(last) and int(digits) - int(last) in (0, 1)

    def _take_numeral(self, number: int, text: str) -> None:
        self.grids.part(BREAK)
        self.grids.stated_size = int(re.findall(r"\d+", text)[0])
        self._numerals = self._numerals + 1 if self._numeral else 1
        self._numeral = number, text
        if self._numerals == MIN_SIZE:
            self._add(damaged(_LIKE_ROWS, number, 1))


def _whole_line(number: int, line: str, cells: Cells, first: int, size: int) -> Record:
    """A puzzle on one line, with separators. Its cells start at the token `first`."""
    tokens = cells.tokens
    grid = "".join(map(cell_of, tokens[first:]))
    if len(grid) != size * size:
        return damaged(wrong_length(grid, size), number, 1)
    if not cells.is_even:
        cause = "the rows of this puzzle differ in length, so a cell may have slipped"
        return damaged(cause, number, 1)

    def locate(index: int) -> tuple[int, int, str]:
        return number, columns_of(line, tokens)[first + index] + 1, tokens[first + index]

    return Record(grid, number, locate=locate)


def read_all(lines: Iterable[str], form: Form) -> tuple[list[Record], list[Row]]:
    """The records of a short text, and the rows of its last grid."""
    reader = TextReader(form, Counter())
    for number, line in enumerate(lines, 1):
        reader.take(number, line)
    reader.finish()
    return [each for each in reader.records if isinstance(each, Record)], reader.grids.last_rows
