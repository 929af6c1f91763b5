"""Turn lines of free text into records, and mark those that are labelled as solutions.

A *record* is one grid as written, or an error in its place. A *block* is a run of rows with no
title or wide gap in it, and may hold several grids. *Separator rows*, such as headers and counts,
may stand between those. A *label* is a line such as "Solution:".
"""

import re
from collections.abc import Iterable, Iterator
from unicodedata import normalize

from csp_sudoku.readers.common.context import COMMENTED_OUT, ReadContext
from csp_sudoku.readers.common.record import DROP, HOLD, KEEP, MARKS, Record, Row, damaged
from csp_sudoku.readers.common.symbols import is_full
from csp_sudoku.readers.variants import link_in
from csp_sudoku.readers.variants.editor_records import editor_record

from . import asides, lines
from .grids import are_numerals, grid_of, grids_in
from .lines import COMMENT, LABEL
from .row_blocks import BORDER_LINE, EMPTY_LINE, RowBlock
from .separator_rows import is_separator_row

_FLATTENED_FRAME = re.compile(r"[-─]{2}[+┐] [|│]")  # a framed grid whose line ends became spaces
_FOLD = r"(?<=[+|│║┐┤┘])\s(?=[+|│║┌├└])"  # where such a line end was
_SAVED_GAME = r"(?i)\[(?:state|pencilmarks|colours)\]"
_BLANKS = "-*_.0xX?"
_MARKED = "this line may be commented out: put a space after its mark, or take the mark away"
_LONG_BLOCK = 1024  # rows; from here on a block's grids are streamed, and not kept to its end


def read_text(
    numbered: Iterable[Row], context: ReadContext, *, is_cut: bool = False, is_file: bool = False
) -> Iterator[Record]:
    """Yield the records in some numbered lines.

    `is_cut` says that they are only the start of a file, so that the last grid may lack rows.
    `is_file` says that they are a whole file. A very long block is then streamed: the marker record
    HOLD comes first, then its grids, and last KEEP. If the rows made no whole number of grids, DROP
    comes in place of KEEP, and the caller must discard all since HOLD.
    """
    reader = _Reader(context, is_file)
    for number, line in numbered:
        if line.isascii() and not (reader.is_hidden or line[:1] == "[" or "+ |" in line):
            reader.take(number, line)
        else:
            for part in reader.normalised(line):
                reader.take(number, part)
        if reader.ready:
            yield from reader.drain()
    if is_cut:
        reader.block.keep_whole_grids()
    reader.end_block()
    yield from reader.drain()


