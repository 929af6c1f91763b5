"""From lines to records, with those marked that are labelled as solutions."""

import re
from collections.abc import Iterable, Iterator
from unicodedata import normalize

from csp_sudoku.readers.common.context import COMMENTED_OUT, Form
from csp_sudoku.readers.common.record import DROP, HOLD, KEEP, MARKS, Record, Row, damaged
from csp_sudoku.readers.common.symbols import is_full
from csp_sudoku.readers.variants import link_in
from csp_sudoku.readers.variants.editor_records import edited_record

from . import asides, lines
from .grids import are_numerals, grid_of, grids_in
from .lines import COMMENT, LABEL
from .row_blocks import BORDER_LINE, EMPTY_LINE, Run
from .separator_rows import is_spare

_FLATTENED_FRAME = re.compile(r"[-─]{2}[+┐] [|│]")
_FOLD = r"(?<=[+|│║┐┤┘])\s(?=[+|│║┌├└])"
_SAVED_GAME = r"(?i)\[(?:state|pencilmarks|colours)\]"
_BLANKS = "-*_.0xX?"
_MARKED = "this line may be commented out: put a space after its mark, or take the mark away"
_LONG_RUN = 1024  # rows; past these, a file's reader gives each grid as soon as it is there


def read_text(
    numbered: Iterable[Row], form: Form, *, is_cut: bool = False, is_file: bool = False
) -> Iterator[Record]:
    """The lines may be the cut-off start of a file; or a whole one, which may get `MARKS`."""
    reader = _Reader(form, is_file)
    for number, line in numbered:
        if line.isascii() and not (reader.is_hidden or line[:1] == "[" or "+ |" in line):
            reader.take(number, line)
        else:
            for part in reader.as_typed(line):
                reader.take(number, part)
        if reader.ready:
            yield from reader.taken()
    if is_cut:
        reader.run.keep_whole_grids()
    reader.end_run()
    yield from reader.taken()


