"""Read free text: grids, and puzzles on one line, among titles and comments."""

import re
from collections import Counter
from collections.abc import Iterable

from .asides import Asides
from .batch import Batch
from .cells import Cells, columns_of, split_cells, unedited, unfolded
from .form import Form
from .grids import Grids
from .reader import COMMENTED_OUT, Reader
from .records import SPREADSHEET_NUMBER, Record, damaged, one_line, wrong_length
from .rows import BORDER, BREAK, COMMENT, EMPTY_LINE, NUMERAL, is_border, is_row, row_of
from .sizes import WORD
from .survey import DOUBT, LABEL, TITLE
from .symbols import cell_of, is_full, strangers

_LABEL = r"(?i)[\W_]*(?:final )?(?:puzzle|solution|answer|grid|board)[\s*]*[:=]\**+(?!\s*\w*[\[(])"

Words = list[re.Match[str]]


class TextReader(Reader):
    def __init__(self, form: Form, passed: Counter[str]) -> None:
        super().__init__(form, passed)
        self.grids = Grids(form.size, self.records)
        self.asides = Asides(form, passed)
        self._has_index_column = False

    @property
    def is_between_puzzles(self) -> bool:
        return self.asides.is_idle and not self.grids.rows

    def is_idle(self, line: int) -> bool:
        is_open = self.grids.held or self.grids.is_labelled or self.grids.border_line == line
        return self.is_between_puzzles and not is_open

    def add(self, batch: Batch) -> None:
        super().add(batch)
        self.asides.note_puzzle()

    def take(self, number: int, line: str) -> None:
        for part in unfolded(unedited(line)):
            if not self.asides.hides(part.strip()):
                self._take(number, part)

    def finish(self) -> None:
        self.grids.part(BREAK)
        if self.asides.numeral_line and self.asides.has_puzzles:
            self._fault("the file ends in mid-puzzle", self.asides.numeral_line)

    def _take(self, number: int, line: str) -> None:
        text, size = line.strip(), self.form.size
        found = self.guard.survey(text)
        if not text.strip("[](){},; ") and sum(map(line.count, ",;\t")) < size - 1:
            self.grids.part(EMPTY_LINE)
        elif (mark := COMMENT.match(text)) and not self.guard.has_other_blank(line):
            self._take_comment(number, line, text[mark.end() :], found)
        elif found & (TITLE | DOUBT) == TITLE:
            self._take_title(number, text, found)
        elif is_border(text, size, self.form.dashes):
            self.grids.border_line = number
            self.grids.part(BORDER)
        elif words := self._puzzle_words(line):
            self._add(self._among_words(number, line, words))
        elif (label := self._label_of(line)) is not None:
            self._take_title(number, label, found & LABEL)
            self._take(number, " " * len(label) + line[len(label) :])
        else:
            self._take_cells(number, line, split_cells(line, size), found)

    def _label_of(self, line: str) -> str | None:
        """Such as `Answer:`, before a first row or a whole grid."""
        label = re.match(_LABEL, line) if ":" in line or "=" in line else None
        return label[0] if label and not NUMERAL.fullmatch(line[label.end() :].strip()) else None

    def _take_cells(self, number: int, line: str, cells: Cells, found: int) -> None:
        text, size, grids = line.strip(), self.form.size, self.grids
        tokens, total = cells.tokens, size * size
        is_misfit = len(tokens) != size or not cells.is_even
        if len(tokens) >= total and row_of(number, line, cells).is_counting:  # a name for each cell
            self._has_index_column = len(tokens) == total + 1
            return
        if len(tokens) == total + 1 and (self._has_index_column or not tokens[-1]):
            tokens = tokens[1:] if self._has_index_column else tokens[:-1]
            cells = cells._replace(tokens=tokens)

        has_space_blanks = len(line) == size and line[0] == " "
        if is_misfit and not has_space_blanks and self._is_numeral(text, len(tokens)):
            grids.part(BREAK)
            grids.stated_size = int(re.findall(r"\d+", text)[0])
            self._fault(self.asides.numeral(number, grids.stated_size), number)
        elif spoilt := SPREADSHEET_NUMBER.search(line):
            self._add(one_line(spoilt[0], size, number, spoilt.start() + 1))
        elif not is_row(text, cells, size, self.guard.symbols):
            if self.guard.has_other_blank(line):
                self._add(one_line(line, size, number))
            else:
                self._take_title(number, text, found)
        elif self._is_one_line(tokens, is_misfit=is_misfit):
            grids.is_labelled |= bool(found & LABEL)
            self._add(_whole_line(number, line, cells, size))
            grids.last_rows = [row_of(number, line, cells)]
        else:
            self._take_row(number, line, cells, found)

    def _is_numeral(self, text: str, width: int) -> bool:
        """It is a row if a size line foretold its width, or if it has lost or gained one cell."""
        size, stated = self.form.size, self.grids.stated_size
        is_foretold = width > 3 and width in (stated, stated**2) and text.isdecimal()
        is_damaged = 0 < len(self.grids.rows) < size and abs(width - size) == 1
        if not NUMERAL.fullmatch(text) or is_foretold or (is_damaged and text[0].isdigit()):
            return False
        return self.asides.may_be_numeral(text)

    def _is_one_line(self, tokens: list[str], *, is_misfit: bool) -> bool:
        """Whether cells are meant as a whole puzzle. In a bank, any that are not a row are."""
        size, grids = self.form.size, self.grids
        if len(tokens) == size * size or (len(tokens) > 3 * size and all(tokens[-size:])):
            return True
        return bool(self.form.table) and is_misfit and not grids.rows and grids.gap != BORDER

    def _take_row(self, number: int, line: str, cells: Cells, found: int) -> None:
        if "[[" in line:
            self.grids.part(BREAK)
        self.grids.is_labelled |= self.asides.is_under_heading or bool(found & LABEL)
        is_below_border = self.grids.border_line == number - 1
        self.grids.add(row_of(number, line, cells, is_below_border=is_below_border))
        self.asides.note_puzzle()
        if "]]" in line:
            self.grids.part(BREAK)

    def _take_title(self, number: int, text: str, found: int) -> None:
        self.grids.part(BREAK)
        self.grids.is_labelled |= bool(found & LABEL)
        self._fault(self.asides.title(text, found), number)

    def _take_comment(self, number: int, line: str, rest: str, found: int) -> None:
        """A line that fits the Form is data; one that would without its mark is commented out."""
        if found & DOUBT and (words := self._puzzle_words(line)):
            record = self._among_words(number, line, words)
            usual = self.form.table.fields.puzzle if self.form.table else 0
            place = len(line[: words[0].start() + 1].split()) - 1
            is_mark_alone = rest[:1].isspace()
            if place == usual > 0 or (place and not is_mark_alone) or found & LABEL:
                self._add(record)
                return
            is_sound = not (record.error or strangers(record.cells, self.guard.symbols))
            if is_sound and place - is_mark_alone in (0, usual):
                self.passed[COMMENTED_OUT] += 1
                return
        self.grids.part(BREAK if found & LABEL else EMPTY_LINE)
        self.grids.is_labelled |= bool(found & LABEL)
        self._fault(self.asides.comment(line.strip(), rest, found), number)

    def _puzzle_words(self, line: str) -> Words:
        words = WORD.finditer(line) if len(line) >= self.form.size**2 * 3 // 4 else ()
        return [word for word in words if self.guard.is_nearly_whole(word[0])]

    def _among_words(self, number: int, line: str, words: Words) -> Record:
        """A line has one puzzle, and may have its solution and harmless words beside it."""
        size = self.form.size
        words = [word for word in words if len(word[0]) == size * size] or words
        puzzle, *others = sorted(words, key=lambda word: is_full(word[0]))
        if len(others) > 1 or (others and not is_full(others[0][0])):
            second = "this line has a second puzzle; give each a line of its own"
            return damaged(second, number, words[1].start() + 1)
        edges = [0, *(edge for word in words for edge in word.span()), len(line)]
        for start, stop in zip(edges[::2], edges[1::2], strict=True):
            if cause := self.guard.objection(line[start:stop]):
                return damaged(cause, number, start + 1)
        record = one_line(puzzle[0], size, number, puzzle.start() + 1)
        record.answer = others[0][0] if others else None
        record.is_labelled = not others and bool(self.guard.survey(line[: edges[1]]) & LABEL)
        return record

    def _add(self, record: Record) -> None:
        self.grids.part(BREAK)
        record.is_labelled |= self.grids.is_labelled or self.asides.is_under_heading
        self.records.append(record)
        self.grids.is_labelled = False
        self.asides.note_puzzle()

    def _fault(self, cause: str | None, number: int) -> None:
        if cause:
            self.grids.part(BREAK)
            self.grids.is_labelled = False
            self.records.append(damaged(cause, number, 1))


def _whole_line(number: int, line: str, cells: Cells, size: int) -> Record:
    grid = "".join(map(cell_of, cells.tokens))
    if len(grid) != size * size:
        return damaged(wrong_length(grid, size), number, 1)
    if not cells.is_even:
        cause = "the rows of this puzzle differ in length, so a cell may have slipped"
        return damaged(cause, number, 1)

    def locate(index: int) -> tuple[int, int, str]:
        return number, columns_of(line, cells.tokens)[index][0] + 1, cells.tokens[index]

    return Record(grid, number, locate)


def read_all(lines: Iterable[str], form: Form) -> list[Record]:
    reader = TextReader(form, Counter())
    for number, line in enumerate(lines, 1):
        reader.take(number, line)
    reader.finish()
    return [record for record in reader.records if isinstance(record, Record)]
