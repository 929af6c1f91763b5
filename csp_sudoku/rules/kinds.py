"""The one table of the kinds of rule. Reading, solving, explaining and drawing all go by it."""
# ruff: noqa: E501 (a row reads best on one line)

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ..layout import OWN, Rule
from . import asks, digits

# Where a clue stands. That says how a file writes it, and how it is drawn.
AREA, LINE, EDGE, CORNER, CELL, OUTSIDE = "area", "line", "edge", "corner", "cell", "outside"
NOWHERE = "none"

USERS_KINDS = OWN, "sum"  # their rules go by the names that they were given

Values = Callable[[Rule, int], Sequence[int]]


class Kind(NamedTuple):
    noun: str
    shape: str
    asks: asks.Asking
    look: str = ""  # words for its shape's drawing; a colour starts with #, and a label with =
    default: Callable[[int], Any] | None = None  # its value, by the grid's size
    values: Values | None = None  # the numbers that the clue can show, if it shows one
    verb: str = "add up to"  # what it does with such a number
    takes_value: bool = False  # a file may set the value, although the clue does not show it
    is_stepwise: bool = False  # cut between two cells, a line makes two of its kind
    minds_its_like: bool = False  # it asks less beside another of its kind
    is_key: bool = True  # f-puzzles, and so any record, has a key of this name


def _always(value: object) -> Callable[[int], Any]:
    return lambda _: value


def _totals(rule: Rule, size: int) -> range:
    return range(len(rule.cells), len(rule.cells) * size + 1)


def _cage_totals(rule: Rule, size: int) -> range:
    spread = len(rule.cells) * (len(rule.cells) - 1) // 2  # as the digits differ
    return range(len(rule.cells) + spread, len(rule.cells) * size - spread + 1)


