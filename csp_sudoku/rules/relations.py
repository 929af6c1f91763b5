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
    is_most: bool = False  # the total is an upper bound

    def __call__(self, *digits: int) -> bool:
        found = sum(map(mul, digits, self.factors) if self.factors else digits)
        return found <= self.total if self.is_most else found == self.total


plain_sum = lru_cache(256)(Sum)  # a cached `Sum` is quicker to get than a new one


class Predicate(NamedTuple):
    """The constraint `holds(setting, *digits)`, for a few cells and a function of this package.

    `setting` is the function's parameter, such as the difference that a white dot shows.
    """

    holds: Callable[..., bool]
    setting: Hashable = None

    def __call__(self, *digits: int) -> bool:
        return self.holds(self.setting, *digits)


class Steps(NamedTuple):
    """A rule as a state machine that reads the cells' digits in order.

    `step(state, digit, left)` gives the next state, with `left` cells still to come. A state is any
    hashable value, and None breaks the rule. The work of compiling it goes by the number of states,
    and not by the number of ways to fill the cells.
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
    """`Steps` of this package. Unlike a user's they never change, so their automata are cached."""

    __slots__ = ()
