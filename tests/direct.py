"""A Sudoku checker and solver in plain sets. It shares no code with the package."""

from functools import cache
from math import isqrt

DIGITS = "123456789ABCDEFG"
BOXES = {4: (2, 2), 6: (2, 3), 8: (2, 4), 9: (3, 3), 10: (2, 5), 12: (3, 4), 16: (4, 4)}


@cache
def houses(size=9, box=None, regions=None, diagonal=False):
    height, width = box or BOXES.get(size, (1, size))
    groups = {}
    for row in range(size):
        for column in range(size):
            cell = row * size + column
            keys = [("row", row), ("column", column)]
            keys.append(regions[cell] if regions else (row // height, column // width))
            keys += ["falling"] * (diagonal and row == column)
            keys += ["rising"] * (diagonal and row + column == size - 1)
            for key in keys:
                groups.setdefault(key, []).append(cell)
    return tuple(map(tuple, groups.values()))


def verdict(grid, units=None):
    for unit in units or houses(isqrt(len(grid))):
        givens = [grid[cell] for cell in unit if grid[cell] not in ".0"]
        if len(set(givens)) < len(givens):
            return "GRESKA"
    return "OK"


def grade(puzzle, answer):
    if any(given not in (".", "0", digit) for given, digit in zip(puzzle, answer, strict=True)):
        return "altered"
    if verdict(answer) == "GRESKA":
        return "invalid"
    return "incomplete" if "." in answer or "0" in answer else "correct"


def completions(grid, units=None):
    size = isqrt(len(grid))
    units = units or houses(size)
    if verdict(grid, units) == "GRESKA":
        return
    peers = [{p for unit in units if cell in unit for p in unit} for cell in range(len(grid))]
    cells = list(grid)

    def options(cell):
        return sorted(set(DIGITS[:size]) - {cells[peer] for peer in peers[cell]})

    def fill():
        blanks = [cell for cell, digit in enumerate(cells) if digit == "."]
        if not blanks:
            yield "".join(cells)
            return
        cell = min(blanks, key=lambda blank: len(options(blank)))
        for digit in options(cell):
            cells[cell] = digit
            yield from fill()
        cells[cell] = "."

    yield from fill()


def count(grid, limit, units=None):
    return sum(1 for _ in zip(range(limit), completions(grid, units), strict=False))


def name(cell, size):
    return f"r{cell // size + 1}c{cell % size + 1}"
