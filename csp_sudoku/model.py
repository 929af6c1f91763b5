"""A Sudoku as a python-constraint problem: a variable per cell, all different in each house.

A *house* is a row, a column or a box. A *given* is a digit that the puzzle starts with.
"""

from collections.abc import Iterator
from itertools import combinations, compress

from constraint import AllDifferentConstraint, Problem, Solver

from .errors import PuzzleError
from .layout import Constrained
from .puzzle import Puzzle
from .results import Conflict
from .rules.expand import constraints_by_rule, constraints_of
from .rules.python_constraint import OpenProblem, is_all_different, is_broken

Givens = dict[str, int]  # such as {"r1c1": 5}


def build_problem(puzzle: Puzzle, solver: Solver) -> Problem:
    """State a puzzle as a constraint satisfaction problem. Its solutions are the completions."""
    layout = puzzle.layout
    problem = SudokuProblem(puzzle, solver)

    every_digit = tuple(range(1, layout.size + 1))
    for cell, given in zip(layout.cell_names, puzzle.digits, strict=True):
        problem.addVariable(cell, (given,) if given else every_digit)

    all_different = AllDifferentConstraint()
    for house in layout.house_names:
        problem.addConstraint(all_different, house)

    for constraint, cells in constraints_of(layout):  # of a variant's cages, lines and so on
        problem.addConstraint(constraint, cells)
    return problem


def find_conflicts(puzzle: Puzzle) -> tuple[Conflict, ...]:
    """The consistency pass: put each constraint to the givens alone, and return what they break.

    Any conflict makes the verdict `GRESKA`, the contest's word for an error; none makes it `OK`.
    """
    layout, givens = puzzle.layout, givens_of(puzzle)
    conflicts: list[Conflict] = []

    all_different = AllDifferentConstraint()
    for house, cells in zip(layout.houses, layout.house_names, strict=True):
        if not all_different(cells, {}, givens):  # it takes variables, domains and assignments
            conflicts += _duplicates(house.name, cells, givens, puzzle.symbols)

    for rule, constraints in zip(layout.rules, constraints_by_rule(layout), strict=True):
        broken = []
        for constraint, cells in constraints:
            if is_broken(constraint, cells, givens, layout.size):
                broken.append((constraint, cells))
        if broken:
            conflicts += _breaches(rule.name, broken, givens, puzzle.symbols)
    return tuple(conflicts)


def givens_of(puzzle: Puzzle) -> Givens:
    """Return the givens as an assignment. Blanks stay out, or two would pass for a duplicate."""
    cells = zip(puzzle.layout.cell_names, puzzle.digits, strict=True)
    return dict(compress(cells, puzzle.digits))


def _duplicates(
    name: str, cells: tuple[str, ...], givens: Givens, symbols: str
) -> Iterator[Conflict]:
    """Yield a conflict for each digit that stands more than once in these cells."""
    all_different = AllDifferentConstraint()
    pairs = combinations([cell for cell in cells if cell in givens], 2)
    clashing = {cell for pair in pairs if not all_different(pair, {}, givens) for cell in pair}
    for digit in sorted({givens[cell] for cell in clashing}):
        twins = tuple(cell for cell in cells if cell in clashing and givens[cell] == digit)
        yield Conflict(name, symbols[digit - 1], twins)


def _breaches(
    name: str, broken: list[Constrained], givens: Givens, symbols: str
) -> Iterator[Conflict]:
    """Yield the conflicts of one rule: its duplicates, and the cells of its other broken parts."""
    other_cells: list[str] = []
    for constraint, cells in broken:
        if is_all_different(constraint):
            yield from _duplicates(name, cells, givens, symbols)
        else:
            other_cells += cells
    if other_cells:
        yield Conflict(name, None, tuple(dict.fromkeys(other_cells)))


class SudokuProblem(OpenProblem):
    """A `Problem` that remembers its puzzle, so that it can be checked and explained as one."""

    def __init__(self, puzzle: Puzzle, solver: Solver) -> None:
        super().__init__(solver)
        self._puzzle: Puzzle | None = puzzle

    def reset(self) -> None:
        super().reset()
        self._puzzle = None

    def as_puzzle(self) -> Puzzle:
        """Return the puzzle, with a rule for each constraint that the user has added."""
        if self._puzzle is None or self.variable_names() != self._puzzle.layout.cell_names:
            raise PuzzleError("this Problem has variables of its own: ask it for its solutions")
        layout = self._puzzle.layout
        added = self.all_constraints()[len(layout.houses) + len(constraints_of(layout)) :]
        rules = [*layout.rules, *layout.rules_from(added, len(layout.rules) + 1)]
        return self._puzzle._replace(layout=layout.with_rules(rules))
