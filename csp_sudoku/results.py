"""The answers that the checker gives, as immutable data."""

from enum import StrEnum
from typing import NamedTuple

from .puzzle import Puzzle


class Verdict(StrEnum):
    """`GRESKA` if a digit stands twice in a house or the givens break a rule; else `OK`."""

    OK = "OK"
    GRESKA = "GRESKA"


class Solvability(StrEnum):
    """How many solutions a puzzle has. The order is that of `engine/states.py`."""

    UNSOLVABLE = "unsolvable"
    UNIQUE = "unique"
    MULTIPLE = "multiple"
    UNKNOWN = "unknown"


class Grade(StrEnum):
    """How good an answer is. The order is that of `engine/states.py`."""

    CORRECT = "correct"
    ALTERED = "altered"
    INVALID = "invalid"
    INCOMPLETE = "incomplete"
    UNREADABLE = "unreadable"


class Conflict(NamedTuple):
    """A digit that stands more than once in a house or a rule; or, with no digit, a broken rule."""

    house: str
    digit: str | None
    cells: tuple[str, ...]


class RuleRepair(NamedTuple):
    """A rule whose removal makes the grid solvable."""

    rule: str
    cells: tuple[str, ...]
    totals: tuple[int, ...]  # the numbers that it could show instead, for just one solution
    steps: tuple[tuple[str, str], ...] = ()  # of a line: where one cut makes the grid solvable
    change: str | None = None  # "reverse" or "swap colour", if that makes the puzzle unique


class Report(NamedTuple):
    """What `check` found. Whatever was not asked for, or is not known, is None."""

    puzzle: Puzzle
    verdict: Verdict
    conflicts: tuple[Conflict, ...]
    solvability: Solvability | None
    count: int | None  # type: ignore[assignment]  # it hides tuple.count
    solution: str | None
