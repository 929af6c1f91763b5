"""The shape of a grid: which cells make each row, column and box, and the rules laid over it."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import islice, product, starmap
from math import isqrt
from operator import eq, itemgetter
from typing import Any, NamedTuple, cast

from .errors import PuzzleError
from .wording import plural, quoted

MIN_SIZE = 4
MAX_SIZE = 16
MAX_EXTRA_HOUSES = 64
SIZES_WITHOUT_BOXES = 5, 7, 11, 13
MAX_RULES = 2000
MAX_RULE_CELLS = 256
NO_REGION = ""  # the label of a cell that is in no region
OWN = "own"  # the kind of a rule that the user gives as a constraint or function

Box = tuple[int, int]  # rows, columns
NO_ONE_BOX = 0, 0  # stands for a box shape that a file leaves unclear, or contradicts itself on
Constrained = tuple[Any, tuple[str, ...]]  # a constraint or function, and its cells
_Pair = tuple[Callable[..., Any], Iterable[str]]


class House(NamedTuple):
    """Cells that must hold every digit once. Cells count from 0, row by row."""

    name: str
    cells: tuple[int, ...]


class NegativeConstraint(NamedTuple):
    """Differences, ratios or sums that are banned between neighbours with no mark between them.

    A *mark* is a clue on the edge of two cells, such as a Kropki dot or an X.
    """

    values: tuple[int, ...]
    marks: frozenset[tuple[str, tuple[str, ...]]] = frozenset()  # each by its kind and cells


RuleValue = (
    int  # a total, a difference, a ratio or the like
    | range  # the digits that a cell may hold
    | tuple[int, ...]  # digits; or groups of digits, as masks
    | tuple[tuple[int, int], ...]  # pairs of a count and a digit
    | NegativeConstraint
    | Callable[..., object]  # a constraint or function of the user's
    | None  # the clue shows no number
)


class Rule(NamedTuple):
    """A clue, such as a cage. `rules/kinds.py` says which constraints its kind stands for."""

    kind: str
    cells: tuple[str, ...] = ()  # none if it holds for the whole grid
    value: RuleValue = None
    at: str = ""  # the cell that locates the clue in messages; it may lie just outside the grid
    name: str = ""

    @property
    def number(self) -> int:
        """The value, for a kind whose value is a number."""
        assert isinstance(self.value, int)
        return self.value

    @property
    def numbers(self) -> tuple[int, ...]:
        """The value, for a kind whose value is a tuple of numbers."""
        return cast("tuple[int, ...]", self.value)


class Layout:
    """A size with its houses: rows, columns, boxes or regions, and any extra ones.

    `box` is (rows, columns). `regions` has one label per cell, and replaces the boxes. `extra`
    maps a name to a house's cells, such as `{"window 1": ["r2c2", ...]}`, or just lists houses.
    `rules` likewise names or lists pairs of a constraint, or a plain function, and its cells.
    The size follows from `box` or `regions`, and is 9 without them.
    """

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
        self.size, self.diagonal = size, diagonal
        self.box = None if labels else _checked_box(size, box)
        self.region_of_cell = tuple(_box_labels(size, self.box) if self.box else labels or ())
        self.cell_names = tuple(f"r{at // size + 1}c{at % size + 1}" for at in range(size * size))
        named = _named(extra, "extra house", MAX_EXTRA_HOUSES)
        self.extra = tuple(starmap(self._extra_house, named))
        self.houses = (*self._usual_houses(), *self.extra)
        self.house_cells = tuple(house.cells for house in self.houses)
        self.prose: str | None = None  # the name of a field with rules in words, which go unread
        self.derived: dict[str, Any] = {}  # a cache of what is computed from the rules
        self.rules = self.rules_from(rules)

    def _usual_houses(self) -> Iterator[House]:
        """Yield the rows, the columns, the boxes or regions, and any diagonals, in that order."""
        size, cells, labels = self.size, tuple(range(self.size**2)), self.region_of_cell
        yield from (House(f"row {i + 1}", cells[i * size : (i + 1) * size]) for i in range(size))
        yield from (House(f"column {i + 1}", cells[i::size]) for i in range(size))
        for label in filter(None, dict.fromkeys(labels)):
            members = tuple(cell for cell in cells if labels[cell] == label)
            yield House(f"{'box' if self.box else 'region'} {label}", members)
        if self.diagonal:
            yield House("main diagonal", cells[:: size + 1])
            yield House("anti-diagonal", cells[size - 1 : -1 : size - 1])

    def _extra_house(self, name: str, members: Iterable[str]) -> House:
        """Return the house of these named cells, or raise if they do not make one."""
        cells = self._cells(name, members)
        if not len(set(cells)) == len(cells) == self.size:
            raise PuzzleError(f"{name} needs {self.size} different cells")
        return House(name, tuple(sorted(map(self.cell_names.index, cells))))

    def rules_from(
        self, pairs: Mapping[str, _Pair] | Iterable[_Pair], first: int = 1
    ) -> tuple[Rule, ...]:
        """Turn a user's pairs of a constraint and cells into rules, numbered from `first`."""
        return tuple(starmap(self._rule, _named(pairs, "rule", MAX_RULES, first)))

    def _rule(self, name: str, pair: Any) -> Rule:
        """Return the rule for one pair of a constraint and its cells, or raise if it is no pair."""
        if not (isinstance(pair, tuple | list) and len(pair) == 2 and callable(pair[0])):
            raise PuzzleError(f"{name}: a rule is a pair: a constraint or function, and its cells")
        return Rule(OWN, self._cells(name, pair[1]), pair[0], name=name)

    def _cells(self, name: str, members: Iterable[str]) -> tuple[str, ...]:
        """Return a user's cell names as a tuple; raise if they are unknown or too many."""
        is_list = isinstance(members, Iterable) and not isinstance(members, str)
        cells = tuple(islice(members, MAX_RULE_CELLS + 1)) if is_list else ()
        if not 0 < len(cells) <= MAX_RULE_CELLS:
            raise PuzzleError(f"{name} needs a list of cells, up to the limit of {MAX_RULE_CELLS}")
        for cell in cells:
            if cell not in self.cell_names:
                last = self.cell_names[-1]
                raise PuzzleError(f"{name}: {cell!r} is not a cell from 'r1c1' to '{last}'")
        return cells

    def with_rules(self, rules: Iterable[Rule], prose: str | None = None) -> "Layout":
        """Return a layout with the same houses, and these rules in place of its own."""
        return self._copy(rules=tuple(rules), prose=prose or self.prose, derived={})

    def without_prose(self) -> "Layout":
        """Return the layout with `prose` cleared, so that its rules are taken to be complete."""
        return self._copy(prose=None) if self.prose else self

    def _copy(self, **changes: object) -> "Layout":
        """Return a copy with some attributes changed, without building its houses again."""
        layout = object.__new__(type(self))
        vars(layout).update(vars(self), **changes)
        return layout

    @cached_property
    def house_names(self) -> tuple[tuple[str, ...], ...]:
        """The names of each house's cells, such as `("r1c1", "r1c2", ...)`."""
        return tuple(itemgetter(*cells)(self.cell_names) for cells in self.house_cells)

    @cached_property
    def regions(self) -> dict[str, tuple[str, ...]]:
        """The names of the cells of each box or region, by its label."""
        labels = filter(None, dict.fromkeys(self.region_of_cell))
        return dict(zip(labels, self.house_names[2 * self.size :], strict=False))

    def __setattr__(self, name: str, value: object) -> None:
        if "rules" in vars(self):  # the last that `__init__` sets
            raise AttributeError("a Layout is immutable")
        vars(self)[name] = value

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Layout):
            return NotImplemented
        return (self.houses, self.rules, self.prose) == (other.houses, other.rules, other.prose)

    def __hash__(self) -> int:
        return hash(self.houses)

    def __str__(self) -> str:
        parts = {
            "{}x{} boxes".format(*self.box) if self.box else "regions": True,
            "diagonals": self.diagonal,
            plural(len(self.extra), "extra house"): self.extra,
            "rules": self.rules,
        }
        return f"{self.size}x{self.size} with {' and '.join(filter(parts.get, parts))}"

    def __repr__(self) -> str:
        return f"<Layout {self}>"


