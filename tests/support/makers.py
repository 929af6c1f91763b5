"""Well-known puzzles, and random ones from a seeded generator."""

from math import isqrt
from pathlib import Path

from direct import BOXES, DIGITS, name

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ROOT / "samples"

# COCI 2023/2024, round 1.
COCI_1 = "52.....81.3958.....8..9....24....1.31..43.86..63..7.24...1.935...8.746..31.86.7.9"
COCI_2 = "3..6....44.98.1..7..7.496..9461578.2.2.3..745.7.28.......4....58.5.6..2.734..85.."
COCI_3 = "5..98.67.6......31.2.613.4..968.21.7.28..5.9.7.319.6..962.7..1.1.5...76..7.5..9.."
# Peter Norvig, "Solving Every Sudoku Puzzle": it has no solution, and is slow to show it.
NORVIG = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4........."
# Sudopedia's test case with two solutions.
TWO_WAYS = ".39...12....9.7...8..4.1..6.42...79...........91...54.5..1.9..3...8.5....14...87."
# Arto Inkala, 2012.
INKALA = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."


def changed(grid, cell, symbol):
    return grid[:cell] + symbol + grid[cell + 1 :]


def relabelled(grid, random):
    digits = DIGITS[: isqrt(len(grid))]
    return grid.translate(str.maketrans(digits, "".join(random.sample(digits, len(digits)))))


def shuffled(grid, random):
    """The same puzzle with its bands, stacks, lines and digits in another order."""
    size = isqrt(len(grid))

    def order(width):
        groups = random.sample(range(size // width), size // width)
        return [group * width + i for group in groups for i in random.sample(range(width), width)]

    rows, columns = map(order, BOXES[size])
    return relabelled("".join([grid[r * size + c] for r in rows for c in columns]), random)


def pattern(size):
    height, width = BOXES[size]
    shifts = [row % height * width + row // height for row in range(size)]
    return "".join(DIGITS[(shift + column) % size] for shift in shifts for column in range(size))


def full_grid(size, random):
    return shuffled(pattern(size), random)


def blanked(grid, share, random):
    return "".join("." if random.random() < share else digit for digit in grid)


def random_puzzle(size, random, blanks=0.5, typos=0):
    grid = blanked(full_grid(size, random), blanks, random)
    for _ in range(typos):
        grid = changed(grid, random.randrange(size * size), random.choice(DIGITS[:size]))
    return grid


def bank(size, random, count, blanks=0.5):
    """Puzzles and their solutions. Each has a blank, and the highest digit to show its symbols."""
    solutions = [full_grid(size, random) for _ in range(count)]
    puzzles = []
    for solution in solutions:
        highest = solution.index(max(solution))
        puzzle = changed(blanked(solution, blanks, random), highest, solution[highest])
        puzzles.append(changed(puzzle, solution.index("1"), "."))
    return puzzles, solutions


def jigsaw(size, random):
    """A region map and a full grid for it: cells with equal digits trade regions."""
    grid = full_grid(size, random)
    height, width = BOXES[size]
    regions = [DIGITS[c // size // height * height + c % size // width] for c in range(size * size)]
    for _ in range(size):
        digit = random.choice(DIGITS[:size])
        a, b = random.sample([cell for cell in range(size * size) if grid[cell] == digit], 2)
        regions[a], regions[b] = regions[b], regions[a]
    return "".join(regions), grid


def killer(size, random, largest=4):
    """A full grid, and cages that cover it: each its cells' names and its total."""
    grid, free, cages = full_grid(size, random), set(range(size * size)), []
    while free:
        cage = [min(free)]
        for _ in range(random.randint(1, largest - 1)):
            beside = [c + size for c in cage] + [c + 1 for c in cage if (c + 1) % size]
            fitting = [c for c in beside if c in free and grid[c] not in [grid[o] for o in cage]]
            cage += random.sample(fitting, min(len(fitting), 1))
        free -= set(cage)
        names = [name(cell, size) for cell in sorted(cage)]
        cages.append((names, sum(DIGITS.index(grid[cell]) + 1 for cell in cage)))
    return grid, cages
