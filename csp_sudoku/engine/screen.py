"""The passes over a bank that need no search: duplicates and grades.

A bank is one byte per cell, 0 for a blank. The C types are in `screen.pxd`.
"""

from array import array

try:
    import cython
except ImportError:
    from . import uncompiled as cython

if not cython.compiled:  # compiled, these are the C constants in the .pxd
    DUPLICATE = 4
    CORRECT, ALTERED, INVALID, INCOMPLETE, UNREADABLE, UNGRADED = range(6)
    ABSENT = 254


class Screen:
    def __init__(self, size: int, cell_count: int, houses: tuple[tuple[int, ...], ...]) -> None:
        self.size = size
        self.cell_count = cell_count
        self.house_count = len(houses)
        self.house_cells = bytes([cell for house in houses for cell in house])
        # Indexed by any byte, so that a digit out of range can do no harm.
        bits = [1 << digit for digit in range(size)] + [0] * (255 - size)
        self.bits = array("H", [0, *bits])

    def mark_duplicates(self, digits: bytes, states: bytearray) -> None:
        """Set to DUPLICATE each state that is 0 and whose puzzle has one."""
        with cython.nogil:
            for puzzle in range(len(states)):
                if not states[puzzle] and self._has_duplicate(digits, puzzle * self.cell_count):
                    states[puzzle] = DUPLICATE

    def fill_grades(
        self, digits: bytes, answers: bytes, grades: bytearray, are_stored: bool
    ) -> None:
        with cython.nogil:
            for puzzle in range(len(grades)):
                grades[puzzle] = self._grade(digits, answers, puzzle * self.cell_count, are_stored)

    def _has_duplicate(self, digits: bytes, start: int) -> bool:
        for house in range(self.house_count):
            seen = 0
            total = 0
            for member in range(house * self.size, (house + 1) * self.size):
                bit = self.bits[digits[start + self.house_cells[member]]]
                seen |= bit
                total += bit
            if total != seen:  # only a repeated bit makes a sum carry
                return True
        return False

    def _grade(self, digits: bytes, answers: bytes, start: int, is_stored: bool) -> int:
        changed = 0
        lowest = 255
        highest = 0
        for index in range(start, start + self.cell_count):
            given = digits[index]
            answer = answers[index]
            changed |= (given != 0) & (answer != given)
            lowest = min(lowest, answer)
            highest = max(highest, answer)
        if highest == ABSENT or (is_stored and not highest):
            return UNGRADED
        if highest > self.size:
            return UNREADABLE
        if (is_stored or not changed) and self._has_duplicate(answers, start):
            return INVALID
        if changed:
            return ALTERED
        return CORRECT if lowest else INCOMPLETE
