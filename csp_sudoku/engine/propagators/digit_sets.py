# cython: infer_types=True
"""The propagator for a *cage*: any cells that differ, and hold one of a few sets of digits.

A cage's cells are its *members*. The houses are used too. A digit that a house has no place for
outside the cage must be in the set. A digit that every set has is removed from each outside cell
that sees all of its places in the cage.

Many grids are propagated at once. Each has a *lane*, which is one bit of every *plane*, so a plane
says in which grids something holds. A *position* is the board's index for a cell.

All cages are packed in one table of numbers, where a *list* is its length and then its items. A
cage has four parts:

1. The list of its members' positions.
2. The number of sets, and for each its digits and then the digits that it lacks.
3. The number of houses with two or more members, and for each the list of its other cells.
4. The length of this part, and the *shadows*. A shadow is the outside cells that see the same two
   or more members. It is stored as the list of the members that they do not see, and then their own
   list. A digit that the cage needs, and that fits no unseen member, is removed from those cells.

The C types are in `digit_sets.pxd`.
"""

from array import array
from collections.abc import Sequence

try:
    import cython
except ImportError:
    from csp_sudoku.engine import uncompiled as cython

if not cython.compiled:  # compiled, these come from the .pxd
    from csp_sudoku.engine.board import BUSY, FAILED, Board
    from csp_sudoku.engine.uncompiled import NONE, choose, is_any

    # Where rows of planes start in `work`, the scratch space for one cage.
    # By digit: it has a place in the cage (PRESENT), has two or more (TWICE), or is a member's only
    # candidate (PLACED); the cage needs it (MUST); a possible set has it (MAY), or not (MAY_LACK).
    # By member: it has several candidates (SEVERAL). One plane: the cage can still be met (HOLDS).
    # At 16 * member + digit: the member's candidates (FITS).
    PRESENT, TWICE, PLACED, MUST, MAY, MAY_LACK, SEVERAL, HOLDS, FITS = range(0, 9 * 16, 16)

Planes = list[int]
MEMBER = -1  # what `seen` has for a cell of the cage itself


class DigitSets:
    """The sets of digits that a cage may hold. Each is a mask, with bit d - 1 for the digit d."""

    def __init__(self, sets: Sequence[int], length: int, size: int) -> None:
        if not 0 < length <= size <= 16 or len(sets) > 0xFFFF:
            raise ValueError("a cage has no more cells than there are digits")
        self.length, self.size, self.set_count = length, size, len(sets)
        rows = []
        for mask in sets:
            inside = [digit for digit in range(self.size) if mask >> digit & 1]
            if len(inside) != self.length:
                raise ValueError("a cage's sets have a digit for each of its cells")
            rows += inside + [digit for digit in range(self.size) if not mask >> digit & 1]
        self.rows = bytes(rows)


