"""What each kind of rule asks, by its key in f-puzzles JSON. A sum comes last in its rule."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from operator import eq, gt, lt
from typing import Any

from ..errors import PuzzleError
from ..layout import Constrained
from ..rules.values import Steps, Sum, Test, all_different
from .clue import Cells, Clue

Asks = Iterable[Constrained]
_SIDES = (0, 1), (1, 0)
_DOTS = "ratio", "difference"
_DIRECTIONS = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}
_TOTAL_KEYS = {"sum", "total", "value"}


def _each(constraint: Any, groups: Iterable[Cells]) -> Asks:
    return [(constraint, cells) for cells in groups]


def _along(constraint: Any, clue: Clue) -> Asks:
    return [(constraint, pair) for line in clue.lines() for pair in pairwise(line)]


def _killer_cage(clue: Clue, key: str = "value") -> Asks:
    cells, total = clue.group(), clue.number(key=key)
    if len(set(cells)) < len(cells):
        raise PuzzleError("this cage has a cell twice")
    return [(all_different, cells), (Sum(total), cells)] if total else [(all_different, cells)]


def _cage(clue: Clue) -> Asks:
    keys = clue.entry.keys() - {"cells", "id", "name", "label", "color", "colour"}
    if len(keys) > 1 or keys - _TOTAL_KEYS:
        raise PuzzleError("a cage is read only with its 'cells', and a 'sum', 'total' or 'value'")
    return _killer_cage(clue, *keys)


def _little_killer(clue: Clue) -> Asks:
    if not (direction := _DIRECTIONS.get(str(clue.entry.get("direction")))):
        raise PuzzleError(f"this rule needs a 'direction' of {', '.join(_DIRECTIONS)}")
    cells, total = clue.ray(*clue.outside(), *direction), clue.number()
    return [(Sum(total), cells)] if total else []


def _sandwich(clue: Clue) -> Asks:
    (row, column), total = clue.outside(), clue.number()
    is_row = 1 <= row <= clue.size
    cells = clue.ray(row, 0, 0, 1) if is_row else clue.ray(0, column, 1, 0)
    filling = frozenset[int]() if clue.size <= 9 else None  # to mind it would take too many states
    steps = Steps(_sandwich_step, (total, (1, clue.size), filling), has_total=True)
    return [] if total is None else [(steps, cells)]


def _arrow(clue: Clue) -> Asks:
    """A bulb of several cells is read as one number. Each line starts in the bulb."""
    bulb = clue.cells()
    places = (-100, -10, -1)[-len(bulb) :]
    shafts = [line[1:] for line in clue.lines() if len(line) > 1]
    if len(bulb) > (3 if clue.size <= 9 else 1) or max(map(len, shafts), default=0) > 32:
        raise PuzzleError("an arrow may have 32 cells, and its bulb 3; above 9x9, its bulb 1")
    return [(Sum(0, places + (1,) * len(shaft)), bulb + shaft) for shaft in shafts]


def _xv(clue: Clue) -> Asks:
    if not (total := {"X": 10, "V": 5}.get(str(clue.entry.get("value")).upper())):
        raise PuzzleError("this rule needs the 'value' X or V")
    return [(Sum(total), clue.cells(count=2))]


def _unmarked(clue: Clue, *keys: str) -> list[Cells]:
    marked = clue.marked(*keys)
    return [pair for pair in clue.pairs(*_SIDES) if pair not in marked]


def _negative(clue: Clue) -> Asks:
    """Where there is no mark of this kind, none would fit."""
    if clue.entry == "xv":
        return _each(Test("no sum", (5, 10)), _unmarked(clue, "xv"))
    if clue.entry != "ratio":
        raise PuzzleError("only 'ratio' and 'xv' are read as negative rules")
    ratios = {clue.number(2) for clue.entry in clue.record.get("ratio") or [{}]}
    return _each(Test("no ratio", frozenset(ratios)), _unmarked(clue, *_DOTS))


def _fortress(compare: Callable[[int, int], bool], key: str) -> Callable[[Clue], Asks]:
    def against_neighbours(clue: Clue) -> Asks:
        cell, alike = clue.cell(), clue.marked(key)
        beside = [a if b == cell else b for a, b in clue.pairs(*_SIDES) if cell in (a, b)]
        return [(compare, (cell, other)) for other in beside if (other,) not in alike]

    return against_neighbours


def _renban(clue: Clue) -> Asks:
    for line in clue.lines():
        yield all_different, line
        yield Steps(_renban_step, (len(line), clue.size, 1)), line


def _disjoint_groups(clue: Clue) -> Asks:
    regions = clue.layout.house_names[2 * clue.size : 3 * clue.size]
    return _each(all_different, zip(*regions, strict=True))


# Each of these holds a list of entries.
ENTRIES: dict[str, Callable[[Clue], Asks]] = {
    "killercage": _killer_cage,
    "cages": _cage,
    "littlekillersum": _little_killer,
    "sandwichsum": _sandwich,
    "arrow": _arrow,
    "xv": _xv,
    "renban": _renban,
    "thermometer": lambda clue: _along(lt, clue),
    "whispers": lambda clue: _along(Test("apart", clue.number((clue.size + 1) // 2)), clue),
    "difference": lambda clue: [(Test("difference", clue.number(1)), clue.cells(count=2))],
    "ratio": lambda clue: [(Test("ratio", clue.number(2)), clue.cells(count=2))],
    "extraregion": lambda clue: [(all_different, clue.group())],
    "odd": lambda clue: [(Test("among", range(1, 17, 2)), (clue.cell(),))],
    "even": lambda clue: [(Test("among", range(2, 17, 2)), (clue.cell(),))],
    "givenPencilMarks": lambda clue: [(Test("among", clue.digits()), (clue.cell(),))],
    "minimum": _fortress(lt, "minimum"),
    "maximum": _fortress(gt, "maximum"),
    "quadruple": lambda clue: [(Steps(_quadruple_step, clue.digits()), clue.group(4))],
    "clone": lambda clue: _each(
        eq, zip(cells := clue.cells(), clue.cells("cloneCells", len(cells)), strict=True)
    ),
    "palindrome": lambda clue: [
        (eq, (line[at], line[-1 - at])) for line in clue.lines() for at in range(len(line) // 2)
    ],
    "betweenline": lambda clue: [
        (Test("between"), (line[0], cell, line[-1])) for line in clue.lines() for cell in line[1:-1]
    ],
    "negative": _negative,  # it looks at the entries above, so they are checked first
}
# Each of these is true or false.
SWITCHES: dict[str, Callable[[Clue], Asks]] = {
    "antiknight": lambda clue: _each(all_different, clue.pairs((1, -2), (1, 2), (2, -1), (2, 1))),
    "antiking": lambda clue: _each(all_different, clue.pairs((1, -1), (1, 1))),
    "nonconsecutive": lambda clue: _each(Test("no difference", 1), _unmarked(clue, *_DOTS)),
    "diagonal-": lambda clue: [(all_different, clue.ray(0, 0, 1, 1))],
    "diagonal+": lambda clue: [(all_different, clue.ray(0, clue.size + 1, 1, -1))],
    "disjointgroups": _disjoint_groups,
}


def _sandwich_step(state: tuple[int, tuple[int, ...], Any], digit: int, left: int) -> Any:
    """The state is what the filling still owes, the crusts yet to come, and its digits so far."""
    owed, crusts, filling = state
    if digit in crusts:
        crusts = tuple(crust for crust in crusts if crust != digit)
    elif len(crusts) == 1:
        if filling and digit in filling:
            return None
        owed, filling = owed - digit, None if filling is None else filling | {digit}
    is_broken = owed < 0 or (owed and not crusts) or len(crusts) > left
    return None if is_broken else (owed, crusts, filling if crusts else None)


def _renban_step(state: tuple[int, int, int], digit: int, _: int) -> Any:
    length, low, high = state[0], min(state[1], digit), max(state[2], digit)
    return (length, low, high) if high - low < length else None


def _quadruple_step(missing: tuple[int, ...], digit: int, left: int) -> Any:
    if digit in missing:
        at = missing.index(digit)
        missing = missing[:at] + missing[at + 1 :]
    return missing if len(missing) <= left else None
