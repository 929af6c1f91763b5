# cython: infer_types=True
"""Turn constraints into pairs, groups, automata and tests for the engine. No variant has code here.

The C types are in `compiler.pxd`.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from operator import ne
from typing import Any

from constraint import Constraint

from csp_sudoku.engine.propagators.automata import Automaton
from csp_sudoku.engine.propagators.runner import Rules, Stages
from csp_sudoku.engine.wiring import Houses
from csp_sudoku.layout import Layout
from csp_sudoku.rules.python_constraint import simplest
from csp_sudoku.rules.relations import Sum, all_different

from .propagators import Learnt, group_of, group_with_sum, pair_of

try:
    import cython
except ImportError:
    from csp_sudoku.engine import uncompiled as cython

if not cython.compiled:  # compiled, these come from the .pxd
    from .implied_sums import Overlaps
    from .propagators import Builder

# Most puzzles are over before the costly forms would pay, so these grow stage by stage.
_MOST_CALLS = 30_000, 6_000_000, 6_000_000  # to learn a function's automaton
_MOST_IMPLIED_CELLS = 2, 3, 5
_MOST_IMPLIED_IN_GROUP = 2, 4, 5
_MOST_IMPLIED_MINDED = 3  # with more cells, to mind the houses costs a round more than it saves
_LARGEST_TOTAL = 5000  # no cells reach it

Placed = tuple[Any, bytes]  # a form, and its cells
Constraints = Sequence[tuple[Any, Sequence[str]]]


def compile_rules(
    layout: Layout, constraints: Constraints, budget: int, learnt: Learnt | None = None
) -> Stages | None:
    """Return these constraints as the engine's `rules`, with work in proportion to the budget.

    Calls about one puzzle may share what they have `learnt` by calling its functions.
    """
    if not constraints:
        return None
    compiler = Compiler(layout, constraints, Builder(layout.size, budget, learnt))
    compiler.stage(0)
    return compiler.stage


def _least(count: int) -> int:
    """The smallest sum of so many different digits."""
    return count * (count + 1) // 2


@lru_cache(16)
def _overlaps_of(size: int, houses: Houses, names: tuple[str, ...]) -> Overlaps:
    return Overlaps(size, houses, names)


class Compiler:
    def __init__(self, layout: Layout, constraints: Constraints, builder: Builder) -> None:
        self._size, self._builder = layout.size, builder
        self._overlaps = _overlaps_of(layout.size, layout.house_cells, layout.cell_names)
        self._others: list[tuple[Any, Sequence[str], bytes]] = []
        self._different: dict[bytes, bytes] = {}  # cells that must differ, by those in order
        for constraint, names in constraints:
            self._take(constraint, names)
        if full := [tuple(cells) for cells in self._different if len(cells) == self._size]:
            houses = (*layout.house_cells, *full)
            self._overlaps = _overlaps_of(layout.size, houses, layout.cell_names)
        self._stages: dict[int, Rules] = {}
        self._own: list[Placed] = []
        self._is_final = False  # no later stage could give the rules a better form
        self._cages: list[tuple[bytes, int]] = []

    def _take(self, constraint: Any, names: Sequence[str]) -> None:
        if isinstance(constraint, Constraint):
            constraint, names = simplest(constraint, names)
        cells = self._overlaps.cells(names)
        if constraint is not all_different or self._overlaps.has_twins(cells):
            self._others.append((constraint, names, cells))
        elif not self._overlaps.all_see(cells, self._overlaps.peers):
            self._different[self._overlaps.in_order(cells)] = cells

    def stage(self, number: int) -> Rules:
        if number not in self._stages:
            if not self._is_final:
                self._own = self._compile(_MOST_CALLS[number])
            own = self._with_groups() if number else self._own
            self._stages[number] = own + self._implied(number) if self._cages else own
        return self._stages[number]

    def _compile(self, most_calls: int) -> list[Placed]:
        """A rule takes in an all-different on the same cells, if its form can."""
        overlaps, rules, unmet = self._overlaps, [], dict(self._different)
        self._builder.start(most_calls)
        self._cages = []
        for constraint, names, cells in self._others:
            key = overlaps.in_order(cells) if unmet else b""
            all_differ = len(cells) < self._size and key in unmet
            peers = None if all_differ else overlaps.peers
            form, minds_sees = self._form(constraint, names, cells, peers)
            rules.append((form, cells))
            if all_differ and minds_sees:
                del unmet[key]
        for cells in unmet.values():
            if len(cells) == self._size or not overlaps.all_see(cells, overlaps.peers):
                rules += self._all_different(cells)
        self._is_final = not self._builder.has_made_tests
        return rules

    def _form(self, constraint: Any, names: Any, cells: bytes, peers: Any) -> tuple[Any, bool]:
        """With it, whether it minds which cells must differ: `peers` says, or else all do."""
        if type(constraint) is Sum and self._is_cage(constraint, cells):
            self._cages.append((cells, max(min(constraint[0], _LARGEST_TOTAL), 0)))
            if (group := self._group(constraint[0], cells, peers)) is not None:
                return group, True
        if len(cells) == 2 and cells[0] != cells[1]:
            pair = self._builder.pair(constraint, names, self._overlaps.all_see(cells, peers))
            if pair is not None:
                return pair, True
        return self._builder.automaton(constraint, names, self._overlaps.sees(cells, peers))

    def _is_cage(self, plain: Sum, cells: bytes) -> bool:
        return not (plain.factors or plain.is_most or self._overlaps.has_twins(cells))

    def _group(self, total: int, cells: bytes, peers: Any) -> Any:
        if len(cells) > 2 and self._overlaps.all_see(cells, peers):
            return group_with_sum(total, len(cells), self._size)
        return None

    def _all_different(self, cells: bytes) -> list[Placed]:
        """As a sum of nothing over cells that must differ; if that is too large, pair by pair."""
        if len(cells) > self._size:
            return [(pair_of(Sum(0), self._size, True), cells[:2])]  # it never holds
        if len(cells) == self._size:
            return [(self._group(_least(self._size), cells, None), cells)]
        if len(cells) > 2:
            nothing = Sum(0, (0,) * len(cells))
            automaton, minds_sees = self._builder.fixed(nothing, self._overlaps.sees(cells, None))
            if minds_sees:
                return [(automaton, cells)]
        unequal = pair_of(ne, self._size, True)
        if len(cells) == 2:
            return [(unequal, cells)]
        return [(unequal, bytes(pair)) for pair in combinations(cells, 2)]

    def _with_groups(self) -> list[Placed]:
        """An automaton whose digits differ gets a group, which replaces it if any order will do."""
        rules = []
        for form, cells in self._own:
            is_short = type(form) is Automaton and 2 < len(cells) < self._size
            may_be_group = is_short and not self._overlaps.has_twins(cells)
            group, is_enough = group_of(form, self._size) if may_be_group else (None, False)
            if group is not None:
                rules.append((group, cells))
            if not is_enough:
                rules.append((form, cells))
        return rules

    def _implied(self, stage: int) -> list[Placed]:
        overlaps, rules = self._overlaps, []
        peers = overlaps.with_groups(overlaps.peers, self._different)
        sums = overlaps.implied_sums(self._cages, _MOST_IMPLIED_IN_GROUP[stage])
        for plus, minus, total in dict.fromkeys(sums):
            cells = plus + minus
            form = None if minus else self._group(total, cells, peers)
            if form is None and len(cells) <= _MOST_IMPLIED_CELLS[stage]:
                factors = (1,) * len(plus) + (-1,) * len(minus) if minus else ()
                form = self._implied_form(Sum(total, factors), cells, peers)
            if form is not None:
                rules.append((form, cells))
            else:
                rules += self._at_an_extreme(plus, minus, total, peers)
        return rules

    def _at_an_extreme(self, plus: bytes, minus: bytes, total: int, peers: bytes) -> list[Placed]:
        """If a sum is as small or as large as it can be, the digits of each cluster are known."""
        size, overlaps = self._size, self._overlaps
        adding, taking = overlaps.in_clusters(plus, peers), overlaps.in_clusters(minus, peers)
        for low, high, difference in (adding, taking, total), (taking, adding, -total):
            least = [_least(len(cells)) for cells in low]
            most = [len(cells) * (size + 1) - _least(len(cells)) for cells in high]
            if sum(least) - sum(most) == difference:
                parts = zip(least + most, low + high, strict=True)
                groups = [(group_with_sum(part, len(cells), size), cells) for part, cells in parts]
                return [each for each in groups if each[0] is not None]
        return []

    def _implied_form(self, implied: Sum, cells: bytes, peers: bytes) -> Any:
        if len(cells) == 2:
            return pair_of(implied, self._size, self._overlaps.all_see(cells, peers))
        is_minded = len(cells) <= _MOST_IMPLIED_MINDED
        sees = self._overlaps.sees(cells, peers) if is_minded else (0,) * len(cells)
        return self._builder.fixed(implied, sees)[0]
