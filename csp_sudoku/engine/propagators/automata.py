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

END, MOST_STATES = 1, 8000


class TooLarge(Exception):
    """The automaton takes more moves to build than were allowed, or has too many states."""


class Walk:
    """A rule that is read digit by digit. `step(state, digit, left)` is the next state, or None."""

    def __init__(self, step: Callable[..., Any], start: Any) -> None:
        self.step, self.start, self.has_repeats = step, start, True

    def advance(self, state: Any, digit: int, left: int) -> Any:
        """Return the state after one more digit, or None if that breaks the rule.

        `left` cells are still to come.
        """
        return self.step(state, digit, left)


class PredicateWalk(Walk):
    """A walk whose state is the digits so far. The predicate gets them all, at the end.

    If it `is_partial`, it also gets the first few, and can end a path early.
    """

    def __init__(self, predicate: Callable[..., Any], is_partial: bool) -> None:
        self.step, self.start, self.has_repeats, self.is_partial = predicate, (), False, is_partial

    def advance(self, state: Any, digit: int, left: int) -> Any:
        digits = state + (digit,)  # noqa: RUF005 (this is the quicker way)
        return digits if (left and not self.is_partial) or self.step(*digits) else None


class SumWalk(Walk):
    """A walk whose state is what the remaining digits, each times its factor, must add up to."""

    def __init__(
        self, total: int, factors: Sequence[int], size: int, is_most: bool = False
    ) -> None:
        self.is_most = is_most
        self.start, self.has_repeats, self.factors = total, True, array("q", factors[::-1])
        # These are by the number of cells left.
        self.least = array("q", accumulate([min(f, f * size) for f in factors[::-1]], initial=0))
        self.most = array("q", accumulate([max(f, f * size) for f in factors[::-1]], initial=0))

    def advance(self, state: Any, digit: int, left: int) -> Any:
        owed: int = state
        owed -= self.factors[left] * digit
        if self.is_most:
            owed = min(owed, self.most[left])
        return owed if self.least[left] <= owed <= self.most[left] else None


class Automaton:
    """The smallest automaton for a walk, built within `effort` moves or else `TooLarge`.

    `must_differ_from[i]` has bit `size * k` if cells `i` and `i + 1 + k` must differ.

    The `table` has the number of layers, then for each its number of states, and a row for each
    state: its number, and that of the state to which each digit leads, or 0 for none.
    """

    def __init__(self, walk: Walk, size: int, must_differ_from: Sequence[int], effort: int) -> None:
        self.walk, self.size, self.must_differ_from, self.effort = (
            walk,
            size,
            tuple(must_differ_from),
            effort,
        )
        self.length, self.last_number = len(must_differ_from), END
        if not 0 < self.length <= 256 or not 0 < size <= 16:
            raise TooLarge
        self.known: dict[object, int] = {}
        self.numbers: dict[bytes, int] = {}  # by a state's moves
        self.layers: list[list[bytes]] = [[] for _ in range(self.length)]
        if not self._explore(0, self.walk.start, 0):
            self.layers[0].append(array("H", [END + 1] + [0] * size).tobytes())
        parts = [array("H", [len(rows)]).tobytes() + b"".join(rows) for rows in self.layers]
        self.table = array("H", [self.length]).tobytes() + b"".join(parts)
        self.known, self.numbers, self.layers = {}, {}, []
        self.moves = effort - self.effort  # that it took to build

    def orders_by_set(self) -> dict[int, int]:
        """Count the paths for each set of digits, as a mask. Empty if a path has a digit twice."""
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
        """Return a state's number, which it shares with all that have the same future.

        It is 0 if no path leads on to the end.

        `banned` has bit `size * k + digit - 1` if that digit cannot stand `k` cells on.
        """
        if not self.walk.has_repeats:
            return self._explore(layer, state, banned)
        key = layer, state, banned
        number = self.known.get(key)
        if number is None:
            number = self.known[key] = self._explore(layer, state, banned)
        return number

    def _explore(self, layer: int, state: object, banned: int) -> int:
        """Try each digit in a state, and return the state's number.

        Its row of moves is added to its layer, if that row is new.
        """
        self.effort -= self.size
        if self.effort < 0 or self.last_number + self.length >= MOST_STATES:
            raise TooLarge
        here, later, must_differ_from = (
            banned & 0xFFFF,
            banned >> self.size,
            self.must_differ_from[layer],
        )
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
