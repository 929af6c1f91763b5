"""Read XML, as OpenSudoku writes it: a puzzle is an attribute's value or an element's text."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from xml.parsers import expat

from csp_sudoku.errors import PuzzleError
from csp_sudoku.readers.common import field_names
from csp_sudoku.readers.common.context import COMMENTED_OUT, ReadContext
from csp_sudoku.readers.common.record import Record, damaged
from csp_sudoku.readers.sources.decode import MAX_LINE

from .grid_values import grid_in
from .missing_puzzles import LOOSE_CELLS

_PROLOGUE = re.compile(r"<\?xml[^<>\n]*>|<!DOCTYPE[^<>\n\[]*>")
_END = "</_>"  # closes the root element that `_Document` wraps around the input
_PIECE = 16 * 1024  # characters fed to the parser at a time


def read_xml(chunks: Iterable[str], context: ReadContext) -> Iterator[Record | None]:
    """Yield a document's records, and None wherever it may have to wait for more text."""
    document = _Document(context)
    for chunk in chain(chunks, [_END]):
        text = _PROLOGUE.sub("", chunk)
        for start in range(0, len(text), _PIECE):
            yield from document.feed(text[start : start + _PIECE], is_end=chunk is _END)
        yield None


class _Document:
    """Takes the events of an XML parser, and gathers the records in them."""

    def __init__(self, context: ReadContext) -> None:
        self.context = context
        self.records: list[Record] = []
        self.text: list[str] = []
        self.waiting = 0  # characters since the last tag
        # Values of one or two digits since the last record. Many suggest a grid written cell by
        # cell, which is not read and must not be skipped silently.
        self.numbers = 0
        self.most_numbers = max(2 * context.size, 11)
        self.parser = parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._open, self._end_text
        parser.CharacterDataHandler, parser.CommentHandler = self.text.append, self._comment
        parser.ProcessingInstructionHandler = self._take
        # A root of our own allows several top-level elements, and rules out entity declarations.
        parser.Parse("<_>")

    def feed(self, text: str, *, is_end: bool) -> Iterator[Record]:
        """Parse the next piece and yield its records. Then raise, if the XML has a fault."""
        self.waiting += len(text)
        is_too_long = self.waiting > MAX_LINE + _PIECE
        fault = "element is longer than the limit of 1 MiB" if is_too_long else None
        try:
            self.parser.Parse(text, is_end)
        except expat.ExpatError as error:
            fault = "is cut short" if is_end else f"is not valid: {expat.ErrorString(error.code)}"
        yield from self.records
        self.records.clear()
        if fault:
            raise PuzzleError(f"this XML {fault}", self.parser.CurrentLineNumber, 1)

    def _open(self, name: str, attributes: dict[str, str]) -> None:
        """Take a start tag's attributes. OpenSudoku's `game` must have a puzzle."""
        self._end_text("")
        if name == "game":
            attributes.pop("command_stack", None)  # a saved game's moves
            record = grid_in(_givens(attributes.pop("data", "")), self.context)
            line, self.numbers = self.parser.CurrentLineNumber, 0
            self.records.append((record or damaged("this game has no puzzle")).at(line))
        for key, value in attributes.items():
            self._take(key, value)

    def _end_text(self, name: str) -> None:
        """Take the text since the last tag, as the value of the element of this name."""
        text, self.waiting = "".join(self.text), 0
        self.text.clear()
        if text.strip():
            self._take(name, text.strip("\n"), text.count("\n"))

    def _take(self, name: str, value: str, lines_above: int = 0) -> None:
        """Add the record for a value that is a grid. Too many loose small numbers make an error."""
        line = self.parser.CurrentLineNumber - lines_above
        self.numbers += 1 if value.strip().isdecimal() and len(value.strip()) < 3 else 0
        record = grid_in(value, self.context)
        if not record and self.numbers > self.most_numbers:
            record = damaged(LOOSE_CELLS)
        if record:
            self.numbers = 0
            self.records.append(record.at(line))
            record.is_labelled = field_names.role(name) == field_names.SOLUTION

    def _comment(self, text: str) -> None:
        """Count a comment that could be a puzzle, for the summary."""
        if self.context.guard.objection(text):
            self.context.skipped[COMMENTED_OUT] += 1


def _givens(data: str) -> str:
    """Return the givens of OpenSudoku's `data`.

    A saved game has a value, notes and a flag for each cell, and its givens are those not editable.
    """
    parts = re.findall(r"[^|\s]+", re.sub(r"^\s*version: \d+", "", data)) if "|" in data else []
    values, flags = parts[::3], parts[2::3]
    if len(parts) != 3 * 81 or not set(flags) <= {"0", "1"}:
        return data
    return "".join("0" if flag == "1" else value for value, flag in zip(values, flags, strict=True))