class DigitSetsTable:
    """Holds all of a puzzle's cages in one table, and propagates them in every lane at once."""

    def __init__(self, board: Board) -> None:
        self.board = board
        size, cell_count = self.board.size, self.board.cell_count
        self.table, self.end = array("H", [0]) * 1024, 0
        self.seen = array("i", [0]) * cell_count  # by position: a bit for each member that it sees
        self.peers = bytearray(cell_count * cell_count)
        for first in range(len(self.board.houses)):
            for second in range(first - first % size, first - first % size + size):
                self.peers[self.board.houses[first] * cell_count + self.board.houses[second]] = 1

    # Building the table.

    def clear(self) -> None:
        self.end = 0

    def add(self, digit_sets: DigitSets, positions: bytes) -> None:
        """Append a cage with these sets, at these positions of the board."""
        if digit_sets.size != self.board.size or not digit_sets.length == len(positions) == len(
            set(positions)
        ):
            raise ValueError("a cage does not fit its cells")
        cell_count = self.board.cell_count
        for position in range(cell_count):
            self.seen[position] = 0
        self._put(digit_sets.length)
        for member in range(digit_sets.length):
            self._put(positions[member])
            for position in range(cell_count):
                self.seen[position] |= (
                    self.peers[positions[member] * cell_count + position] << member
                )
        for member in range(digit_sets.length):
            self.seen[positions[member]] = MEMBER
        self._put(digit_sets.set_count)
        for digit in digit_sets.rows:
            self._put(digit)
        self._add_houses(digit_sets.set_count > 1)
        self._add_shadows(positions)

    def _add_houses(self, has_choice: bool) -> None:
        """Append the other cells of each house that has two or more of the members.

        That is needed only if there are several sets.
        """
        size, number_at = self.board.size, self._put(0)
        for house in range(len(self.board.houses) // size if has_choice else 0):
            start = self._put(0)
            for index in range(house * size, (house + 1) * size):
                if self.seen[self.board.houses[index]] != MEMBER:
                    self._append(start, self.board.houses[index])
            if self.table[start] <= size - 2:
                self.table[number_at] += 1
            else:
                self.end = start

    def _add_shadows(self, positions: bytes) -> None:
        """Append a shadow for each set of two or more members that some cell outside sees."""
        length_at = self._put(0)
        for position in range(self.board.cell_count):
            members = self.seen[position]
            if members == MEMBER or not members & (members - 1):
                continue
            start = self._put(0)
            for member in range(len(positions)):
                if not members >> member & 1:
                    self._append(start, positions[member])
            start = self._put(0)
            for other in range(position, self.board.cell_count):
                if self.seen[other] == members:
                    self.seen[other] = 0
                    self._append(start, other)
        self.table[length_at] = self.end - length_at

    def _append(self, start: int, item: int) -> None:
        """Add an item to the list that starts at `start`, which must be the last in the table."""
        self._put(item)
        self.table[start] += 1

    def _put(self, item: int) -> int:
        """Add a number at the end of the table, and return its index."""
        if self.end == len(self.table):
            self.table = array("H", bytes(self.table) * 2)
        self.table[self.end] = item
        self.end += 1
        return self.end - 1

    # Every lane at once.

    def propagate(self) -> None:
        """Narrow the board's domains by each cage once."""
        at = 0
        while at < self.end:
            at = (
                self._enforce(at, 9) if self.board.size == 9 else self._enforce(at, self.board.size)
            )

    def _enforce(self, start: int, size: int) -> int:
        """Propagate the cage that starts at `start`, and return where the next one starts."""
        if not cython.compiled:
            work = [NONE] * (FITS + 16 * 16)
        length = self.table[start]
        sets = start + 1 + length
        houses = sets + 1 + self.table[sets] * size
        self._read_members(work, start, length, size)
        shadows = self._read_houses(work, houses, size)
        self._weigh_sets(work, sets, length, size)
        self._narrow_members(work, start, length, size)
        return self._cast_shadows(work, shadows, size)

    def _read_members(self, work: Planes, start: int, length: int, size: int) -> None:
        """Fill `work` with the members' domains, and the digits present or placed in them."""
        clash = NONE
        for digit in range(size):
            work[PRESENT + digit] = work[TWICE + digit] = work[PLACED + digit] = NONE
        for member in range(length):
            first, once, again = self.table[start + 1 + member] * size, NONE, NONE
            for digit in range(size):
                work[FITS + member * 16 + digit] = here = self.board.allowed[first + digit]
                again, once = choose(here, once, again), once | here
            work[SEVERAL + member] = again
            for digit in range(size):
                here = work[FITS + member * 16 + digit]
                work[TWICE + digit] |= work[PRESENT + digit] & here
                work[PRESENT + digit] |= here
                clash |= work[PLACED + digit] & here & ~again
                work[PLACED + digit] |= here & ~again
        work[HOLDS] = ~clash

    def _read_houses(self, work: Planes, at: int, size: int) -> int:
        """Mark as MUST each digit that a house has no other place for.

        Return where the list of houses ends.
        """
        if not cython.compiled:
            lanes = [NONE] * 16
        for digit in range(size):
            work[MUST + digit] = work[PLACED + digit]
        count, at = self.table[at], at + 1
        for _ in range(count):
            for digit in range(size):
                lanes[digit] = NONE
            at = self._unite(lanes, at, size)
            for digit in range(size):
                work[MUST + digit] |= ~lanes[digit]
        return at

    def _weigh_sets(self, work: Planes, at: int, length: int, size: int) -> None:
        """Find the sets that are still possible, and from them MAY and MAY_LACK. With none, fail.

        A set is possible if each of its digits has a place, each member can hold one, and it has
        every MUST.
        """
        marks, holds = self.board.marks, NONE
        for digit in range(size):
            work[MAY + digit] = work[MAY_LACK + digit] = NONE
        for number in range(self.table[at]):
            row, possible = at + 1 + number * size, work[HOLDS]
            for index in range(row, row + length):
                possible &= work[PRESENT + self.table[index]]
            for index in range(row + length, row + size):
                possible &= ~work[MUST + self.table[index]]
            if not is_any(possible & marks[BUSY]):
                continue
            for member in range(length):
                once = NONE
                for index in range(row, row + length):
                    once |= work[FITS + member * 16 + self.table[index]]
                possible &= once
            for index in range(row, row + length):
                work[MAY + self.table[index]] |= possible
            for index in range(row + length, row + size):
                work[MAY_LACK + self.table[index]] |= possible
            holds |= possible
        work[HOLDS] = holds
        marks[FAILED] |= ~holds

    def _narrow_members(self, work: Planes, start: int, length: int, size: int) -> None:
        """Remove each member's digits that no possible set has, or that another member has taken.

        A member that is the only place for a digit of every set keeps just that digit. Where the
        cage is broken, its cells are marked and nothing is removed, so no other rule is blamed.
        """
        if not cython.compiled:
            needed = [NONE] * 16
        allowed, broken, holds = self.board.allowed, self.board.broken, work[HOLDS]
        for member in range(length):
            position, has_needed = self.table[start + 1 + member], NONE
            for digit in range(size):  # every set has it, and this is its only place
                needed[digit] = (
                    work[FITS + member * 16 + digit]
                    & ~work[TWICE + digit]
                    & ~work[MAY_LACK + digit]
                )
                has_needed |= needed[digit]
            for digit in range(size):
                gone = ~work[MAY + digit] | has_needed & ~needed[digit]
                gone |= work[PLACED + digit] & work[SEVERAL + member]
                allowed[position * size + digit] &= ~(gone & holds)
            broken[position] |= ~holds

    def _cast_shadows(self, work: Planes, at: int, size: int) -> int:
        """Take each digit that every set has from the cells that see all its places in the cage.

        Return where the shadows end.
        """
        if not cython.compiled:
            lanes = [NONE] * 16
        allowed = self.board.allowed
        end, at = at + self.table[at], at + 1
        while at < end:
            for digit in range(size):
                lanes[digit] = work[MAY_LACK + digit] | ~work[HOLDS]
            at = self._unite(lanes, at, size)
            for index in range(at + 1, at + 1 + self.table[at]):
                first = self.table[index] * size
                for digit in range(size):
                    allowed[first + digit] &= lanes[digit]
            at += 1 + self.table[at]
        return end

    def _unite(self, lanes: Planes, at: int, size: int) -> int:
        """Add to `lanes` the domains of the cells listed at `at`; return where the list ends."""
        for index in range(at + 1, at + 1 + self.table[at]):
            first = self.table[index] * size
            for digit in range(size):
                lanes[digit] |= self.board.allowed[first + digit]
        return at + 1 + self.table[at]
