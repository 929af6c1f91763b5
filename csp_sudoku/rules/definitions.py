"""The constraints that each kind of rule stands for.

A `Rule` is one clue, such as a cage: a kind, its cells, and a *value*, such as the cage's total. A
*definition* takes a rule and the layout, and gives pairs of a constraint and its cells. Most
functions here are definitions, or return one, and `kinds.py` says which kind has which. A clue that
should show a number, and shows none, has the value None and no constraint on that number.

A *group* is a set of digits as a mask, such as the low digits of an entropic line.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import combinations, groupby, pairwise, repeat
from operator import eq
from typing import Any, cast

from csp_sudoku.errors import PuzzleError
from csp_sudoku.layout import Constrained, Layout, NegativeConstraint, Rule

from . import predicates
from .geometry import KINGS_MOVES, SIDES, Cells, Place, name_at, pairs, place_of, squares
from .predicates import DigitGroups
from .relations import FixedSteps, Predicate, Sum, all_different, plain_sum

Constraints = Iterable[Constrained]
ConstraintFactory = Callable[[Rule, Layout], Constraints]

_MOST_PIECES_PAIRED = 6  # of a region sum line; with more, each is paired only with the shortest
_LARGEST_WITH_SEEN_DIGITS = 9  # in a larger grid, a row's digits so far would take too many states
_predicate = lru_cache(256)(Predicate)  # rules compile quicker if equal predicates are one object


def _each(constraint: Any, groups: Iterable[Cells]) -> Constraints:
    """Put one constraint on each of these sets of cells."""
    return zip(repeat(constraint), groups)


def own(rule: Rule, _: Layout) -> Constraints:
    """For a rule that the user gave as a constraint or a function, that value is the constraint."""
    return [(rule.value, rule.cells)]


def on_its_cells(holds: Callable[..., bool]) -> ConstraintFactory:
    """Return the definition in which `holds(value, *digits)` is true of all the rule's cells."""
    return lambda rule, _: (
        [] if rule.value is None else [(_predicate(holds, rule.value), rule.cells)]
    )


def on_each_step(holds: Callable[..., bool]) -> ConstraintFactory:
    """Return the definition in which `holds(value, a, b)` for all neighbours on a line."""
    return lambda rule, _: _each(_predicate(holds, rule.value), pairwise(rule.cells))


def total(rule: Rule, _: Layout) -> Constraints:
    """The digits add up to the value."""
    return [] if rule.value is None else [(plain_sum(rule.number), rule.cells)]


def different(rule: Rule, _: Layout) -> Constraints:
    """The digits differ."""
    return [(all_different, rule.cells)]


def same(rule: Rule, _: Layout) -> Constraints:
    """The digits are equal."""
    return _each(eq, combinations(rule.cells, 2))


def cage(rule: Rule, layout: Layout) -> Constraints:
    """The digits differ, and add up to the value."""
    if len(set(rule.cells)) < len(rule.cells):
        raise PuzzleError("this cage has a cell twice")
    return [(all_different, rule.cells), *total(rule, layout)]


def digital_root(rule: Rule, _: Layout) -> Constraints:
    """The digits differ, and their sum has the value as its digital root."""
    return [
        (all_different, rule.cells),
        (FixedSteps(predicates.digital_root_step, rule.value), rule.cells),
    ]


def counts(rule: Rule, _: Layout) -> Constraints:
    """For each pair of a count and a digit in the value, the cells hold that digit so often."""
    pairs = cast("tuple[tuple[int, int], ...]", rule.value)
    return [(FixedSteps(predicates.count_step, pair), rule.cells) for pair in pairs]


def counting_circles(rule: Rule, layout: Layout) -> Constraints:
    """Each digit is in as many of the circles as it says, or in none."""
    every_digit = range(1, layout.size + 1)
    return [(FixedSteps(predicates.counting_circle_step, (d, 0)), rule.cells) for d in every_digit]


def clone(rule: Rule, _: Layout) -> Constraints:
    """The second half of the cells repeats the first."""
    half = len(rule.cells) // 2
    return _each(eq, zip(rule.cells[:half], rule.cells[half:], strict=True))


def quadruple(rule: Rule, _: Layout) -> Constraints:
    """The cells hold all the digits of the value."""
    return [(FixedSteps(predicates.quadruple_step, rule.value), rule.cells)]


