# cython: infer_types=True
"""Turn a problem's domains and constraints into what the engine takes.

Each constraint gets a propagator, by its form alone and not by its kind of clue.
A propagator is a `Pair` (for two cells), `DigitSets` (the combinations that cells which all differ
may hold) or an `Automaton`; or a callback, for a constraint that is too large for those.

The engine asks for *stages* 0, 1 and 2 as a search goes on, and each may have costlier propagators.
An *implied sum* follows from the cages and the houses' known totals, as innies and outies do.

Cells are `bytes` of their indexes. `peers` is a matrix that says which two cells must differ; None
means that all must. The C types are in `compiler.pxd`.
"""

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import combinations
from operator import ne
from typing import Any

from constraint import Constraint

from csp_sudoku.engine.propagators.automata import Automaton
from csp_sudoku.engine.propagators.runner import Rules, Stages
from csp_sudoku.engine.wiring import Houses
from csp_sudoku.layout import Layout
from csp_sudoku.rules.python_constraint import as_plain_relation
from csp_sudoku.rules.relations import Sum, all_different

from .propagators import Learnt, digit_sets_of, digit_sets_with_sum, pair_of

try:
    import cython
except ImportError:
    from csp_sudoku.engine import uncompiled as cython

if not cython.compiled:  # compiled, these come from the .pxd
    from .implied_sums import HouseGeometry
    from .propagators import Builder

# Most puzzles are over before the costly propagators would pay, so these have a value per stage.
_MOST_CALLS = 30_000, 6_000_000, 6_000_000  # of a user's function, to build its automaton
_MOST_IMPLIED_CELLS = 2, 3, 5  # in an implied sum that gets a pair or an automaton
_MOST_IMPLIED_AS_SETS = 2, 4, 5  # cells in any implied sum, unless its total is near an extreme
_MOST_IMPLIED_WITH_HOUSES = 3  # with more cells, heeding the houses costs more than it saves
_LARGEST_TOTAL = 5000  # more than any cage can add up to

Placed = tuple[Any, bytes]  # a propagator, and its cells
Constraints = Sequence[tuple[Any, Sequence[str]]]


def compile_domains(domains: Collection[Sequence[int]], size: int) -> tuple[bytes, list[int]]:
    """Return the cells' domains as the engine takes them: givens, and a mask of digits per cell.

    A cell with one digit is a given, and any other gets 0. There are no masks if all those others
    allow every digit.
    """
    givens = bytes([each[0] if len(each) == 1 else 0 for each in domains])
    for each in domains:
        if len(each) not in (1, size):
            return givens, [sum([1 << digit - 1 for digit in domain]) for domain in domains]
    return givens, []


def compile_rules(
    layout: Layout, constraints: Constraints, budget: int, learnt: Learnt | None = None
) -> Stages | None:
    """Return a function from a stage's number to its propagators; None if there is no constraint.

    The work of building them is in proportion to `budget`, the search's limit of dead ends.
    `learnt` caches the propagators of a user's functions, and calls about one puzzle may share it.
    """
    if not constraints:
        return None
    compiler = Compiler(layout, constraints, Builder(layout.size, budget, learnt))
    compiler.stage(0)
    return compiler.stage


def _least(count: int) -> int:
    """Return the smallest sum of so many different digits."""
    return count * (count + 1) // 2


@lru_cache(16)
def _geometry_of(size: int, houses: Houses, names: tuple[str, ...]) -> HouseGeometry:
    return HouseGeometry(size, houses, names)


