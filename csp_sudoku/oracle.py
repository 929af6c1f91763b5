"""Questions about variations of one puzzle, asked of the engine out of one budget."""

from collections.abc import Sequence
from itertools import compress
from typing import Any

from .checker import solver_of
from .engine.states import ONE_SOLUTION, SPENT
from .errors import BudgetError
from .layout import Constrained
from .puzzle import Puzzle

SOLVABLE, UNIQUE = 1, 2  # what one solution shows, in a count up to so many


class Oracle:
    def __init__(self, puzzle: Puzzle, budget: int) -> None:
        self.puzzle, self.names = puzzle, puzzle.layout.cell_names
        self.givens = [cell for cell, digit in enumerate(puzzle.digits) if digit]
        self._learnt: dict[Any, Any] = {}
        self._solve, self._left = solver_of(puzzle.layout, budget, self._learnt), budget

    def attempt(self, grids: Sequence[bytes], limit: int) -> tuple[list[int], list[int]]:
        """Each grid's state and count. What easy grids leave of the budget goes to hard ones."""
        states, counts = [SPENT] * len(grids), [0] * len(grids)
        pending = list(range(len(grids)))
        last_share = -1
        while pending and (share := max(self._left, 0) // len(pending)) > last_share:
            outcome = self._solve(b"".join(grids[index] for index in pending), limit, share)
            self._left -= sum(outcome.dead_ends)
            for index, state, count in zip(pending, outcome.states, outcome.counts, strict=True):
                states[index], counts[index] = state, count
            pending = [index for index in pending if states[index] == SPENT]
            last_share = share
        return states, counts

    def have_one(self, grids: Sequence[bytes], limit: int) -> list[bool]:
        """Whether each grid has just one solution, in a count up to `limit`."""
        states, _ = self.attempt(grids, limit)
        if SPENT in states:
            raise BudgetError
        return [state == ONE_SOLUTION for state in states]

    def has_one_under(self, constraints: Sequence[Constrained], limit: int) -> bool:
        """The same for the puzzle itself, with these in place of its rules from now on."""
        from .rules.compiler import solver_for

        self._solve = solver_for(self.puzzle.layout, constraints, max(self._left, 0), self._learnt)
        return self.have_one([self.puzzle.digits], limit)[0]

    def spare_givens(self, limit: int) -> list[int]:
        grids = [changed(self.puzzle.digits, cell, 0) for cell in self.givens]
        return list(compress(self.givens, self.have_one(grids, limit)))


def changed(digits: bytes, cell: int, digit: int) -> bytes:
    return digits[:cell] + bytes([digit]) + digits[cell + 1 :]
