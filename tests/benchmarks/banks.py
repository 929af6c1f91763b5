"""Puzzles to time: made from scratch, and shuffled afresh for every run."""

from math import isqrt
from random import Random

import numpy as np
from direct import BOXES, DIGITS
from makers import changed, relabelled

from csp_sudoku import Layout, check

# From Interactive Sudoku Solver's examples (MIT).
JIGSAW = "000000021453303021453333221453322221455566121445666111445566667488887777888887777"
SYMBOLS = np.frombuffer(f".{DIGITS}".encode(), np.uint8)


def read_set(path):
    return [line.replace("0", ".") for line in path.read_text().split()]


def make_set(layout, count, fewest_givens=0):
    """Unique puzzles, from which no more givens can go or which have `fewest_givens`."""
    random = Random()
    cells = layout.size**2
    puzzles = []
    while len(puzzles) < count:
        seed = "".join(random.sample(DIGITS[: layout.size], layout.size)).ljust(cells, ".")
        for cell in random.sample(range(2 * layout.size, cells), 3):
            seed = changed(seed, cell, random.choice(DIGITS[: layout.size]))
        grid = check(seed, solvability=True, layout=layout, budget=1000).solution
        for cell in random.sample(range(cells), cells) if grid else ():
            fewer = changed(grid, cell, ".")
            if cells - fewer.count(".") < fewest_givens:
                break
            if check(fewer, solvability=True, layout=layout).solvability == "unique":
                grid = fewer
        puzzles += [grid] * bool(grid)
    return puzzles


def own_sets():
    return {"made-easy": make_set(Layout(), 100, 38), "made-minimal": make_set(Layout(), 200)}


def shuffled(puzzles, count):
    """`count` puzzles, each with its own order of bands, lines and digits."""
    random = np.random.default_rng()
    size = isqrt(len(puzzles[0]))
    table = bytes.maketrans(SYMBOLS.tobytes(), bytes(range(len(SYMBOLS))))
    grids = np.frombuffer("".join(puzzles).encode().translate(table), np.uint8)
    grids = grids.reshape(-1, size, size)

    def order(length, width):
        groups = random.random((length, size // width, 1)).argsort(1)
        within = random.random((length, size // width, width)).argsort(2)
        return (groups * width + within).reshape(length, size)

    for start in range(0, count, 50_000):
        length = min(50_000, count - start)
        which = (np.arange(start, start + length) % len(puzzles))[:, None, None]
        rows, columns = (order(length, width) for width in BOXES[size])
        labels = SYMBOLS[np.pad(random.random((length, size)).argsort(1) + 1, ((0, 0), (1, 0)))]
        moved = grids[which, rows[:, :, None], columns[:, None, :]]
        yield np.take_along_axis(labels, moved.reshape(length, -1), 1)


def write_bank(path, puzzles, count):
    with open(path, "wb") as file:
        for block in shuffled(puzzles, count):
            file.write(np.hstack([block, np.full((len(block), 1), ord("\n"), np.uint8)]).tobytes())
    return path


def sample(puzzles, count):
    return [row.tobytes().decode() for block in shuffled(puzzles, count) for row in block]


def relabelled_sample(puzzles, count):
    """Diagonals and regions do not survive a shuffle of lines."""
    random = Random()
    return [relabelled(puzzles[index % len(puzzles)], random) for index in range(count)]
