# cython: infer_types=True
"""Rewrite a puzzle in a *canonical form*, which is the same for every disguise of it.

A disguise is made of *moves*: renaming digits, transposing, or putting lines in another order.
*Lines* are the rows and then the columns. A *chute* is a band or a stack, known by its first line.
The two *sides* are all the rows and all the columns.

Each line gets a *colour*, a hash that no move changes. Sorting the lines by colour, and naming the
digits in order of appearance, gives the form. Where colours tie, a search *picks* each tied line in
turn, which gives it a colour of its own; its *depth* is the number of picks so far. This is the
individualisation and refinement of graph isomorphism. Only equal forms make a match, so a poor hash
costs time and nothing else.

Cython needs a literal for the length of a list: 32 is for the lines, 48 for lines and digits. The C
types are in `canonical_form.pxd`.
"""

from array import array

try:
    import cython
except ImportError:
    from csp_sudoku.engine import uncompiled as cython

if not cython.compiled:  # compiled, these come from the .pxd
    from .store import Store

    # LINES is the most that a grid has. PICK masks a colour's low bits: n for the nth line picked,
    # and else 0. The next bit, HAS_GIVENS, says that the line is not empty.
    LINES, PICK, HAS_GIVENS = 32, 31, 32
    # Offsets in the list for `Store.find`. It has the order of the lines, the digits' new names,
    # the depth and the cells. The first two parts are the move that gave the form.
    NAMES, DEPTH, CELLS = 32, 48, 49


def _mix(value: int) -> int:
    """Return a 22-bit hash of a number."""
    value = (value & 0x7FFFFFFF) * 0x5BD1E995
    return (value ^ value >> 29) & 0x3FFFFF


