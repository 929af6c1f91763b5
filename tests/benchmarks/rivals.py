"""What the checker is timed against, besides native peers. As a script: the direct checker."""

import csv
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

import direct


def cp_sat(grid, units):
    """The solvability by OR-Tools, on one worker."""
    from ortools.sat.python import cp_model

    class UpToTwo(cp_model.CpSolverSolutionCallback):
        found = 0

        def on_solution_callback(self):
            self.found += 1
            if self.found == 2:
                self.stop_search()

    model = cp_model.CpModel()
    digits = [direct.DIGITS.find(cell) + 1 for cell in grid]
    cells = [model.new_int_var(digit or 1, digit or len(units[0]), "") for digit in digits]
    for unit in units:
        model.add_all_different([cells[cell] for cell in unit])
    solver, counter = cp_model.CpSolver(), UpToTwo()
    solver.parameters.num_workers = 1
    solver.parameters.enumerate_all_solutions = True
    solver.solve(model, counter)
    return ["unsolvable", "unique", "multiple"][min(counter.found, 2)]


def check_directly(path):
    with open(path, newline="") as file:
        if path.endswith(".csv"):
            rows = csv.reader(file)
            next(rows)
            lines = (f"{direct.verdict(p)} {direct.grade(p, answer)}\n" for p, answer in rows)
        else:
            lines = (f"{direct.verdict(line.rstrip())}\n" for line in file)
        sys.stdout.writelines(lines)


if __name__ == "__main__":
    check_directly(sys.argv[1])
