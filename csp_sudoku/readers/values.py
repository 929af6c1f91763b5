"""A grid that is one value: a string, a flat list or a list of rows, from a file or from Python."""

import re
from collections import Counter, deque
from functools import lru_cache
from itertools import chain
from typing import Any

from ..layout import MAX_SIZE, MIN_SIZE
from ..puzzle import Puzzle, spell
from .cells import unedited
from .form import Form, Template
from .guard import guard_for
from .records import Record, damaged, miscount, one_line, wrong_length
from .rows import dashes_in
from .scan import cells_of_numbers
from .sizes import Votes, text_votes, word_votes
from .symbols import NOT_A_CELL, cell_of, settle_alphabet, strangers
from .template import grid_scanner, learn_template
from .text import TextReader

_LONGEST_TEXT = 64 * 1024  # a longer string is not looked through for its size
_ROWS = re.compile(r"(?:\n[^\na-z]{4,}+){3}")
_PACKED = bytes(code for code in range(128) if chr(code).isalnum() or chr(code) in "._*-?")


def plain_value(value: Any) -> object:
    """Strings and lists in place of NumPy, pandas and Arrow objects, without importing those."""
    if isinstance(value, str | list):
        return value
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if hasattr(value, "as_py"):
        return plain_value(value.as_py())
    if hasattr(value, "columns") and hasattr(value, "to_numpy"):
        value = value.to_numpy()
    for method in ("to_pylist", "to_list", "tolist"):
        if hasattr(value, method):
            return getattr(value, method)()
    return list(value) if isinstance(value, tuple) else value


def one_value(value: object) -> object:
    """The same, without the axes of length 1 that a value has when it comes out of a batch."""
    if isinstance(value, Puzzle):
        return str(value)
    value = plain_value(value)
    while isinstance(value, list) and len(value) == 1:
        value = plain_value(value[0])
    return _unwrapped(value) if isinstance(value, list) else value


def _unwrapped(items: list[Any]) -> list[Any]:
    if _is_boxed(items):
        return [item for (item,) in items]
    if items and _is_boxed(items[0]) and all(map(_is_boxed, items)):
        return [[item for (item,) in row] for row in items]
    return items


def _is_boxed(items: object) -> bool:
    return isinstance(items, list) and all(isinstance(x, list) and len(x) == 1 for x in items)


def is_packed(text: str) -> bool:
    """Whether text has one character per cell, with nothing between them."""
    return text.isascii() and not text.encode().translate(None, _PACKED)