@cache
def boxed_layout(size: int, box: Box | None = None, diagonal: bool = False) -> Layout:
    """Return the one shared layout with plain boxes: of this shape, or else the usual one."""
    return Layout(size, box=box, diagonal=diagonal)


def layout_of_regions(labels: Sequence[str]) -> Layout:
    """Return the layout for a region label per cell. Regions that are boxes count as boxes."""
    size = isqrt(len(labels))
    for rows in range(2, size):
        box = rows, size // rows
        if (
            size % rows == 0
            and NO_REGION not in labels
            and _are_alike(labels, _box_labels(size, box))
        ):
            return boxed_layout(size, box)
    return Layout(size, regions=labels)


def _are_alike(labels: Sequence[str], others: Sequence[str]) -> bool:
    """Whether two labellings part the cells into the same regions."""
    return len(set(labels)) == len(set(others)) == len(set(zip(labels, others, strict=True)))


def merged(own: Layout, given: Layout | None, diagonal: bool = False) -> Layout:
    """Return a puzzle's own layout combined with the one that the caller has given.

    The diagonals, extra houses and rules of both hold. Of two sets of boxes only one can: regions
    win over plain boxes, and otherwise the caller's win.
    """
    if given is None and (own.diagonal or not diagonal):
        return own
    given = given or own
    check_size(own.size, given.size)
    boxed = own if given.box and not own.box else given
    extra = tuple(dict.fromkeys(given.extra + own.extra))
    diagonal = diagonal or own.diagonal or given.diagonal
    if (boxed.diagonal, boxed.extra) != (diagonal, extra):
        boxed = _with_houses(boxed, diagonal, extra)
    rules = given.rules + tuple(rule for rule in own.rules if rule not in given.rules)
    prose = own.prose or given.prose
    return boxed if (rules, prose) == (boxed.rules, boxed.prose) else boxed.with_rules(rules, prose)