class CanonicalForms:
    """Numbers the puzzles that it is given, and finds the first with the same form as each."""

    def __init__(self) -> None:
        self.store = Store()
        self.number = 0
        self.grid = [0] * 1024  # the digit where two lines cross, at LINES * either + the other
        # By given: its index in `grid`, and a count that no move changes, which goes into the hash.
        self.givens, self.seeds = [0] * 256, [0] * 256
        # By line: its chute, and how many lines that has. By depth: the line that was picked.
        self.chutes, self.spans, self.picks = [0] * 32, [0] * 32, [0] * 32
        self.colours = [0] * 48  # of the lines, and then of the digits

    def use_layout(self, layout: int, size: int, box: tuple[int, int] | None) -> None:
        """Set the layout of the next puzzles, by its number. With no `box`, no line may move."""
        self.layout, self.size, self.lines_move = layout, size, box is not None
        height, width = box or (1, 1)
        self.can_transpose = self.lines_move and height == width
        for line in range(2 * size):
            self.spans[line] = height if line < size else width
            self.chutes[line] = line - line % self.spans[line]
            self.colours[line] = 0  # if they stay so, sorting moves no line

    def add_slice(self, cells: bytes, done: int, firsts: "array[int]", identical: bytearray) -> int:
        """Add the puzzles in `cells` from index `done` on, and return the index to go on from.

        It stops after a fraction of a second, so that the caller can see Ctrl-C. For each repeat,
        `firsts` gets the earlier puzzle's number, and `identical` whether the two are equal.
        """
        self.work = 0
        with cython.nogil:
            while done < len(firsts) and self.work < 20_000:
                start = self.store.end
                if self._load(cells, done * self.size * self.size):
                    tied = self._refine(0) if self.lines_move else 0
                    if self._search(0, tied, False) < start:
                        firsts[done] = self.store.number_found
                        identical[done] = self.store.is_same_move
                self.number += 1
                self.work += 1
                done += 1
        return done

    def _load(self, cells: bytes, start: int) -> bool:
        """Take in the puzzle at `start`, and seed its colours.

        Return False if a byte is above the grid's size.
        """
        size, count = self.size, 0
        places = [0] * 1024  # by line and digit: the crossing chutes that hold it
        for row in range(size):
            for column in range(size, 2 * size):
                digit = cells[start + row * size + column - size]
                if digit > size:
                    return False
                self.grid[LINES * row + column] = self.grid[LINES * column + row] = digit
                places[LINES * row + digit] |= 1 << (self.chutes[column] - size)
                places[LINES * column + digit] |= 1 << self.chutes[row]
                self.givens[count] = LINES * row + column
                count += 1 if digit else 0
        self.given_count = count
        for given in range(count):
            row, column = self.givens[given] // LINES, self.givens[given] % LINES
            self.seeds[given] = self._swaps(places, row, column) + self._swaps(places, column, row)
        return True

    def _swaps(self, places: list[int], line: int, crossing: int) -> int:
        """Count the lines in the chute of `line` that trade digits with it.

        Say that `line` has 3 at `crossing`, and another line has 7 there. They trade if the 7 of
        `line` and the 3 of the other are in the same box. No move changes this count. Without it,
        all the lines of every full grid would look alike.
        """
        ours, count = self.grid[LINES * crossing + line], 0
        for mate in range(self.chutes[line], self.chutes[line] + self.spans[line]):
            theirs = self.grid[LINES * crossing + mate]
            count += 1 if places[LINES * line + theirs] == places[LINES * mate + ours] else 0
        return count

    def _search(self, depth: int, tied: int, is_probe: bool) -> int:
        """Store each canonical form that the picks so far lead to.

        `tied` is a mask of the lines to pick from. On reaching a form that was stored before the
        call, stop and return its entry, which is below what `store.end` was then. That form is an
        earlier puzzle's, or else shows a symmetry of this one. Either way, each branch that began
        after it was stored has nothing new to find.

        A *probe* looks up the first form only and stores none, which is all that most repeats need.
        """
        if not tied:
            return self._look_up(depth, -1 if is_probe else self.number)
        start = self.store.end
        if not is_probe:
            if (found := self._search(depth, tied, True)) < start:
                return found
            tied = self._narrow(depth, tied)
        for line in range(2 * self.size):
            if tied >> line & 1:
                self.picks[depth] = line
                found = self._search(depth + 1, self._refine(depth + 1), is_probe)
                if found < start or is_probe:
                    return found
        return start

    def _narrow(self, depth: int, tied: int) -> int:
        """Return those of the `tied` lines whose pick gives the highest sum of colours, as a mask.

        Trying only these keeps the forms few.
        """
        best = kept = 0
        for line in reversed(range(2 * self.size)):
            total = 0
            if tied >> line & 1:
                self.picks[depth] = line
                self._refine(depth + 1)
                for other in range(2 * self.size):
                    total += self.colours[other]
            if total > best:
                best, kept = total, 0
            kept = kept << 1 | (total == best)
        return kept

    def _refine(self, depth: int) -> int:
        """Recolour until no tie breaks. Return a mask of the lines in one tie, or 0 for none.

        The largest tie is chosen, and if possible one on the other side from the last pick, as
        picking only rows may never tell the columns apart.
        """
        size = self.size
        self.work += 1
        self.colours = [0] * 48
        for pick in range(depth):
            self.colours[self.picks[pick]] = pick + 1
        self._recolour()  # one round seldom suffices, so its ties are not worth counting
        before = 10_000
        pairs = 9_999
        best = 1
        colour = 0
        while best and pairs < before:
            self._recolour()
            before, pairs, best = pairs, 0, 0
            for index in range(3 * size):
                equals = 0
                for other in range(3 * size):
                    equals += 1 if self.colours[other] == self.colours[index] else 0
                pairs += equals
                if equals > 1 and self.colours[index] & HAS_GIVENS:
                    crosses = depth > 0 and (index < size) != (self.picks[depth - 1] < size)
                    merit = (crosses << 6 | equals) << 28 | self.colours[index]
                    if merit > best:
                        best, colour = merit, self.colours[index]
        tied = 0
        for line in reversed(range(2 * size if best else 0)):
            tied = tied << 1 | (self.colours[line] == colour)
        return tied

    def _recolour(self) -> None:
        """Give each line and digit a new colour, from the colours of all that its givens meet."""
        size, colours = self.size, self.colours
        sums, chute_sums, side_sums = [0] * 48, [0] * 32, [0, not self.can_transpose]
        for line in range(2 * size):
            sums[line] = colours[line]
        for given in range(self.given_count):
            row, column = self.givens[given] // LINES, self.givens[given] % LINES
            digit = 2 * size - 1 + self.grid[self.givens[given]]
            value = 1 + _mix(colours[row] + colours[column] + colours[digit] + self.seeds[given])
            sums[row] += value
            sums[column] += value
            sums[digit] += value
        for line in range(2 * size):
            chute_sums[self.chutes[line]] += _mix(sums[line])
            side_sums[line >= size] += _mix(sums[line])
        for line in range(2 * size):
            value = _mix(sums[line] + _mix(chute_sums[self.chutes[line]] + side_sums[line >= size]))
            # Empty lines alone get 0, which is no tie: their order makes no difference.
            colours[line] = value << 6 | HAS_GIVENS | colours[line] & PICK if sums[line] else 0
        for digit in range(2 * size, 3 * size):
            colours[digit] = _mix(sums[digit]) << 6

    def _sort(self, order: list[int]) -> None:
        """Fill `order` with the lines, sorted by colour.

        Sides and chutes go by the highest colour in them.
        """
        size = self.size
        keys, chute_tops, side_tops = [0] * 32, [0] * 32, [0, 0]
        for line in range(2 * size):
            chute_tops[self.chutes[line]] = max(chute_tops[self.chutes[line]], self.colours[line])
            side_tops[line >= size] = max(side_tops[line >= size], self.colours[line])
        for line in range(2 * size):
            keys[line] = (line >= size) != (self.can_transpose and side_tops[1] > side_tops[0])
            keys[line] = keys[line] << 28 | chute_tops[self.chutes[line]]
            keys[line] = (keys[line] << 28 | self.colours[line]) << 5 | line
        for line in range(2 * size):
            rank = 0
            for other in range(2 * size):
                rank += 1 if keys[other] < keys[line] else 0
            order[rank] = line

    def _look_up(self, depth: int, number: int) -> int:
        """Spell out the form that the colours give, and return its entry in the store.

        If it is new it is stored for the puzzle of this `number`, unless that is -1.
        """
        size, named, length = self.size, 0, CELLS
        symbols = [0] * 337  # up to CELLS, then 256 cells and a pick for each line
        self._sort(symbols)
        symbols[DEPTH] = depth
        for row in range(size):
            for column in range(size, 2 * size):
                if digit := self.grid[LINES * symbols[row] + symbols[column]]:
                    if not symbols[NAMES + digit - 1]:
                        named += 1
                        symbols[NAMES + digit - 1] = named
                    symbols[length] = symbols[NAMES + digit - 1]
                length += 1
        # With the picks in it, equal forms prove that two branches of a search are alike.
        for line in range(2 * size if depth else 0):
            symbols[length] = self.colours[symbols[line]] & PICK
            length += 1
        return self.store.find(self.layout, symbols, length, number)
