"""Constraints as plain values, which can be compared, pickled, and compiled just once."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from operator import mul
from typing import Any, NamedTuple


def all_different(*digits: int) -> bool:
    return len(set(digits)) == len(digits)


class Sum(NamedTuple):
    """The digits, each times its factor if there are any, add up to the total."""

    total: int
    factors: tuple[int, ...] = ()
    is_most: bool = False  # they may add up to less

    def __call__(self, *digits: int) -> bool:
        found = sum(map(mul, digits, self.factors) if self.factors else digits)
        return found <= self.total if self.is_most else found == self.total


plain_sum = lru_cache(256)(Sum)  # to look one up is quicker than to make it


class Predicate(NamedTuple):
    """The constraint `holds(setting, *digits)`, for a few cells and a function of this package."""

    holds: Callable[..., bool]
    setting: Hashable = None

    def __call__(self, *digits: int) -> bool:
        return self.holds(self.setting, *digits)


class Steps(NamedTuple):
    """A rule that is read digit by digit. It compiles at once, however many cells it has.

    `step(state, digit, left)` gives the next state, with `left` cells still to come. A state is any
    hashable value, and None breaks the rule.
    """

    step: Callable[[Any, int, int], Hashable]
    start: Hashable

    def __call__(self, *digits: int) -> bool:
        state = self.start
        for done, digit in enumerate(digits, 1):
            if (state := self.step(state, digit, len(digits) - done)) is None:
                return False
        return True


class FixedSteps(Steps):
    """Steps of this package. Unlike a user's they never change, so their automata can be kept."""

    __slots__ = ()
