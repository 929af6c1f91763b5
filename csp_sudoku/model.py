"""A Sudoku as a python-constraint CSP: a variable per cell, all different in each house."""

from collections.abc import Iterator
from copy import copy
from itertools import combinations, compress
from typing import Any

from constraint import Domain, Problem, compile_to_constraints

from .errors import PuzzleError
from .layout import Rule
from .puzzle import Puzzle
from .results import Conflict
from .rules.constraints import ALL_DIFFERENT, as_constraint, is_broken
from .solver import Constraints, EngineSolver


class Sudoku(Problem):  # type: ignore[misc]
    """A given's domain is its digit alone; a blank's is every digit."""

    def __init__(self, puzzle: Puzzle, solver: EngineSolver) -> None:
        super().__init__(solver)
        self._puzzle, layout = puzzle, puzzle.layout
        every_digit = tuple(range(1, layout.size + 1))
        domains = [every_digit, *[(digit,) for digit in every_digit]]
        self._variables: dict[Any, Any]
        self._variables.update(
            zip(layout.cell_names, [domains[d] for d in puzzle.digits], strict=True)
        )
        self._constraints += [(ALL_DIFFERENT, cells) for cells in layout.house_names]
        self._constraints += [(as_constraint(rule), cells) for rule, cells in layout.constraints]
        self._own = self._constraints[:]

    def as_puzzle(self) -> Puzzle:
        """The puzzle, with a rule for each constraint that has been added."""
        layout, constraints = self._puzzle.layout, self._all_constraints()
        if (
            tuple(self._variables) != layout.cell_names
            or constraints[: len(self._own)] != self._own
        ):
            raise PuzzleError("this Problem has variables of its own: ask it for its solutions")
        added = constraints[len(self._own) :]
        rules = [*layout.rules, *layout.rules_from(added, len(layout.rules) + 1)]
        return self._puzzle._replace(layout=layout.with_rules(rules))

    def _all_constraints(self) -> Constraints:
        constraints = self._constraints[:]
        if self._str_constraints:
            parsed = compile_to_constraints(self._str_constraints, self._variables)
            constraints += [(constraint, names) for constraint, names, _ in parsed]
        return [each if each[1] else (each[0], list(self._variables)) for each in constraints]

    def _getArgs(self, picklable: bool = False) -> Any:
        """The library's solvers get domains of their own to prune. The engine needs no pruning."""
        if isinstance(self._solver, EngineSolver):
            return dict(self._variables), self._all_constraints(), {}
        twin = copy(self)
        twin._variables = {name: Domain(values) for name, values in self._variables.items()}
        twin._constraints = self._constraints[:]
        return Problem._getArgs(twin, picklable)


def find_conflicts(puzzle: Puzzle) -> tuple[Conflict, ...]:
    """The consistency pass: put each house's constraint, and each rule, to the givens alone."""
    layout = puzzle.layout
    givens = _givens(puzzle)
    conflicts: list[Conflict] = []
    for house, cells in zip(layout.houses, layout.house_names, strict=True):
        if not ALL_DIFFERENT(cells, {}, givens):
            conflicts += _duplicates(house.name, cells, givens, puzzle.symbols)
    for rule in layout.rules:
        conflicts += _breaches(rule, givens, puzzle)
    return tuple(conflicts)


def digits_that_fit(puzzle: Puzzle, cell: int, digits: set[int]) -> set[int]:
    """Those that break no rule in this blank, with the givens alone."""
    layout, name, givens = puzzle.layout, puzzle.layout.cell_names[cell], _givens(puzzle)
    for rule, cells in layout.constraints:
        if name in cells:
            digits = {d for d in digits if not is_broken(rule, cells, givens | {name: d}, layout)}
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


def _breaches(rule: Rule, givens: dict[str, int], puzzle: Puzzle) -> Iterator[Conflict]:
    broken: list[str] = []
    for constraint, cells in rule.constraints:
        if not is_broken(constraint, cells, givens, puzzle.layout):
            continue
        if type(as_constraint(constraint)) is type(ALL_DIFFERENT):
            yield from _duplicates(rule.name, cells, givens, puzzle.symbols)
        else:
            broken += cells
    if broken:
        yield Conflict(rule.name, None, tuple(dict.fromkeys(broken)))
