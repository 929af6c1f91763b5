"""One entry under a rule key. Each way to read it checks what it reads."""

import re
from functools import cache
from itertools import product
from typing import Any

from ..errors import PuzzleError
from ..layout import MAX_RULE_CELLS, Layout
from ..wording import quoted

CELL = re.compile(r"[rR]([0-9]{1,2})[cC]([0-9]{1,2})")
MAX_CELLS_NAMED = 5000  # by all of a puzzle's rules

Cells = tuple[str, ...]


class Clue:
    """It is moved from entry to entry of a record, whose other keys it can look at."""

    def __init__(self, record: dict[str, Any], layout: Layout) -> None:
        self.record, self.layout, self.size = record, layout, layout.size
        self.entry: Any = None
        self._places = _places(layout.size)
        self._named, self.marked = 0, cache(self._marked)

    def cells(self, key: str = "cells", count: int | None = None) -> Cells:
        return self._checked(self.entry.get(key), key, count)

    def group(self, count: int | None = None) -> Cells:
        """Cells whose order does not matter, in reading order."""
        return tuple(sorted(self.cells(count=count), key=self._places.__getitem__))

    def cell(self) -> str:
        return self._checked([self.entry.get("cell")], "cell")[0]

    def lines(self) -> list[Cells]:
        return [self._checked(line, "lines") for line in self.listed("lines")]

    def listed(self, key: str) -> list[Any]:
        if not isinstance(values := self.entry.get(key), list):
            raise PuzzleError(f"this rule needs a list of {key!r}")
        return values

    def digits(self) -> tuple[int, ...]:
        values = [_number(value) for value in self.listed("values")]
        if len(values) > self.size or not all(1 <= value <= self.size for value in values):
            raise PuzzleError(f"this rule needs up to {self.size} digits from 1 to {self.size}")
        return tuple(sorted(values))

    def number(self, default: Any = None, key: str = "value") -> Any:
        return default if self.entry.get(key) in (None, "") else _number(self.entry[key])

    def outside(self) -> tuple[int, int]:
        """The row and column of a clue that stands beside the grid."""
        match = CELL.fullmatch(str(self.entry.get("cell")))
        row, column = map(int, match.groups()) if match else (1, 1)
        if max(row, column) > self.size + 1 or name_at(row, column) in self._places:
            raise PuzzleError("this rule needs a 'cell' just outside the grid, such as 'R0C1'")
        return row, column

    def ray(self, row: int, column: int, down: int, right: int) -> Cells:
        """The cells that a clue outside the grid points along."""
        steps = range(1, self.size + 1)
        names = [name_at(row + step * down, column + step * right) for step in steps]
        if names[0] not in self._places:
            raise PuzzleError("this rule does not point into the grid")
        return self._checked([name for name in names if name in self._places], "cell")

    def pairs(self, *moves: tuple[int, int]) -> tuple[Cells, ...]:
        """Every two cells that are one of these moves apart."""
        return _pairs(self.size, moves)

    def _marked(self, *keys: str) -> set[Cells]:
        """The cells of the record's other entries, each in reading order."""
        other, found = Clue(self.record, self.layout), set()
        for other.entry in [entry for key in keys for entry in self.record.get(key) or ()]:
            found.add(other.group() if "cells" in other.entry else (other.cell(),))
        return found

    def _checked(self, cells: object, key: str, count: int | None = None) -> Cells:
        if not isinstance(cells, list) or not cells or len(cells) != (count or len(cells)):
            raise PuzzleError(f"this rule needs {count or 'some'} cells in {key!r}, such as 'r1c1'")
        self._named += len(cells)
        if len(cells) > MAX_RULE_CELLS or self._named > MAX_CELLS_NAMED:
            limits = f"{MAX_RULE_CELLS} cells in one, or {MAX_CELLS_NAMED} in all"
            raise PuzzleError(f"these rules are past the limit of {limits}")
        names = tuple([str(cell).lower() for cell in cells])
        if not all(map(self._places.get, names)):
            wrong = next(str(cell) for cell in cells if str(cell).lower() not in self._places)
            last = self.layout.cell_names[-1]
            raise PuzzleError(f"{quoted(wrong)} is not a cell from 'r1c1' to '{last}'")
        return names


def _number(value: object) -> int:
    if not re.fullmatch(r"[0-9]{1,6}(\.0)?", str(value).strip()):
        raise PuzzleError(f"{quoted(str(value))} is not a whole number from 0 to 999999")
    return int(float(str(value)))


def name_at(row: int, column: int) -> str:
    return f"r{row}c{column}"


@cache
def _places(size: int) -> dict[str, tuple[int, int]]:
    return {name_at(*place): place for place in product(range(1, size + 1), range(1, size + 1))}


@cache
def _pairs(size: int, moves: tuple[tuple[int, int], ...]) -> tuple[Cells, ...]:
    starts = product(_places(size).values(), moves)
    pairs = [(name_at(r, c), name_at(r + down, c + right)) for (r, c), (down, right) in starts]
    return tuple(pair for pair in pairs if pair[1] in _places(size))
