"""A Sudoku as a python-constraint CSP: a variable per cell, all different in each house."""

from itertools import combinations

from constraint import AllDifferentConstraint, Problem

from .puzzle import Puzzle
from .results import Conflict
from .solver import EngineSolver

ALL_DIFFERENT = AllDifferentConstraint()  # it holds no state, so one serves every house


def build_problem(puzzle: Puzzle, solver: EngineSolver) -> Problem:
    """A given's domain is its digit alone; a blank's is every digit."""
    layout = puzzle.layout
    every_digit = list(range(1, layout.size + 1))
    problem = Problem(solver)
    for name, digit in zip(layout.cell_names, puzzle.digits, strict=True):
        problem.addVariable(name, [digit] if digit else every_digit)
    for house in layout.houses:
        problem.addConstraint(ALL_DIFFERENT, [layout.cell_names[cell] for cell in house.cells])
    return problem


def find_conflicts(puzzle: Puzzle) -> tuple[Conflict, ...] | None:
    """The consistency pass: put each house's constraint to the givens alone. None if all hold."""
    layout = puzzle.layout
    # Blanks stay out, as the constraint would take two of them for a duplicate.
    givens = {cell: digit for cell, digit in enumerate(puzzle.digits) if digit}
    broken = [house for house in layout.houses if not ALL_DIFFERENT(house.cells, {}, givens)]
    conflicts = []
    for house in broken:
        pairs = combinations(givens.keys() & house.cells, 2)
        clashing = {cell for pair in pairs if not ALL_DIFFERENT(pair, {}, givens) for cell in pair}
        for digit in sorted({givens[cell] for cell in clashing}):
            names = [layout.cell_names[cell] for cell in sorted(clashing) if givens[cell] == digit]
            conflicts.append(Conflict(house.name, puzzle.symbols[digit - 1], tuple(names)))
    return tuple(conflicts) if broken else None
