"""The shape of a grid. This is the only module that knows what a row, column or box is."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cache, cached_property
from itertools import islice
from math import isqrt
from operator import itemgetter
from typing import Any, NamedTuple, NoReturn

from .errors import PuzzleError
from .wording import plural, quoted

MIN_SIZE = 4
MAX_SIZE = 16
MAX_EXTRA_HOUSES = 64
SIZES_WITHOUT_BOXES = 5, 7, 11, 13
MAX_RULES = 2000
MAX_RULE_CELLS = 256

Box = tuple[int, int]  # rows, columns
Constrained = tuple[Any, tuple[str, ...]]  # a constraint or function, and its cells
_Pair = tuple[Callable[..., Any], Iterable[str]]


class House(NamedTuple):
    """Cells that must hold every digit once. Cells count from 0, row by row."""

    name: str
    cells: tuple[int, ...]


class Rule(NamedTuple):
    """What one clue asks, such as a cage: that its digits differ, and that they have a sum."""

    name: str
    constraints: tuple[Constrained, ...]

    @property
    def cells(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(cell for _, cells in self.constraints for cell in cells))


class Layout:
    """A size with its houses: rows, columns, boxes or regions, and any extra ones.

    `box` is (rows, columns). `regions` has one label per cell, and replaces the boxes. `extra`
    maps a name to a house's cells, such as `{"window 1": ["r2c2", ...]}`, or just lists houses.
    `rules` likewise names or lists pairs of a constraint, or a plain function, and its cells.
    The size follows from `box` or `regions`, and is 9 without them.
    """

    size: int
    box: Box | None
    houses: tuple[House, ...]
    house_cells: tuple[tuple[int, ...], ...]
    cell_names: tuple[str, ...]
    region_of_cell: tuple[str, ...]
    diagonal: bool
    extra: tuple[House, ...]
    rules: tuple[Rule, ...]

    def __init__(
        self,
        size: int | None = None,
        *,
        box: Box | None = None,
        regions: str | Iterable[object] | None = None,
        diagonal: bool = False,
        extra: Mapping[str, Iterable[str]] | Iterable[Iterable[str]] = (),
        rules: Mapping[str, _Pair] | Iterable[_Pair] = (),
    ) -> None:
        if box is not None and regions is not None:
            raise PuzzleError("regions replace the boxes: give one or the other")
        labels = None if regions is None else _labels(regions)
        if size is None:
            size = box[0] * box[1] if box else 9 if labels is None else round(len(labels) ** 0.5)
        if labels is not None:
            _check_regions(labels, size)
        if not MIN_SIZE <= size <= MAX_SIZE:
            raise PuzzleError(past_the_limits(size))
        if labels is None:
            box = _checked_box(size, box)
            labels = _box_labels(size, box)

        cells = tuple(range(size * size))
        names = tuple(f"r{cell // size + 1}c{cell % size + 1}" for cell in cells)
        houses = [House(f"row {i + 1}", cells[i * size : (i + 1) * size]) for i in range(size)]
        houses += [House(f"column {i + 1}", cells[i::size]) for i in range(size)]
        for label in dict.fromkeys(labels):
            members = tuple(cell for cell in cells if labels[cell] == label)
            houses.append(House(f"{'box' if box else 'region'} {label}", members))
        if diagonal:
            houses.append(House("main diagonal", cells[:: size + 1]))
            houses.append(House("anti-diagonal", cells[size - 1 : -1 : size - 1]))
        extra_houses = _extra_houses(extra, names, size)
        houses += extra_houses
        vars(self).update(
            size=size,
            box=box,
            houses=tuple(houses),
            house_cells=tuple(house.cells for house in houses),
            cell_names=names,
            region_of_cell=tuple(labels),
            diagonal=diagonal,
            extra=extra_houses,
        )
        vars(self).update(rules=self.rules_from(rules))

    def rules_from(
        self, pairs: Mapping[str, _Pair] | Iterable[_Pair], first: int = 1
    ) -> tuple[Rule, ...]:
        if not isinstance(pairs, Mapping):
            listed = islice(pairs, MAX_RULES + 1)
            pairs = {f"rule {number}": pair for number, pair in enumerate(listed, first)}
        if len(pairs) > MAX_RULES:
            raise PuzzleError(f"there are more rules than the limit of {MAX_RULES}")
        return tuple([_rule(str(name), pair, self.cell_names) for name, pair in pairs.items()])

    def with_rules(self, rules: Iterable[Rule]) -> "Layout":
        """The same houses, with these rules in place of its own."""
        layout = object.__new__(type(self))
        vars(layout).update(vars(self), rules=tuple(rules))
        return layout

    @property
    def constraints(self) -> list[Constrained]:
        """Those of the rules."""
        return [each for rule in self.rules for each in rule.constraints]

    @cached_property
    def house_names(self) -> tuple[tuple[str, ...], ...]:
        """Each house's cells, by name."""
        return tuple(itemgetter(*cells)(self.cell_names) for cells in self.house_cells)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a Layout is immutable")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Layout) and (self.houses, self.rules) == (
            other.houses,
            other.rules,
        )

    def __hash__(self) -> int:
        return hash(self.houses)

    def __str__(self) -> str:
        parts = [f"{self.box[0]}x{self.box[1]} boxes" if self.box else "regions"]
        parts += ["diagonals"] * self.diagonal
        parts += [plural(len(self.extra), "extra house")] * bool(self.extra)
        parts += ["rules"] * bool(self.rules)
        return f"{self.size}x{self.size} with {' and '.join(parts)}"

    def __repr__(self) -> str:
        return f"<Layout {self}>"