def check_size(size: int, wanted: int | None) -> None:
    """Raise `PuzzleError` if the options want another size than a grid has."""
    if size != (wanted or size):
        raise PuzzleError(f"this grid is {size}x{size}, but the options are for {wanted}x{wanted}")


def _with_houses(layout: Layout, diagonal: bool, extra: tuple[House, ...]) -> Layout:
    """Return a layout with the same boxes or regions, these diagonals and these extra houses."""
    if layout.box and not extra:
        return boxed_layout(layout.size, layout.box, diagonal)
    names = [house.name for house in extra]
    named = {
        name + "'" * names[:at].count(name): itemgetter(*cells)(layout.cell_names)
        for at, (name, cells) in enumerate(extra)
    }
    regions = None if layout.box else layout.region_of_cell
    return Layout(layout.size, box=layout.box, regions=regions, diagonal=diagonal, extra=named)


def is_jigsaw_map(labels: str) -> bool:
    """Whether a text with a character per cell is a map of irregular regions, and so no puzzle.

    In such a map each character occurs `size` times, often beside itself, and the cells of at
    least one do not form a rectangle.
    """
    size = isqrt(len(labels))
    if size < MIN_SIZE or size * size != len(labels) or labels.count(labels[0]) != size:
        return False
    beside = sum(map(eq, labels, labels[1:])) + sum(map(eq, labels, labels[size:]))
    if 2 * beside < size * (size - 1) or set(Counter(labels).values()) != {size}:
        return False
    patches = [{divmod(at, size) for at, x in enumerate(labels) if x == y} for y in set(labels)]
    return any(len({r for r, _ in x}) * len({c for _, c in x}) > size for x in patches)


def past_the_limits(size: int) -> str:
    """Return the message for a grid that is too small or too large."""
    sizes = f"sizes go from {MIN_SIZE}x{MIN_SIZE} to {MAX_SIZE}x{MAX_SIZE}"
    return f"a {size}x{size} grid is past the limits: {sizes}"


def _checked_box(size: int, box: Box | None) -> Box:
    """Return the box shape, by default the usual one, or raise if it does not fit the size."""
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
    """Return the number of each cell's box, as text, row by row."""
    rows, columns = box
    places = product(range(size), repeat=2)
    return [str(row // rows * rows + column // columns + 1) for row, column in places]


def _labels(regions: object) -> list[str]:
    """Return a label per cell from a region map, given as text or as lists.

    Text may be "AABB..." or "A A B B ...", and lists may be flat or nested.
    """
    if isinstance(regions, str):
        words = re.findall(r"\w+", re.sub(r"#.*", "", regions))
        is_separated = len(set(words)) < len(words) / 2 and max(map(len, words)) <= 2
        return words if is_separated else list("".join(words))
    if isinstance(regions, Iterable):
        parts = list(regions)
        is_flat = len(parts) > MAX_SIZE or not all(isinstance(part, Iterable) for part in parts)
        if is_flat or all(isinstance(part, str) and len(part) < MIN_SIZE for part in parts):
            return [str(label) for label in parts]
        return [str(label) for row in parts for label in row]
    raise PuzzleError("a region map is text or a list, with one label per cell")


def _check_regions(labels: list[str], size: int) -> None:
    """Raise `PuzzleError` unless there is a label per cell, and each region has `size` cells."""
    if len(labels) != size * size:
        needed = f"a {size}x{size} grid needs {size * size}, one per cell"
        raise PuzzleError(f"the region map has {plural(len(labels), 'label')}; {needed}")
    for label, count in Counter(labels).items():
        if count != size and label != NO_REGION:
            cells = plural(count, "cell")
            raise PuzzleError(f"region {quoted(label)} of the map has {cells}, not {size}")


def _named(items: Iterable[Any], noun: str, most: int, first: int = 1) -> list[tuple[str, Any]]:
    """Return each item with a name: its key in a dict, or a noun and a number in a list."""
    numbered = ((f"{noun} {number}", item) for number, item in enumerate(items, first))
    pairs = list(islice(items.items() if isinstance(items, Mapping) else numbered, most + 1))
    if len(pairs) > most:
        raise PuzzleError(f"there are more {noun}s than the limit of {most}")
    return [(str(name), item) for name, item in pairs]