def split_lines(text: str) -> list[str]:
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def value_votes(value: object) -> Votes:
    """The size that a value would have, if it is a grid."""
    if isinstance(value, int) and value.bit_length() < 1000:
        value = str(value)
    if isinstance(value, str):
        if len(value) < MAX_SIZE - 2 or len(value) > _LONGEST_TEXT:
            return Counter()
        return word_votes(value) if is_packed(value) else text_votes(split_lines(unedited(value)))
    if not isinstance(value, list) or len(value) < MIN_SIZE - 1:
        return Counter()
    middle = plain_value(value[len(value) // 2])
    if isinstance(middle, list) or (isinstance(middle, str) and len(middle) > 4):
        width = len(middle)
        if isinstance(middle, str):
            rows = value if width <= 4 * MAX_SIZE and len(value) <= 2 * MAX_SIZE else []
            return (
                text_votes(map(str, rows))
                if len(value) != MAX_SIZE or width != MAX_SIZE
                else _rows_or_puzzles(rows)
            )
        is_flat = not all(isinstance(cell, list | dict) for cell in middle)
        if is_flat and width >= MIN_SIZE and abs(len(value) - width) <= width // 3:
            return Counter({width: 10 if width == len(value) else 2})
        return Counter()
    if isinstance(middle, str) and len(middle) == len(value) == MIN_SIZE:
        return word_votes("".join(map(str, value)))
    is_flat = len(value) <= 4096 and not isinstance(middle, dict)
    return word_votes("".join(map(_cell_or_not, value))) if is_flat else Counter()


def _rows_or_puzzles(rows: list[object]) -> Votes:
    return text_votes(map(str, rows))


class Values:
    """Reads values of one size. It remembers how the last few were drawn, which saves time."""

    def __init__(self, size: int, symbols: str | None) -> None:
        self.size = size
        self.symbols = symbols
        self.guard = guard_for(size, symbols)
        self._form = Form("text", size, symbols)
        # Above 9x9 the symbols may differ from one value to the next.
        self._alphabet = settle_alphabet(size, symbols, []) if symbols or size <= 9 else None
        self._templates: tuple[Template, ...] = ()
        self._misses = 0

    def is_gridlike(self, value: object) -> bool:
        """Whether a value is meant as one grid, be it whole, damaged or of another size."""
        if isinstance(value, str):
            return self.guard.is_gridlike(value) or bool(_ROWS.search(value) and value_votes(value))
        if isinstance(value, list):
            if len(value) < MIN_SIZE - 1 or isinstance(value[0], dict):
                return False
            first = value[0]
            if isinstance(first, list) and len(first) == len(value) == self.size:
                return not any(isinstance(cell, str) and len(cell) > 9 for cell in first)
            if isinstance(first, str) and len(first) > 3:  # the rows of one grid, or several grids?
                votes = value_votes(value)
                return any(
                    len(value) < 2 * size > len(first) // 2 and size**2 != len(first)
                    for size in votes
                )
            is_bank = isinstance(first, list) and len(first) == self.size**2 != len(value)
            return not is_bank and (bool(value_votes(value)) or self._is_part(value))
        is_number = isinstance(value, int | float) and self.size > MIN_SIZE
        return is_number and 10 ** min(self.size**2 // 2, 30) < value < 10**300  # type: ignore[operator]

    def _is_part(self, items: list[object]) -> bool:
        """Whether a list holds much of a grid: some of its rows, or half of its cells."""
        rows = [row for row in items[: 2 * MAX_SIZE] if isinstance(row, list)]
        flat = list(chain.from_iterable(rows)) if rows else items
        if not self.size**2 // 2 <= len(flat) <= 2 * self.size**2:
            return False
        cells = "".join(map(_cell_or_not, flat))
        is_shaped = any(len(row) == self.size for row in rows) or cells.count("0") > self.size
        return (
            is_shaped
            and len(set(strangers(cells, self.guard.symbols))) <= 1
            and not any(isinstance(x, list | dict) for x in flat)
        )

    def read(self, value: object) -> Record:
        """Read a value that is meant to be one grid. If it shows its own size, it may have it."""
        if isinstance(value, str):
            if len(value) == self.size**2 and is_packed(value):
                return Record(value)
            return self.drawn_alike(value) or self._read_text(value)
        if isinstance(value, list):
            cells = cells_of_numbers(value, self.size)
            return Record(cells) if cells else self._read_list(value)
        if isinstance(value, int) and not isinstance(value, bool) and value.bit_length() < 1000:
            return one_line(str(value), self.size)
        if isinstance(value, float) and 1e15 < value < 1e300:
            return one_line(f"{value:.2E}", self.size)
        found = "nothing" if value is None else f"a value of type {type(value).__name__}"
        return damaged(f"a puzzle is text or a list, but here is {found}")

    def drawn_alike(self, text: str) -> Record | None:
        """The shortcut, for text that is one grid drawn like an earlier one."""
        for template in self._templates:
            assert self._alphabet
            block = (text.rstrip("\n") + "\n").encode(errors="replace")
            scanner = grid_scanner(template, self._form, self._alphabet)
            scanner.load(block)
            if scanner.scan(0, 0) == 1 and not block[scanner.position :].strip(b"`\n"):
                taken = scanner.taken(0, 1)
                return Record(
                    spell(taken.digits, self._alphabet.symbols), taken.lines[0], box=template.box
                )
        return None

    def records_in(self, text: str) -> list[Record]:
        lines = split_lines(text)
        form = self._form._replace(dashes=dashes_in(lines[: 4 * MAX_SIZE]))
        reader = TextReader(form, Counter())
        deque(map(reader.take, range(1, len(lines) + 1), lines), maxlen=0)
        reader.finish()
        records = [record for record in reader.records if isinstance(record, Record)]
        self._misses += 1
        rows = reader.grids.last_rows
        if self._alphabet and rows and (self._misses < 16 or self._misses % 16 == 0):
            template = learn_template(dict(enumerate(lines, 1)), rows, form, self._alphabet)
            if template and template not in self._templates:
                self._templates = (template, *self._templates[:3])
        return records

    def _read_text(self, text: str) -> Record:
        if not text or is_packed(text):
            return damaged(wrong_length(text, self.size))
        records = self.records_in(text)
        if len(records) == 1 and not records[0].error:
            return records[0]
        if text.strip().count("\n") >= MIN_SIZE - 1:  # its rows may show another size
            for size in value_votes(text).keys() - {self.size}:
                others = values_of(size, None).records_in(text) if size <= MAX_SIZE else []
                if len(others) == 1 and not others[0].error and text.count("\n") >= size - 1:
                    return others[0]
        if faulty := next((record for record in records if record.error), None):
            return faulty
        if records:
            return damaged(f"here are {len(records)} puzzles, not one")
        return damaged(wrong_length(text.strip(), self.size))

    def _read_list(self, items: list[Any]) -> Record:
        size = self.size
        first = plain_value(items[0]) if items else None
        if isinstance(first, str) and len(first) > 3 and len(items) < size * size * 3 // 4:
            record = self.read("\n".join(map(str, items)))  # one string per row
            return record.at(None) if record.error else record._replace(line=None)
        flat = items
        if isinstance(first, list):
            rows = [plain_value(row) for row in items] if len(items) <= 2 * MAX_SIZE else []
            lengths = [len(row) if isinstance(row, list) else -1 for row in rows]
            if not MIN_SIZE <= lengths.count(len(items)) == len(items) <= MAX_SIZE:
                return damaged(_shape_fault(len(items), lengths, size))
            flat = list(chain.from_iterable(rows))  # type: ignore[arg-type]
        elif len(items) != size * size:
            return damaged(wrong_length("".join(map(_cell_or_not, items[:9999])), size))
        cells = "".join(map(_cell_or_not, flat))
        return Record(cells, locate=lambda index: (None, None, _token(flat[index])))


values_of = lru_cache(maxsize=64)(Values)


def _shape_fault(count: int, lengths: list[int], size: int) -> str:
    if count != size:
        return f"this grid has {miscount(count, 'row', size)}"
    number, length = next(row for row in enumerate(lengths, 1) if row[1] != size)
    if length < 0:
        return "each row of this grid must be a list"
    return f"row {number} has {miscount(length, 'cell', size)}"


def _token(item: object) -> str:
    """A cell's value as a file would write it. Pencil marks come out as a run of digits."""
    if isinstance(item, list):
        marks = [mark for mark in item[:MAX_SIZE] if isinstance(mark, int | float | str)]
        return "".join(map(_cell_or_not, marks)) or "[]"
    if isinstance(item, int) and item.bit_length() > 64:
        return "9" * 20
    return str(item).strip()


def _cell_or_not(item: object) -> str:
    return NOT_A_CELL if isinstance(item, list | dict | set) else cell_of(_token(item))
