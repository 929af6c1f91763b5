"""A random clue of each kind, with a check of its own that is written from the rule's plain words.

A maker gets a `Setter`, and returns the clue as a file has it and a check on a list of digits.
The clue is a dict of f-puzzles keys, or a list of Sudoku Maker constraints.
"""

from itertools import combinations, pairwise
from math import ceil

from direct import BOXES, name

MAKERS = {}


def maker(*kinds):
    return lambda function: MAKERS.update(dict.fromkeys(kinds, function)) or function


class Setter:
    """Cells count from 0. A value is mostly the one that fits the grid."""

    def __init__(self, kind, grid, random):
        self.kind, self.random, self.size = kind, random, round(len(grid) ** 0.5)
        self.digits = [int(digit, 17) for digit in grid]

    def names(self, cells):
        return [name(cell, self.size).upper() for cell in cells]

    def cell(self):
        return self.random.randrange(self.size**2)

    def beside(self, cell, moves=((0, 1), (1, 0), (0, -1), (-1, 0))):
        row, column = divmod(cell, self.size)
        places = [(row + down, column + right) for down, right in moves]
        return [r * self.size + c for r, c in places if 0 <= r < self.size and 0 <= c < self.size]

    def path(self, shortest=2, longest=4):
        around = [(a, b) for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b]
        cells, length = [self.cell()], self.random.randint(shortest, longest)
        while len(cells) < length:
            if not (onward := [c for c in self.beside(cells[-1], around) if c not in cells]):
                return self.path(shortest, longest)
            cells.append(self.random.choice(onward))
        return cells

    def edge(self):
        cell = self.cell()
        return cell, self.random.choice(self.beside(cell))

    def box(self, cell):
        height, width = BOXES[self.size]
        return cell // self.size // height, cell % self.size // width

    def shown(self, measure):
        """What a clue says, and whether a grid agrees."""
        value = measure(self.digits) + (self.random.random() < 0.3)
        return value, lambda digits: measure(digits) == value

    def outside(self):
        """A row and a column beside the grid, and the cells that it looks along."""
        size, at = self.size, self.random.randrange(self.size)
        row, column = [at * size + i for i in range(size)], [i * size + at for i in range(size)]
        sides = [(at + 1, 0, row), (at + 1, size + 1, row[::-1])]
        return self.random.choice([*sides, (0, at + 1, column), (size + 1, at + 1, column[::-1])])

    def slanted(self):
        """The same along a diagonal, with its direction."""
        direction = self.random.choice(["UL", "UR", "DL", "DR"])
        down, right = (1 if direction[0] == "D" else -1), (1 if direction[1] == "R" else -1)
        row, column = (at + 1 for at in divmod(self.cell(), self.size))
        while 1 <= row <= self.size and 1 <= column <= self.size:
            row, column = row - down, column - right
        places = [(row + i * down - 1, column + i * right - 1) for i in range(1, self.size + 1)]
        cells = [r * self.size + c for r, c in places if 0 <= r < self.size and 0 <= c < self.size]
        return row, column, cells, direction

    def either(self, entry, number, **fields):
        """In one of the two editors' formats."""
        return {self.kind: [entry]} if self.random.random() < 0.5 else [{"type": number, **fields}]


def on(cells, check):
    return lambda digits: check([digits[cell] for cell in cells])


def differ(digits):
    return len(set(digits)) == len(digits)


def apart(gap):
    return lambda line: all(abs(a - b) >= gap for a, b in pairwise(line))


def cycles(group_of, length=3):
    windows = lambda line: (line[at : at + length] for at in range(len(line)))
    return lambda line: all(differ([*map(group_of, window)]) for window in windows(line))


def band(digit, size):
    edge = {4: 1, 6: 2, 8: 3, 9: 3, 10: 3}[size]
    return (digit > edge) + (digit > size - edge)


