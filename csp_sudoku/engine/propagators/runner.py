# cython: infer_types=True
"""Apply a puzzle's propagators in every lane of a `Board` at once.

A board solves many grids side by side. A *lane* is one bit position, and holds one grid. A *plane*
has a bit for each lane, and says in which lanes something holds, such as "this cell may be 5". A
*mark* is the plane of a status, such as FAILED, or STALLED for a lane that needs a guess. A
*position* is a cell's index in the board's own order. Digits count from 0, except for callbacks.

A propagator is a `Pair` (a rule on two cells), `DigitSets` (a cage), an `Automaton`, or a callback.
A callback is given its cells' digits, with 0 for an open cell, and says whether its rule may yet
hold. The C types are in `runner.pxd`.
"""

from array import array
from collections.abc import Callable, Sequence
from typing import Any

try:
    import cython
except ImportError:
    from csp_sudoku.engine import uncompiled as cython

if not cython.compiled:  # compiled, these come from the .pxd
    from csp_sudoku.engine.board import BUSY, FAILED, RESTARTED, STALLED, Board
    from csp_sudoku.engine.uncompiled import ALL, NONE, choose, flip, has, is_any, lowest

    from .automata import END, MOST_STATES, Automaton
    from .digit_sets import DigitSets, DigitSetsTable
    from .pairs import FROM, NOTHING, SINGLE, UP_TO, Pair

    # An *arc* is one direction of a pair. Its fields in `arcs` are the previous arc from the same
    # position, the position that it narrows, and its slice of `terms`. ARC is the number of fields.
    # A *term* is a range of digits at the source that supports one digit at the target.
    EARLIER, TARGET, START, STOP, ARC = range(5)

CALLBACK_COST = 100_000  # one callback on every lane, in units of one operation on a plane
NO_ARC = -1

Planes = list[int]
Rules = Sequence[tuple[Any, bytes]]
Stages = Callable[[int], Rules]  # the same rules, with costlier propagators at each stage