@cache
def boxed_layout(size: int, box: Box | None = None, diagonal: bool = False) -> Layout:
    return Layout(size, box=box, diagonal=diagonal)


def past_the_limits(size: int) -> str:
    return (
        f"a {size}x{size} grid is past the limits: "
        f"sizes go from {MIN_SIZE}x{MIN_SIZE} to {MAX_SIZE}x{MAX_SIZE}"
    )


def _checked_box(size: int, box: Box | None) -> Box:
    if box is None:  # by convention as square as possible, and wider than tall
        rows = max(rows for rows in range(1, isqrt(size) + 1) if size % rows == 0)
        if rows == 1:
            raise PuzzleError(f"a {size}x{size} grid cannot have boxes: give its regions")
        return rows, size // rows
    rows, columns = box
    if rows * columns != size or min(box) < 1:
        raise PuzzleError(f"{rows}x{columns} boxes do not fit a {size}x{size} grid")
    return rows, columns


def _box_labels(size: int, box: Box) -> list[str]:
    rows, columns = box
    return [
        str(row // rows * rows + column // columns + 1)
        for row in range(size)
        for column in range(size)
    ]


def _labels(regions: object) -> list[str]:
    """One label per cell, from text (packed or separated) or from flat or nested lists."""
    if isinstance(regions, str):
        words = re.findall(r"\w+", re.sub(r"#.*", "", regions))
        is_separated = len(set(words)) < len(words) / 2 and max(map(len, words)) <= 2
        return words if is_separated else list("".join(words))
    if isinstance(regions, Iterable):
        parts = list(regions)
        if len(parts) > MAX_SIZE or not all(isinstance(part, Iterable) for part in parts):
            return [str(label) for label in parts]
        return [str(label) for row in parts for label in row]
    raise PuzzleError("a region map is text or a list, with one label per cell")


def _check_regions(labels: list[str], size: int) -> None:
    if len(labels) != size * size:
        raise PuzzleError(
            f"the region map has {plural(len(labels), 'label')}; "
            f"a {size}x{size} grid needs {size * size}, one per cell"
        )
    for label, count in Counter(labels).items():
        if count != size:
            raise PuzzleError(
                f"region {quoted(label)} of the map has {plural(count, 'cell')}, not {size}"
            )


def _extra_houses(
    extra: Mapping[str, Iterable[str]] | Iterable[Iterable[str]], names: tuple[str, ...], size: int
) -> tuple[House, ...]:
    if not isinstance(extra, Mapping):
        extra = {f"extra house {number}": cells for number, cells in enumerate(extra, 1)}
    if len(extra) > MAX_EXTRA_HOUSES:
        raise PuzzleError(f"{len(extra)} extra houses are past the limit of {MAX_EXTRA_HOUSES}")
    houses = []
    for name, members in extra.items():
        cells = _cells(name, members, names)
        if len(cells) != size or len(set(cells)) != size:
            raise PuzzleError(f"{name} needs {size} different cells")
        houses.append(House(name, tuple(sorted(map(names.index, cells)))))
    return tuple(houses)


def _rule(name: str, pair: Any, names: tuple[str, ...]) -> Rule:
    if not (isinstance(pair, tuple | list) and len(pair) == 2 and callable(pair[0])):
        raise PuzzleError(f"{name}: a rule is a pair of a constraint or function, and its cells")
    return Rule(name, ((pair[0], _cells(name, pair[1], names)),))


def _cells(name: str, members: Iterable[str], names: tuple[str, ...]) -> tuple[str, ...]:
    is_list = isinstance(members, Iterable) and not isinstance(members, str)
    cells = tuple(islice(members, MAX_RULE_CELLS + 1)) if is_list else ()
    if not 0 < len(cells) <= MAX_RULE_CELLS:
        raise PuzzleError(f"{name} needs a list of cells, from 1 to the limit of {MAX_RULE_CELLS}")
    for cell in cells:
        if cell not in names:
            raise PuzzleError(f"{name}: {cell!r} is not a cell from 'r1c1' to '{names[-1]}'")
    return cells
