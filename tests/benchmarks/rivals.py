"""What the checker is timed against, besides native peers and the direct checker."""

import direct
import numpy as np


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


def numpy_check(puzzles, answers):
    """With bit masks: whether each puzzle has no duplicate, and whether its answer is correct."""
    bit_of = np.array([0] + [1 << digit for digit in range(9)], np.uint16)
    houses = np.array(direct.houses())
    sound, correct = [], []
    for start in range(0, len(puzzles), 4096):  # so that each step stays in the cache
        given, answer = puzzles[start : start + 4096], answers[start : start + 4096]
        bits = bit_of[given.T][houses]
        sound.append((np.bitwise_or.reduce(bits, 1) == bits.sum(1, dtype=np.uint16)).all(0))
        is_full = (np.bitwise_or.reduce(bit_of[answer.T][houses], 1) == 511).all(0)
        correct.append(is_full & ((given == 0) | (given == answer)).all(1))
    return np.concatenate(sound), np.concatenate(correct)