class RulePropagator:
    """Narrows the board's `allowed`, which has each cell's domain, by the rules."""

    def __init__(self, board: Board) -> None:
        self.board, self.digit_sets_table = board, DigitSetsTable(board)
        self.last_arc, self.arcs = array("i", [NO_ARC]) * self.board.cell_count, array("i", [0])
        # Three copies of the domains: those that a lane restarts from, those that the arcs last
        # saw, and those at the end of the previous round.
        self.root = self.board._planes(self.board.cell_count * self.board.size)
        self.followed = self.board._planes(self.board.cell_count * self.board.size)
        self.before = self.board._planes(self.board.cell_count * self.board.size)
        self.reached = self.board._planes(MOST_STATES)  # states with a path from the start
        self.alive = self.board._planes(MOST_STATES)  # states with a path to the end
        self.alive[END] = ALL

    def take(self, rules: Rules) -> None:
        """Replace the propagators with these, each given with its cells."""
        pairs = []
        tables = []
        position_lists = []
        self.callbacks = []
        self.digit_sets_table.clear()
        for propagator, cells in rules:
            if isinstance(propagator, Pair):
                pairs.append((propagator, cells))
            elif isinstance(propagator, DigitSets):
                self.digit_sets_table.add(propagator, self._positions(cells))
            elif isinstance(propagator, Automaton):
                automaton: Automaton = propagator
                if automaton.size != self.board.size or automaton.length != len(cells):
                    raise ValueError("an automaton does not fit its cells")
                tables.append(automaton.table)
                position_lists.append(self._positions(cells))
            else:
                self.callbacks.append((propagator, self._positions(cells)))
        self._take_pairs(pairs)
        self.tables = memoryview(b"".join(tables)).cast("H")
        self.positions = b"".join(position_lists)
        self.has_callbacks = bool(self.callbacks)
        self.cost = len(self.tables) + 9 * self.digit_sets_table.end + 100 * len(pairs)
        self.cost += CALLBACK_COST * len(self.callbacks)

    def _take_pairs(self, pairs: list[tuple[Pair, bytes]]) -> None:
        """Turn each pair into two arcs, one in each direction. Arcs with equal terms share them."""
        starts: dict[bytes, int] = {}
        terms, at = bytearray(), 0
        for position in range(self.board.cell_count):
            self.last_arc[position] = NO_ARC
        if len(self.arcs) < 2 * ARC * len(pairs):
            self.arcs = array("i", [0]) * (2 * ARC * len(pairs))
        for pair, cells in pairs:
            if pair.size != self.board.size or len(cells) != 2:
                raise ValueError("a pair does not fit its cells")
            for side in range(2):
                table = pair.onto_second if side else pair.onto_first
                start = starts.setdefault(table, len(terms))
                if start == len(terms):
                    terms += table
                source, target = self._position(cells[1 - side]), self._position(cells[side])
                self._add_arc(at, source, target, start, start + len(table))
                at += ARC
        self.terms = terms

    def _add_arc(self, at: int, source: int, target: int, start: int, stop: int) -> None:
        """Write an arc at `at`, and put it first in the list of those that leave `source`."""
        self.arcs[at + EARLIER], self.last_arc[source] = self.last_arc[source], at
        self.arcs[at + TARGET], self.arcs[at + START], self.arcs[at + STOP] = target, start, stop

    def _position(self, cell: int) -> int:
        """Return the board's position for a cell, or raise if there is no such cell."""
        if cell >= self.board.cell_count:
            raise ValueError("a rule has a cell that is not in the grid")
        return self.board.positions[cell]

    def _positions(self, cells: bytes) -> bytes:
        positions = bytearray(cells)
        for index in range(len(cells)):
            positions[index] = self._position(cells[index])
        return bytes(positions)

    def keep_root(self, lane: int) -> None:
        """Let every lane restart from this lane's domains, or from full ones if `lane` < 0."""
        for plane in range(self.board.cell_count * self.board.size):
            self.root[plane] = ALL if lane < 0 or has(self.board.allowed, plane, lane) else NONE

    def propagate(self) -> None:
        """Do one round: propagate the houses, then apply each propagator but the callbacks once."""
        allowed, root, restarted = self.board.allowed, self.root, self.board.marks[RESTARTED]
        self.has_restarts = is_any(restarted)
        for plane in range(self.board.cell_count * self.board.size if self.has_restarts else 0):
            allowed[plane] = choose(restarted, root[plane], allowed[plane])
        self.board.propagate()
        self.board.narrow_allowed()
        self.digit_sets_table.propagate()
        if self.board.size == 9:
            self._round(9)
        else:
            self._round(self.board.size)
        self._unmark_changed(restarted)
        self.board.unmark_failed_lanes()

    def _unmark_changed(self, changed: int) -> None:
        """Take STALLED off the lanes in `changed`, and those whose domains changed in this round.

        One more round costs less than a guess.
        """
        allowed, before, marks = self.board.allowed, self.before, self.board.marks
        for plane in range(self.board.cell_count * self.board.size):
            changed |= before[plane] ^ allowed[plane]
            before[plane] = allowed[plane]
        marks[STALLED] &= ~changed

    def _round(self, size: int) -> None:
        """Apply each pair, and then each automaton."""
        for position in range(size * size):
            if self.last_arc[position] != NO_ARC:
                self._follow_arcs(position, size)
        at = first = 0
        while at < len(self.tables):
            length = self.tables[at]
            at = self._enforce(at + 1, first, length, size)
            first += length

    def _follow_arcs(self, position: int, size: int) -> None:
        """In each cell paired with this position, keep the digits with a partner here."""
        if not cython.compiled:
            planes, support = [NONE] * (NOTHING + 1), [NONE] * 16
        lower = higher = news = planes[NOTHING] = NONE
        for digit in range(size):
            planes[SINGLE + digit] = self.board.allowed[position * size + digit]
            news |= planes[SINGLE + digit] ^ self.followed[position * size + digit]
            self.followed[position * size + digit] = planes[SINGLE + digit]
            planes[UP_TO + digit] = lower = lower | planes[SINGLE + digit]
        if not (self.has_restarts or is_any(news & self.board.marks[BUSY])):
            return
        for digit in range(size - 1, -1, -1):
            planes[FROM + digit] = higher = higher | planes[SINGLE + digit]
        at, start = self.last_arc[position], NO_ARC
        while at != NO_ARC:
            if start != self.arcs[at + START]:  # arcs in a row often have the same terms
                term = start = self.arcs[at + START]
                for digit in range(size):
                    support[digit] = NONE
                while term < self.arcs[at + STOP]:
                    for digit in range(size):
                        support[digit] |= planes[self.terms[term + digit]]
                    term += size
            self._keep_only(self.arcs[at + TARGET], support, size)
            at = self.arcs[at + EARLIER]

    def _keep_only(self, position: int, support: Planes, size: int) -> None:
        """Narrow a position's domain to `support`, and fail the lanes in which nothing is left.

        A failed lane keeps its domain, as an empty one would make other rules fail and be blamed.
        """
        allowed, broken, marks = self.board.allowed, self.board.broken, self.board.marks
        holds = NONE
        for digit in range(size):
            holds |= support[digit] & allowed[position * size + digit]
        for digit in range(size):
            plane = position * size + digit
            allowed[plane] = choose(holds, support[digit] & allowed[plane], allowed[plane])
        broken[position] |= ~holds
        marks[FAILED] |= ~holds

    def _enforce(self, at: int, first: int, length: int, size: int) -> int:
        """Keep only the digits on a path through one automaton, and return the next one's index.

        Its `length` layers start at `tables[at]`, and its cells at `positions[first]`. A layer is
        a count of states, then a row for each: the state's number, and its target for each digit.
        """
        if not cython.compiled:
            starts = [0] * 257
        starts[0] = at
        self.reached[self.tables[at + 1]] = ALL
        for layer in range(length):
            at = starts[layer]
            starts[layer + 1] = at + 1 + self.tables[at] * (1 + size)
            if layer + 1 < length:
                self._go_forward(at + 1, self.tables[at], self.positions[first + layer], size)
        for layer in range(length - 1, -1, -1):
            at = starts[layer]
            self._go_back(at + 1, self.tables[at], self.positions[first + layer], size)
        return starts[length]

    def _go_forward(self, at: int, states: int, position: int, size: int) -> None:
        """Mark the states of the next layer that this layer's reached states lead to."""
        if not cython.compiled:
            fits = [NONE] * 16
        reached = self.reached
        for digit in range(size):
            fits[digit] = self.board.allowed[position * size + digit]
        for state in range(states):
            row = at + state * (1 + size)
            lanes = reached[self.tables[row]]
            for digit in range(size):
                target = self.tables[row + 1 + digit]
                if target:
                    reached[target] |= lanes & fits[digit]

    def _go_back(self, at: int, states: int, position: int, size: int) -> None:
        """Mark this layer's states that lead to the end, and keep the digits on the way."""
        if not cython.compiled:
            fits, support = [NONE] * 16, [NONE] * 16
        reached, alive, allowed = self.reached, self.alive, self.board.allowed
        for digit in range(size):
            fits[digit], support[digit] = allowed[position * size + digit], NONE
        for state in range(states):
            row = at + state * (1 + size)
            number = self.tables[row]
            lanes, onward = reached[number], NONE
            for digit in range(size):  # state 0 is alive in no lane, which spares a branch
                taken = alive[self.tables[row + 1 + digit]] & fits[digit]
                onward |= taken
                support[digit] |= taken & lanes
            alive[number], reached[number] = onward, NONE
        self._keep_only(position, support, size)

    def run_callbacks(self, mark: int) -> None:
        """Fail each lane with this mark whose digits a callback rejects."""
        board = self.board
        for index in range(board.list_lanes(mark)):
            lane = board.listed[index]
            for callback, positions in self.callbacks:
                if not callback([self._digit(position, lane) for position in positions]):
                    flip(board.marks, mark, lane)
                    flip(board.marks, FAILED, lane)
                    for position in positions:
                        if not has(board.broken, position, lane):
                            flip(board.broken, position, lane)
                    break

    def _digit(self, position: int, lane: int) -> int:
        """Return the digit at a position in one lane, or 0 if it is open."""
        mask = self.board._row(self.board.allowed, position * self.board.size, 1, lane)
        return lowest(mask) + 1 if mask and not mask & (mask - 1) else 0