def _fillings(_: Rule, size: int) -> range:
    return range(size * (size - 1) // 2)


def _x_sums(_: Rule, size: int) -> range:
    return range(1, size * size + 1)


def _from(first: int, short_of_size: int = 0) -> Values:
    return lambda _, size: range(first, size + 1 - short_of_size)


def _line(noun: str, asking: asks.Asking, look: str, default: Any = None, **more: bool) -> Kind:
    return Kind(noun, LINE, asking, look, default)._replace(**more)  # type: ignore[arg-type]


def _chain(noun: str, asking: asks.Asking, look: str, default: Any = None, **more: bool) -> Kind:
    return _line(noun, asking, look, default, is_stepwise=True, **more)


def _half(size: int) -> int:
    return (size + 1) // 2


_RISING, _APART = asks.on_each_step(digits.rise_by), asks.on_each_step(digits.are_apart)
_AMONG = asks.test(digits.is_among)

# fmt: off
KINDS = {
    OWN: Kind("rule", NOWHERE, asks.own, is_key=False),
    "sum": Kind("sum", NOWHERE, asks.total, values=_totals, is_key=False),

    "killercage": Kind("cage", AREA, asks.cage, "dashed", values=_cage_totals),
    "extraregion": Kind("extra region", AREA, asks.different, "shaded #d9d9d9"),
    "clone": Kind("clone", AREA, asks.clone, "twins #dbe7f5"),
    "same digit": Kind("group of equal digits", AREA, asks.same, "shaded #e7ddf2 ==", is_key=False),
    "digital root": Kind("digital root cage", AREA, asks.digital_root, "dashed number =DR", is_key=False),
    "counting cage": Kind("counting cage", AREA, asks.counts, "dashed digits", is_key=False),

    "thermometer": _chain("thermometer", _RISING, "bulb #c4c4c4", _always(1)),
    "slowthermometer": _chain("slow thermometer", _RISING, "bulb hollow #b5b5d6 =S", _always(0)),
    "whispers": _chain("whisper line", _APART, "#7fd67f =W", _half, takes_value=True),
    "germanwhispers": _chain("German whisper line", _APART, "#7fd67f =W", _half),
    "dutchwhispers": _chain("Dutch whisper line", _APART, "#ffb866 =D", lambda n: _half(n) - 1),
    "entropicline": _chain("entropic line", asks.group_cycle, "#f7c5a3 =E", asks.bands),
    "modularline": _chain("modular line", asks.group_cycle, "#6fcfc2 =M", asks.remainders),
    "grouped line": _chain("line of groups", asks.group_cycle, "#e9a9a9 =G", is_key=False),
    "sequence line": _chain("sequence line", asks.sequence, "#c9c9a3 =Q", is_key=False),
    "renban": _line("renban line", asks.renban, "#e3a1e3 =R"),
    "nabner": _line("nabner line", asks.nabner, "#e6cf63 =N"),
    "palindrome": _line("palindrome", asks.palindrome, "#c4c4c4 =P"),
    "zipperline": _line("zipper line", asks.zipper, "#c0a8ee =Z"),
    "regionsumline": _line("region sum line", asks.region_sum_line, "#85d2f5 =Σ"),
    "region sum figure": _line("region sum line", asks.region_sum_figure, "#85d2f5 =Σ", is_key=False),
    "betweenline": _line("between line", asks.between, "rings thin #8f8f8f"),
    "doublearrow": _line("double arrow", asks.double_arrow, "rings thin #c47a7a =A"),
    "lockout": _line("lockout line", asks.lockout, "diamonds thin #6d8fd6", lambda n: n // 2),
    "arrow": _line("arrow", asks.arrow, "arrow thin #7d7d7d"),
    "diagonal-": Kind("falling diagonal", NOWHERE, asks.different, "diagonal"),
    "diagonal+": Kind("rising diagonal", NOWHERE, asks.different, "diagonal"),

    "difference": Kind("white dot", EDGE, asks.test(digits.differ_by), "white", _always(1), _from(1, 1), "show the difference"),
    "ratio": Kind("black dot", EDGE, asks.test(digits.have_ratio), "black", _always(2), _from(2), "show the ratio"),
    "xv": Kind("XV", EDGE, asks.test(digits.add_up_to), "numeral", None, lambda *_: (5, 10), "be"),
    "quadruple": Kind("quadruple", CORNER, asks.quadruple, "digits"),

    "odd": Kind("odd cell", CELL, _AMONG, "circle", _always(range(1, 17, 2))),
    "even": Kind("even cell", CELL, _AMONG, "square", _always(range(2, 17, 2))),
    "givenPencilMarks": Kind("set of pencil marks", CELL, _AMONG, "digits"),
    "minimum": Kind("minimum cell", CELL, asks.fortress(is_highest=False), "inwards", minds_its_like=True),
    "maximum": Kind("maximum cell", CELL, asks.fortress(is_highest=True), "outwards", minds_its_like=True),
    "rowindexer": Kind("row indexer", CELL, asks.row_indexer, "shaded #cfe3f7 =r"),
    "columnindexer": Kind("column indexer", CELL, asks.column_indexer, "shaded #f7dada =c"),
    "boxindexer": Kind("box indexer", CELL, asks.box_indexer, "shaded #d5efd5 =b"),

    "littlekillersum": Kind("little killer", OUTSIDE, asks.total, values=_totals),
    "sandwichsum": Kind("sandwich", OUTSIDE, asks.sandwich, values=_fillings),
    "xsum": Kind("X-sum", OUTSIDE, asks.x_sum, "circle", values=_x_sums),
    "skyscraper": Kind("skyscraper clue", OUTSIDE, asks.skyscraper, "square", None, _from(1), "be"),
    "numbered room": Kind("numbered room", OUTSIDE, asks.numbered_room, "diamond", None, _from(1), "be", is_key=False),

    "antiknight": Kind("anti-knight", NOWHERE, asks.differ_apart((1, -2), (1, 2), (2, -1), (2, 1))),
    "antiking": Kind("anti-king", NOWHERE, asks.differ_apart((1, -1), (1, 1))),
    "disjointgroups": Kind("disjoint groups", NOWHERE, asks.disjoint_groups),
    "nonconsecutive": Kind("non-consecutive", NOWHERE, asks.nowhere_else(digits.differ_by)),
    "negative difference": Kind("all white dots are given", NOWHERE, asks.nowhere_else(digits.differ_by), is_key=False),
    "negative ratio": Kind("all black dots are given", NOWHERE, asks.nowhere_else(digits.have_ratio), is_key=False),
    "negative xv": Kind("all X and V are given", NOWHERE, asks.nowhere_else(digits.add_up_to), is_key=False),
    "global groups": Kind("each 2x2 has a digit of each group", NOWHERE, asks.groups_in_each_square, is_key=False),
}
# fmt: on
