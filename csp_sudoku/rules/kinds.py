"""The kinds of rule: for each, its constraints, its noun and its look.

Solving, explaining and drawing go by this table alone. Only the readers of files also name kinds,
as they map each format's keys and numbers to them.
"""
# ruff: noqa: E501 (a row reads best on one line)

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from csp_sudoku.layout import OWN, Rule, RuleValue

from . import definitions, predicates
from .looks import Figure, Look, as_counts, as_digit_groups, as_digits, as_numeral

# Where a clue stands. That says how a file writes it, and how it is drawn.
AREA, LINE, EDGE, CORNER, CELL, OUTSIDE = "area", "line", "edge", "corner", "cell", "outside"
NOWHERE = "none"

USERS_KINDS = OWN, "sum"  # their rules go by the names that they were given
REVERSE, SWAP_COLOUR = "reverse", "swap colour"

Values = Callable[[Rule, int], Sequence[int]]


class Slip(NamedTuple):
    """A usual mistake in entering a clue: the name of the change that undoes it, and that change."""

    change: str
    undo: Callable[[Rule], Rule | None]


class Kind(NamedTuple):
    """One row of the table."""

    noun: str
    shape: str
    constraints: definitions.ConstraintFactory
    look: Look = Look()
    default: Callable[[int], RuleValue] | None = None  # its value, by the grid's size
    values: Values | None = None  # the numbers that the clue can show, if it shows one
    verb: str = "add up to"  # what it does with such a number
    text: Callable[[Any], str] | None = None  # its value in words; a plain number needs none
    slip: Slip | None = None
    takes_value: bool = False  # a file may set the value, although the clue does not show it
    is_stepwise: bool = False  # a line that binds only neighbours, so it can be cut in two
    exempts_same_kind: bool = False  # as a maximum need not beat a maximum beside it
    is_key: bool = True  # its name is a key in f-puzzles, and so can be a field of any record


def _always(value: RuleValue) -> Callable[[int], RuleValue]:
    """Return a default that is the same at every size."""
    return lambda _: value


def _half(size: int) -> int:
    return (size + 1) // 2


def _totals(rule: Rule, size: int) -> range:
    """Return the sums that a rule's cells can have, if digits may repeat."""
    return range(len(rule.cells), len(rule.cells) * size + 1)


def _cage_totals(rule: Rule, size: int) -> range:
    """Return the sums that a cage's cells can have."""
    spread = len(rule.cells) * (len(rule.cells) - 1) // 2  # as the digits differ
    return range(len(rule.cells) + spread, len(rule.cells) * size - spread + 1)


