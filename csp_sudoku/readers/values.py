"""A grid that is one value: a string, a flat list or a list of rows, from a file or from Python."""

import re
from functools import lru_cache
from itertools import chain
from typing import Any

from ..layout import MAX_SIZE, MIN_SIZE
from .form import Form
from .guard import guard_for
from .loops import Square, cells_of_list
from .records import Record, damaged, miscount, one_line, wrong_length
from .rows import dashes_in
from .sizes import value_votes
from .source import split_lines
from .symbols import cell_of_item, is_packed, strangers, token_of
from .template import Templates
from .text import read_all
from .unwrap import plain_value

_ROWS = re.compile(r"(?:\n[^\na-z]{4,}+){3}")

TEMPLATES = Templates()  # for single values and short files


class Values:
    """Reads values that are expected to have one size."""

    def __init__(self, size: int, symbols: str | None) -> None:
        self.size = size
        self.guard = guard_for(size, symbols)
        self._symbols = symbols

    def is_gridlike(self, value: object) -> bool:
        """Whether a value is meant as one grid, be it whole, damaged or of another size."""
        if isinstance(value, str):
            is_one_line = type(value) is Square or self.guard.is_gridlike(value)
            return is_one_line or bool("\n" in value and _ROWS.search(value) and value_votes(value))
        if isinstance(value, int | float):  # a puzzle that was stored as a number
            return self.size > MIN_SIZE and 10 ** min(self.size**2 // 2, 30) < value < 10**300
        if not isinstance(value, list) or len(value) < MIN_SIZE - 1 or isinstance(value[0], dict):
            return False
        if cells_of_list(value, self.size):
            return True
        first, middle = value[0], value[len(value) // 2]
        if isinstance(middle, str) and len(middle) >= MIN_SIZE and not middle.isalpha():
            sizes = value_votes(value)  # of one grid if these are its rows, or else of each
            longest = max(map(len, map(str, value[: 2 * MAX_SIZE])))
            return any(len(value) < 2 * size and longest < min(size**2, 6 * size) for size in sizes)
        if isinstance(first, list) and len(first) == self.size**2:
            return False  # a bank of flat lists
        if isinstance(first, list) and len(first) == len(value) == self.size:
            return not any(isinstance(cell, str) and len(cell) > MAX_SIZE - 2 for cell in first)
        votes = value_votes(value)  # a flat list of another size must be whole, as ratings are not
        is_grid = votes and (isinstance(first, list) or self.size in votes or 10 in votes.values())
        return bool(is_grid) or self._is_part(value)

    def _is_part(self, items: list[object]) -> bool:
        """Whether a list holds much of a grid: some of its rows, or half of its cells."""
        rows = [row for row in items[: 2 * MAX_SIZE] if isinstance(row, list)]
        flat = list(chain.from_iterable(rows)) if rows else items
        if not 0.5 <= len(flat) / self.size**2 <= 2 or {list, dict} & set(map(type, flat)):
            return False
        cells = "".join(map(cell_of_item, flat))
        is_shaped = self.size in map(len, rows) or cells.count("0") > self.size
        others = set(strangers(cells, self.guard.symbols))
        is_near = abs(len(flat) / self.size**2 - 1) <= 1 / 3 and "0" in cells
        return (is_shaped and len(others) <= 1) or (is_near and not others)

    def read(self, value: object) -> Record:
        """Read a value that is meant to be one grid. If it shows its own size, it may have it."""
        if isinstance(value, str):
            if type(value) is Square or (len(value) == self.size**2 and is_packed(value)):
                return Record(value)
            return self.drawn(value) or self._read_text(value)
        if isinstance(value, list):
            cells = cells_of_list(value, self.size)
            return Record(cells) if cells else self._read_list(value)
        if isinstance(value, int) and not isinstance(value, bool) and value.bit_length() < 1000:
            return one_line(str(value), self.size)
        if isinstance(value, float) and 1e15 < value < 1e300:
            return one_line(f"{value:.2E}", self.size)
        found = "nothing" if value is None else f"a value of type {type(value).__name__}"
        return damaged(f"a puzzle is text or a list, but here is {found}")

    def drawn(self, text: str) -> Record | None:
        return TEMPLATES.read(text, self.size, self._symbols)

    def records_in(self, text: str) -> list[Record]:
        lines = split_lines(text)
        form = Form("text", self.size, self._symbols, dashes=dashes_in(lines[: 4 * MAX_SIZE]))
        if len(text) > self.size**2 and TEMPLATES.is_due():
            TEMPLATES.learn(lines, form)
        return read_all(lines, form)

    def _read_text(self, text: str) -> Record:
        if text[:1] == "[" and text.count("[") == 1:
            text = text.replace("\n", " ")  # NumPy wraps a flat array
        records = [] if is_packed(text) else self.records_in(text)
        if len(records) == 1 and not records[0].error:
            return records[0]
        height = text.strip().count("\n") + 1
        for size in value_votes(text) if height >= MIN_SIZE else ():  # its rows may show its size
            if self.size != size <= min(height, MAX_SIZE):
                others = values_of(size, None).records_in(text)
                if len(others) == 1 and not others[0].error:
                    return others[0]
        cause = f"here are {len(records)} puzzles, not one"
        fault = damaged(cause if records else wrong_length(text.strip(), self.size))
        return next((record for record in records if record.error), fault)

    def _read_list(self, items: list[Any]) -> Record:
        size, flat = self.size, items
        first = plain_value(items[0]) if items else None
        if isinstance(first, str) and len(first) > 3 and len(items) < size * size * 3 // 4:
            return self.read("\n".join(map(str, items))).at(None)  # one string per row
        if isinstance(first, list):
            rows: list[Any] = [plain_value(row) for row in items[: 2 * MAX_SIZE]]
            lengths = [len(row) if isinstance(row, list) else -1 for row in rows]
            if not MIN_SIZE <= lengths.count(len(items)) == len(items) <= MAX_SIZE:
                return damaged(_shape_fault(len(items), lengths, size))
            flat = list(chain.from_iterable(rows))
        elif len(items) != size * size:
            return damaged(wrong_length("".join(map(cell_of_item, items[:9999])), size))
        cells = "".join(map(cell_of_item, flat))
        return Record(cells, None, lambda index: (None, None, token_of(flat[index])))


values_of = lru_cache(maxsize=64)(Values)


def _shape_fault(count: int, lengths: list[int], size: int) -> str:
    if count != size:
        return f"this grid has {miscount(count, 'row', size)}"
    number, length = next(row for row in enumerate(lengths, 1) if row[1] != size)
    if length < 0:
        return "each row of this grid must be a list"
    return f"row {number} has {miscount(length, 'cell', size)}"
