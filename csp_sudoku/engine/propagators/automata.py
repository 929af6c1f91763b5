# cython: infer_types=True
"""The smallest automaton for a rule: a layer of states per cell, and a move per digit.

A *walk* says what a rule is: from its `start`, `advance` gives the state after each cell's digit,
or None once the rule cannot hold. The C types are in `automata.pxd`.
"""

from array import array
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any

try:
    import cython
except ImportError:
    from csp_sudoku.engine import uncompiled as cython

if not cython.compiled:  # compiled, this comes from the .pxd
    from csp_sudoku.engine.uncompiled import row_bytes

END, MOST_STATES = 1, 8000  # END is the number of the accepting state


class TooLarge(Exception):
    """The automaton takes more moves to build than were allowed, or has too many states."""


class Walk:
    """A rule that is read digit by digit. `step(state, digit, left)` is the next state, or None.

    `has_repeats` says that different digits can lead to the same state, so that it pays to cache.
    """

    def __init__(self, step: Callable[..., Any], start: Any) -> None:
        self.step, self.start, self.has_repeats = step, start, True

    def advance(self, state: Any, digit: int, left: int) -> Any:
        """Return the state after one more digit, or None if that breaks the rule.

        `left` cells are still to come.
        """
        return self.step(state, digit, left)


class PredicateWalk(Walk):
    """A walk for a plain function of all the cells' digits. Its state is the digits so far.

    With `is_partial`, the function is also called on each prefix, so it can reject one early.
    """

    def __init__(self, predicate: Callable[..., Any], is_partial: bool) -> None:
        self.step = predicate
        self.start = ()
        self.has_repeats = False
        self.is_partial = is_partial

    def advance(self, state: Any, digit: int, left: int) -> Any:
        digits = state + (digit,)  # noqa: RUF005 (this is the quicker way)
        return digits if (left and not self.is_partial) or self.step(*digits) else None


class SumWalk(Walk):
    """A walk whose state is what the remaining digits, each times its factor, must add up to.

    With `is_most`, `total` is an upper bound. `size` is the highest digit.
    """

    def __init__(
        self, total: int, factors: Sequence[int], size: int, is_most: bool = False
    ) -> None:
        self.is_most = is_most
        self.start, self.has_repeats, self.factors = total, True, array("q", factors[::-1])
        # The least and the most that the last n cells can add up to, by n.
        self.least = array("q", accumulate([min(f, f * size) for f in factors[::-1]], initial=0))
        self.most = array("q", accumulate([max(f, f * size) for f in factors[::-1]], initial=0))

    def advance(self, state: Any, digit: int, left: int) -> Any:
        owed: int = state
        owed -= self.factors[left] * digit
        if self.is_most:
            owed = min(owed, self.most[left])
        return owed if self.least[left] <= owed <= self.most[left] else None


class Automaton:
    """The minimal layered automaton (an MDD) that accepts just the digits that a walk allows.

    Building it raises `TooLarge` after `effort` moves, where a move is one digit tried in a state.

    `must_differ_from` has a mask for each cell. That of cell `i` has bit `size * k` if cells `i`
    and `i + 1 + k` must differ.

    `table` is the result, in 16-bit numbers. It has the number of layers, then for each its number
    of states, and a row for each state: its number, and that of the state to which each digit
    leads, or 0 for none.
    """

    def __init__(self, walk: Walk, size: int, must_differ_from: Sequence[int], effort: int) -> None:
        self.walk = walk
        self.size = size
        self.must_differ_from = tuple(must_differ_from)
        self.effort = effort
        self.length, self.last_number = len(must_differ_from), END
        if not 0 < self.length <= 256 or not 0 < size <= 16:
            raise TooLarge
        self.known: dict[object, int] = {}  # the cache of `_number`
        self.numbers: dict[bytes, int] = {}  # each state's number, by its row of moves
        self.layers: list[list[bytes]] = [[] for _ in range(self.length)]
        if not self._explore(0, self.walk.start, 0):
            self.layers[0].append(array("H", [END + 1] + [0] * size).tobytes())
        parts = [array("H", [len(rows)]).tobytes() + b"".join(rows) for rows in self.layers]
        self.table = array("H", [self.length]).tobytes() + b"".join(parts)
        self.known, self.numbers, self.layers = {}, {}, []
        self.moves = effort - self.effort  # how many it took to build

    def orders_by_set(self) -> dict[int, int]:
        """Return how many orders of each set of digits are accepted, by the set's mask.

        If only 1 2 and 2 1 are, that is `{0b11: 2}`. It is empty if any path has a digit twice.
        """
        numbers = memoryview(self.table).cast("H")
        paths, at = {numbers[2]: {0: 1}}, 1  # by state, and by the digits so far
        for _ in range(self.length):
            onward: dict[int, dict[int, int]] = {}
            for row in range(at + 1, at + 1 + numbers[at] * (1 + self.size), 1 + self.size):
                for digit in range(self.size):
                    if not numbers[row + 1 + digit]:
                        continue
                    orders = onward.setdefault(numbers[row + 1 + digit], {})
                    for used, count in paths[numbers[row]].items():
                        if used >> digit & 1:
                            return {}
                        orders[used | 1 << digit] = orders.get(used | 1 << digit, 0) + count
            paths, at = onward, at + 1 + numbers[at] * (1 + self.size)
        return paths.get(END, {})

    def _number(self, layer: int, state: object, banned: int) -> int:
        """Return the automaton's number for a walk's state, or 0 if no digits can complete it.

        States that accept the same remaining digits share a number. `banned` has bit
        `size * k + digit - 1` if that digit cannot stand `k` cells on.
        """
        if not self.walk.has_repeats:
            return self._explore(layer, state, banned)
        key = layer, state, banned
        number = self.known.get(key)
        if number is None:
            number = self.known[key] = self._explore(layer, state, banned)
        return number

    def _explore(self, layer: int, state: object, banned: int) -> int:
        """Do `_number` without its cache, and add the state's row to its layer if it is new."""
        self.effort -= self.size
        if self.effort < 0 or self.last_number + self.length >= MOST_STATES:
            raise TooLarge
        here = banned & 0xFFFF
        later = banned >> self.size
        must_differ_from = self.must_differ_from[layer]
        left, found = self.length - 1 - layer, 0
        row = [0] * 17
        for digit in range(self.size):
            after = None if here >> digit & 1 else self.walk.advance(state, digit + 1, left)
            if after is not None:
                ban = later | must_differ_from << digit if must_differ_from else later
                row[1 + digit] = self._number(layer + 1, after, ban) if left else END
                found |= row[1 + digit]
        if not found:
            return 0
        row[0] = self.numbers.setdefault(row_bytes(row, 1 + self.size), self.last_number + 1)
        if row[0] > self.last_number:
            self.last_number += 1
            self.layers[layer].append(row_bytes(row, 1 + self.size))
        return row[0]
