"""The ways to write a row of cells.

Each *notation* is a function from a line, and the number of cells wanted, to its *tokens*: the
cells as they are written. A grid is read by the first notation that fits all its rows. A *bar* is
`|` or a character like it, and a *frame* is the bars drawn around and between the boxes.
"""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache, reduce
from itertools import pairwise, repeat, starmap
from operator import iadd, itemgetter
from typing import NamedTuple

from csp_sudoku.readers.common.symbols import BARS, SEPARATORS, cell_of, strangers

BAR, HEAVY_BAR = re.compile(f"[{BARS}]"), re.compile(r"[║┃‖]|\|\|")
_EMPTY_FIELDS = re.compile(r"[\w.]([,;\t|])\1\1+\w")
_FLOAT = re.compile(r"\d\d?\.0+")
_ASCII_SEPARATORS = SEPARATORS.encode("ascii", "ignore")
_TO_SPACES = bytes.maketrans(_ASCII_SEPARATORS, b" " * len(_ASCII_SEPARATORS))


def as_words(line: str, _: int = 0) -> list[str]:
    """Split a row at its separators, as in `5 3 . | . 7 .` or `[5, 3, None]`."""
    line = line if line.isascii() else BAR.sub(" ", line)
    spaced = line.encode(errors="surrogatepass").translate(_TO_SPACES)
    return spaced.decode(errors="surrogatepass").split()


def as_characters(line: str, _: int) -> list[str]:
    """Take each character for a cell, as in `53..7.` or `|53.|.7.|`.

    Return no tokens if the runs between separators differ in length, as a cell may be misplaced.
    """
    groups = as_words(line)
    are_floats = ".0" in line and all(map(_FLOAT.fullmatch, groups))  # `5.0,3.0,,` has two givens
    return list("".join(groups)) if len(set(map(len, groups))) == 1 and not are_floats else []


def as_fields(line: str, width: int) -> list[str]:
    """Split a row into fields, of which an empty one is a blank: `5,3,,,7,` or `| 5 | 3 |   |`."""
    line = line.strip(" [],") if "[" in line else line.rstrip(" ")
    if BAR.search(line) and "," not in line:
        line = line if "|" in line else BAR.sub("|", line)
        is_closed = line[0] == "|" or line.lstrip()[0] == line[-1] == "|"
        fields = (line.lstrip()[1:].removesuffix("|") if is_closed else line).split("|")
        fields = list(filter(None, fields)) if len(fields) > width else fields  # `||` is one bar
    else:
        fields = line.split("\t" if "\t" in line else ";" if line.count(";") > 2 else ",")
    return [field.strip(" \"'") for field in fields]


def as_columns(line: str, width: int) -> list[str]:
    """Cut a framed row at fixed places, as a space is a blank in it: `| 5 3   |   7   |`."""
    boxes = boxes_in(line.replace("!", "|").split("|") if line.isascii() else BAR.split(line))
    if len(boxes) < 2 or width % len(boxes) or "." in line:
        return []
    cells, length = width // len(boxes), max(map(len, boxes))
    if length > cells:  # with spaces between its cells, an open frame may lack the outer ones
        boxes[0] = boxes[0] if len(boxes[0]) == length else f" {boxes[0]}"
        boxes[-1] = boxes[-1] if len(boxes[-1]) == length else f"{boxes[-1]} "
    has_room = length == cells or length >= 2 * cells - 1
    if len(text := "".join(boxes)) != len(boxes) * length or not has_room:
        return []
    return list(map(str.strip, _cutter(len(boxes), length, cells)(text)))


@lru_cache(maxsize=64)
def _cutter(boxes: int, length: int, cells: int) -> Callable[[str], Sequence[str]]:
    """Return a function that slices so many boxes, each this long, into so many cells each."""
    step = (length + 1) // cells
    starts = [box * length + cell * step for box in range(boxes) for cell in range(cells)]
    return itemgetter(*starmap(slice, pairwise([*starts, None])))


_NOTATIONS = as_words, as_characters, as_fields, as_columns  # the first two drop empty fields


class Reading(NamedTuple):
    """Some lines as one notation reads them."""

    fit: float  # how many cells are in lines of the right width; an invalid one counts half
    table: list[list[str]]  # the tokens of each line
    tokens: list[str]  # those of the lines of the right width, end to end
    cells: str  # a character for each of them


def best_reading(lines: Sequence[str], width: int, symbols: str) -> Reading:
    """Return the lines as read by the first notation that fits them all.

    If none does it is the closest, so that an error can name the odd line.
    """
    notations = _NOTATIONS[2:] if has_empty_fields("\n".join(lines)) else _NOTATIONS
    for notation in notations:
        if len(first := notation(lines[0], width)) >= width:
            reading = _read([first, *map(notation, lines[1:], repeat(width))], width, symbols)
            if reading.fit == width * len(lines):
                return reading
    tables = ([notation(line, width) for line in lines] for notation in notations)
    return max((_read(table, width, symbols) for table in tables), key=lambda each: each.fit)


def has_empty_fields(text: str) -> bool:
    """Whether two or more empty fields lie together between cells, as in `5,,,7`.

    A single one does not count, as it may just separate two boxes.
    """
    text = text.encode(errors="replace").translate(None, b" \"'").decode()
    has_run = ",,," in text or "|||" in text or ";;;" in text or "\t\t\t" in text
    return has_run and bool(_EMPTY_FIELDS.search(text))


def _read(table: list[list[str]], width: int, symbols: str) -> Reading:
    """Return the reading of a table of tokens. Only its rows of the right width give cells."""
    if len(table[0]) > width and len(set(map(len, table))) == 1:
        table = _without_margins(table, width)
    tokens: list[str] = reduce(iadd, [row for row in table if len(row) == width], [])
    cells = "".join(tokens if all(tokens) else [token or "." for token in tokens])
    if len(cells) != len(tokens):
        cells = "".join(map(cell_of, tokens))
    return Reading(len(cells) - len(strangers(cells, symbols)) / 2, table, tokens, cells)


def _without_margins(table: list[list[str]], width: int) -> list[list[str]]:
    """Return a table without the empty columns beside its grid, if it is plain which they are."""
    used = [index for index, column in enumerate(zip(*table, strict=True)) if any(column)]
    used = used or [0, len(table[0]) - 1]
    starts = range(max(used[-1] - width + 1, 0), min(used[0], len(table[0]) - width) + 1)
    return [row[starts[0] : starts[0] + width] for row in table] if len(starts) == 1 else table


def boxes_in(parts: list[str]) -> list[str]:
    """Return the pieces of a row between its bars, less the empty ones outside a frame."""
    is_closed = len(parts) > 3 and not (parts[0].strip() or parts[-1].strip())
    return parts[1:-1] if is_closed else parts
