"""From lines to records: where a run of rows ends, and what is labelled as a solution."""

import re
from collections.abc import Iterable, Iterator
from unicodedata import normalize

from ..form import COMMENTED_OUT, Form
from ..guard import LINK
from ..record import Record, Row, damaged
from ..symbols import BARS, is_full, squeezed, strangers
from ..variants import link_in
from .grids import grids_in, is_header
from .lines import (
    BORDER,
    COMMENT,
    DASHES,
    EMPTY,
    LABEL,
    ROW,
    WORDS,
    WRAPPED_ROW,
    border_marks,
    kind_of,
    puzzle_in,
    unwrapped,
)
from .notations import best_reading

_FLATTENED_FRAME = re.compile(r"[-─]{2}[+┐] [|│]")
_FOLD = r"(?<=[+|│║┐┤┘])\s(?=[+|│║┌├└])"
_LIKE_A_ROW = re.compile(r"^[\W_]*+\d[\W\d_]*+$|[|│][^|│]*+[|│]|[-─][+┼┬┴]|(?:[,;\t][ \d']*+){3}")
_SAVED_GAME = r"(?i)\[(?:state|pencilmarks|colours)\]"
_WIDE, _NARROW = "  ", "-"  # what an empty line and a border add to the gap between two rows


def read_text(lines: Iterable[Row], form: Form) -> Iterator[Record]:
    reader = _Reader(form)
    for number, line in lines:
        if line.isascii() and not (reader.is_hidden or line[:1] == "[" or "+ |" in line):
            reader.take(number, line)
        else:
            for part in reader.as_typed(line):
                reader.take(number, part)
        if reader.ready:
            yield from reader.taken()
    reader.end_run()
    yield from reader.taken()