class _Reader:
    def __init__(self, form: Form, is_file: bool) -> None:
        self.long_run = _LONG_RUN if is_file else None
        self.long_start, self.is_even = 0, True  # of a long run: its line, and if it is in step
        self.form, self.size, self.run = form, form.size, Run(form.size)
        self.ready: list[tuple[Iterable[Record], str]] = []  # each with the label above it
        self.label = ""  # "solution" above one grid, or "solutions" above many
        self.is_under_heading = False  # one that says "solutions"
        self.blanks: set[str] = set()  # that the puzzles so far have used
        self.rowlike = 0  # lines that have been passed over of late
        self.has_index = False  # as pandas writes before rows that have a column for each cell
        self.has_sections = self.is_hidden = False

    def as_typed(self, line: str) -> list[str]:
        """Undo what editors and web pages do; leave out SadMan's sections after a `[Puzzle]`."""
        if line[:1] == "[" or not line.strip():
            self.has_sections = self.has_sections or line[:8].lower() == "[puzzle]"
            self.is_hidden = self.has_sections and bool(re.match(_SAVED_GAME, line))
            if self.is_hidden:
                self.form.passed[f"section {line.split(']')[0]}]"] += 1
        if not line.isascii():  # wide digits, special spaces, `…`
            line = normalize("NFKC", line).replace("\ufeff", "").replace("–", "-").replace("—", "-")
        if self.is_hidden:
            return []
        return re.split(_FOLD, line) if _FLATTENED_FRAME.search(line) else [line]

    def take(self, number: int, line: str) -> None:
        if self.has_index:
            line = re.sub(r"^\d+,", lambda index: " " * len(index[0]), line)
        kind = lines.kind_of(line, self.form.guard) if line else lines.EMPTY
        if kind == lines.DASHES:
            kind = lines.ROW if self._may_be_blanks(line) else lines.BORDER
        if kind == lines.ROW and len(line) < self.form.guard.most and "+" not in line:
            self._take_row(number, line)
        elif kind in (lines.EMPTY, lines.BORDER):
            if self.run.ends_at(number, EMPTY_LINE if kind == lines.EMPTY else BORDER_LINE):
                self.end_run()
            elif kind == lines.BORDER and self.run.rows:
                self.run.borders[number + 1] = line.strip()
        elif record := self._whole_puzzle(number, line):
            self.end_run(line)
            self._add([record])
        elif kind == lines.WORDS:
            self._take_aside(number, line.strip())
        else:
            if LABEL.match(line):
                self.end_run(line)
            self.has_index |= line.startswith(",0,1,2,") and line.count(",") == self.size**2
            self._take_row(number, line if kind == lines.ROW else lines.unwrapped(line))

    def _may_be_blanks(self, line: str) -> bool:
        """A row's worth of dashes is a border only where another blank has been used."""
        mark = lines.border_marks(line)[0]
        blanks = self.blanks.union(*(text for _, text in self.run.rows[-self.size :]))
        return mark in blanks or (line.count(mark) == self.size and blanks.isdisjoint(_BLANKS))

    def _whole_puzzle(self, number: int, line: str) -> Record | None:
        if asides.is_comment(line, self.size):
            return None
        if link := link_in(line):
            cause = self.form.guard.objection(line.replace(link, "", 1))
            edited = damaged(cause) if cause else edited_record(link, self.form)
            return edited.at(number, column=1)
        record = lines.puzzle_in(number, line, self.form.guard)
        if record and not self.form.has_marked_ids and asides.has_marked_word(line):
            return record if LABEL.match(line) else damaged(_MARKED, number, 1)
        return record

    def _take_row(self, number: int, row: str) -> None:
        is_number = len(self.run.rows) == self.size and row.isdecimal() and len(row) < 9
        if is_number and len(row) != self.size:  # that of the next grid
            self.end_run()
            return
        if "[[" in row:
            self.end_run()
        self.run.add(number, row)
        if "]]" in row:
            self.end_run()
        elif self.run.spacing is not None:
            self._give_grids(self.run.spacing)
        elif len(self.run.rows) == self.long_run and (found := self.run.even_spacing()):
            self.long_start, self.is_even, self.run.spacing = self.run.rows[0][0], True, found[1]
            self.ready.append(([HOLD], ""))
            self._give_grids(found[0])

    def _give_grids(self, spare: int) -> None:
        """Those of a long run that are there, the first of them after so many spare lines."""
        run, size = self.run, self.size
        while len(run.rows) >= spare + size:
            self.is_even &= all(is_spare(text, size) for _, text in run.rows[:spare])
            rows = run.rows[spare : spare + size]
            self._add([grid_of(rows, size, self.form.symbols, run.borders)])
            del run.rows[: spare + size]
            spare = run.spacing or 0
        if not run.rows:
            run.borders.clear()

    def _take_aside(self, number: int, text: str) -> None:
        """What could be a puzzle is an error, unless it is one that has been commented out."""
        cause = self._tally(asides.is_rowlike(text, self.form)) or self.form.guard.objection(text)
        self.form.has_unread_puzzles |= asides.is_puzzle_field(text)
        comment = COMMENT.match(text)
        if not comment or LABEL.match(text) or self.run.ends_at(number, EMPTY_LINE):
            self.end_run(text)
            self.run.gap = ""
        if cause and comment and asides.would_fit(text[comment.end() :], self.form):
            self.form.passed[COMMENTED_OUT] += 1
        elif cause:
            self.end_run()
            self.ready.append(([damaged(cause, number, 1)], ""))

    def _tally(self, is_rowlike: bool) -> str | None:
        """Lines that each may be passed over can together be a grid."""
        self.rowlike = self.rowlike + 1 if is_rowlike else max(self.rowlike - 1, 0)
        is_much = is_rowlike and self.rowlike == max(2 * self.size // 3, 3)
        return "these lines could be the rows of a puzzle, but cannot be read" if is_much else None

    def end_run(self, next_line: str = "") -> None:
        """The line that ends it may label what follows."""
        rows, borders, self.run.rows, self.run.borders = self.run.rows, self.run.borders, [], {}
        if self.run.spacing is not None:
            is_whole = self.is_even and all(is_spare(text, self.size) for _, text in rows)
            cause = f"the rows from here on are no whole number of {self.size}x{self.size} grids"
            ending = [KEEP] if is_whole else [DROP, damaged(cause, self.long_start, 1)]
            self.ready.append((ending, ""))
            self.run.spacing = None
        elif rows and not are_numerals(rows, self.form):
            self._add(grids_in(rows, self.form, self.run.top_border, borders))
        else:
            causes = [(self._tally(True), number) for number, _ in rows]
            self.ready += [([damaged(cause, number, 1)], "") for cause, number in causes if cause]
        if label := LABEL.match(next_line):
            self.label = "solutions" if label[1] else self.label or "solution"

    def _add(self, records: Iterable[Record]) -> None:
        self.ready.append((records, self.label))
        self.label, self.rowlike = "", 0

    def taken(self) -> Iterator[Record]:
        """What is ready. A heading holds until a grid with blanks comes."""
        ready, self.ready = self.ready, []
        for records, label in ready:
            self.is_under_heading = self.is_under_heading or label == "solutions"
            for record in records:
                if record in MARKS:
                    yield record
                    continue
                self.is_under_heading = self.is_under_heading and is_full(record.cells)
                record.is_labelled = (bool(label) or self.is_under_heading) and not record.answer
                self.blanks.update(filter(record.cells.__contains__, _BLANKS))
                label = ""
                yield record
