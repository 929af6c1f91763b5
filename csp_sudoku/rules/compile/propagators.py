# cython: infer_types=True
"""Build the propagator for one constraint, within a limit on the work that building may take.

Work is counted in *moves*: one for each digit that is tried in each state of an automaton. A long
search asks for better propagators in *stages*, each with a fresh allowance of moves. A constraint
that is too large gets a *callback*, which the engine calls during the search.

A *fixed* relation is one of this package's own, so its propagator is cached across puzzles. A
user's function may change between puzzles, so its propagator is *learnt* anew by calling it.

A *walk* is a constraint as a start state and a step per digit. `must_differ_from` has a mask for
each cell, of the later cells that must differ from it. The C types are in `propagators.pxd`.
"""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import combinations
from math import comb, factorial, prod
from operator import eq
from types import CellType, FunctionType
from typing import Any

from constraint import Constraint

from csp_sudoku.engine.propagators.automata import Automaton, PredicateWalk, SumWalk, TooLarge, Walk
from csp_sudoku.engine.propagators.digit_sets import DigitSets
from csp_sudoku.engine.propagators.pairs import Pair
from csp_sudoku.rules.python_constraint import partial_check
from csp_sudoku.rules.relations import FixedSteps, Predicate, Steps, Sum

_FREE_MOVES, _MOVES_PER_DEAD_END = 100_000, 50  # for all the propagators of a stage
_MOST_MOVES = 150_000  # for one automaton that is read step by step
_MOST_MOVES_WITH_HOUSES = 15_000  # for one that also tracks which of its cells must differ
_MOST_SETS = 40  # in one `DigitSets`
_FIXED = Sum, FixedSteps, Predicate

MustDiffer = tuple[int, ...]
Learnt = dict[Hashable, Any]
Built = tuple[Any, bool, int]  # an automaton or None, if it enforces all-different, its moves


class Builder:
    """Builds the propagators of one puzzle. `learnt` keeps those of the user's functions."""

    def __init__(self, size: int, budget: int, learnt: Learnt | None) -> None:
        self._size, self._allowance = size, _FREE_MOVES + _MOVES_PER_DEAD_END * min(budget, 2**50)
        self._learnt: Learnt = {} if learnt is None else learnt

    def start(self, most_calls: int) -> None:
        """Begin a stage with a fresh allowance. Learning one function may take `most_calls`."""
        self._most_calls, self._moves_left = most_calls, self._allowance
        self._paid: Learnt = {}  # the fixed automata that this stage has been charged for
        self.has_made_callbacks = self._last_differs = False
        self._last: Any = None

    def pair(self, constraint: Any, names: Sequence[str], must_differ: bool) -> Pair | None:
        """Return the propagator for a constraint on two cells; None if no work is left for it.

        The last one is kept, as one constraint often comes many times in a row.
        """
        if constraint is not self._last or must_differ != self._last_differs:
            self._last_pair = self._new_pair(constraint, names, must_differ)
            self._last = None if isinstance(constraint, Constraint) else constraint
            self._last_differs = must_differ
        return self._last_pair

    def _new_pair(self, constraint: Any, names: Sequence[str], must_differ: bool) -> Pair | None:
        """Return the propagator for two cells from a cache, or by calling the constraint."""
        if type(constraint) in _FIXED or constraint is eq:
            return pair_of(constraint, self._size, must_differ)
        key = _identity(constraint), must_differ
        pair: Pair | None = self._learnt.get(key)
        if pair is None and min(self._most_calls, self._moves_left) > 0:
            self._moves_left -= self._size**2
            pair = self._learnt[key] = Pair(
                _walk(self._function(constraint, names), 2, self._size), self._size, must_differ
            )
        return pair

    def automaton(
        self, constraint: Any, names: Sequence[str], must_differ_from: MustDiffer
    ) -> tuple[Any, bool]:
        """Return the constraint's automaton, or a callback if that is too large.

        With it comes whether the result also enforces all-different.
        """
        is_fixed = type(constraint) in _FIXED
        propagator = (
            self.fixed(constraint, must_differ_from)
            if is_fixed
            else self._learn(constraint, names, must_differ_from)
        )
        if propagator[0] is not None:
            return propagator
        self.has_made_callbacks = True
        return self._callback(constraint, names), False

    def fixed(self, relation: Any, must_differ_from: MustDiffer) -> tuple[Automaton | None, bool]:
        """Return a built-in relation's automaton, and whether it enforces all-different.

        The automaton is None if it is too large or the allowance is spent. Its moves are charged
        even if it comes from the cache, so that no result depends on an earlier puzzle.
        """
        propagator: tuple[Automaton | None, bool] | None = self._paid.get(
            (relation, must_differ_from)
        )
        if propagator is None and self._moves_left > 0:
            automaton, enforces_all_different, moves = _fixed_automaton(
                relation, self._size, must_differ_from
            )
            self._moves_left -= moves
            propagator = self._paid[relation, must_differ_from] = automaton, enforces_all_different
        return propagator or (None, False)

    def _learn(
        self, constraint: Any, names: Sequence[str], must_differ_from: MustDiffer
    ) -> tuple[Any, bool]:
        """Return a user's constraint's automaton, and whether it enforces all-different.

        The automaton is None if it would be too large.
        """
        key = (_identity(constraint), must_differ_from)
        most_calls = min(self._most_calls, self._moves_left)
        if key not in self._learnt and most_calls > 0:
            automaton, enforces_all_different, moves = self._by_calling(
                constraint, names, must_differ_from, most_calls
            )
            self._moves_left -= moves
            if automaton is not None:
                self._learnt[key] = automaton, enforces_all_different
        propagator: tuple[Any, bool] = self._learnt.get(key, (None, False))
        return propagator

    def _by_calling(
        self, constraint: Any, names: Sequence[str], must_differ_from: MustDiffer, most_calls: int
    ) -> Built:
        """Build an automaton by trying a constraint on every combination of digits.

        The automaton is None if that takes more than `most_calls`. `Steps` are read step by step.
        """
        if isinstance(constraint, Steps):
            return _stepwise(Walk(*constraint), self._size, must_differ_from)
        is_partial = isinstance(constraint, Constraint)
        cases = prod([max(self._size - later.bit_count(), 1) for later in must_differ_from])
        if cases > most_calls and not is_partial:
            return None, False, 0
        with suppress(TooLarge):
            walk = PredicateWalk(self._function(constraint, names), is_partial)
            automaton = Automaton(walk, self._size, must_differ_from, most_calls)
            return automaton, True, automaton.moves
        return None, False, most_calls

    def _function(self, constraint: Any, names: Sequence[str]) -> Any:
        """Return the constraint as a plain function of its cells' digits."""
        if not isinstance(constraint, Constraint):
            return constraint
        callback = self._callback(constraint, names)
        return lambda *digits: callback(digits)

    def _callback(self, constraint: Any, names: Sequence[str]) -> Any:
        """Return a function of the cells' digits that says whether the constraint may yet hold.

        The digits come as one sequence, with 0 for a cell that is not filled yet.
        """
        may_hold = partial_check(constraint, names, self._size)
        return lambda digits: may_hold({n: d for n, d in zip(names, digits, strict=False) if d})


