"""Read variant rules in the JSON format of the f-puzzles editor, which any input record may use.

A key such as `killercage` names a *kind* of rule in `KINDS`, and holds a list of *entries*, such as
`{"cells": [...], "value": 7}`. A *switch* is a key that is just true or false, as `antiknight` is.
`_READINGS` has the method for each key's entries, mostly chosen by the kind's *shape*, which is
where its clue stands. Each such method takes the kind and an entry, and gives rules.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

from csp_sudoku.errors import PuzzleError
from csp_sudoku.layout import MAX_RULE_CELLS, Layout, NegativeConstraint, Rule, RuleValue
from csp_sudoku.readers.common.symbols import CELL_NAME
from csp_sudoku.rules.geometry import (
    Cells,
    Place,
    diagonal,
    in_reading_order,
    inwards,
    name_at,
    ray,
)
from csp_sudoku.rules.kinds import AREA, CELL, CORNER, EDGE, KINDS, LINE, NOWHERE, OUTSIDE
from csp_sudoku.wording import quoted

from .cell_numbers import numbers_of
from .validation import (
    IGNORE_RULES,
    Json,
    list_field,
    reject_unknown_keys,
    sorted_digits,
    whole_number,
    with_path,
)

MAX_CELLS_NAMED = 5000  # by all of a puzzle's rules

KEYS = {*(name for name, kind in KINDS.items() if kind.is_key), "cages", "negative"}
SWITCHES = {key for key in KEYS if key in KINDS and KINDS[key].shape == NOWHERE}

_TOTALS = "value", "sum", "total"
_DIRECTIONS = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}
_NUMERALS = {"X": 10, "V": 5, "": None}
_ZERO_IS_NONE = "killercage", "littlekillersum"
_DOTS = "ratio", "difference"  # black and white Kropki dots


class CellCounter:
    """Counts the cells that a puzzle's rules name, to hold them to the limits."""

    def __init__(self) -> None:
        self._named = 0

    def counted(self, cells: Cells) -> Cells:
        """Return a rule's cells, or raise if they or all so far are too many."""
        self._named += len(cells)
        if len(cells) > MAX_RULE_CELLS or self._named > MAX_CELLS_NAMED:
            limits = f"{MAX_RULE_CELLS} cells in one, or {MAX_CELLS_NAMED} in all"
            raise PuzzleError(f"these rules are past the limit of {limits}")
        return cells


