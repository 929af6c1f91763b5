"""A Sudoku as a python-constraint CSP: a variable per cell, all different in each house."""

from collections.abc import Iterator
from itertools import combinations, compress

from constraint import Solver

from .errors import PuzzleError
from .layout import Constrained
from .puzzle import Puzzle
from .results import Conflict
from .rules.expand import constraints_by_rule, constraints_of
from .rules.python_constraint import ALL_DIFFERENT, OpenProblem, as_constraint, is_broken


class Sudoku(OpenProblem):
    """A given's domain is its digit alone; a blank's is every digit."""

    def __init__(self, puzzle: Puzzle, solver: Solver) -> None:
        self._puzzle, layout = puzzle, puzzle.layout
        every_digit = tuple(range(1, layout.size + 1))
        by_given = [every_digit, *[(digit,) for digit in every_digit]]
        domains = dict(zip(layout.cell_names, [by_given[d] for d in puzzle.digits], strict=True))
        self._own: list[Constrained] = [(ALL_DIFFERENT, cells) for cells in layout.house_names]
        self._own += constraints_of(layout)
        super().__init__(solver, domains, self._own[:])

    def as_puzzle(self) -> Puzzle:
        """The puzzle, with a rule for each constraint that has been added."""
        layout, constraints, own = self._puzzle.layout, self.all_constraints(), len(self._own)
        if self.variable_names() != layout.cell_names or constraints[:own] != self._own:
            raise PuzzleError("this Problem has variables of its own: ask it for its solutions")
        rules = [*layout.rules, *layout.rules_from(constraints[own:], len(layout.rules) + 1)]
        return self._puzzle._replace(layout=layout.with_rules(rules))


def find_conflicts(puzzle: Puzzle) -> tuple[Conflict, ...]:
    """The consistency pass: put each house's constraint, and each rule, to the givens alone."""
    layout = puzzle.layout
    givens = _givens(puzzle)
    conflicts: list[Conflict] = []
    for house, cells in zip(layout.houses, layout.house_names, strict=True):
        if not ALL_DIFFERENT(cells, {}, givens):
            conflicts += _duplicates(house.name, cells, givens, puzzle.symbols)
    for rule, by_rule in zip(layout.rules, constraints_by_rule(layout), strict=True):
        for constraint, cells in by_rule:
            if is_broken(constraint, cells, givens, layout.size):
                conflicts += _breaches(rule.name, by_rule, givens, puzzle)
                break
    return tuple(conflicts)


def digits_that_fit(puzzle: Puzzle, cell: int, digits: set[int]) -> set[int]:
    """Those that break no rule in this blank, with the givens alone."""
    layout, name, givens = puzzle.layout, puzzle.layout.cell_names[cell], _givens(puzzle)
    for rule, cells in constraints_of(layout):
        if name in cells:
            digits = {
                d for d in digits if not is_broken(rule, cells, givens | {name: d}, layout.size)
            }
    return digits


def _givens(puzzle: Puzzle) -> dict[str, int]:
    """Blanks stay out, as a constraint would take two of them for a duplicate."""
    return dict(compress(zip(puzzle.layout.cell_names, puzzle.digits, strict=True), puzzle.digits))


def _duplicates(
    name: str, cells: tuple[str, ...], givens: dict[str, int], symbols: str
) -> Iterator[Conflict]:
    pairs = combinations([cell for cell in cells if cell in givens], 2)
    clashing = {cell for pair in pairs if not ALL_DIFFERENT(pair, {}, givens) for cell in pair}
    for digit in sorted({givens[cell] for cell in clashing}):
        twins = tuple(cell for cell in cells if cell in clashing and givens[cell] == digit)
        yield Conflict(name, symbols[digit - 1], twins)


def _breaches(
    name: str, by_rule: list[Constrained], givens: dict[str, int], puzzle: Puzzle
) -> Iterator[Conflict]:
    broken: list[str] = []
    for constraint, cells in by_rule:
        if not is_broken(constraint, cells, givens, puzzle.layout.size):
            continue
        if type(as_constraint(constraint)) is type(ALL_DIFFERENT):
            yield from _duplicates(name, cells, givens, puzzle.symbols)
        else:
            broken += cells
    if broken:
        yield Conflict(name, None, tuple(dict.fromkeys(broken)))
