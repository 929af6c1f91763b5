"""The ways to write a row of cells. Each is a function from a line to its tokens, and knows of no
other. Lines are read by the first one that fits all of them.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

from ..symbols import BARS, SEPARATORS, cell_of, strangers

_BAR = re.compile(f"[{BARS}]")
words_in = re.compile(f"[^{re.escape(SEPARATORS)}]+").findall


def as_words(line: str, _: int) -> list[str]:
    """`5 3 . | . 7 .`, `[5, 3, None]`"""
    return words_in(line)


def as_characters(line: str, _: int) -> list[str]:
    """`53..7.`, `|53.|.7.|`. Groups of unequal length would mean that a cell has slipped."""
    groups = words_in(line)
    return list("".join(groups)) if len(set(map(len, groups))) == 1 else []


def as_fields(line: str, _: int) -> list[str]:
    """`5,3,,,7,`, `| 5 | 3 |   |`: an empty field is a blank."""
    line = line.strip(" [],") if "[" in line else _BAR.sub("|", line.rstrip(" "))
    mark = max(",;\t|", key=line.count)
    if mark == "|" and (line[0] == mark or line.lstrip()[0] == line[-1] == mark):
        line = line.lstrip()[1:].removesuffix(mark)
    return [field.strip(" \"'") for field in line.split(mark)]


def as_columns(line: str, width: int) -> list[str]:
    """`| 5 3   |   7   |`: a space is a blank, so only its place says which cell a digit is in."""
    boxes = _boxes(_BAR.split(line))
    if len(boxes) < 2 or width % len(boxes) or "." in line:
        return []
    cells, length = width // len(boxes), max(map(len, boxes))
    step = (length + 1) // cells
    # With spaces between its cells, an open frame may lack the one at either end.
    if min(map(len, boxes)) < (length - 1 if step > 1 else cells) or (step < 2 and length > cells):
        return []
    text = boxes[0].rjust(length) + "".join([box.ljust(length) for box in boxes[1:]])
    return [text[slot].strip() for slot in _slots(len(boxes), length, cells)]


@lru_cache(maxsize=64)
def _slots(boxes: int, length: int, cells: int) -> list[slice]:
    step = (length + 1) // cells
    starts = [box * length + cell * step for box in range(boxes) for cell in range(cells)]
    return [slice(start, stop) for start, stop in pairwise([*starts, None])]


_NOTATIONS = as_words, as_characters, as_fields, as_columns


class Reading(NamedTuple):
    fit: float  # the cells in lines of the right width; a strange character counts half
    table: list[list[str]]  # the tokens of each line
    cells: str  # one character for each token in those lines


def best_reading(lines: Sequence[str], width: int, symbols: str) -> Reading:
    """The first that fits wholly. Else the closest, so that an error can name the odd line."""
    for notation in _NOTATIONS:
        if len(notation(lines[0], width)) >= width:
            reading = _read([notation(line, width) for line in lines], width, symbols)
            if reading.fit == width * len(lines):
                return reading
    tables = ([notation(line, width) for line in lines] for notation in _NOTATIONS)
    return max((_read(table, width, symbols) for table in tables), key=lambda each: each.fit)


def _read(table: list[list[str]], width: int, symbols: str) -> Reading:
    if len(table[0]) > width and len(set(map(len, table))) == 1:
        table = _without_margins(table, width)
    tokens = list(chain.from_iterable([row for row in table if len(row) == width]))
    if len(cells := "".join(tokens)) != len(tokens) or not all(tokens):
        cells = "".join(map(cell_of, tokens))
    return Reading(len(cells) - len(strangers(cells, symbols)) / 2, table, cells)


def _without_margins(table: list[list[str]], width: int) -> list[list[str]]:
    """A spreadsheet may save empty columns beside a grid. It must be plain which they are."""
    used = [index for index, column in enumerate(zip(*table, strict=True)) if any(column)]
    used = used or [0, len(table[0]) - 1]
    starts = range(max(used[-1] - width + 1, 0), min(used[0], len(table[0]) - width) + 1)
    return [row[starts[0] : starts[0] + width] for row in table] if len(starts) == 1 else table


def box_width(line: str, size: int) -> int:
    """As a row's bars draw it, or 0. Where there are heavy bars, they part the boxes."""
    for bars in ("[║┃‖]", _BAR) if _BAR.search(line) else ():
        if 1 < (count := len(_boxes(re.split(bars, line)))) < size and size % count == 0:
            return size // count
    return 0


def _boxes(parts: list[str]) -> list[str]:
    is_closed = len(parts) > 3 and not (parts[0].strip() or parts[-1].strip())
    return parts[1:-1] if is_closed else parts
