"""Which earlier puzzle each puzzle repeats.

Two puzzles are *equivalent* if renaming digits, and moving rows and columns in ways that keep the
boxes, turns one into the other. With rules, only identical puzzles are.
"""

from array import array
from collections.abc import Hashable

from csp_sudoku.errors import PuzzleError
from csp_sudoku.layout import Box, Layout
from csp_sudoku.puzzle import INVALID, Digits

from .canonical_form import CanonicalForms


class Repeats:
    """Remembers every puzzle added. They are numbered from 0, across calls and layouts."""

    def __init__(self) -> None:
        self._forms = CanonicalForms()
        self._layout_numbers: dict[Box | bytes, int] = {}
        self._with_rules: dict[Hashable, dict[bytes, int]] = {}
        self._count = 0

    def add(self, layout: Layout, digits: Digits) -> tuple["array[int]", bytearray]:
        """Remember some puzzles, and return two columns with an entry for each.

        The first has the number of the first equivalent puzzle before it, or -1. The second has 1
        if the two are identical. `digits` has a byte per cell, 0 for a blank. A puzzle with a byte
        above the size matches nothing.
        """
        cells = bytes(digits)
        count, rest = divmod(len(cells), layout.size**2)
        if rest:
            raise PuzzleError(f"{len(cells)} cells do not make whole puzzles of {layout}")
        box = None if layout.diagonal or layout.extra else layout.box  # None: no line may move
        key = box or b"".join(sorted(map(bytes, layout.house_cells[2 * layout.size :])))
        number = self._layout_numbers.setdefault(key, len(self._layout_numbers))
        self._forms.use_layout(number, layout.size, box)
        firsts, identical = array("q", [-1]) * count, bytearray(count)
        # Rules tell digits apart, so there the forms are given nothing that could match.
        disguisable = bytes([INVALID]) * len(cells) if layout.rules else cells
        done = 0
        while done < count:  # in slices, because only Python code sees Ctrl-C
            done = self._forms.add_slice(disguisable, done, firsts, identical)
        if layout.rules:
            rules = [
                (*x[:2], x.value if isinstance(x.value, Hashable) else id(x.value))
                for x in layout.rules
            ]
            seen = self._with_rules.setdefault((number, frozenset(rules)), {})
            for index in range(count):
                grid = cells[index * layout.size**2 : (index + 1) * layout.size**2]
                first = seen.setdefault(grid, self._count + index)
                if first != self._count + index and max(grid) <= layout.size:
                    firsts[index], identical[index] = first, True
        self._count += count
        return firsts, identical