class _Reader:
    def __init__(self, form: Form) -> None:
        self.form, self.guard, self.size = form, form.guard, form.size
        self.shortest_puzzle = form.size**2 * 3 // 4
        self.ready: list[tuple[Iterable[Record], str]] = []  # each with the label above it
        self.run: list[Row] = []
        self.top_border = 0  # the line that opens the run's frame, if it has one
        self.last_border = 0
        self.gap = ""  # since the last row
        self.widest_gap = 0  # inside the run
        self.label = ""  # "solution" above one grid, or "solutions" above many
        self.is_under_heading = False  # that says "solutions"
        self.blanks: set[str] = set()  # that the puzzles so far have used
        self.rowlike_asides = 0  # of late
        self.has_index = self.has_sections = self.is_hidden = False

    def as_typed(self, line: str) -> list[str]:
        """Undo what editors and web pages do; leave out SadMan's sections after a `[Puzzle]`."""
        if line[:1] == "[" or not line.strip():
            self.has_sections = self.has_sections or line[:8].lower() == "[puzzle]"
            self.is_hidden = self.has_sections and bool(re.match(_SAVED_GAME, line))
            if self.is_hidden:
                self.form.passed[f"section {line.split(']')[0]}]"] += 1
        if not line.isascii():  # wide digits, special spaces, `…`
            line = normalize("NFKC", line).replace("\ufeff", "").replace("–", "-")
        if self.is_hidden:
            return []
        return re.split(_FOLD, line) if _FLATTENED_FRAME.search(line) else [line]

    def take(self, number: int, line: str) -> None:
        if self.has_index:  # pandas numbers the rows of a frame that has a column for each cell
            line = re.sub(r"^\d+,", lambda index: " " * len(index[0]), line)
        kind = kind_of(line, self.guard) if line else EMPTY
        if kind == DASHES:
            kind = ROW if self._may_be_blanks(line) else BORDER
        if kind == ROW and len(line) < self.shortest_puzzle and "+" not in line:
            self._take_row(number, line)
        elif kind == EMPTY:
            self._take_gap(_WIDE)
        elif kind == BORDER:
            self.last_border = number
            self._take_gap(_NARROW)
        elif record := self._whole_puzzle(number, line):
            self.end_run(line)
            self._add([record])
        elif kind == WORDS:
            self._take_aside(number, line.strip())
        elif kind == WRAPPED_ROW and LABEL.match(line):
            self.end_run(line)
            self._take_row(number, unwrapped(line))
        else:
            self.has_index |= line.startswith(",0,1,2,") and line.count(",") == self.size**2
            self._take_row(number, line if kind == ROW else unwrapped(line))

    def taken(self) -> Iterator[Record]:
        """What is ready. A heading holds until a grid with blanks comes."""
        ready, self.ready = self.ready, []
        for records, label in ready:
            self.is_under_heading = self.is_under_heading or label == "solutions"
            for record in records:
                self.is_under_heading = self.is_under_heading and is_full(record.cells)
                record.is_labelled = (bool(label) or self.is_under_heading) and not record.answer
                self.blanks.update(filter(record.cells.__contains__, "-*_.0xX?"))
                label = ""
                yield record

    def _whole_puzzle(self, number: int, line: str) -> Record | None:
        if not COMMENT.match(line) and (record := link_in(line, self.form)):
            return record.at(number, column=1)
        is_long = len(line) >= self.shortest_puzzle or "+" in line
        is_read = is_long and not _is_commented_out(line, self.size)
        return puzzle_in(number, line, self.guard) if is_read else None

    def _may_be_blanks(self, line: str) -> bool:
        """A row's worth of dashes is a border only where another blank has been used."""
        mark = border_marks(line)[0]
        blanks = self.blanks.union(*(text for _, text in self.run[-self.size :]))
        return mark in blanks or (line.count(mark) == self.size and blanks.isdisjoint("-*_.0xX?"))

    def _take_row(self, number: int, row: str) -> None:
        if len(self.run) == self.size and row.isdecimal() and self.size != len(row) < 9:
            self.end_run()
            return
        if "[[" in row:
            self.end_run()
        if self.gap or not self.run:
            self._take_gap_above(number, row)
        self.run.append((number, row))
        if "]]" in row:
            self.end_run()

    def _take_gap_above(self, number: int, row: str) -> None:
        """A border opens a frame if it stands above the first row, or below the header."""
        if not self.run or (len(self.run) == 1 and not self.top_border and self._height() == 0):
            is_framed = self.gap.endswith(_NARROW) and not set(row).isdisjoint(BARS)
            self.top_border = max(number - 1, self.last_border) if is_framed else 0
        self.widest_gap, self.gap = max(self.widest_gap, len(self.gap)) if self.run else 0, ""

    def _take_gap(self, kind: str) -> None:
        """A run ends with its frame; or, once it is about a grid, with a band or a wider gap."""
        self.gap = self.gap[-16:] + kind
        if not self.run:
            return
        is_closed = self.top_border and kind == _NARROW and self.gap.count(_NARROW) > 1
        height = self._height() if len(self.run) >= self.size - 1 else 0
        is_wider = height >= self.size - 1 and len(self.gap) > self.widest_gap
        if is_closed or is_wider or (height == self.size and self._ends_in_band()):
            self.end_run()

    def _height(self) -> int:
        return len(self.run) - 1 if is_header(self.run[0][1]) else len(self.run)

    def _ends_in_band(self) -> bool:
        """Whether the last two rows have no gap between them, and are no larger grid's."""
        (above, _), (line, text) = self.run[-2:]
        return line == above + 1 and len(squeezed(text)) <= self.size

    def _take_aside(self, number: int, text: str) -> None:
        """What could be a puzzle is an error, unless it is one that has been commented out."""
        comment = COMMENT.match(text)
        if comment and not LABEL.match(text):
            self._take_gap(_WIDE)
        else:
            self.end_run(text)
            self.gap = ""
        cause = self.guard.objection(text)
        if self._is_rowlike(text):
            self.rowlike_asides += 1
            if self.rowlike_asides == max(2 * self.size // 3, 3):
                cause = "these lines could be the rows of a puzzle, but cannot be read"
        elif self.rowlike_asides:
            self.rowlike_asides -= 1
        if cause and comment and self._is_readable(text[comment.end() :]):
            self.form.passed[COMMENTED_OUT] += 1
        elif cause:
            self.end_run()
            self.ready.append(([damaged(cause, number, 1)], ""))

    def _is_rowlike(self, text: str) -> bool:
        is_as_long = len(squeezed(text)) == self.size and any(map(str.isdecimal, text))
        cells = self.guard.stretches(text, max(self.size // 2 + 1, 4))
        return bool(is_as_long or cells or _LIKE_A_ROW.search(text))

    def _is_readable(self, text: str) -> bool:
        if record := puzzle_in(0, text, self.guard):
            has_id = bool(text[: (record.column or 1) - 1].strip())
            is_sound = not (record.error or strangers(record.cells, self.form.symbols))
            return is_sound and (self.form.has_ids or not has_id)
        row = best_reading([unwrapped(text)], self.size, self.form.symbols)
        return row.fit == self.size or bool(LINK.search(text))

    def end_run(self, next_line: str = "") -> None:
        """The line that ends it may label what follows."""
        if self.run:
            self._add(grids_in(self.run, self.form, self.top_border))
            self.run = []
        if label := LABEL.match(next_line):
            self.label = "solutions" if label[1] else self.label or "solution"

    def _add(self, records: Iterable[Record]) -> None:
        self.ready.append((records, self.label))
        self.label, self.rowlike_asides = "", 0


def _is_commented_out(line: str, size: int) -> bool:
    """The mark is not the start of an id, as in `#12`, and no label for a solution follows."""
    if not (comment := COMMENT.match(line)) or LABEL.match(line):
        return False
    first, *others = re.split(r"[\s,;]", line[comment.end() :])
    return not (first and others) or len(first) == size * size