def renban(rule: Rule, layout: Layout) -> Constraints:
    """The digits are a run of consecutive ones, in any order."""
    cells = tuple(dict.fromkeys(rule.cells))  # a loop names its first cell again
    run = FixedSteps(predicates.renban_step, (len(cells), layout.size, 1))
    return [(all_different, cells), (run, cells)]


def nabner(rule: Rule, _: Layout) -> Constraints:
    """No two digits are equal or consecutive.

    This is stated twice: pair by pair, which shows a fault among a few givens, and for the whole
    line, which prunes more in a search.
    """
    cells = tuple(dict.fromkeys(rule.cells))
    yield FixedSteps(predicates.nabner_step, 0), cells
    yield from ((Predicate(predicates.are_apart, 2), pair) for pair in combinations(cells, 2))


def palindrome(rule: Rule, _: Layout) -> Constraints:
    """The line reads the same from both ends."""
    return [(eq, (rule.cells[at], rule.cells[~at])) for at in range(len(rule.cells) // 2)]


def between(rule: Rule, _: Layout) -> Constraints:
    """Each inner digit lies strictly between those at the ends."""
    line = rule.cells
    return [(Predicate(predicates.is_between), (line[0], cell, line[-1])) for cell in line[1:-1]]


def lockout(rule: Rule, _: Layout) -> Constraints:
    """The ends differ by the value or more, and each inner digit lies strictly outside them."""
    line, gap = rule.cells, rule.value
    ends = [(Predicate(predicates.are_apart, gap), (line[0], line[-1]))] if line[1:] else []
    return [
        *ends,
        *_each(
            Predicate(predicates.is_locked_out, gap), ((line[0], x, line[-1]) for x in line[1:-1])
        ),
    ]


def sequence(rule: Rule, _: Layout) -> Constraints:
    """Each step along the line changes the digit by the same amount."""
    line = rule.cells
    return _each(Sum(0, (1, -2, 1)), zip(line, line[1:], line[2:], strict=False))


def group_cycle(rule: Rule, _: Layout) -> Constraints:
    """With g groups of digits as the value, any g consecutive cells are from different groups.

    Entropic, modular and parity lines are such. As for a nabner, this is stated both for the whole
    line and pair by pair.
    """
    line, groups = rule.cells, rule.numbers
    yield FixedSteps(predicates.group_cycle_step, (groups, ())), line
    for distance in range(1, len(groups)):
        yield from _each(
            Predicate(predicates.are_of_two_groups, groups),
            zip(line, line[distance:], strict=False),
        )


def bands(size: int) -> DigitGroups:
    """Return the groups of the low, the middle and the high digits."""
    edges = 1, 1 + round(size / 3), 1 + size - round(size / 3), 1 + size
    return tuple((1 << stop) - (1 << start) for start, stop in pairwise(edges))


def remainders(size: int) -> DigitGroups:
    """Return the groups of digits by their remainder after division by 3."""
    return tuple(sum(1 << digit for digit in range(first, size + 1, 3)) for first in (1, 2, 3))


def parities(size: int) -> DigitGroups:
    """Return the groups of the odd and the even digits."""
    return tuple(sum(1 << digit for digit in range(first, size + 1, 2)) for first in (1, 2))


def _balance(one: Cells, other: Cells) -> Constrained:
    """Return the constraint that two sets of cells have the same sum."""
    return Sum(0, (1,) * len(one) + (-1,) * len(other)), one + other


def arrow(rule: Rule, layout: Layout) -> Constraints:
    """The shaft adds up to the bulb, read as one number.

    The value is how many cells the bulb has.
    """
    bulb, shaft = rule.number, len(rule.cells) - rule.number
    if bulb > (3 if layout.size <= 9 else 1):
        raise PuzzleError("an arrow's bulb may have 3 cells; above 9x9, only 1")
    return [(Sum(0, (-100, -10, -1)[-bulb:] + (1,) * shaft), rule.cells)] if shaft else []


def double_arrow(rule: Rule, _: Layout) -> Constraints:
    """The inner digits add up to the sum of the two ends."""
    line = rule.cells
    if len(line) == 2:
        raise PuzzleError("solvers disagree on a double arrow of two cells")
    return [_balance((line[0], line[-1]), line[1:-1])] if line[2:] else []


def zipper(rule: Rule, _: Layout) -> Constraints:
    """Each two digits that are equally far from the middle add up to the middle one or two."""
    line, half = rule.cells, (len(rule.cells) - 1) // 2
    middle = line[half : len(line) - half]
    return [_balance((line[at], line[~at]), middle) for at in range(half)]


def _region_of(cell: str, layout: Layout) -> str:
    """Return the label of a cell's box or region; "" if it is in none."""
    row, column = place_of(cell)
    return layout.region_of_cell[(row - 1) * layout.size + column - 1]


def _equal_sums(pieces: list[Cells], layout: Layout) -> Constraints:
    """Return the constraints that all these pieces of a line have one sum."""
    if not all(_region_of(piece[0], layout) for piece in pieces):
        raise PuzzleError("solvers disagree on a region sum line through a cell in no region")
    if len(pieces) <= _MOST_PIECES_PAIRED:
        return [_balance(*pair) for pair in combinations(pieces, 2)]
    shortest, *others = sorted(pieces, key=len)
    return [_balance(shortest, piece) for piece in others]


def region_sum_line(rule: Rule, layout: Layout) -> Constraints:
    """Cut at each border of a region, the line's pieces all have one sum."""
    pieces = groupby(rule.cells, lambda cell: _region_of(cell, layout))
    return _equal_sums([tuple(piece) for _, piece in pieces], layout)


def region_sum_figure(rule: Rule, layout: Layout) -> Constraints:
    """As for a region sum line, but the cells trace lines that may branch, and so may repeat.

    Runs in one region that share a cell are one piece. If the value is true, all the cells in one
    region are, whether they are joined or not.
    """
    pieces: list[set[str]] = []
    for region, run in groupby(rule.cells, lambda cell: _region_of(cell, layout)):
        cells = set(run)
        met = [
            x for x in pieces if x & cells or (rule.value and _region_of(min(x), layout) == region)
        ]
        pieces = [*(piece for piece in pieces if piece not in met), cells.union(*met)]
    return _equal_sums([tuple(sorted(piece)) for piece in pieces], layout)


def _seen_digits(layout: Layout) -> int | None:
    """Return the starting mask of seen digits for a step function: 0, or None to keep no mask.

    The mask lets it reject a repeated digit, but takes too many states in a large grid.
    """
    return 0 if layout.size <= _LARGEST_WITH_SEEN_DIGITS else None


def _steps(step: Any, rule: Rule, *rest: object) -> Constraints:
    """Return a constraint that reads the cells by `step`, from the state `(value, *rest)`.

    A rule with no value has none.
    """
    return [] if rule.value is None else [(FixedSteps(step, (rule.value, *rest)), rule.cells)]


def sandwich(rule: Rule, layout: Layout) -> Constraints:
    """The digits between the 1 and the highest digit add up to the value."""
    return _steps(predicates.sandwich_step, rule, layout.size, 2, _seen_digits(layout))


def x_sum(rule: Rule, layout: Layout) -> Constraints:
    """The first X digits add up to the value, where X is the first of them.

    Along a diagonal the digits may repeat, and there may be fewer than X.
    """
    (row, column), (last_row, last_column) = place_of(rule.cells[0]), place_of(rule.cells[-1])
    is_straight = row == last_row or column == last_column
    if rule.value is not None and len(rule.cells) < layout.size:
        yield Predicate(predicates.is_among, range(len(rule.cells) + 1)), rule.cells[:1]
    yield from _steps(
        predicates.x_sum_step, rule, None, _seen_digits(layout) if is_straight else None
    )


def skyscraper(rule: Rule, layout: Layout) -> Constraints:
    """The value counts the digits that are higher than all before them."""
    return _steps(predicates.skyscraper_step, rule, 0, layout.size)


def _points(pointer: str, house: Cells, target: int) -> Constraints:
    """Yield constraints that the x-th cell of `house` holds `target` just if `pointer` holds x."""
    for number, cell in enumerate(house, 1):
        if cell != pointer:
            yield Predicate(predicates.point_alike, (number, target)), (pointer, cell)
        elif number != target:
            yield Predicate(predicates.is_not, number), (pointer,)


def numbered_room(rule: Rule, _: Layout) -> Constraints:
    """If the first digit is x, the x-th cell holds the value."""
    return [] if rule.value is None else _points(rule.cells[0], rule.cells, rule.number)


def row_indexer(rule: Rule, layout: Layout) -> Constraints:
    """If the cell in row r and column c holds x, the cell in row x and column c holds r."""
    row, column = place_of(rule.cells[0])
    return _points(rule.cells[0], layout.house_names[layout.size + column - 1], row)


def column_indexer(rule: Rule, layout: Layout) -> Constraints:
    """If the cell in row r and column c holds x, the cell in row r and column x holds c."""
    row, column = place_of(rule.cells[0])
    return _points(rule.cells[0], layout.house_names[row - 1], column)


def box_indexer(rule: Rule, layout: Layout) -> Constraints:
    """If the n-th cell of a box holds x, the x-th cell of that box holds n."""
    region = layout.regions.get(_region_of(rule.cells[0], layout))
    return _points(rule.cells[0], region, region.index(rule.cells[0]) + 1) if region else []


def values_by_place(layout: Layout) -> dict[tuple[str, Cells], list[Any]]:
    """Return the values of a layout's rules by kind and cells, for rules that depend on others."""
    if "marks" not in layout.derived:
        marks: dict[tuple[str, Cells], list[Any]] = {}
        for rule in layout.rules:
            marks.setdefault((rule.kind, rule.cells), []).append(rule.value)
        layout.derived["marks"] = marks
    return layout.derived["marks"]  # type: ignore[no-any-return]


def outside_fortress(rule: Rule, layout: Layout) -> list[Place]:
    """Return the neighbours that a minimum or maximum cell is compared with.

    Those of its own fortress are exempt: they have a rule of the same kind and value.
    """
    (row, column), marks = place_of(rule.cells[0]), values_by_place(layout)
    beside = (row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)
    in_grid = [place for place in beside if min(place) >= 1 and max(place) <= layout.size]
    return [x for x in in_grid if rule.value not in marks.get((rule.kind, (name_at(*x),)), ())]


def fortress(is_highest: bool) -> ConstraintFactory:
    """Return the definition of a cell that is higher, or lower, than its neighbours outside."""

    def against_neighbours(rule: Rule, layout: Layout) -> Constraints:
        for place in outside_fortress(rule, layout):
            cell, other = rule.cells[0], name_at(*place)
            yield Predicate(predicates.rise_by, 1), (other, cell) if is_highest else (cell, other)

    return against_neighbours


def negative_constraint(fits: Callable[..., bool]) -> ConstraintFactory:
    """Return the definition that bans a relation between neighbours with no mark between them.

    For those, `fits(value, a, b)` must be false for each banned value: with Kropki's negative
    constraint, two digits with no dot may not differ by 1.
    """

    def on_unmarked_sides(rule: Rule, layout: Layout) -> Constraints:
        assert isinstance(rule.value, NegativeConstraint)
        marked = {cells for _, cells in rule.value.marks & values_by_place(layout).keys()}
        unmarked = [pair for pair in pairs(layout.size, SIDES) if pair not in marked]
        return _each(Predicate(predicates.fit_none, (fits, rule.value.values)), unmarked)

    return on_unmarked_sides


def differ_apart(*moves: Place) -> ConstraintFactory:
    """Return the definition in which cells one of these moves apart differ, as in anti-knight."""
    return lambda _, layout: _each(all_different, pairs(layout.size, moves))


def disjoint_groups(_: Rule, layout: Layout) -> Constraints:
    """Digits in the same place of their boxes differ."""
    return _each(all_different, zip(*layout.regions.values(), strict=True))


def groups_in_each_square(rule: Rule, layout: Layout) -> Constraints:
    """Each 2x2 has a digit of each group."""
    return _each(FixedSteps(predicates.each_group_step, rule.value), squares(layout.size))


def no_group_twice_in_a_square(rule: Rule, layout: Layout) -> Constraints:
    """No 2x2 has two digits of one group."""
    return _each(
        Predicate(predicates.are_of_two_groups, rule.value), pairs(layout.size, KINGS_MOVES)
    )
