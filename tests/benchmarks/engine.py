"""Time the engine's other jobs beside another installed version, as ratios of medians of CPU time.

Both sides get the same puzzles, use only the public API, take turns, and must agree.
"""

import argparse
import pickle
import statistics
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from random import Random

sys.path += [str(Path(__file__).resolve().parents[1] / folder) for folder in (".", "support")]

from constraint import ExactSumConstraint
from direct import DIGITS, houses
from makers import changed

from csp_sudoku import Layout, check, check_all, explain, to_problem

# These regions have no solution, which is hard to show.
HOPELESS = (
    "111122223333411122223333411122223363411455555663444458855569774458666669"
    "7744586866997777588899997777888899C9AAAAAABB9CCCABBBBABCCCCCAAAABBBBBCCC"
)


def check_each(grids):
    return [check(grid, solvability=True).solvability.value for grid in grids]


def explain_each(grids):
    return [(each.redundant, each.open_cells) for each in map(explain, grids)]


def check_bank(grids, layout, count=None):
    reports = check_all(grids, solvability=True, count=count, layout=Layout(**layout))
    return [(report.solvability.value, report.count) for report in reports]


def check_jigsaws(jigsaws):
    reports = [check(grid, solvability=True, layout=Layout(regions=r)) for grid, r in jigsaws]
    print(Counter(report.solvability.value for report in reports), file=sys.stderr)


def sparse_jigsaw(random):
    """Boxes whose edges have traded cells, and 10 to 39 random givens that do not clash."""
    regions = [DIGITS[cell // 36 * 3 + cell % 12 // 4] for cell in range(144)]

    def beside(cell):
        return [c for c in (cell - 12, cell + 12, cell - 1, cell + 1) if is_beside(cell, c)]

    def is_beside(a, b):
        return 0 <= b < 144 and abs(a % 12 - b % 12) <= 1

    def is_whole(label):
        found = [regions.index(label)]
        for cell in found:
            found += [c for c in beside(cell) if regions[c] == label and c not in found]
        return len(found) == 12

    for _ in range(random.randrange(200, 2000)):
        a, b = random.sample(range(144), 2)
        regions[a], regions[b] = regions[b], regions[a]
        if not (is_whole(regions[a]) and is_whole(regions[b])):
            regions[a], regions[b] = regions[b], regions[a]
    grid, units = "." * 144, houses(12, regions="".join(regions))
    for cell in random.sample(range(144), random.randrange(10, 40)):
        taken = {grid[peer] for unit in units if cell in unit for peer in unit}
        grid = changed(grid, cell, random.choice(sorted({*DIGITS[:12]} - taken) or "."))
    return grid, "".join(regions)


def solve_killers(killers):
    answers = []
    for grid, cages in killers:
        problem = to_problem(grid)
        for total, cells in cages:
            problem.addConstraint(ExactSumConstraint(total), cells)
        answers.append(problem.getSolution() is not None)
    return answers


def killer(solution, givens, random):
    """Cages of two and three cells along the rows of a full grid, and a few of its digits."""
    cages = []
    for row in range(9):
        start = 0
        for length in random.sample([2, 2, 2, 3], 4):
            columns = range(start, start := start + length)
            total = sum(int(solution[9 * row + column]) for column in columns)
            cages.append((total, [f"r{row + 1}c{column + 1}" for column in columns]))
    kept = random.sample(range(81), givens)
    return "".join(solution[cell] if cell in kept else "." for cell in range(81)), cages


def jobs(files):
    import banks  # only this side needs NumPy

    random = Random(1)
    yield "count to a million", check_bank, ["." * 81], {}, 10**6
    yield "an empty 12x12 jigsaw", check_bank, ["." * 144], {"regions": HOPELESS}
    yield "sparse 12x12 jigsaws", check_jigsaws, [sparse_jigsaw(random) for _ in range(1000)]
    for path in files:
        grids = banks.sample(random.sample(banks.read_set(path), 200), 200)
        yield f"check, {path.stem}", check_each, grids
        yield f"explain, {path.stem}", explain_each, grids
    for name, layout, fewest in [
        ("16x16, 130 givens", {"size": 16}, 130),
        ("16x16, 100 givens", {"size": 16}, 100),
        ("diagonal", {"diagonal": True}, 0),
        ("jigsaw", {"regions": banks.JIGSAW}, 0),
    ]:
        grids = banks.relabelled_sample(banks.make_set(Layout(**layout), 50, fewest), 2000)
        yield f"bank, {name}", check_bank, grids, layout
    full = [check(grid, solvability=True).solution for grid in banks.make_set(Layout(), 10)]
    for givens in (20, 10):
        yield (
            f"killer cages, {givens} givens",
            solve_killers,
            [killer(grid, givens, random) for grid in full],
        )


def serve():
    """Run the one job on standard input, after a warm-up that pays for the imports."""
    name, arguments = pickle.load(sys.stdin.buffer)
    explain("1" + "." * 15)
    started = time.process_time()
    answer = globals()[name](*arguments)
    pickle.dump((time.process_time() - started, answer), sys.stdout.buffer)


def timed(python, function, arguments):
    job = pickle.dumps((function.__name__, arguments))
    return pickle.loads(subprocess.check_output([python, __file__, "--serve"], input=job))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="an interpreter that has the other version")
    parser.add_argument("files", nargs="*", type=Path, help="9x9 puzzles, one per line")
    parser.add_argument("--only", default="", help="the jobs whose names have this text")
    parser.add_argument("--turns", type=int, default=3)
    options = parser.parse_args()
    print("| Job | The other, ms | This, ms | Ratio |")
    for name, function, *arguments in jobs(options.files):
        if options.only not in name:
            continue
        sides = [options.python, sys.executable] * options.turns
        seconds, answers = zip(*(timed(side, function, arguments) for side in sides), strict=True)
        if any(answer != answers[0] for answer in answers):
            sys.exit(f"{name}: the two sides disagree")
        theirs, ours = (1e3 * statistics.median(seconds[side::2]) for side in (0, 1))
        print(f"| {name} | {theirs:.0f} | {ours:.0f} | {theirs / ours:.2f} |", flush=True)


if __name__ == "__main__":
    serve() if sys.argv[1:] == ["--serve"] else main()