@lru_cache(1024)
def pair_of(relation: Any, size: int, must_differ: bool) -> Pair:
    """Return the one shared propagator for a relation of this package on two cells."""
    return Pair(_walk(relation, 2, size), size, must_differ)


def _walk(relation: Any, length: int, size: int) -> Walk:
    """Return the `Walk` that reads a relation's cells digit by digit."""
    if isinstance(relation, Sum):
        with suppress(OverflowError):
            return SumWalk(relation.total, relation.factors or [1] * length, size, relation.is_most)
    return Walk(*relation) if isinstance(relation, Steps) else PredicateWalk(relation, False)


@lru_cache(4096)
def _fixed_automaton(relation: Any, size: int, must_differ_from: MustDiffer) -> Built:
    """Build a relation's automaton, and keep it for later puzzles."""
    return _stepwise(_walk(relation, len(must_differ_from), size), size, must_differ_from)


def _stepwise(walk: Walk, size: int, must_differ_from: MustDiffer) -> Built:
    """Build a walk's automaton: with all-different if that is small enough, and else without."""
    # Tracking all-different over a whole house would take too many states.
    if len(must_differ_from) < size or must_differ_from[0].bit_count() < size - 1:
        with suppress(TooLarge):
            automaton = Automaton(walk, size, must_differ_from, _MOST_MOVES_WITH_HOUSES)
            return automaton, True, automaton.moves
    with suppress(TooLarge):
        automaton = Automaton(walk, size, [0] * len(must_differ_from), _MOST_MOVES)
        return automaton, False, automaton.moves
    return None, False, _MOST_MOVES


@lru_cache(4096)
def digit_sets_with_sum(total: int, length: int, size: int) -> DigitSets | None:
    """Return the propagator for `length` different digits with a total; None if too large."""
    sets = _sets_by_sum(length, size).get(total, ()) if length <= size else None
    return None if sets is None or len(sets) > _MOST_SETS else DigitSets(sets, length, size)


@lru_cache(64)
def _sets_by_sum(length: int, size: int) -> dict[int, list[int]]:
    """Return every set of `length` digits, as a mask, by its sum."""
    sets: dict[int, list[int]] = {}
    digits, masks = range(1, size + 1), [1 << digit for digit in range(size)]
    for each, bits in zip(combinations(digits, length), combinations(masks, length), strict=True):
        sets.setdefault(sum(each), []).append(sum(bits))
    return sets


@lru_cache(1024)
def digit_sets_of(automaton: Automaton, size: int) -> tuple[DigitSets | None, bool]:
    """Return `DigitSets` for what an automaton accepts, and whether they can replace it.

    They can if it accepts each set in every order. They are None if it accepts a digit twice, or
    the sets are too many to help.
    """
    orders, length = automaton.orders_by_set(), automaton.length
    if not orders or len(orders) > _MOST_SETS or len(orders) == comb(size, length):
        return None, False
    return DigitSets(list(orders), length, size), sum(orders.values()) == len(orders) * factorial(
        length
    )


def _identity(function: Any) -> Hashable:
    """Return a cache key for a user's constraint.

    Functions with the same code, defaults and captured objects share one, as lambdas made in a loop
    may. A `Constraint` object never shares one, as it may depend on the names of its cells.
    """
    if type(function) is FunctionType and not function.__kwdefaults__:
        identity: tuple[int, ...] = id(function.__code__), id(function.__globals__)
        if function.__defaults__:
            identity += tuple(map(id, function.__defaults__))
        if function.__closure__:
            identity += tuple(map(_identity_in_closure, function.__closure__))
        return identity
    if isinstance(function, Steps):
        return _identity(function.step), function.start
    return object() if isinstance(function, Constraint) else id(function)


def _identity_in_closure(variable: CellType) -> int:
    """Return the id of a closure's variable's value, or its own if it has none yet."""
    try:
        return id(variable.cell_contents)
    except ValueError:  # it has not been assigned
        return id(variable)