class Compiler:
    """Holds a puzzle's constraints, and gives their propagators stage by stage."""

    def __init__(self, layout: Layout, constraints: Constraints, builder: Builder) -> None:
        self._size, self._builder = layout.size, builder
        self._geometry = _geometry_of(layout.size, layout.house_cells, layout.cell_names)
        self._others: list[tuple[Any, Sequence[str], bytes]] = []
        self._different: dict[bytes, bytes] = {}  # the all-differents' cells, keyed by them sorted
        for constraint, names in constraints:
            self._take(constraint, names)
        if full := [tuple(cells) for cells in self._different if len(cells) == self._size]:
            houses = (*layout.house_cells, *full)
            self._geometry = _geometry_of(layout.size, houses, layout.cell_names)
        self._stages: dict[int, Rules] = {}
        self._own: list[Placed] = []  # for the stated constraints, and not for implied sums
        self._is_final = False  # no later stage could give the rules a better propagator
        self._cages: list[tuple[bytes, int]] = []

    def _take(self, constraint: Any, names: Sequence[str]) -> None:
        """Store a constraint in `_different` if it is an all-different, and else in `_others`.

        An all-different that the houses imply is dropped.
        """
        if isinstance(constraint, Constraint):
            constraint, names = as_plain_relation(constraint, names)
        cells = self._geometry.cells(names)
        if constraint is not all_different or self._geometry.has_cell_twice(cells):
            self._others.append((constraint, names, cells))
        elif not self._geometry.all_must_differ(cells, self._geometry.peers):
            self._different[self._geometry.in_order(cells)] = cells

    def stage(self, number: int) -> Rules:
        """Return all the propagators for this stage, each with its cells."""
        if number not in self._stages:
            if not self._is_final:
                self._own = self._compile(_MOST_CALLS[number])
            own = self._with_digit_sets() if number else self._own
            self._stages[number] = own + self._implied(number) if self._cages else own
        return self._stages[number]

    def _compile(self, most_calls: int) -> list[Placed]:
        """Return a propagator for each constraint, calling a user's function at most so often.

        An all-different needs none of its own if another on the same cells enforces it.
        """
        geometry, rules, unmet = self._geometry, [], dict(self._different)
        self._builder.start(most_calls)
        self._cages = []
        for constraint, names, cells in self._others:
            key = geometry.in_order(cells) if unmet else b""
            all_differ = len(cells) < self._size and key in unmet
            peers = None if all_differ else geometry.peers
            propagator, enforces_all_different = self._propagator(constraint, names, cells, peers)
            rules.append((propagator, cells))
            if all_differ and enforces_all_different:
                del unmet[key]
        for cells in unmet.values():
            if len(cells) == self._size or not geometry.all_must_differ(cells, geometry.peers):
                rules += self._all_different(cells)
        self._is_final = not self._builder.has_made_callbacks
        return rules

    def _propagator(
        self, constraint: Any, names: Any, cells: bytes, peers: Any
    ) -> tuple[Any, bool]:
        """Return a constraint's propagator, and whether that also keeps `peers` different."""
        if type(constraint) is Sum and self._is_cage(constraint, cells):
            self._cages.append((cells, max(min(constraint[0], _LARGEST_TOTAL), 0)))
            if (digit_sets := self._digit_sets(constraint[0], cells, peers)) is not None:
                return digit_sets, True
        if len(cells) == 2 and cells[0] != cells[1]:
            pair = self._builder.pair(
                constraint, names, self._geometry.all_must_differ(cells, peers)
            )
            if pair is not None:
                return pair, True
        return self._builder.automaton(
            constraint, names, self._geometry.must_differ_from(cells, peers)
        )

    def _is_cage(self, plain: Sum, cells: bytes) -> bool:
        """Whether a sum is an exact, unweighted total with no cell twice. Digits may repeat."""
        return not (plain.factors or plain.is_most or self._geometry.has_cell_twice(cells))

    def _digit_sets(self, total: int, cells: bytes, peers: Any) -> Any:
        """Return the propagator for a total of three or more cells that all differ; else None."""
        if len(cells) > 2 and self._geometry.all_must_differ(cells, peers):
            return digit_sets_with_sum(total, len(cells), self._size)
        return None

    def _all_different(self, cells: bytes) -> list[Placed]:
        """Return propagators that make cells differ: one if possible, else one per pair."""
        if len(cells) > self._size:
            return [(pair_of(Sum(0), self._size, True), cells[:2])]  # it never holds
        if len(cells) == self._size:
            return [(self._digit_sets(_least(self._size), cells, None), cells)]
        if len(cells) > 2:
            always_true = Sum(0, (0,) * len(cells))
            automaton, enforces_all_different = self._builder.fixed(
                always_true, self._geometry.must_differ_from(cells, None)
            )
            if enforces_all_different:
                return [(automaton, cells)]
        unequal = pair_of(ne, self._size, True)
        if len(cells) == 2:
            return [(unequal, cells)]
        return [(unequal, bytes(pair)) for pair in combinations(cells, 2)]

    def _with_digit_sets(self) -> list[Placed]:
        """Return the propagators, with `DigitSets` for each automaton whose digits all differ.

        These replace the automaton if the order of the digits does not matter.
        """
        rules = []
        for propagator, cells in self._own:
            is_short = type(propagator) is Automaton and 2 < len(cells) < self._size
            may_have_sets = is_short and not self._geometry.has_cell_twice(cells)
            digit_sets, is_enough = (
                digit_sets_of(propagator, self._size) if may_have_sets else (None, False)
            )
            if digit_sets is not None:
                rules.append((digit_sets, cells))
            if not is_enough:
                rules.append((propagator, cells))
        return rules

    def _implied(self, stage: int) -> list[Placed]:
        """Return propagators for the sums that the cages imply, if they pay at this stage."""
        geometry, rules = self._geometry, []
        peers = geometry.with_all_different(geometry.peers, self._different)
        sums = geometry.implied_sums(self._cages, _MOST_IMPLIED_AS_SETS[stage])
        for plus, minus, total in dict.fromkeys(sums):
            cells = plus + minus
            propagator = None if minus else self._digit_sets(total, cells, peers)
            if propagator is None and len(cells) <= _MOST_IMPLIED_CELLS[stage]:
                factors = (1,) * len(plus) + (-1,) * len(minus) if minus else ()
                propagator = self._implied_propagator(Sum(total, factors), cells, peers)
            if propagator is not None:
                rules.append((propagator, cells))
            else:
                rules += self._at_an_extreme(plus, minus, total, peers)
        return rules

    def _at_an_extreme(self, plus: bytes, minus: bytes, total: int, peers: bytes) -> list[Placed]:
        """Return propagators for a sum whose total is the least or most possible; else [].

        The sum is that of the cells `plus`, less that of the cells `minus`. At an extreme, each
        cluster of cells that all differ must hold just the lowest digits, or just the highest.
        """
        size, geometry = self._size, self._geometry
        adding, taking = geometry.in_clusters(plus, peers), geometry.in_clusters(minus, peers)
        for low, high, difference in (adding, taking, total), (taking, adding, -total):
            least = [_least(len(cells)) for cells in low]
            most = [len(cells) * (size + 1) - _least(len(cells)) for cells in high]
            if sum(least) - sum(most) == difference:
                parts = zip(least + most, low + high, strict=True)
                all_digit_sets = [
                    (digit_sets_with_sum(part, len(cells), size), cells) for part, cells in parts
                ]
                return [each for each in all_digit_sets if each[0] is not None]
        return []

    def _implied_propagator(self, implied: Sum, cells: bytes, peers: bytes) -> Any:
        """Return a pair or an automaton for an implied sum; None if it would cost too much."""
        if len(cells) == 2:
            return pair_of(implied, self._size, self._geometry.all_must_differ(cells, peers))
        heeds_houses = len(cells) <= _MOST_IMPLIED_WITH_HOUSES
        must_differ_from = (
            self._geometry.must_differ_from(cells, peers) if heeds_houses else (0,) * len(cells)
        )
        return self._builder.fixed(implied, must_differ_from)[0]