class RuleEntries(CellCounter):
    """Gathers the rules of one puzzle, key by key.

    A cell may be written as numbers, such as `[0, 2]`, only if `first_number` is given. That
    returns the number of the first row and column.
    """

    def __init__(self, layout: Layout, first_number: Callable[[], int] | None = None) -> None:
        super().__init__()
        self._size, self._names = layout.size, _spellings(layout.cell_names)
        self._first_number, self._earlier_rules = first_number, layout.rules
        self.rules: list[Rule] = []
        self._switches: list[str] = []

    def read(self, key: str, value: Any, name: str) -> None:
        """Add the rules under one key. `name` is the key as the record spells it, for errors."""
        if key in SWITCHES:
            if value != 1:
                raise PuzzleError(
                    f"{quoted(name)} must be true or false; {IGNORE_RULES}", path=name
                )
            self._switches.append(key)
            return
        try:
            entries = list_field({name: value}, name, str if key == "negative" else dict)
        except PuzzleError as error:
            raise with_path(name, error) from None
        reading, kind = _READINGS[key]
        for index, entry in enumerate(entries):
            try:
                self.rules += reading(self, kind, entry)
            except PuzzleError as error:
                raise with_path(f"{name}[{index}]", error) from None

    def all_rules(self) -> list[Rule]:
        """Return every rule. Those for the whole grid come last, as some depend on the dots."""
        return [*self.rules, *map(self._switched_on, dict.fromkeys(self._switches))]

    def _negative(self, _: str, entry: Any) -> list[Rule]:
        """Note one word of the list `negative`, for `all_rules`."""
        if entry in ("ratio", "xv"):
            self._switches.append(f"negative {entry}")
        elif entry != "foglight":
            raise PuzzleError("only 'ratio' and 'xv' are read as negative rules")
        return []

    def _switched_on(self, kind: str) -> Rule:
        """Return the rule for a switch that is on, or for a word of the list `negative`."""
        if kind.startswith("diagonal"):
            return Rule(kind, diagonal(self._size, is_rising=kind.endswith("+")))
        if kind == "negative xv":
            return Rule(kind, value=self._negative_constraint((5, 10), ["xv"]))
        if kind == "negative ratio":
            ratios = {rule.number for rule in self.rules if rule.kind == "ratio"} or {2}
            return Rule(kind, value=self._negative_constraint(tuple(sorted(ratios)), _DOTS))
        return Rule(
            kind, value=self._negative_constraint((1,), _DOTS) if kind == "nonconsecutive" else None
        )

    def _negative_constraint(self, values: tuple[int, ...], kinds: Any) -> NegativeConstraint:
        """Forbid these sums, ratios or differences between neighbours with no clue of `kinds`."""
        rules = *self._earlier_rules, *self.rules
        return NegativeConstraint(
            values, frozenset([rule[:2] for rule in rules if rule.kind in kinds])
        )

    def _cells(self, cells: Any, key: str, count: int | None = None) -> Cells:
        """Return the usual names of a list of cells, or raise. `count` is how many it must have."""
        if not isinstance(cells, list) or not cells or len(cells) != (count or len(cells)):
            raise PuzzleError(f"this rule needs {count or 'some'} cells in {key!r}, such as 'r1c1'")
        try:
            return self.counted(tuple(map(self._names.__getitem__, cells)))
        except (KeyError, TypeError):
            return self.counted(tuple(map(self._cell_name, cells)))

    def _cell_name(self, cell: object) -> str:
        """Return the usual name of a cell that is written in any way that is allowed."""
        written = str(cell)
        if self._first_number and (place := numbers_of(cell)):
            written = name_at(*(number + 1 - self._first_number() for number in place))
        if written not in self._names:
            last = name_at(self._size, self._size)
            raise PuzzleError(f"{quoted(str(cell))} is not a cell from 'r1c1' to '{last}'")
        return self._names[written]

    def _value(self, kind: str, entry: Json, *other_keys: str) -> RuleValue:
        """Return an entry's `value`, `sum` or `total`, or else its kind's default.

        `other_keys` are those that the caller reads. Raise for an unknown key besides these.
        """
        traits, value = KINDS[kind], None
        for name, written in entry.items():
            if name in other_keys or written is None or written == "":
                continue
            if name not in _TOTALS or not (traits.values or traits.takes_value):
                reject_unknown_keys({name: written}, ())
            elif value in (None, found := whole_number(written)):
                value = found
            else:
                raise PuzzleError("this rule has two values")
        if value is None or (value == 0 and kind in _ZERO_IS_NONE):
            return traits.default(self._size) if traits.default else None
        return value

    def _area(self, kind: str, entry: Json) -> list[Rule]:
        """Read a killer cage or another set of cells."""
        if entry.get("unique", True) is not True:
            raise PuzzleError(f"a cage in which digits may repeat is not read; {IGNORE_RULES}")
        cells = in_reading_order(self._cells(entry.get("cells"), "cells"))
        return [Rule(kind, cells, self._value(kind, entry, "cells", "unique"), cells[0])]

    def _cage(self, kind: str, entry: Json) -> list[Rule]:
        """Read an entry of `cages`, whose rules are named "cage at ..."."""
        return [Rule(*rule[:4], f"cage at {rule.at}") for rule in self._area(kind, entry)]

    def _lines(self, kind: str, entry: Json) -> Iterator[Rule]:
        """Read an entry with `lines`. Each line is a rule of its own."""
        value = self._value(kind, entry, "lines")
        for line in list_field(entry, "lines"):
            cells = self._cells(line, "lines")
            yield Rule(kind, cells, value, cells[0])

    def _edge(self, kind: str, entry: Json) -> list[Rule]:
        """Read a dot between two cells."""
        cells = in_reading_order(self._cells(entry.get("cells"), "cells", 2))
        return [Rule(kind, cells, self._value(kind, entry, "cells"), cells[0])]

    def _xv(self, kind: str, entry: Json) -> list[Rule]:
        """Read an X or a V, as a dot with the total 10 or 5."""
        if (letter := str(entry.get("value") or "").upper()) not in _NUMERALS:
            raise PuzzleError("this rule needs the 'value' X or V")
        return self._edge(kind, entry | {"value": _NUMERALS[letter]})

    def _corner(self, kind: str, entry: Json) -> Iterator[Rule]:
        """Read a quadruple: four cells, and the digits that they must hold."""
        reject_unknown_keys(entry, ("cells", "values"))
        cells = in_reading_order(self._cells(entry.get("cells"), "cells", 4))
        yield Rule(kind, cells, sorted_digits(list_field(entry, "values"), self._size), cells[0])

    def _single_cells(self, kind: str, entry: Json) -> Iterator[Rule]:
        """Read a mark in a `cell`, or one in each of some `cells`."""
        where = "cell" if "cell" in entry else "cells"
        value = self._value(kind, entry, where)
        for cell in self._cells([entry["cell"]] if "cell" in entry else entry.get("cells"), where):
            yield Rule(kind, (cell,), value, cell)

    def _pencil_marks(self, kind: str, entry: Json) -> Iterator[Rule]:
        """Read the digits that a cell is allowed."""
        marks = sorted_digits(list_field(entry, "values"), self._size)
        return (x._replace(value=marks) for x in self._single_cells(kind, entry | {"values": None}))

    def _arrow(self, kind: str, entry: Json) -> Iterator[Rule]:
        """Read an arrow for each line.

        The rule's cells are the bulb's and then the line's, and its value is the bulb's length. A
        line's first cell is no part of the sum if it lies in the bulb.
        """
        reject_unknown_keys(entry, ("cells", "lines"))
        bulb = self._cells(entry.get("cells"), "cells")
        for line in list_field(entry, "lines"):
            cells = self._cells(line, "lines")
            yield Rule(kind, bulb + (cells[1:] if cells[0] in bulb else cells), len(bulb), bulb[0])

    def _clone(self, kind: str, entry: Json) -> Iterator[Rule]:
        """Read two areas with equal digits, as the cells of one and then of the other."""
        reject_unknown_keys(entry, ("cells", "cloneCells"))
        cells = self._cells(entry.get("cells"), "cells")
        copies = self._cells(entry.get("cloneCells"), "cloneCells", len(cells))
        yield Rule(kind, cells + copies, None, cells[0])

    def _outside(self, kind: str, entry: Json) -> Iterator[Rule]:
        """Read a clue beside the grid, which looks along its row or column."""
        start = self._place_outside(entry)
        move = inwards(self._size, start)
        cells = () if all(move) else ray(self._size, start, move)
        yield self._pointing(kind, cells, self._value(kind, _without_unknown(entry), "cell"), start)

    def _little_killer(self, kind: str, entry: Json) -> Iterator[Rule]:
        """Read a clue beside the grid that looks along a diagonal."""
        if not (move := _DIRECTIONS.get(str(entry.get("direction")))):
            raise PuzzleError(f"this rule needs a 'direction' of {', '.join(_DIRECTIONS)}")
        cells = ray(self._size, start := self._place_outside(entry), move)
        if entry.get("cells") and self._cells(entry["cells"], "cells") != cells:
            raise PuzzleError("this rule's 'cells' do not lie in its 'direction'")
        value = self._value(kind, _without_unknown(entry), "cell", "cells", "direction")
        yield self._pointing(kind, cells, value, start)

    def _place_outside(self, entry: Json) -> Place:
        """Return the row and column of an entry's `cell`, which must lie just outside the grid."""
        match = CELL_NAME.fullmatch(str(entry.get("cell")))
        row, column = map(int, match.groups()) if match else (1, 1)
        if max(row, column) > self._size + 1 or name_at(row, column) in self._names:
            raise PuzzleError("this rule needs a 'cell' just outside the grid, such as 'R0C1'")
        return row, column

    def _pointing(self, kind: str, cells: Cells, value: RuleValue, start: Place) -> Rule:
        """Return the rule for an outside clue that looks at these cells; raise if none."""
        if not cells:
            raise PuzzleError("this rule does not point into the grid")
        return Rule(kind, self.counted(cells), value, name_at(*start))


