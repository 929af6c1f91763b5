"""The answers that the checker gives, as immutable data."""

from enum import StrEnum
from typing import NamedTuple

from .puzzle import Puzzle


class Verdict(StrEnum):
    """`GRESKA` if a digit stands twice in a house or the givens break a rule; else `OK`.

    `GRESKA` is Croatian for "error". A grid can be `OK` and yet have no solution.
    """

    OK = "OK"
    GRESKA = "GRESKA"


class Solvability(StrEnum):
    """How many solutions a puzzle has. The order is that of `engine/states.py`."""

    UNSOLVABLE = "unsolvable"
    UNIQUE = "unique"
    MULTIPLE = "multiple"
    UNKNOWN = "unknown"  # the search ran out of budget


class Grade(StrEnum):
    """How good an answer is. The order is that of `engine/states.py`."""

    CORRECT = "correct"
    ALTERED = "altered"  # it changes a given, or lacks one
    INVALID = "invalid"  # it has a digit twice in a house, or breaks a rule
    INCOMPLETE = "incomplete"
    UNREADABLE = "unreadable"


class Conflict(NamedTuple):
    """A digit that stands more than once in a house or a rule; or, with no digit, a broken rule."""

    house: str  # the name of the house, or of the rule
    digit: str | None
    cells: tuple[str, ...]


class RuleRepair(NamedTuple):
    """A clue whose removal, or that of its number, makes the grid solvable, and how to mend it."""

    rule: str
    cells: tuple[str, ...]
    totals: tuple[int, ...]  # the numbers that it could show instead, for just one solution
    steps: tuple[tuple[str, str], ...] = ()  # where to cut a line to make the grid solvable
    change: str | None = None  # "reverse" or "swap colour", if that makes the puzzle unique


class Report(NamedTuple):
    """What `check` found. Whatever was not asked for, or is not known, is None."""

    puzzle: Puzzle
    verdict: Verdict
    conflicts: tuple[Conflict, ...]
    solvability: Solvability | None
    count: int | None  # type: ignore[assignment]  # it hides tuple.count
    solution: str | None
