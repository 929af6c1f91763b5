# cython: infer_types=True
"""The propagator for rules on two cells, which are common, and much cheaper than as automata.

A digit stays a candidate in one cell while it has a *partner* in the other: a candidate with which
the rule holds. A digit's partners are stored as a few *terms*: a single digit, all up to a digit,
or all from a digit on. So {1, 2, 3, 5, 8, 9} is "5, up to 3, from 8". `runner.py` applies the
tables that are built here. The C types are in `pairs.pxd`.
"""

try:
    import cython
except ImportError:
    from csp_sudoku.engine import uncompiled as cython

if not cython.compiled:  # compiled, these come from the .pxd
    from .automata import Walk

    # A term is one of these plus a digit that counts from 0. NOTHING, alone, is the empty set.
    SINGLE, UP_TO, FROM, NOTHING = range(0, 64, 16)


class Pair:
    """The tables of partners for a rule on two cells, which is given as a `Walk` (a state machine).

    `onto_first` has the partners of the first cell's digits, and so narrows that cell;
    `onto_second` narrows the other. If the cells `must_differ`, no digit is its own partner.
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
        """Return the terms for each digit's bit mask of partners, a byte per term.

        Every digit's first term comes first, then every digit's second, and so on. NOTHING pads.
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