def _without_unknown(clue: Json) -> Json:
    """Return an outside clue without its value, if that is `?`, which constrains nothing."""
    return clue | {"value": None} if clue.get("value") == "?" else clue


_Reading = Callable[[RuleEntries, str, Any], Iterable[Rule]]
_BY_SHAPE: dict[str, _Reading] = {
    AREA: RuleEntries._area,
    LINE: RuleEntries._lines,
    EDGE: RuleEntries._edge,
    CORNER: RuleEntries._corner,
    CELL: RuleEntries._single_cells,
    OUTSIDE: RuleEntries._outside,
}
_BY_KEY: dict[str, _Reading] = {
    "xv": RuleEntries._xv,
    "givenPencilMarks": RuleEntries._pencil_marks,
    "arrow": RuleEntries._arrow,
    "clone": RuleEntries._clone,
    "littlekillersum": RuleEntries._little_killer,
}
# By key: how an entry is read, and its kind.
_READINGS: dict[str, tuple[_Reading, str]] = {
    "cages": (RuleEntries._cage, "killercage"),
    "negative": (RuleEntries._negative, ""),
    **{x: (_BY_KEY.get(x) or _BY_SHAPE[KINDS[x].shape], x) for x in KEYS & KINDS.keys() - SWITCHES},
}


@cache
def _spellings(cells: Cells) -> dict[str, str]:
    """Return the usual name of each cell by every spelling of it: `r1c1`, `R1C1` and so on."""
    return {
        x: cell for cell in cells for x in (cell, cell.upper(), cell.title(), cell.capitalize())
    }
