# cython: infer_types=True
"""The checks that need no search: finding a digit twice in a house, and grading answers.

`digits` and `answers` hold grids end to end, with one byte per cell and 0 for a blank. `states` and
`grades` hold a code from `states.py` per grid. The C types are in `quick_checks.pxd`.
"""

from csp_sudoku.puzzle import ABSENT, Digits

from .states import (
    ALTERED,
    CORRECT,
    DUPLICATE,
    INCOMPLETE,
    NO_SOLUTION,
    NOT_SEARCHED,
    ONE_SOLUTION,
    RULE_BROKEN,
    UNGRADED,
    UNREADABLE,
)
from .wiring import Houses, house_bits

try:
    import cython
except ImportError:
    from . import uncompiled as cython


class QuickChecks:
    """Runs over many grids of one layout, whose buffers `Engine` has checked for size."""

    def __init__(self, size: int, houses: Houses) -> None:
        self.size, self.cell_count, self.house_count = size, size * size, len(houses)
        self.house_cells = bytes([cell for house in houses for cell in house])
        self.houses_of_cell = house_bits(houses, size * size)

    def mark_duplicates(self, digits: Digits, states: bytearray) -> None:
        """Set the state DUPLICATE for each puzzle that has a digit twice in a house.

        Only those in the state NO_SOLUTION or NOT_SEARCHED are looked at.
        """
        with cython.nogil:
            for puzzle in range(len(states)):
                is_open = states[puzzle] in (NO_SOLUTION, NOT_SEARCHED)
                if is_open and self._has_duplicate(digits, puzzle * self.cell_count):
                    states[puzzle] = DUPLICATE

    def full_grids(self, digits: Digits, states: bytearray) -> list[int]:
        """Return the index of each puzzle that has no blank, and whose state is ONE_SOLUTION."""
        found = []
        for puzzle in range(len(states)):
            cell, end = puzzle * self.cell_count, (puzzle + 1) * self.cell_count
            while cell < end and digits[cell]:
                cell += 1
            if cell == end and states[puzzle] == ONE_SOLUTION:
                found.append(puzzle)
        return found

    def fill_grades(
        self, digits: Digits, answers: Digits, grades: bytearray, are_stored: bool
    ) -> None:
        """Write the code of each answer's grade to `grades`."""
        with cython.nogil:
            for puzzle in range(len(grades)):
                grades[puzzle] = self._grade(digits, answers, puzzle * self.cell_count, are_stored)

    def clashes(self, digits: Digits) -> list[tuple[int, int, list[int]]]:
        """Return each duplicate in one puzzle: the house's number, the digit, and its cells."""
        found = []
        for house in range(self.house_count):
            seen = twice = 0
            for member in range(house * self.size, (house + 1) * self.size):
                bit = 1 << min(digits[self.house_cells[member]], 30)
                twice |= seen & bit
                seen |= bit
            for digit in range(1, self.size + 1 if twice > 1 else 0):
                if twice >> digit & 1:
                    cells = self.house_cells[house * self.size : (house + 1) * self.size]
                    found.append((house, digit, [cell for cell in cells if digits[cell] == digit]))
        return found

    def _has_duplicate(self, digits: Digits, start: int) -> bool:
        """Whether the grid at `start` has a digit twice in a house."""
        clash = 0
        for first in range((self.house_count + 63) // 64):
            taken = [0] * 32  # by digit: the houses that have it
            for cell in range(self.cell_count):
                digit = digits[start + cell] & 31
                houses = self.houses_of_cell[first * self.cell_count + cell] if digit else 0
                # Blanks rotate through spare slots: with just one, each write would stall the CPU.
                slot = digit or 24 + (cell & 7)
                clash |= taken[slot] & houses
                taken[slot] |= houses
        return clash != 0

    def _grade(self, digits: Digits, answers: Digits, start: int, is_stored: bool) -> int:
        """Return the code of the grade for the answer at `start`.

        An answer that changes a given and has a duplicate is ALTERED. If it `is_stored` as a
        file's own solution, it is RULE_BROKEN instead, and an all-blank one is UNGRADED.
        """
        changed, lowest, highest = 0, 255, 0
        for index in range(start, start + self.cell_count):
            given, answer = digits[index], answers[index]
            changed |= (given != 0) & (answer != given)
            lowest, highest = min(lowest, answer), max(highest, answer)
        if highest == ABSENT or (is_stored and not highest):
            return UNGRADED
        if highest > self.size:
            return UNREADABLE
        if (is_stored or not changed) and self._has_duplicate(answers, start):
            return RULE_BROKEN
        if changed:
            return ALTERED
        return CORRECT if lowest else INCOMPLETE