class _Reader:
    """Takes lines one by one. The records that are complete wait in `ready`."""

    def __init__(self, context: ReadContext, is_file: bool) -> None:
        self.long_block = _LONG_BLOCK if is_file else None
        # A streamed block's first line, and whether only separator rows stood between its grids.
        self.long_start, self.is_even = 0, True
        self.context, self.size, self.block = context, context.size, RowBlock(context.size)
        self.ready: list[tuple[Iterable[Record], str]] = []  # each with the label above it
        self.label = ""  # "solution" above one grid, or "solutions" above many
        self.is_under_heading = False  # one that says "solutions"
        self.blanks: set[str] = set()  # that the puzzles so far have used
        self.rowlike = 0  # skipped lines that looked like rows, less one for each that did not
        self.has_index = False  # whether lines start with a pandas index, before a column per cell
        # Whether `[Puzzle]` has been seen, and whether the current section is one to leave out.
        self.has_sections = self.is_hidden = False

    def normalised(self, line: str) -> list[str]:
        """Return the lines to read in place of this one: none, one or several.

        Typographic characters become plain ones, and a framed grid that was pasted as one line is
        split into rows. The player's progress in a SadMan Sudoku file, such as the section
        `[State]` after `[Puzzle]`, is left out.
        """
        if line[:1] == "[" or not line.strip():
            self.has_sections = self.has_sections or line[:8].lower() == "[puzzle]"
            self.is_hidden = self.has_sections and bool(re.match(_SAVED_GAME, line))
            if self.is_hidden:
                self.context.skipped[f"section {line.split(']')[0]}]"] += 1
        if not line.isascii():  # wide digits, special spaces, `…`
            line = normalize("NFKC", line).replace("\ufeff", "").replace("–", "-").replace("—", "-")
        if self.is_hidden:
            return []
        return re.split(_FOLD, line) if _FLATTENED_FRAME.search(line) else [line]

    def take(self, number: int, line: str) -> None:
        """Take one line as what it is: a row, a gap, a whole puzzle, or a title or comment."""
        if self.has_index:
            line = re.sub(r"^\d+,", lambda index: " " * len(index[0]), line)
        kind = lines.kind_of(line, self.context.guard) if line else lines.EMPTY
        if kind == lines.DASHES:
            kind = lines.ROW if self._may_be_blanks(line) else lines.BORDER
        if kind == lines.ROW and len(line) < self.context.guard.most_cells and "+" not in line:
            self._take_row(number, line)
        elif kind in (lines.EMPTY, lines.BORDER):
            if self.block.ends_at(number, EMPTY_LINE if kind == lines.EMPTY else BORDER_LINE):
                self.end_block()
            elif kind == lines.BORDER and self.block.rows:
                self.block.borders[number + 1] = line.strip()
        elif record := self._whole_puzzle(number, line):
            self.end_block(line)
            self._add([record])
        elif kind == lines.WORDS:
            self._take_aside(number, line.strip())
        else:
            if LABEL.match(line):
                self.end_block(line)
            self.has_index |= line.startswith(",0,1,2,") and line.count(",") == self.size**2
            self._take_row(number, line if kind == lines.ROW else lines.unwrapped(line))

    def _may_be_blanks(self, line: str) -> bool:
        """Whether a line of dashes may be a row of blanks, and not a border.

        It is a border if another blank is in use.
        """
        mark = lines.border_marks(line)[0]
        blanks = self.blanks.union(*(text for _, text in self.block.rows[-self.size :]))
        return mark in blanks or (line.count(mark) == self.size and blanks.isdisjoint(_BLANKS))

    def _whole_puzzle(self, number: int, line: str) -> Record | None:
        """Return the record of a line that holds a whole puzzle or a link to one; else None."""
        if asides.is_comment(line, self.size):
            return None
        if link := link_in(line):
            cause = self.context.guard.objection(line.replace(link, "", 1))
            edited = damaged(cause) if cause else editor_record(link, self.context)
            return edited.at(number, column=1)
        record = lines.puzzle_in(number, line, self.context.guard)
        if record and not self.context.has_marked_ids and asides.has_marked_word(line):
            return record if LABEL.match(line) else damaged(_MARKED, number, 1)
        return record

    def _take_row(self, number: int, row: str) -> None:
        """Add a row to the current block.

        Double brackets, as of a printed list, start and end a block.
        """
        is_number = len(self.block.rows) == self.size and row.isdecimal() and len(row) < 9
        if is_number and len(row) != self.size:  # it numbers the next grid, and is no row
            self.end_block()
            return
        if "[[" in row:
            self.end_block()
        self.block.add(number, row)
        if "]]" in row:
            self.end_block()
        elif self.block.spacing is not None:
            self._give_grids(self.block.spacing)
        elif len(self.block.rows) == self.long_block and (found := self.block.even_spacing()):
            self.long_start = self.block.rows[0][0]
            self.is_even = True
            self.block.spacing = found[1]
            self.ready.append(([HOLD], ""))
            self._give_grids(found[0])

    def _give_grids(self, separators: int) -> None:
        """Move the whole grids that a streamed block has so far to `ready`.

        `separators` rows stand before the first of them, and `block.spacing` before each later one.
        """
        block, size = self.block, self.size
        while len(block.rows) >= separators + size:
            self.is_even &= all(is_separator_row(text, size) for _, text in block.rows[:separators])
            rows = block.rows[separators : separators + size]
            self._add([grid_of(rows, size, self.context.symbols, block.borders)])
            del block.rows[: separators + size]
            separators = block.spacing or 0
        if not block.rows:
            block.borders.clear()

    def _take_aside(self, number: int, text: str) -> None:
        """Skip a title or a comment.

        One that could be a puzzle is an error, unless it is commented out.
        """
        is_rowlike = asides.is_rowlike(text, self.context)
        cause = self._tally(is_rowlike) or self.context.guard.objection(text)
        self.context.has_unread_puzzles |= asides.is_puzzle_field(text)
        comment = COMMENT.match(text)
        if not comment or LABEL.match(text) or self.block.ends_at(number, EMPTY_LINE):
            self.end_block(text)
            self.block.gap = ""
        if cause and comment and asides.would_fit(text[comment.end() :], self.context):
            self.context.skipped[COMMENTED_OUT] += 1
        elif cause:
            self.end_block()
            self.ready.append(([damaged(cause, number, 1)], ""))

    def _tally(self, is_rowlike: bool) -> str | None:
        """Count a skipped line, and return an error message once too many have looked like rows."""
        self.rowlike = self.rowlike + 1 if is_rowlike else max(self.rowlike - 1, 0)
        is_much = is_rowlike and self.rowlike == max(2 * self.size // 3, 3)
        return "these lines could be the rows of a puzzle, but cannot be read" if is_much else None

    def end_block(self, next_line: str = "") -> None:
        """Make records of the rows gathered so far.

        The line that ends them may label what follows.
        """
        rows = self.block.rows
        borders = self.block.borders
        self.block.rows = []
        self.block.borders = {}
        if self.block.spacing is not None:
            is_whole = self.is_even and all(is_separator_row(text, self.size) for _, text in rows)
            cause = f"the rows from here on are no whole number of {self.size}x{self.size} grids"
            ending = [KEEP] if is_whole else [DROP, damaged(cause, self.long_start, 1)]
            self.ready.append((ending, ""))
            self.block.spacing = None
        elif rows and not are_numerals(rows, self.context):
            self._add(grids_in(rows, self.context, self.block.top_border, borders))
        else:
            causes = [(self._tally(True), number) for number, _ in rows]
            self.ready += [([damaged(cause, number, 1)], "") for cause, number in causes if cause]
        if label := LABEL.match(next_line):
            self.label = "solutions" if label[1] else self.label or "solution"

    def _add(self, records: Iterable[Record]) -> None:
        """Put records in `ready`, with the label that stood above them."""
        self.ready.append((records, self.label))
        self.label, self.rowlike = "", 0

    def drain(self) -> Iterator[Record]:
        """Empty `ready`, and yield its records with `is_labelled` set on the solutions.

        "Solution" labels the next grid. "Solutions" also labels those after it while all are full.
        """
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
