"""From lines to records: where a run of rows ends, and what is labelled as a solution."""

import re
from collections.abc import Iterable, Iterator
from unicodedata import normalize

from ..form import COMMENTED_OUT, Form
from ..guard import LINK
from ..record import Record, Row, damaged
from ..symbols import BARS, is_full, squeezed, strangers
from ..variants import variant_record
from .grids import grids_in, is_header
from .lines import COMMENT, LABEL, Kind, border_marks, kind_of, puzzle_in, unwrapped
from .notations import best_reading

_FLATTENED_FRAME = re.compile(r"[-─]{2}[+┐] [|│]")
_FOLD = r"(?<=[+|│║┐┤┘])\s(?=[+|│║┌├└])"
_LIKE_A_ROW = r"^[\W_]*+\d[\W\d_]*+$|[|│][^|│]*+[|│]|[-─][+┼┬┴]|(?:[,;\t][ \d']*+){3}"
_SAVED_GAME = r"(?i)\[(?:state|pencilmarks|colours)\]"
_PUZZLE_SITE = re.compile(
    r"(?:https?://)?[\w.]*(?:f-puzzles|sudokupad|crackingthecryptic)\.\w+/\S+"
)
_EMPTY_LINE, _BORDER = "  ", "-"  # in a gap; the longer it is, the more it parts two rows


def read_text(lines: Iterable[Row], form: Form) -> Iterator[Record]:
    reader = _Reader(form)
    for number, line in _as_typed(lines, form):
        reader.take(number, line)
        if reader.ready:
            yield from reader.taken()
    reader.end_run()
    yield from reader.taken()


def _as_typed(lines: Iterable[Row], form: Form) -> Iterator[Row]:
    """Undo what editors and web pages do, and leave out SadMan's sections after a `[Puzzle]`."""
    has_puzzle = is_hidden = False
    for number, line in lines:
        if line[:1] == "[" or (is_hidden and not line.strip()):
            has_puzzle = has_puzzle or line[:8].lower() == "[puzzle]"
            if is_hidden := bool(has_puzzle and re.match(_SAVED_GAME, line)):
                form.passed[f"section {line.split(']')[0]}]"] += 1
        if is_hidden:
            continue
        if not line.isascii():  # wide digits, special spaces, `…`
            line = normalize("NFKC", line).replace("\ufeff", "").replace("–", "-")
        if len(line) > 40 and _FLATTENED_FRAME.search(line):
            yield from ((number, part) for part in re.split(_FOLD, line))
        else:
            yield number, line


class _Reader:
    def __init__(self, form: Form) -> None:
        self.form, self.guard, self.size = form, form.guard, form.size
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
        self.has_index = False

    def take(self, number: int, line: str) -> None:
        if self.has_index:  # pandas numbers the rows of a frame that has a column for each cell
            line = re.sub(r"^\d+,", lambda index: " " * len(index[0]), line)
        elif number == 1:
            self.has_index = line.startswith(",0,1,2,") and line.count(",") == self.size**2
        kind = kind_of(line, self.guard)
        if kind is Kind.BORDER and self._may_be_blanks(line):
            kind = Kind.ROW
        if kind is Kind.EMPTY:
            self._take_gap(_EMPTY_LINE)
        elif kind is Kind.BORDER:
            self.last_border = number
            self._take_gap(_BORDER)
        elif record := self._whole_puzzle(number, line):
            self.end_run(line)
            self.form.has_ids = self.form.has_ids or (record.column or 1) > 1
            self._add([record])
        elif kind is Kind.WORDS:
            self._take_aside(number, line.strip())
        elif kind is Kind.WRAPPED_ROW and LABEL.match(line):
            self.end_run(line)
            self._take_row(number, unwrapped(line))
        else:
            self._take_row(number, line if kind is Kind.ROW else unwrapped(line))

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
        links = [word for word in line.split() if LINK.search(word)] if "N4" in line else []
        if (links and not COMMENT.match(line)) or _PUZZLE_SITE.fullmatch(line.strip()):
            link = links[0] if links else line
            cause = self.guard.objection(line.replace(link, "", 1))
            return (damaged(cause) if cause else variant_record(link, self.form)).at(
                number, column=1
            )
        is_long = len(line) >= self.size**2 * 3 // 4 or "+" in line
        is_read = is_long and not _is_commented_out(line, self.size)
        return puzzle_in(number, line, self.guard) if is_read else None

    def _may_be_blanks(self, line: str) -> bool:
        """A row's worth of dashes is a border only where another blank has been used."""
        mark = max("-*_", key=line.count)
        if line.count(mark) not in (self.size, self.size**2) or border_marks(line).strip(mark):
            return False
        blanks = self.blanks.union(*(text for _, text in self.run[-self.size :]))
        return mark in blanks or (line.count(mark) == self.size and blanks.isdisjoint("-*_.0xX?"))

    def _take_row(self, number: int, row: str) -> None:
        if len(self.run) == self.size and row.isdecimal() and self.size != len(row) < 9:
            self.end_run()
            return
        if "[[" in row:
            self.end_run()
        self.widest_gap = max(self.widest_gap, len(self.gap)) if self.run else 0
        if not self.run or (self.gap and not self.top_border and self._height() == 0):
            is_framed = self.gap.endswith(_BORDER) and not set(row).isdisjoint(BARS)
            self.top_border = self.last_border if is_framed else 0
        self.run.append((number, row))
        self.gap = ""
        if "]]" in row:
            self.end_run()

    def _take_gap(self, kind: str) -> None:
        """A run ends with its frame; or, once it is about a grid, with a band or a wider gap."""
        self.gap = self.gap[-16:] + kind
        is_closed = self.top_border and kind == _BORDER and self.gap.count(_BORDER) > 1
        height = self._height() if len(self.run) >= self.size - 1 else 0
        is_wider = height >= self.size - 1 and len(self.gap) > self.widest_gap
        if is_closed or is_wider or (height == self.size and self._ends_in_band()):
            self.end_run()

    def _height(self) -> int:
        return len(self.run) - 1 if is_header(self.run[0][1]) else len(self.run)

    def _ends_in_band(self) -> bool:
        """Whether the last two rows have no gap between them, and are of the file's size."""
        (above, _), (line, text) = self.run[-2:]
        return line == above + 1 and best_reading([text], self.size, self.form.symbols).fit > 0

    def _take_aside(self, number: int, text: str) -> None:
        """What could be a puzzle is an error, unless it is one that has been commented out."""
        comment = COMMENT.match(text)
        if comment and not LABEL.match(text):
            self._take_gap(_EMPTY_LINE)
        else:
            self.end_run(text)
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
        return bool(is_as_long or cells or re.search(_LIKE_A_ROW, text))

    def _is_readable(self, text: str) -> bool:
        if LINK.search(text):
            return True
        if record := puzzle_in(0, text, self.guard):
            has_id = bool(text[: (record.column or 1) - 1].strip())
            is_sound = not (record.error or strangers(record.cells, self.form.symbols))
            return is_sound and (self.form.has_ids or not has_id)
        return best_reading([unwrapped(text)], self.size, self.form.symbols).fit == self.size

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
