# cython: infer_types=True
"""Rules on two cells, which are the commonest, and much cheaper this way than as automata.

A digit keeps its place in one cell if it has a partner in the other. Partners mostly come in runs
from the lowest digit or up to the highest, so a digit's are a few *terms*: a single digit, all up
to a digit, or all from a digit on. The C types are in `pairs.pxd`.
"""

try:
    import cython
except ImportError:
    from csp_sudoku.engine import uncompiled as cython

if not cython.compiled:  # compiled, these come from the .pxd
    from .automata import Walk

    # Where each sort of term starts among a cell's planes. The last is in no lane.
    SINGLE, UP_TO, FROM, NOTHING = range(0, 64, 16)


class Pair:
    """The propagator for a walk over two cells.

    If they `must_differ`, equal digits are never tried.
    """

    def __init__(self, walk: Walk, size: int, must_differ: bool) -> None:
        if not 0 < size <= 16:
            raise ValueError("the engine takes up to 16 digits")
        self.size, self.walk = size, walk
        seconds: list[int] = [0] * self.size
        firsts: list[int] = [0] * self.size
        for first in range(self.size):
            state = self.walk.advance(self.walk.start, first + 1, 1)
            for second in range(0 if state is None else self.size):
                is_twin = must_differ and first == second
                if not is_twin and self.walk.advance(state, second + 1, 0) is not None:
                    seconds[first] |= 1 << second
                    firsts[second] |= 1 << first
        self.onto_first = self._table(seconds)
        self.onto_second = self._table(firsts)

    def _table(self, partners: list[int]) -> bytes:
        """Return the terms of each digit's partners, as one list.

        Every digit's first term comes first, then every digit's second, and so on.
        """
        terms = [self._terms(mask) for mask in partners]
        table = bytearray([NOTHING]) * (self.size * max(max(map(len, terms)), 1))
        for digit in range(self.size):
            for index, term in enumerate(terms[digit]):
                table[index * self.size + digit] = term
        return bytes(table)

    def _terms(self, mask: int) -> list[int]:
        """Return a few terms that together cover just the digits of a mask."""
        low, high = 0, self.size
        while mask >> low & 1:
            low += 1
        while high > low and mask >> high - 1 & 1:
            high -= 1
        terms = [SINGLE + digit for digit in range(low, high) if mask >> digit & 1]
        if low:
            terms.append(UP_TO + low - 1)
        if high < self.size:
            terms.append(FROM + high)
        return terms