def _fillings(_: Rule, size: int) -> range:
    """Return the sums that a sandwich can have."""
    return range(size * (size - 1) // 2)


def _x_sums(_: Rule, size: int) -> range:
    return range(1, size * size + 1)


def _from(first: int, short_of_size: int = 0) -> Values:
    """Return the `values` that run from `first` up to the grid's size, less `short_of_size`."""
    return lambda _, size: range(first, size + 1 - short_of_size)


def _reversed_line(line: Rule) -> Rule:
    return line._replace(cells=line.cells[::-1])


def _reversed_arrow(arrow: Rule) -> Rule | None:
    """Return the arrow with its bulb at the other end; None if the bulb has several cells."""
    return _reversed_line(arrow) if arrow.value == 1 else None


def _made_black(dot: Rule) -> Rule:
    """Return a white dot as a black one. The plain difference 1 becomes the plain ratio 2."""
    return dot._replace(kind="ratio", value=2 if dot.value == 1 else dot.value)


def _made_white(dot: Rule) -> Rule:
    """Return a black dot as a white one. The plain ratio 2 becomes the plain difference 1."""
    return dot._replace(kind="difference", value=1 if dot.value == 2 else dot.value)


def _plain(colour: str, label: str = "") -> Look:
    return Look(Figure.PLAIN, colour, label)


_RISING = definitions.on_each_step(predicates.rise_by)
_APART = definitions.on_each_step(predicates.are_apart)
_AMONG = definitions.on_its_cells(predicates.is_among)
_BACKWARDS = Slip(REVERSE, _reversed_line)

# fmt: off
KINDS = {
    OWN: Kind("rule", NOWHERE, definitions.own, is_key=False),
    "sum": Kind("sum", NOWHERE, definitions.total, values=_totals, is_key=False),

    "killercage": Kind("cage", AREA, definitions.cage, Look(Figure.DASHED), values=_cage_totals),
    "extraregion": Kind("extra region", AREA, definitions.different, _plain("#d9d9d9")),
    "clone": Kind("clone", AREA, definitions.clone, Look(Figure.CLONE, "#dbe7f5")),
    "same digit": Kind("group of equal digits", AREA, definitions.same, Look(Figure.LETTERED, "#e7ddf2", "="), is_key=False),
    "digital root": Kind("digital root cage", AREA, definitions.digital_root, Look(Figure.DASHED, label="DR"), text=str, is_key=False),
    "counting cage": Kind("counting cage", AREA, definitions.counts, Look(Figure.DASHED), text=as_counts, is_key=False),
    "counting circles": Kind("set of counting circles", AREA, definitions.counting_circles, Look(Figure.CIRCLES, "#555", "#"), is_key=False),

    "thermometer": Kind("thermometer", LINE, _RISING, Look(Figure.BULB, "#c4c4c4"), _always(1), slip=_BACKWARDS, is_stepwise=True),
    "slowthermometer": Kind("slow thermometer", LINE, _RISING, Look(Figure.HOLLOW_BULB, "#b5b5d6", "S"), _always(0), slip=_BACKWARDS, is_stepwise=True),
    "whispers": Kind("whisper line", LINE, _APART, _plain("#7fd67f", "W"), _half, takes_value=True, is_stepwise=True),
    "germanwhispers": Kind("German whisper line", LINE, _APART, _plain("#7fd67f", "W"), _half, is_stepwise=True),
    "dutchwhispers": Kind("Dutch whisper line", LINE, _APART, _plain("#ffb866", "D"), lambda size: _half(size) - 1, is_stepwise=True),
    "entropicline": Kind("entropic line", LINE, definitions.group_cycle, _plain("#f7c5a3", "E"), definitions.bands, is_stepwise=True),
    "modularline": Kind("modular line", LINE, definitions.group_cycle, _plain("#6fcfc2", "M"), definitions.remainders, is_stepwise=True),
    "parity line": Kind("parity line", LINE, definitions.group_cycle, _plain("#f29b9b", "O"), definitions.parities, is_stepwise=True, is_key=False),
    "grouped line": Kind("line of groups", LINE, definitions.group_cycle, _plain("#d8c3a5", "G"), text=as_digit_groups, is_stepwise=True, is_key=False),
    "sequence line": Kind("sequence line", LINE, definitions.sequence, _plain("#c9c9a3", "Q"), is_stepwise=True, is_key=False),
    "renban": Kind("renban line", LINE, definitions.renban, _plain("#e3a1e3", "R")),
    "nabner": Kind("nabner line", LINE, definitions.nabner, _plain("#e6cf63", "N")),
    "palindrome": Kind("palindrome", LINE, definitions.palindrome, _plain("#c4c4c4", "P")),
    "zipperline": Kind("zipper line", LINE, definitions.zipper, _plain("#c0a8ee", "Z")),
    "regionsumline": Kind("region sum line", LINE, definitions.region_sum_line, _plain("#85d2f5", "Σ")),
    "region sum figure": Kind("region sum line", LINE, definitions.region_sum_figure, _plain("#85d2f5", "Σ"), is_key=False),
    "betweenline": Kind("between line", LINE, definitions.between, Look(Figure.RINGS, "#8f8f8f")),
    "doublearrow": Kind("double arrow", LINE, definitions.double_arrow, Look(Figure.RINGS, "#c47a7a", "A")),
    "lockout": Kind("lockout line", LINE, definitions.lockout, Look(Figure.DIAMONDS, "#6d8fd6"), lambda size: size // 2),
    "arrow": Kind("arrow", LINE, definitions.arrow, Look(Figure.ARROW, "#7d7d7d"), slip=Slip(REVERSE, _reversed_arrow)),
    "diagonal-": Kind("falling diagonal", NOWHERE, definitions.different, Look(Figure.DIAGONAL)),
    "diagonal+": Kind("rising diagonal", NOWHERE, definitions.different, Look(Figure.DIAGONAL)),

    "difference": Kind("white dot", EDGE, definitions.on_its_cells(predicates.differ_by), Look(Figure.WHITE_DOT), _always(1), _from(1, 1), "show the difference", slip=Slip(SWAP_COLOUR, _made_black)),
    "ratio": Kind("black dot", EDGE, definitions.on_its_cells(predicates.have_ratio), Look(Figure.BLACK_DOT), _always(2), _from(2), "show the ratio", slip=Slip(SWAP_COLOUR, _made_white)),
    "xv": Kind("XV", EDGE, definitions.on_its_cells(predicates.add_up_to), Look(Figure.NUMERAL), values=lambda *_: (5, 10), verb="be", text=as_numeral),
    "quadruple": Kind("quadruple", CORNER, definitions.quadruple, text=as_digits),

    "odd": Kind("odd cell", CELL, _AMONG, Look(Figure.CIRCLE), _always(range(1, 17, 2))),
    "even": Kind("even cell", CELL, _AMONG, Look(Figure.SQUARE), _always(range(2, 17, 2))),
    "givenPencilMarks": Kind("set of pencil marks", CELL, _AMONG, Look(Figure.DIGITS), text=as_digits),
    "minimum": Kind("minimum cell", CELL, definitions.fortress(is_highest=False), Look(Figure.POINTING_IN), exempts_same_kind=True),
    "maximum": Kind("maximum cell", CELL, definitions.fortress(is_highest=True), Look(Figure.POINTING_OUT), exempts_same_kind=True),
    "rowindexer": Kind("row indexer", CELL, definitions.row_indexer, _plain("#cfe3f7", "r")),
    "columnindexer": Kind("column indexer", CELL, definitions.column_indexer, _plain("#f7dada", "c")),
    "boxindexer": Kind("box indexer", CELL, definitions.box_indexer, _plain("#d5efd5", "b")),

    "littlekillersum": Kind("little killer", OUTSIDE, definitions.total, values=_totals),
    "sandwichsum": Kind("sandwich", OUTSIDE, definitions.sandwich, values=_fillings),
    "xsum": Kind("X-sum", OUTSIDE, definitions.x_sum, Look(Figure.CIRCLE), values=_x_sums),
    "skyscraper": Kind("skyscraper clue", OUTSIDE, definitions.skyscraper, Look(Figure.SQUARE), values=_from(1), verb="be"),
    "numbered room": Kind("numbered room", OUTSIDE, definitions.numbered_room, Look(Figure.DIAMOND), values=_from(1), verb="be", is_key=False),

    "antiknight": Kind("anti-knight", NOWHERE, definitions.differ_apart((1, -2), (1, 2), (2, -1), (2, 1))),
    "antiking": Kind("anti-king", NOWHERE, definitions.differ_apart((1, -1), (1, 1))),
    "disjointgroups": Kind("disjoint groups", NOWHERE, definitions.disjoint_groups),
    "nonconsecutive": Kind("non-consecutive", NOWHERE, definitions.negative_constraint(predicates.differ_by)),
    "negative difference": Kind("all white dots are given", NOWHERE, definitions.negative_constraint(predicates.differ_by), is_key=False),
    "negative ratio": Kind("all black dots are given", NOWHERE, definitions.negative_constraint(predicates.have_ratio), is_key=False),
    "negative xv": Kind("all X and V are given", NOWHERE, definitions.negative_constraint(predicates.add_up_to), is_key=False),
    "global groups": Kind("each 2x2 has a digit of each group", NOWHERE, definitions.groups_in_each_square, is_key=False),
    "diverse groups": Kind("no 2x2 has two digits of one group", NOWHERE, definitions.no_group_twice_in_a_square, is_key=False),
}
# fmt: on