def zips(line):
    sums = {line[at] + line[-1 - at] for at in range(len(line) // 2)}
    return len(sums | ({line[len(line) // 2]} if len(line) % 2 else set())) == 1


def locks_out(line, size):
    low, high = sorted([line[0], line[-1]])
    return high - low >= size // 2 and all(x < low or x > high for x in line[1:-1])


# By kind: the check for a size, Sudoku Maker's type if it has one, and the shortest line.
LINES = {
    "whispers": (lambda size: apart(ceil(size / 2)), None, 2),
    "germanwhispers": (lambda size: apart(ceil(size / 2)), None, 2),
    "dutchwhispers": (lambda size: apart(ceil(size / 2) - 1), None, 2),
    "renban": (lambda _: lambda x: sorted(x) == [*range(min(x), min(x) + len(x))], 400, 2),
    "nabner": (lambda _: lambda x: all(abs(a - b) > 1 for a, b in combinations(x, 2)), None, 2),
    "palindrome": (lambda _: lambda x: x == x[::-1], 402, 2),
    "betweenline": (lambda _: lambda x: all(min(x[0], x[-1]) < d < max(x[0], x[-1]) for d in x[1:-1]), 403, 3),
    "lockout": (lambda size: lambda x: locks_out(x, size), 407, 2),
    "entropicline": (lambda size: cycles(lambda digit: band(digit, size)), None, 2),
    "modularline": (lambda _: cycles(lambda digit: digit % 3), None, 2),
    "zipperline": (lambda _: zips, None, 3),
    "doublearrow": (lambda _: lambda x: x[0] + x[-1] == sum(x[1:-1]), 409, 3),
}  # fmt: skip


@maker(*LINES)
def line(s):
    check, number, shortest = LINES[s.kind]
    cells = s.path(shortest, 5)
    entry = {"lines": [s.names(cells)]}
    clue = s.either(entry, number, lines=[cells]) if number else {s.kind: [entry]}
    return clue, on(cells, check(s.size))


@maker("thermometer", "slowthermometer")
def thermometer(s):
    cells, is_slow = s.path(), s.kind != "thermometer"
    clue = s.either({"lines": [s.names(cells)]}, 300, thermometers=[cells], slow=is_slow)
    return clue, on(cells, lambda x: x == sorted(x) and (is_slow or differ(x)))


@maker("sequence line")
def sequence(s):
    cells = s.path(3)
    return [{"type": 405, "lines": [cells]}], on(cells, lambda x: len({b - a for a, b in pairwise(x)}) == 1)  # fmt: skip


@maker("grouped line", "parity line")
def grouped(s):
    cells = s.path()
    group_of = (lambda d: d % 2) if s.kind == "parity line" else (lambda d: min(d // 2, 2))
    groups = {group_of(digit) for digit in range(1, s.size + 1)}
    masks = [sum(1 << d for d in range(1, s.size + 1) if group_of(d) == n) for n in groups]
    clue = [{"type": 406, "lines": [cells], "groups": masks}]
    return clue, on(cells, cycles(group_of, len(groups)))


@maker("branching renban")
def branching_renban(s):
    trunk = s.path(3, 3)
    branch = [trunk[1], s.random.choice(s.beside(trunk[1]))]
    clue = [{"type": 400, "lines": [branch, trunk]}]
    return clue, on({*trunk, *branch}, lambda x: sorted(x) == [*range(min(x), min(x) + len(x))])


@maker("usual whispers")
def usual_whispers(s):
    cells = s.path(2, 2)
    return [{"type": 401, "lines": [cells]}], on(cells, apart(5))


@maker("counting circles")
def counting_circles(s):
    digits = s.random.sample(range(1, 5), s.random.randint(1, 3))
    places = [[cell for cell, x in enumerate(s.digits) if x == digit] for digit in digits]
    cells = [
        x for digit, own in zip(digits, places, strict=True) for x in s.random.sample(own, digit)
    ]
    cells = s.random.choice([cells, cells[1:] or cells, [*{*cells, s.cell()}]])
    return [{"type": 306, "cells": cells}], on(cells, lambda x: all(x.count(d) == d for d in x))


@maker("two lists of maxima")
def two_lists_of_maxima(s):
    pair = s.edge()
    lists = s.random.sample([list(pair), [pair[1]]], 2)
    sides = [(a, b) for cells in lists for a in cells for b in s.beside(a) if b not in cells]
    clue = [{"type": 102, "cells": cells} for cells in lists]
    return clue, lambda digits: all(digits[a] > digits[b] for a, b in sides)


@maker("regionsumline")
def region_sum(s):
    cells = s.path(3, 6)
    pieces = [[cells[0]]]
    for last, cell in pairwise(cells):
        pieces += [[]] * (s.box(last) != s.box(cell))
        pieces[-1] = [*pieces[-1], cell]
    clue = {s.kind: [{"lines": [s.names(cells)]}]}
    return clue, lambda d: len({sum(d[cell] for cell in piece) for piece in pieces}) == 1


@maker("region sum figure")
def region_sum_figure(s):
    trunk, is_by_region = s.path(3, 5), s.random.random() < 0.5
    branch = [trunk[1], s.random.choice(s.beside(trunk[1]))]
    piece = {cell: s.box(cell) if is_by_region else cell for cell in trunk + branch}
    for a, b in [*pairwise(trunk), branch] * 6:
        if s.box(a) == s.box(b):
            piece[a] = piece[b] = min(piece[a], piece[b])
    clue = [{"type": 404, "lines": [branch, trunk], "singleRegionTotals": is_by_region}]
    return clue, lambda d: len({sum(d[c] for c in piece if piece[c] == x) for x in piece.values()}) == 1  # fmt: skip


@maker("arrow")
def arrow(s):
    cells = s.path(2, 4)
    entry = {"cells": s.names(cells[:1]), "lines": [s.names(cells)]}
    clue = s.either(entry, 408, bulbsWithArrows=[{"bulbCells": cells[:1], "arrows": [cells]}])
    return clue, on(cells, lambda x: x[0] == sum(x[1:]))


@maker("killercage")
def cage(s):
    cells = s.path(1, 5)
    total, fits = s.shown(on(cells, sum))
    entry = {"cells": s.names(cells), "value": str(total)}
    clue = s.either(entry, 301, cages=[{"cells": cells, "value": total}])
    return clue, lambda digits: fits(digits) and on(cells, differ)(digits)


@maker("extraregion")
def extra_region(s):
    cells = s.random.sample(range(s.size**2), 4)
    return s.either({"cells": s.names(cells)}, 305, cells=cells), on(cells, differ)


@maker("same digit")
def same_digit(s):
    cells = s.random.sample(range(s.size**2), s.random.randint(2, 3))
    return [{"type": 302, "groups": [cells]}], on(cells, lambda x: len(set(x)) == 1)


@maker("clone")
def clone(s):
    cells = s.random.sample(range(s.size**2), 4)
    clue = {"clone": [{"cells": s.names(cells[:2]), "cloneCells": s.names(cells[2:])}]}
    return clue, on(cells, lambda x: x[:2] == x[2:])


@maker("digital root")
def digital_root(s):
    cells, root = s.path(), s.random.randint(1, 9)
    clue = {"cage": [{"cells": s.names(cells), "value": f"DR{root}", "outlineC": "#000000"}]}
    return clue, on(cells, lambda x: differ(x) and sum(x) in range(root, 99, 9))


@maker("counting cage")
def counting_cage(s):
    cells, digit = s.path(4, 7), s.random.randint(2, 6)
    count, fits = s.shown(on(cells, lambda x: x.count(digit)))
    clue = [{"type": 304, "cages": [{"cells": cells, "value": f"{count}{digit}01"}]}]
    return clue, lambda digits: fits(digits) and not any(digits[cell] == 1 for cell in cells)


@maker("difference", "ratio", "xv")
def dot(s):
    cells, value = s.edge(), s.random.choice([5, 10] if s.kind == "xv" else [2, 3])
    (row, column), (other_row, other_column) = (divmod(cell, s.size) for cell in sorted(cells))
    edge = 2 * s.size * row + (other_column if row == other_row else s.size + column)
    entry = {"cells": s.names(cells), "value": {5: "V", 10: "X"}.get(value, value)}
    number, check = {
        "difference": (200, lambda x: max(x) - min(x) == value),
        "ratio": (201, lambda x: max(x) == min(x) * value),
        "xv": (202, lambda x: sum(x) == value),
    }[s.kind]
    return s.either(entry, number, clues=[{"edge": edge, "value": value}]), on(cells, check)


@maker("quadruple")
def quadruple(s):
    row, column = s.random.randint(1, s.size - 1), s.random.randint(1, s.size - 1)
    cells = [r * s.size + c for r in (row - 1, row) for c in (column - 1, column)]
    wanted = [s.digits[cell] for cell in s.random.choices(cells, k=2)]
    clues = [{"corner": row * (s.size + 1) + column, "digits": wanted}]
    clue = s.either({"cells": s.names(cells), "values": wanted}, 303, clues=clues)
    return clue, on(cells, lambda x: all(x.count(d) >= wanted.count(d) for d in wanted))


@maker("odd", "even")
def parity(s):
    cell, is_odd = s.cell(), s.kind == "odd"
    clue = s.either({"cell": s.names([cell])[0]}, 100 + is_odd, cells=[cell])
    return clue, lambda digits: digits[cell] % 2 == is_odd


@maker("givenPencilMarks")
def pencil_marks(s):
    cell, marks = s.cell(), s.random.sample(range(1, s.size + 1), 3)
    return {s.kind: [{"cell": s.names([cell])[0], "values": marks}]}, lambda d: d[cell] in marks


@maker("minimum", "maximum")
def fortress(s):
    cells, sign = s.edge(), 1 if s.kind == "maximum" else -1
    clue = s.either({"cells": s.names(cells)}, 102 + (sign < 0), cells=list(cells))
    sides = [(cell, other) for cell in cells for other in s.beside(cell) if other not in cells]
    return clue, lambda digits: all(sign * (digits[a] - digits[b]) > 0 for a, b in sides)


@maker("rowindexer", "columnindexer", "boxindexer")
def indexer(s):
    cell, cells = s.cell(), range(s.size**2)
    house_of = {"rowindexer": lambda c: c % s.size, "columnindexer": lambda c: c // s.size}
    same = house_of.get(s.kind, s.box)
    house = [other for other in cells if same(other) == same(cell)]
    entry, number = {"cells": s.names([cell])}, 600 + (s.kind == "columnindexer")
    clue = s.either(entry, number, cells=[cell]) if s.kind in house_of else {s.kind: [entry]}
    return clue, lambda digits: digits[house[digits[cell] - 1]] == house.index(cell) + 1


def filling(line):
    first, last = sorted([line.index(1), line.index(len(line))])
    return sum(line[first + 1 : last])


OUTSIDE = {
    "sandwichsum": (501, filling),
    "xsum": (502, lambda line: sum(line[: line[0]])),
    "skyscraper": (503, lambda line: sum(x == max(line[: at + 1]) for at, x in enumerate(line))),
    "numbered room": (504, lambda line: line[line[0] - 1]),
}


@maker(*OUTSIDE)
def outside(s):
    (row, column, cells), (number, measure) = s.outside(), OUTSIDE[s.kind]
    value, fits = s.shown(on(cells, measure))
    clues = [{"outerCell": row * (s.size + 2) + column, "value": value}]
    if s.kind == "numbered room":
        return [{"type": number, "clues": clues}], fits
    return s.either({"cell": f"R{row}C{column}", "value": str(value)}, number, clues=clues), fits


@maker("littlekillersum", "slanted xsum")
def little_killer(s):
    row, column, cells, direction = s.slanted()
    x_sum = lambda line: sum(line[: line[0]]) if line[0] <= len(line) else 999
    value, fits = s.shown(on(cells, sum if s.kind == "littlekillersum" else x_sum))
    slant = -1 if direction in ("UL", "DR") else 1
    clues = [{"outerCell": row * (s.size + 2) + column, "diagonal": slant, "value": value}]
    if s.kind != "littlekillersum":
        return [{"type": 502, "clues": clues}], lambda digits: value < 999 and fits(digits)
    entry = {"cell": f"R{row}C{column}", "direction": direction, "value": value}
    return s.either(entry, 500, clues=clues), fits


def f_puzzles(size=4, givens=None, **keys):
    cells = [{"value": int(d, 17), "given": True} if d != "." else {} for d in givens or "." * size**2]  # fmt: skip
    return {"size": size, "grid": [cells[at : at + size] for at in range(0, size**2, size)], **keys}


def sudoku_maker(size=4, givens=None, constraints=(), **body):
    height, width = BOXES[size]
    boxes = [c // size // height * height + c % size // width for c in range(size * size)]
    cells = [cell for row in f_puzzles(size, givens)["grid"] for cell in row]
    constraints = [{"type": 0}, {"type": 1, "regions": boxes}, *constraints]
    body = {"size": size, "cells": cells, "constraints": constraints} | body
    return {"formatVersion": "1.5.0", "puzzle": body}


def with_clue(grid, clue):
    size = round(len(grid) ** 0.5)
    return f_puzzles(size, grid, **clue) if type(clue) is dict else sudoku_maker(size, grid, clue)
