"""Constraints as plain values, which can be compared, pickled, and compiled just once."""

from collections.abc import Callable, Hashable
from operator import mul
from typing import Any, NamedTuple


def all_different(*digits: int) -> bool:
    return len(set(digits)) == len(digits)


class Sum(NamedTuple):
    """The digits, each times its factor if there are any, add up to the total."""

    total: int
    factors: tuple[int, ...] = ()

    def __call__(self, *digits: int) -> bool:
        return self.total == sum(map(mul, digits, self.factors) if self.factors else digits)


_TESTS: dict[str, Callable[..., bool]] = {
    "among": lambda allowed, digit: digit in allowed,
    "apart": lambda gap, a, b: abs(a - b) >= gap,
    "difference": lambda gap, a, b: abs(a - b) == gap,
    "no difference": lambda gap, a, b: abs(a - b) != gap,
    "ratio": lambda ratio, a, b: a == b * ratio or b == a * ratio,
    "no ratio": lambda ratios, a, b: a / b not in ratios and b / a not in ratios,
    "no sum": lambda totals, a, b: a + b not in totals,
    "between": lambda _, a, b, c: a < b < c or c < b < a,
}


class Test(NamedTuple):
    """A test on a few digits, by its name in the table above."""

    name: str
    setting: Hashable = None

    def __call__(self, *digits: int) -> bool:
        return _TESTS[self.name](self.setting, *digits)


class Steps(NamedTuple):
    """`step(state, digit, left)` gives the next state, or None if the rule is broken.

    Unlike a function of all the digits, this compiles at once for any number of cells.
    """

    step: Callable[[Any, int, int], Hashable]
    start: Any
    has_total: bool = False  # then `start` is a tuple that opens with it

    def __call__(self, *digits: int) -> bool:
        state = self.start
        for done, digit in enumerate(digits, 1):
            if (state := self.step(state, digit, len(digits) - done)) is None:
                return False
        return True
