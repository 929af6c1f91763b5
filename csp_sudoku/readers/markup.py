"""Read XML, as OpenSudoku writes it: a puzzle is an attribute's value or an element's text."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple
from xml.parsers import expat

from ..errors import PuzzleError
from .fields import is_solution_name
from .records import Record, damaged
from .source import MAX_LINE
from .text import COMMENTED_OUT
from .values import Values

_PROLOGUE = re.compile(r"<\?xml[^>]*>|<!DOCTYPE[^>\[]*>")


class Piece(NamedTuple):
    """A value, with the name of its attribute or element. A comment has no name."""

    line: int
    name: str
    text: str


def pieces_in(start: str, texts: Iterable[str]) -> Iterator[list[Piece]]:
    """The values in each stretch of text. A fault of syntax is raised after those before it."""
    parser = expat.ParserCreate()
    found: list[Piece] = []
    names: list[str] = []
    content: list[str] = []

    def end_text() -> None:
        text = "".join(content)
        content.clear()
        if text.strip():
            found.append(Piece(parser.CurrentLineNumber - text.count("\n"), names[-1], text.strip("\n")))

    def open_element(name: str, attributes: dict[str, str]) -> None:
        end_text()
        names.append(name)
        line = parser.CurrentLineNumber
        if name == "game":  # the rest of a saved game is its state of play
            attributes.pop("command_stack", None)
            found.append(Piece(line, "game", _givens(attributes.pop("data", ""))))
        found.extend([Piece(line, f"{name}.{key}", text) for key, text in attributes.items()])

    def close_element(_: str) -> None:
        end_text()
        names.pop()

    parser.StartElementHandler, parser.EndElementHandler = open_element, close_element
    parser.CharacterDataHandler = content.append
    parser.CommentHandler = lambda text: found.append(Piece(parser.CurrentLineNumber, "", text))
    parser.ProcessingInstructionHandler = lambda name, text: found.append(Piece(parser.CurrentLineNumber, name, text))
    # A root of our own lets elements follow each other, and leaves no place to define entities.
    opening = "<_>" + _PROLOGUE.sub(lambda tag: "\n" * tag[0].count("\n"), start)
    waiting = 0
    try:
        for text in chain([opening], texts, ["</_>"]):
            parser.Parse(text)
            waiting = 0 if found else waiting + len(text)
            if waiting > 2 * MAX_LINE:
                raise PuzzleError("this XML element is longer than the limit of 1 MiB", parser.CurrentLineNumber)
            yield found[:]
            found.clear()
        parser.Parse("", True)
    except expat.ExpatError as error:
        yield found
        cause = f"this is not valid XML, or is cut short: {expat.ErrorString(error.code)}"
        raise PuzzleError(cause, error.lineno, 1) from None


def _givens(data: str) -> str:
    """A saved game has a value, notes and an `editable` flag per cell. The givens are not editable."""
    if "|" not in data:
        return data
    parts = re.sub(r"^\s*version: \d+\s*", "", data).rstrip("| \n").split("|")
    if len(parts) != 3 * 81 or not set(parts[2::3]) <= {"0", "1"}:
        return data
    return "".join("0" if editable == "1" else value for value, editable in zip(parts[::3], parts[2::3], strict=True))


def markup_records(pieces: Iterable[Piece], values: Values, passed: Counter[str]) -> Iterator[Record]:
    for line, name, text in pieces:
        if name == "game" or values.is_gridlike(text):
            if name:
                record = values.read(text).at(line)
                yield record._replace(is_labelled=True) if name != "game" and is_solution_name(name) else record
            elif re.search(r"<\w", text) or not values.read(text.strip()).error:
                passed[COMMENTED_OUT] += 1
            else:
                yield damaged(f"in this comment, {values.guard.objection(text)}", line, 1)
