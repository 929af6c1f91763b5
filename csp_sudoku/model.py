"""A Sudoku as a python-constraint CSP: a variable per cell, all different in each house."""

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


def find_conflicts(puzzle: Puzzle) -> tuple[Conflict, ...]:
    """The consistency pass: put each house's constraint to the givens alone."""
    layout = puzzle.layout
    # Blanks stay out, as the constraint would take two of them for a duplicate.
    givens = {cell: digit for cell, digit in enumerate(puzzle.digits) if digit}
    conflicts = []
    for house in layout.houses:
        if ALL_DIFFERENT(house.cells, {}, givens):
            continue
        digits = [puzzle.digits[cell] for cell in house.cells]
        for digit in sorted({digit for digit in digits if digit and digits.count(digit) > 1}):
            cells = [layout.cell_names[cell] for cell in house.cells if givens.get(cell) == digit]
            conflicts.append(Conflict(house.name, puzzle.symbols[digit - 1], tuple(cells)))
    return tuple(conflicts)
