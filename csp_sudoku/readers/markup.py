"""Read XML, as OpenSudoku writes it: a puzzle is an attribute's value or an element's text."""

import re
from collections import Counter
from xml.parsers import expat

from ..errors import PuzzleError
from . import names
from .form import Form
from .reader import Reader
from .source import MAX_LINE
from .values import values_of

_PROLOGUE = re.compile(r"<\?xml[^>]*>|<!DOCTYPE[^>\[]*>")


class MarkupReader(Reader):
    def __init__(self, form: Form, passed: Counter[str]) -> None:
        super().__init__(form, passed)
        self._values = values_of(form.size, form.symbols)
        self._elements: list[str] = []
        self._text: list[str] = []
        self._waiting = 0  # characters since the last tag
        self._parser = parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._open, self._close
        parser.CharacterDataHandler, parser.CommentHandler = self._text.append, self._comment
        parser.ProcessingInstructionHandler = self._take_value
        # A root of our own lets elements follow each other, and leaves no place to define entities.
        parser.Parse("<_>")

    def take(self, number: int, line: str) -> None:
        self._waiting += len(line)
        if self._waiting > 2 * MAX_LINE:
            raise PuzzleError("this XML element is longer than the limit of 1 MiB", number)
        self._parse((line if len(self._elements) > 1 else _PROLOGUE.sub("", line)) + "\n")

    def finish(self) -> None:
        self._parse("</_>", is_end=True)

    def _parse(self, text: str, *, is_end: bool = False) -> None:
        try:
            self._parser.Parse(text, is_end)
        except expat.ExpatError as error:
            cause = "is cut short" if is_end else f"is not valid: {expat.ErrorString(error.code)}"
            raise PuzzleError(f"this XML {cause}", error.lineno - is_end, 1) from None

    def _open(self, name: str, attributes: dict[str, str]) -> None:
        self._end_text()
        self._elements.append(name)
        if name == "game":
            attributes.pop("command_stack", None)  # a saved game's moves
            record = self._values.read(_givens(attributes.pop("data", "")))
            self.records.append(record.at(self._parser.CurrentLineNumber))
        for key, text in attributes.items():
            self._take_value(f"{name}.{key}", text)

    def _close(self, _: str) -> None:
        self._end_text()
        self._elements.pop()

    def _end_text(self) -> None:
        self._waiting = 0
        if self._text:
            text = "".join(self._text)
            self._text.clear()
            if not text.isspace():
                self._take_value(self._elements[-1], text.strip("\n"), text.count("\n"))

    def _take_value(self, name: str, text: str, lines_above: int = 0) -> None:
        if self._values.is_gridlike(text):
            record = self._values.read(text).at(self._parser.CurrentLineNumber - lines_above)
            record.is_labelled = names.is_solution(name)
            self.records.append(record)

    def _comment(self, text: str) -> None:
        self.pass_comment(self._parser.CurrentLineNumber, text, self._is_record)

    def _is_record(self, text: str) -> bool:
        return bool(re.search(r"<\w", text)) or not self._values.read(text.strip()).error


def _givens(data: str) -> str:
    """A saved game has a value, notes and a flag for each cell. The givens are not editable."""
    parts = (
        re.sub(r"^\s*version: \d+\s*", "", data).rstrip("| \n").split("|") if "|" in data else []
    )
    values, flags = parts[::3], parts[2::3]
    if len(parts) != 3 * 81 or not set(flags) <= {"0", "1"}:
        return data
    return "".join("0" if flag == "1" else value for value, flag in zip(values, flags, strict=True))
