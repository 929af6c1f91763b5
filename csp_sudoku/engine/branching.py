# cython: infer_types=True
"""Choose where to guess in a hard puzzle, by dom/wdeg: prefer many failures and few options.

A *choice* is a cell, whose options are digits; or a house's digit, whose options are cells. Cells
are numbered first. A choice's *blame* is its weight, which grows each time that it fails.

The board searches many grids at once. A *lane* is one of them, and a *plane* holds a bit for each
lane. `alike` is a mask of digits that are still interchangeable, as no given, guess or rule tells
them apart, so that trying one is enough. The C types are in `branching.pxd`.
"""

from array import array

try:
    import cython
except ImportError:
    from . import uncompiled as cython

if not cython.compiled:  # compiled, these come from the .pxd
    from .board import BUSY, FAILED, Board
    from .uncompiled import LANES, NONE, choose, has, word

GUESS_BLAME = 8  # for a guess that fails; a choice that is left with no option gets 1
EVEN_BITS, EVEN_PAIRS, EVEN_NIBBLES, BYTE_ONES = ((2**64 - 1) // n for n in (3, 5, 17, 255))


class Branching:
    """Keeps the blame of each choice, for the lanes that all search one puzzle."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.count = self.board.cell_count + len(self.board.houses)
        self.several = self.board._planes(self.count)  # two options or more
        self.many = self.board._planes(self.count)  # three or more
        self.broken = self.board._planes(self.count)  # no option
        self.blame, self.ranking = array("q", [0]) * self.count, array("q", [0]) * self.count

    def forget(self) -> None:
        """Reset all blame, for a new puzzle."""
        for choice in range(self.count):
            self.blame[choice], self.ranking[choice] = 1, choice

    def fade(self) -> None:
        """Halve all blame, so that recent failures count for more."""
        for choice in range(self.count):
            self.blame[choice] = 1 + self.blame[choice] // 2

    def blame_guess(self, choice: int) -> None:
        """Add blame to a choice on which a guess has failed."""
        self.blame[choice] += GUESS_BLAME

    def survey(self) -> None:
        """Update the option counts, the blame and the ranking after a round of propagation.

        A choice gets 1 blame for each failed lane in which it has no option left.
        """
        if self.board.size == 9:
            self._count_options(9)
        else:
            self._count_options(self.board.size)
        for part in range(LANES // 64):
            failed = word(self.board.marks, FAILED, part) & word(self.board.marks, BUSY, part)
            for choice in range(self.count if failed else 0):
                self.blame[choice] += self.ones(word(self.broken, choice, part) & failed)
        self._rank()
        self.board.unmark_failed_lanes()

    def _count_options(self, size: int) -> None:
        """Fill `several`, `many` and `broken`: in which lanes a choice has 2+, 3+ or no options.

        A lane in which a house has no place for a digit is marked FAILED.
        """
        if not cython.compiled:
            once, twice, thrice = [NONE] * 16, [NONE] * 16, [NONE] * 16
        allowed, marks, failed = self.board.allowed, self.board.marks, NONE
        for position in range(size * size):
            one = two = three = NONE
            for digit in range(size):
                fits = allowed[position * size + digit]
                three, two, one = choose(fits, two, three), choose(fits, one, two), one | fits
            self.several[position], self.many[position] = two, three
            self.broken[position] = self.board.broken[position]
        for house in range(len(self.board.houses) // size):
            for digit in range(size):
                once[digit] = twice[digit] = thrice[digit] = NONE
            for member in range(size):
                first = self.board.houses[house * size + member] * size
                for digit in range(size):
                    thrice[digit] = choose(allowed[first + digit], twice[digit], thrice[digit])
                    twice[digit] = choose(allowed[first + digit], once[digit], twice[digit])
                    once[digit] |= allowed[first + digit]
            for digit in range(size):
                choice = (size + house) * size + digit
                self.several[choice], self.many[choice] = twice[digit], thrice[digit]
                self.broken[choice] = ~once[digit]
                failed |= ~once[digit]
        marks[FAILED] |= failed

    def _rank(self) -> None:
        """Sort the choices, the most blamed first. They are nearly in order already."""
        for rank in range(1, self.count):
            choice, at = self.ranking[rank], rank
            while at and self.blame[self.ranking[at - 1]] < self.blame[choice]:
                self.ranking[at] = self.ranking[at - 1]
                at -= 1
            self.ranking[at] = choice

    def most_blamed(self, lane: int, alike: int) -> int:
        """Return the choice with the highest `blame / options**3` in a lane.

        Return -1 if no choice has two options or more.
        """
        best, best_cube, best_blame = -1, 1, 0
        for rank in range(self.count):
            choice = self.ranking[rank]
            blame = self.blame[choice]
            if blame * best_cube <= best_blame * 8:  # not even two options would beat the best
                break
            if not has(self.several, choice, lane):
                continue
            if not (alike or has(self.many, choice, lane)):
                return choice
            if alike or blame * best_cube > best_blame * 27:
                count = self.ones(self.options(lane, choice, alike))
                if count and blame * best_cube > best_blame * count * count * count:
                    best, best_cube, best_blame = choice, count * count * count, blame
        return best

    def options(self, lane: int, choice: int, alike: int) -> int:
        """Return a choice's options in a lane, as a mask.

        A cell keeps only the lowest of the `alike` digits. A house's digit that is among them gets
        no options, so that it is never chosen.
        """
        size, allowed = self.board.size, self.board.allowed
        if choice < size * size:
            return self.board._row(allowed, choice * size, 1, lane) & ~(alike & (alike - 1))
        first, digit, places = (choice // size - size) * size, choice % size, 0
        for member in range(0 if alike >> digit & 1 else size):
            places |= has(allowed, self.board.houses[first + member] * size + digit, lane) << member
        return places

    def ones(self, bits: int) -> int:
        """Count the set bits of a 64-bit word: in pairs, in fours, in bytes, and then in all."""
        bits -= bits >> 1 & EVEN_BITS
        bits = (bits & EVEN_PAIRS) + (bits >> 2 & EVEN_PAIRS)
        return (bits + (bits >> 4) & EVEN_NIBBLES) * BYTE_ONES >> 56 & 0xFF
