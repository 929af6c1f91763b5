"""How a kind of variant rule is shown: the figure drawn for it, and its value as text."""

from enum import Enum, auto
from typing import Any, NamedTuple

_NUMERALS = {5: "V", 10: "X"}


class Figure(Enum):
    """What is drawn for a clue. `Kind.shape` says where: on a line, an edge, a cell and so on."""

    PLAIN = auto()  # a shaded area or cell, a thick line, or a bare number
    DASHED = auto()  # an area's outline
    CLONE = auto()  # two shaded areas with one letter
    LETTERED = auto()  # shaded cells, each with the rule's letter
    CIRCLES = auto()  # a circle in each cell
    BULB = auto()
    HOLLOW_BULB = auto()
    RINGS = auto()  # at both ends of a thin line
    DIAMONDS = auto()  # likewise
    ARROW = auto()
    DIAGONAL = auto()
    WHITE_DOT = auto()
    BLACK_DOT = auto()
    NUMERAL = auto()
    CIRCLE = auto()
    SQUARE = auto()
    DIAMOND = auto()
    DIGITS = auto()
    POINTING_IN = auto()  # chevrons on a cell's sides
    POINTING_OUT = auto()


class Look(NamedTuple):
    """How a kind's clues are drawn. A label tells like figures apart in black and white."""

    figure: Figure = Figure.PLAIN
    colour: str = "#d4d4d4"
    label: str = ""


def as_numeral(total: Any) -> str:
    """Return "V" for 5 and "X" for 10."""
    return _NUMERALS.get(total, "")


def as_digits(digits: Any) -> str:
    """Return `(1, 2, 2)` as "1 2 2"."""
    return " ".join(map(str, digits))


def as_counts(counts: Any) -> str:
    """Return `((2, 3), (1, 5))`, which is two 3s and one 5, as "23 15"."""
    return " ".join(f"{count}{digit}" for count, digit in counts)


def as_digit_groups(masks: Any) -> str:
    """Return groups of digits as "1 2 / 3 4". In a group's mask, bit d is the digit d."""
    groups = ([digit for digit in range(mask.bit_length()) if mask >> digit & 1] for mask in masks)
    return " / ".join(map(as_digits, groups))
