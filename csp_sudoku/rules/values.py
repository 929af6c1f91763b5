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


class Test(NamedTuple):
    """`function(setting, *digits)` holds."""

    function: Callable[..., bool]
    setting: Hashable

    def __call__(self, *digits: int) -> bool:
        return self.function(self.setting, *digits)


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
