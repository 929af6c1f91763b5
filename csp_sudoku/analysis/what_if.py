"""Solve variations of one puzzle, such as the puzzle without one given, all out of one budget.

The *budget* is the number of dead ends that the searches may hit. A grid's *state* is the engine's
verdict on it: NO_SOLUTION, ONE_SOLUTION, OUT_OF_BUDGET and so on.
"""

from collections.abc import Sequence
from itertools import compress
from typing import Any

from csp_sudoku.engine import Budget
from csp_sudoku.engine.states import ONE_SOLUTION, OUT_OF_BUDGET
from csp_sudoku.errors import BudgetError
from csp_sudoku.layout import Constrained
from csp_sudoku.puzzle import Puzzle

from .checker import compiled_rules, engine_of

Change = tuple[int, int]  # a cell, and the digit to put there

_MOST_LISTED = 5000  # solutions; past these, a search for each digit that is in doubt is quicker
# Values for `limit`, at which counting stops. A count of exactly one solution shows that a grid is
# solvable if the limit is 1, and that it is unique if the limit is 2.
SOLVABLE, UNIQUE = 1, 2


class WhatIf:
    """Answers questions about variations of a puzzle, until `budget` dead ends are used up."""

    def __init__(self, puzzle: Puzzle, budget: int) -> None:
        self.puzzle, self.names = puzzle, puzzle.layout.cell_names
        self.givens = [cell for cell, digit in enumerate(puzzle.digits) if digit]
        self._learnt: dict[Any, Any] = {}  # propagators that later compilations can reuse
        self._engine, self._left = engine_of(puzzle.layout), budget
        self._rules = compiled_rules(puzzle.layout, budget, self._learnt)

    def attempt(self, grids: Sequence[bytes], limit: int) -> tuple[list[int], list[int]]:
        """Return each grid's state and its count of solutions, up to `limit`.

        What the easy grids leave of the budget goes to the hard ones.
        """
        states, counts = [OUT_OF_BUDGET] * len(grids), [0] * len(grids)
        pending = list(range(len(grids)))
        last_share = -1
        while pending and (share := max(self._left, 0) // len(pending)) > last_share:
            digits = b"".join(grids[index] for index in pending)
            outcome = self._engine.solve(digits, limit, share, rules=self._rules)
            self._left -= sum(outcome.dead_ends)
            for index, state, count in zip(pending, outcome.states, outcome.counts, strict=True):
                states[index], counts[index] = state, count
            pending = [index for index in pending if states[index] == OUT_OF_BUDGET]
            last_share = share
        return states, counts

    def attempt_changes(self, changes: Sequence[Change]) -> tuple[list[int], list[int]]:
        """Try each change to a blank on its own; return the states and the counts, up to 2.

        With variant rules a search is costly, so the puzzle's solutions are listed first. A change
        that two of them already have needs no search.
        """
        grid = self.puzzle.digits
        if self._rules is None:
            return self.attempt([changed(grid, *change) for change in changes], UNIQUE)
        known = _KnownSolutions(len(grid))
        knows_all = self._list_solutions(grid, _MOST_LISTED, self._left // 2, known)
        unsettled = {
            change
            for change in changes
            if not knows_all
            and known.count(*change) < UNIQUE
            and not self._list_solutions(changed(grid, *change), UNIQUE, self._left // 8, known)
        }
        counts = [min(known.count(*change), UNIQUE) for change in changes]
        states = [
            OUT_OF_BUDGET if count < UNIQUE and change in unsettled else count
            for change, count in zip(changes, counts, strict=True)
        ]
        return states, counts

    def _list_solutions(self, grid: bytes, most: int, share: int, known: "_KnownSolutions") -> bool:
        """Add up to `most` of a grid's solutions to `known`, within `share` dead ends.

        Return whether the search ran to its end, so that the grid has no other solution.
        """
        budget = Budget(share := max(share, 0))
        try:
            solutions = self._engine.each_solution(grid, budget, rules=self._rules)
            for number, solution in enumerate(solutions, 1):
                known.add(solution)
                if number == most:
                    return False
        except BudgetError:
            return False
        finally:
            self._left -= share - budget.left
        return True

    def have_one(self, grids: Sequence[bytes], limit: int) -> list[bool]:
        """Whether each grid has a solution (`limit` is SOLVABLE), or exactly one (UNIQUE).

        Raise `BudgetError` if that is not settled for all of them.
        """
        states, _ = self.attempt(grids, limit)
        if OUT_OF_BUDGET in states:
            raise BudgetError
        return [state == ONE_SOLUTION for state in states]

    def has_one_under(self, constraints: Sequence[Constrained], limit: int) -> bool:
        """Ask `have_one` of the puzzle, with these constraints in place of its variant rules.

        The constraints stay in force for later questions.
        """
        from csp_sudoku.rules.compile.compiler import compile_rules

        layout, budget = self.puzzle.layout, max(self._left, 0)
        self._rules = compile_rules(layout, constraints, budget, self._learnt)
        return self.have_one([self.puzzle.digits], limit)[0]

    def removable_givens(self, limit: int) -> list[int]:
        """Return each given cell whose removal alone leaves a grid that passes `have_one`."""
        grids = [changed(self.puzzle.digits, cell, 0) for cell in self.givens]
        return list(compress(self.givens, self.have_one(grids, limit)))


class _KnownSolutions:
    """Different solutions of one puzzle, which can be counted by the digit in a cell."""

    def __init__(self, cell_count: int) -> None:
        self._cell_count, self._joined = cell_count, bytearray()
        self._each: set[bytes] = set()

    def add(self, solution: bytes) -> None:
        if solution not in self._each:
            self._each.add(solution)
            self._joined += solution

    def count(self, cell: int, digit: int) -> int:
        return self._joined[cell :: self._cell_count].count(digit)


def changed(digits: bytes, cell: int, digit: int) -> bytes:
    """Return a grid with another digit in one cell, or with 0 to empty it."""
    return digits[:cell] + bytes([digit]) + digits[cell + 1 :]
